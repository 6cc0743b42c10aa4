//! The move table once more, for games whose pieces are all alike: a position is then a mask of steps.
//!
//! What a mask cannot express is marked, and left to the general engine.

use crate::{engine::table::CROWDS, limits::PLAYERS};

/// The steps of one owner that a position's masks have room for. Spaces, pieces and falls must fit a byte too.
pub const STEPS: usize = 256;

/// What a move sets off, as flags.
pub const AGAIN: u8 = 1;
pub const CAPTURES: u8 = 2;
pub const MAY_END: u8 = 4;
pub const TOO_MUCH: u8 = 8;

/// There is a *row* for each situation, value and owner.
#[derive(Debug)]
pub struct Masks {
    pub by_step: Vec<[StepMoves; STEPS]>,
    pub moves: Vec<MaskMove>,
    pub falls: [MaskFall; 256],
    pub steps: Vec<MaskStep>,
    /// For each owner, the steps that pieces can move from.
    pub movable: [[u64; 4]; PLAYERS],
    /// For each space and owner, the steps on it.
    pub visits: Vec<[u64; 4]>,
    pub most_steps: usize,
    pub fall_decides_situation: bool,
    /// What the rules of a throw ask cannot change during a run on masks.
    pub rules_ignore_pieces: bool,
}

/// What listing moves needs to know of a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepMoves {
    pub first_move: u32,
    /// Those of its first move.
    pub legal: u16,
    pub space: u8,
    /// 0 if it has at most one move, which the crowd decides; otherwise how many it has.
    pub to_ask: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MaskMove {
    /// What the move adds to its owner's tallies, wrapping.
    pub tally: u64,
    pub legal: u16,
    pub unsure: u16,
    /// Counted from the owner's first step.
    pub from: u8,
    pub to: u8,
    pub from_space: u8,
    pub to_space: u8,
    /// What is left of the value, and the first owner's row for it.
    pub left: u8,
    pub row_left: u16,
    /// For each crowd.
    pub sets_off: [u8; CROWDS],
}

#[derive(Clone, Copy, Debug)]
pub struct MaskStep {
    /// The move that a piece makes when it is captured here.
    pub captured: MaskMove,
    pub crowd: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MaskFall {
    pub value: u8,
    pub again: bool,
    pub has_rules: bool,
    /// The first owner's row.
    pub row: u16,
}

impl StepMoves {
    /// For a step whose moves are those from `first` on.
    pub(super) fn at(moves: &[MaskMove], first: usize) -> StepMoves {
        let of_step = StepMoves { first_move: first as u32, ..StepMoves::default() };
        match &moves[first..] {
            [made] if made.unsure == 0 => {
                StepMoves { legal: made.legal, space: made.to_space, ..of_step }
            }
            moves => StepMoves { to_ask: moves.len() as u8, ..of_step },
        }
    }
}
