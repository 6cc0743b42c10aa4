//! How much memory and work a solution may take.
//!
//! Any game gets a few seconds of work. Beyond that, a game may go on only as long as its graph grows
//! about as fast as with ordinary rules, so that the memory bounds the time too.

use crate::{
    analysis::{Stopped, crew::cores},
    budgets,
    remedy::Remedy,
};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub memory: u64,
    /// Any amount of work may be done.
    pub is_patient: bool,
    /// How far a chance may be from the truth. By default, as little as rounding allows.
    pub precision: Option<f64>,
    pub threads: usize,
    /// For a solution that is only worth having if it is quick: the most work that listing may take.
    pub glance: Option<u64>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            memory: 1 << 30,
            is_patient: false,
            precision: None,
            threads: cores(),
            glance: None,
        }
    }
}

impl Limits {
    pub const FINEST: f64 = 1e-12;
    pub const COARSEST: f64 = 0.01;

    /// For listing a graph of so many words.
    pub(super) fn most_effort(self, words: u64) -> u64 {
        match self.glance {
            Some(effort) => effort,
            None if self.is_patient => u64::MAX,
            None => budgets::LISTING_EFFORT.max(budgets::LISTING_EFFORT_A_WORD * words),
        }
    }

    /// For each layer of a graph of so many words.
    pub(super) fn most_sweeps(self, words: u64) -> u64 {
        match self.glance {
            Some(effort) => budgets::GLANCE_WORDS_AN_EFFORT * effort / words.max(1),
            None if self.is_patient => u64::MAX,
            None => budgets::SERIES_SWEEPS.max(budgets::SERIES_WORDS / words.max(1)),
        }
    }
}

pub fn too_slow(cause: &str) -> Stopped {
    Stopped::refused(format!("this game takes long to solve: {cause}"), Remedy::SimulateOrWait)
}
