//! What the options of all that plays many games have in common.

use super::Job;
use crate::{
    Refusal,
    analysis::{Method, Plan, grouped},
    remedy::Adviser,
};

/// So that the number of a game is exact in any reader of JSON.
pub const MOST_COUNTED: u64 = 1_000_000_000_000_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    /// By default, as many as take a moment.
    pub games: Option<u64>,
    pub plan: Plan,
    pub job: Job,
}

impl Run {
    /// Refuses numbers with which nothing can be played.
    pub fn plan(&self) -> Result<Plan, Refusal> {
        let numbers = [
            ("the number of games", self.games.unwrap_or(1), 1),
            ("the number of throws", self.plan.max_throws, 1),
            ("the number of threads", self.plan.threads as u64, 1),
            ("the first game", self.plan.first_game, 0),
        ];
        for (what, number, least) in numbers {
            if !(least..=MOST_COUNTED).contains(&number) {
                let hint = format!("give a whole number from {least} to {}", grouped(MOST_COUNTED));
                return Err(Refusal::new(format!("{what} cannot be {number}"), hint));
            }
        }
        Ok(self.plan.clone())
    }

    pub fn method(&self, skill: bool, adviser: Adviser) -> Result<Method, Refusal> {
        Ok(Method { games: self.games, skill, plan: self.plan()?, adviser })
    }
}
