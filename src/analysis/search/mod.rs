//! A player for any game. It first learns by playing itself what positions are worth, and then looks ahead
//! through the dice as far as its budget goes. Work is counted and never timed, so a seed gives the same moves anywhere.

mod features;
mod judge;
mod lookahead;
mod practice;

use super::{Effort, Job, Stopped};
use crate::{
    budgets,
    engine::{Engine, Move, State, Streams},
};
use judge::Judge;
use lookahead::{Lookahead, Throws};

/// The work of copying and judging a state, which the engine does not count.
fn effort_to_judge(engine: &Engine) -> u64 {
    (2 * engine.start().pieces.len() + engine.start().cells.len() / 16) as u64
}

pub struct Search {
    judge: Judge,
    throws: Throws,
    /// Positions that it may look at for one decision.
    budget: u64,
}

impl Search {
    /// Each step of strength looks at three times as many positions, and practises longer.
    pub fn new(engine: &Engine, from: &State, strength: u8, job: &Job) -> Result<Search, Stopped> {
        Ok(Search {
            judge: practice::learn(engine, from, u64::from(strength), job)?,
            throws: Throws::new(engine),
            budget: 100 * 3u64.pow(u32::from(strength)),
        })
    }

    /// The work after which a decision is cut short.
    pub fn most_effort(&self) -> u64 {
        self.budget * budgets::SEARCHED_POSITION_EFFORT
    }

    /// Of copying and judging as many positions as it may.
    pub fn unmetered_effort(&self, engine: &Engine) -> u64 {
        self.most_effort().min(self.budget * (Effort::to_step(engine) + effort_to_judge(engine)))
    }

    pub fn chances(&self, engine: &Engine, state: &State, moves: &[Move]) -> Option<Vec<f64>> {
        Lookahead::new(engine, &self.judge, &self.throws, self.budget).chances(state, moves)
    }

    pub fn choose(&self, engine: &Engine, state: &State, moves: &[Move], seed: u64) -> usize {
        Lookahead::new(engine, &self.judge, &self.throws, self.budget).choose(
            state,
            moves,
            &mut Streams::new(seed, 0),
        )
    }
}
