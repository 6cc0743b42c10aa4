//! How a game ended.

use super::{
    layout::Layout,
    position::{Phase, State},
};
use crate::rules::Variables;

/// How a game ended: a rank and a score for each seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    ranks: Vec<u16>,
    scores: Vec<u16>,
    is_draw: bool,
}

impl Outcome {
    /// Each seat's place, from 1. Team-mates share theirs.
    pub fn ranks(&self) -> &[u16] {
        &self.ranks
    }

    /// What the game was worth to each seat: 1 for a plain win.
    pub fn scores(&self) -> &[u16] {
        &self.scores
    }

    /// Whether no side came first alone.
    pub fn is_draw(&self) -> bool {
        self.is_draw
    }

    /// The seats of the side that won, counted from 0.
    pub fn winners(&self) -> impl Iterator<Item = usize> {
        (0..self.ranks.len()).filter(|&seat| !self.is_draw && self.ranks[seat] == 1)
    }
}

impl Layout {
    pub fn outcome(&self, state: &State) -> Option<Outcome> {
        let each = |variable| self.of_each_seat(state, variable).to_vec();
        state.is_over().then(|| Outcome {
            ranks: each(Variables::RANK),
            scores: each(Variables::SCORE),
            is_draw: state.phase() == Phase::Drawn,
        })
    }

    /// Whether a seat has won a game that is over.
    #[inline]
    pub fn has_won(&self, state: &State, seat: usize) -> bool {
        state.phase() == Phase::Over && self.read(state, Variables::RANK, seat) == 1
    }
}
