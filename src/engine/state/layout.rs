//! Where a game's pieces, marks and counters lie in a state.

use super::{counts::Lane, position::State, turn_order::TurnOrder};
use crate::rules::{Per, Rules, Step, VarId, Whose};
use std::ops::Range;

#[derive(Debug)]
pub struct Layout {
    pub rules: Rules,
    /// Each owner's share of [`State::pieces`].
    pub piece_ranges: Vec<Range<usize>>,
    pub(in crate::engine) piece_owners: Vec<u8>,
    /// For each owner, the owners that each `Whose` takes in.
    pub(in crate::engine) owner_masks: Vec<[u32; 5]>,
    pub(in crate::engine) steps: Vec<StepInfo>,
    /// For the low byte of a piece, the tallies that its marks let it count in.
    pub(super) lanes_by_marks: [u64; 256],
    pub(in crate::engine) turn_order: TurnOrder,
}

#[derive(Clone, Copy, Debug)]
pub struct StepInfo {
    /// What a piece here adds to its owner's tallies, a byte to each.
    pub tally: u64,
    /// The cell that counts all pieces on its space. Each owner's count follows it.
    pub crowd: u32,
    pub number: i16,
    pub on_board: bool,
}

impl Layout {
    /// `lanes` are the tallies that states are to keep.
    pub(in crate::engine) fn new(rules: Rules, lanes: &[Lane]) -> Layout {
        let owners = rules.seats.owners;
        let piece_owners: Vec<u8> =
            (0..owners).flat_map(|owner| vec![owner as u8; rules.piece_count(owner)]).collect();
        let first_piece = |owner| piece_owners.partition_point(|&other| usize::from(other) < owner);
        let in_lanes = |counts: &dyn Fn(&Lane) -> bool| {
            lanes.iter().enumerate().map(|(at, lane)| u64::from(counts(lane)) << (8 * at)).sum()
        };
        let step_info = |(id, step): (usize, &Step)| {
            let space = step.space().unwrap_or(rules.board.spaces.len());
            StepInfo {
                tally: in_lanes(&|lane| lane.steps[id]),
                crowd: (rules.variables.cells + space * (owners + 1)) as u32,
                number: step.number as i16,
                on_board: step.space().is_some(),
            }
        };
        let whose = [Whose::Own, Whose::Enemy, Whose::Partner, Whose::Team, Whose::Anyone];
        Layout {
            piece_ranges: (0..owners)
                .map(|owner| first_piece(owner)..first_piece(owner + 1))
                .collect(),
            owner_masks: (0..owners)
                .map(|owner| whose.map(|whose| rules.owners(whose, owner)))
                .collect(),
            steps: rules.tracks.steps.iter().enumerate().map(step_info).collect(),
            lanes_by_marks: std::array::from_fn(|byte| in_lanes(&|lane| lane.takes(byte as u32))),
            turn_order: TurnOrder::new(&rules.seats),
            piece_owners,
            rules,
        }
    }

    #[inline]
    pub fn owner_of(&self, piece: usize) -> usize {
        usize::from(self.piece_owners[piece])
    }

    /// The value of a mark or counter for one seat, owner or space.
    #[inline]
    pub fn read(&self, state: &State, variable: VarId, holder: usize) -> u16 {
        state.cells[self.rules.variables.all[variable].cell + holder]
    }

    pub fn cell<'a>(&self, state: &'a mut State, variable: VarId, holder: usize) -> &'a mut u16 {
        &mut state.cells[self.rules.variables.all[variable].cell + holder]
    }

    /// How many have a variable that is not on pieces.
    pub fn holders(&self, variable: VarId) -> usize {
        match self.rules.variables.all[variable].per {
            Per::Piece => 0,
            Per::Player => self.rules.seats.owners,
            Per::Team => self.rules.seats.sides(),
            Per::Seat => self.rules.seats.count,
            Per::Space => self.rules.board.spaces.len(),
            Per::Turn | Per::Game => 1,
        }
    }

    /// The values of a variable that each seat has, such as its rank.
    #[inline(always)]
    pub fn of_each_seat<'a>(&self, state: &'a State, variable: VarId) -> &'a [u16] {
        &state.cells[self.rules.variables.all[variable].cell..][..self.rules.seats.count]
    }
}
