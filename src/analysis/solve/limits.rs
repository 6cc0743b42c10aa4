//! How much memory and work a solution may take.
//!
//! Any game gets a few seconds of work. Beyond that, a game may go on only as long as it fills its memory
//! about as fast as ordinary rules do, so that the memory bounds the time too.

use crate::{analysis::Stopped, budgets, remedy::Remedy};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub memory: u64,
    /// Any amount of work may be done.
    pub is_patient: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { memory: 1 << 30, is_patient: false }
    }
}

impl Limits {
    pub(super) fn allow_effort(self, effort: u64, bytes: u64) -> Result<(), Stopped> {
        let is_allowed = self.is_patient
            || effort <= budgets::LISTING_EFFORT.max(budgets::LISTING_EFFORT_A_BYTE * bytes);
        if is_allowed { Ok(()) } else { Err(too_slow("its rules are slow to work out")) }
    }

    /// For a graph of so many words.
    pub(super) fn most_sweeps(self, words: usize) -> u64 {
        if self.is_patient {
            u64::MAX
        } else {
            budgets::SERIES_SWEEPS.max(budgets::SERIES_WORDS / words.max(1) as u64)
        }
    }
}

pub fn too_slow(cause: &str) -> Stopped {
    Stopped::refused(format!("this game takes long to solve: {cause}"), Remedy::SimulateOrWait)
}
