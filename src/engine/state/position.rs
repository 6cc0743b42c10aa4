//! A state of play: a small value that can be copied, compared and hashed.

use super::{
    hand::Hand,
    piece::{Piece, step_of},
};
use crate::rules::StepId;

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
    pub(in crate::engine) tallies: Vec<u64>,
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
    pub(in crate::engine) fn tally(&self, owner: usize, lane: u8) -> u32 {
        u32::from((self.tallies[owner] >> (8 * lane)) as u8)
    }

    /// The bits that are set in some piece.
    #[inline(always)]
    pub(in crate::engine) fn bits_in_use(&self) -> Piece {
        self.pieces.iter().fold(0, |all, piece| all | piece)
    }

    #[inline]
    pub fn step(&self, piece: usize) -> StepId {
        step_of(self.pieces[piece])
    }
}
