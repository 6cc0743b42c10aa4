//! A state of play: a small value that can be copied, compared and hashed.

use super::{Engine, Hand};
use crate::rules::{Field, Per, StepId, VarId};

/// A piece's step in the high bits; its kind, stack, marks and counters below.
pub type Piece = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The dice are to fall.
    #[default]
    Throw,
    /// The decider is to choose among the legal moves.
    Decide,
    /// The thrower is to choose between throwing and an action.
    Ready,
    Over,
    Drawn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    pub hand: Hand,
    /// The last fall of this turn, kept only in games that look back at it.
    pub fall: Option<u16>,
    pub phase: Phase,
    pub thrower: u8,
    pub decider: u8,
    /// Another throw is owed.
    pub again: bool,
    /// Throws so far this turn, and equal throws in a row, in games that ask.
    pub throws: u8,
    pub repeats: u8,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// Owner by owner, each in rising order, so that pieces that are alike are interchangeable.
    pub pieces: Vec<Piece>,
    /// Marks and counters; then the count of pieces on each space, which follows from `pieces`.
    pub cells: Vec<u16>,
    /// Each owner's counts of pieces in the regions that rules ask about. These follow from `pieces` too.
    pub(super) tallies: Vec<u64>,
    pub turn: Turn,
}

/// By hand, so that `clone_from` allocates nothing.
impl Clone for State {
    fn clone(&self) -> State {
        State {
            pieces: self.pieces.clone(),
            cells: self.cells.clone(),
            tallies: self.tallies.clone(),
            turn: self.turn,
        }
    }

    #[inline]
    fn clone_from(&mut self, other: &State) {
        self.pieces.clone_from(&other.pieces);
        self.cells.clone_from(&other.cells);
        self.tallies.clone_from(&other.tallies);
        self.turn = other.turn;
    }
}

impl State {
    #[inline]
    pub fn phase(&self) -> Phase {
        self.turn.phase
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        matches!(self.turn.phase, Phase::Over | Phase::Drawn)
    }

    /// The seat that is to throw or to choose.
    #[inline]
    pub fn seat(&self) -> usize {
        usize::from(self.turn.decider)
    }

    #[inline(always)]
    pub(super) fn tally(&self, owner: usize, lane: u8) -> u32 {
        u32::from((self.tallies[owner] >> (8 * lane)) as u8)
    }

    /// The bits that are set in some piece.
    #[inline(always)]
    pub(super) fn bits_in_use(&self) -> Piece {
        self.pieces.iter().fold(0, |all, piece| all | piece)
    }

    #[inline]
    pub fn step(&self, piece: usize) -> StepId {
        step_of(self.pieces[piece])
    }
}

#[inline]
pub fn step_of(piece: Piece) -> StepId {
    (piece >> Field::BITS) as usize
}

#[inline]
pub fn on_step(piece: Piece, step: StepId) -> Piece {
    piece & ((1 << Field::BITS) - 1) | (step as u32) << Field::BITS
}

impl Engine {
    pub fn start(&self) -> &State {
        &self.start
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

    /// A piece as it is at the start of a game.
    pub fn new_piece(&self, kind: usize, step: StepId) -> Piece {
        let variables = &self.rules.variables;
        let fields = variables
            .all
            .iter()
            .fold(0, |piece, variable| variable.field.set(piece, u32::from(variable.initial)));
        on_step(variables.kind.set(fields, kind as u32), step)
    }

    /// The pieces as they are set out, before any rule has run.
    pub fn set_out(&self) -> State {
        let mut state = State { cells: vec![0; self.rules.variables.cells], ..State::default() };
        for (id, variable) in self.rules.variables.all.iter().enumerate() {
            state.cells[variable.cell..][..self.holders(id)].fill(variable.initial);
        }
        for owner in 0..self.rules.seats.owners {
            for (index, kind) in self.rules.kinds.iter().enumerate() {
                state
                    .pieces
                    .extend(kind.starts[owner].iter().map(|&step| self.new_piece(index, step)));
            }
        }
        self.recount(&mut state);
        self.put_in_order(&mut state, u32::MAX);
        state
    }

    /// Gives a state other pieces, owner by owner.
    pub fn set_pieces(&self, state: &mut State, pieces: Vec<Piece>) {
        state.pieces = pieces;
        self.recount(state);
        self.put_in_order(state, u32::MAX);
    }

    /// Works out afresh all that follows from where the pieces are.
    pub fn recount(&self, state: &mut State) {
        let (owners, variables) = (self.rules.seats.owners, self.rules.variables.cells);
        state.cells.truncate(variables);
        state.cells.resize(variables + (self.rules.board.spaces.len() + 1) * (owners + 1), 0);
        state.tallies.clear();
        state.tallies.resize(owners, 0);
        for (index, &piece) in state.pieces.iter().enumerate() {
            let (owner, step) = (self.owner_of(index), self.steps[step_of(piece)]);
            state.cells[step.crowd as usize] += 1;
            state.cells[step.crowd as usize + 1 + owner] += 1;
            state.tallies[owner] += self.tally_of(piece);
        }
    }

    /// Moves one piece, leaving the pieces out of order.
    #[inline(always)]
    pub(super) fn relocate(&self, state: &mut State, piece: usize, owner: usize, to: StepId) {
        self.replace(state, piece, owner, on_step(state.pieces[piece], to));
    }

    /// Gives one piece a new step and new marks, leaving the pieces out of order.
    #[inline(always)]
    pub(super) fn replace(&self, state: &mut State, piece: usize, owner: usize, new: Piece) {
        let old = std::mem::replace(&mut state.pieces[piece], new);
        self.count_change(state, owner, old, new);
    }

    /// Keeps up the counts for a piece that has changed.
    #[inline(always)]
    pub(super) fn count_change(&self, state: &mut State, owner: usize, old: Piece, new: Piece) {
        let (cells, tally) = (&mut state.cells[..], &mut state.tallies[owner]);
        let left = self.steps[step_of(old)].crowd as usize;
        let reached = self.steps[step_of(new)].crowd as usize;
        *tally = *tally - self.tally_of(old) + self.tally_of(new);
        cells[left + 1 + owner] -= 1;
        cells[left] -= 1;
        cells[reached + 1 + owner] += 1;
        cells[reached] += 1;
    }

    #[inline]
    pub(super) fn tally_of(&self, piece: Piece) -> u64 {
        self.steps[step_of(piece)].tally & self.lanes_by_marks[usize::from(piece as u8)]
    }

    /// Puts in its place the one piece of an owner that is out of order.
    #[inline(always)]
    pub(super) fn settle(&self, state: &mut State, piece: usize, owner: usize) {
        let range = self.piece_ranges[owner].clone();
        let (before, after) = state.pieces[range.clone()].split_at_mut(piece - range.start);
        let Some((mut hole, after)) = after.split_first_mut() else { return };
        let piece = *hole;
        for next in after.iter_mut().take_while(|next| **next < piece) {
            *hole = *next;
            hole = next;
        }
        for previous in before.iter_mut().rev().take_while(|previous| **previous > piece) {
            *hole = *previous;
            hole = previous;
        }
        *hole = piece;
    }

    /// Sorts the pieces of some owners, given one bit each.
    pub(super) fn put_in_order(&self, state: &mut State, mut owners: u32) {
        if self.uses.stacks && self.renumber_stacks(state) {
            owners = u32::MAX;
        }
        for range in super::eval::bits(owners).map_while(|owner| self.piece_ranges.get(owner)) {
            state.pieces[range.clone()].sort_unstable();
        }
    }
}
