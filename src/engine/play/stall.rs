//! Whether a game can never go on.

use super::{
    edges::Sort,
    meter::{Meter, spend},
    referee::Referee,
    shortcuts::Shortcuts,
    work::Work,
};
use crate::{
    budgets,
    engine::state::{Phase, State},
};
use rustc_hash::FxHashSet;

impl<S: Shortcuts> Referee<S> {
    /// Whether no run of falls from here leads to a move or to an ending.
    pub fn is_stalled(&self, state: &State) -> bool {
        if state.phase() != Phase::Throw {
            return false;
        }
        let (mut seen, mut pending) = (
            FxHashSet::from_iter([state.clone()]),
            std::collections::VecDeque::from([state.clone()]),
        );
        let (mut next, mut work, meter) = (state.clone(), Work::default(), Meter::start());
        while let Some(state) = pending.pop_front() {
            for fall in self.falls(&state) {
                next.clone_from(&state);
                spend(50 + state.cells.len() / 4 + state.pieces.len());
                let is_alive = meter.read() > budgets::STALL_PROOF_EFFORT
                    || self.throw(&mut next, fall, &mut work).is_err()
                    || next.is_over();
                if is_alive
                    || next.pieces != state.pieces
                    || work.moves().iter().any(|&it| self.edge(it).sort != Sort::Pass)
                {
                    return false;
                }
                // How many of a value are banked makes no difference to whether it can be played.
                next.turn.hand = { next.turn.hand }.distinct().collect();
                if seen.insert(next.clone()) {
                    pending.push_back(next.clone());
                }
            }
        }
        true
    }
}
