//! Stops a run whose games take far more work than games do, however many were asked for.
//!
//! Each game has an allowance, and what it takes beyond that comes out of a store for the whole run. Whether
//! the store runs out does not depend on the order of the games, and so not on the threads.

use super::{Plan, Player, Stopped};
use crate::{budgets, remedy::Remedy};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Overtime {
    store: u64,
    spent: AtomicU64,
}

impl Overtime {
    pub fn new(plan: &Plan) -> Overtime {
        let store = budgets::OVERTIME_EFFORT
            .saturating_add(plan.games.saturating_mul(budgets::OVERTIME_EFFORT_A_GAME));
        Overtime { store: if plan.is_patient { u64::MAX } else { store }, spent: AtomicU64::new(0) }
    }

    /// With more in the store, for games that were chosen to take so much.
    pub(super) fn and(self, effort: u64) -> Overtime {
        Overtime { store: self.store.saturating_add(effort), ..self }
    }

    /// What one game may take without drawing on the store.
    pub fn allowance<'a>(players: impl IntoIterator<Item = &'a Player>) -> u64 {
        let hardest = players.into_iter().map(Player::most_effort).max().unwrap_or(0);
        budgets::GAME_EFFORT + budgets::GAME_DECISIONS * hardest
    }

    /// Whether the store could pay for this much, if nothing else drew on it.
    pub fn could_pay(&self, excess: u64) -> bool {
        excess <= self.store
    }

    pub(super) fn spend(&self, excess: u64) {
        self.spent.fetch_add(excess, Relaxed);
    }

    pub(super) fn has_run_out(&self) -> bool {
        !self.could_pay(self.spent.load(Relaxed))
    }

    pub(super) fn refusal() -> Stopped {
        Stopped::refused(
            "these games take far more work than usual: they are very long, or their rules are slow",
            Remedy::PlayLessOrWait,
        )
    }
}
