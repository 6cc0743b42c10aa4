//! Exact chances.

use super::{Job, Move, State};
use crate::{
    Error, Refusal,
    analysis::{self, Limits, Play, Start, solve},
    view::figures::{Account, solution},
};
use std::fmt;

const LEAST_MEMORY: u64 = 1 << 20;

/// How to [solve](State::solve).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolveOptions {
    is_best: bool,
    limits: Limits,
    job: Job,
}

/// The exact chances from a state. It displays and serialises as the command `solve` prints it.
#[derive(Clone, Debug)]
pub struct Solution {
    from: State,
    inner: analysis::Solution,
}

/// What may come of a state.
#[derive(Clone, Debug)]
pub struct Prospect(analysis::Prospect);

impl SolveOptions {
    /// Each of two sides plays for its best chance of winning. By default everyone picks evenly among the legal moves.
    pub fn best_play(self, is_best: bool) -> Self {
        Self { is_best, ..self }
    }

    /// Refuses a game that needs more than this many bytes. By default that is 1 GB.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Allows any amount of work. Without this, a game that is very slow to solve is refused.
    pub fn patient(mut self, is_patient: bool) -> Self {
        self.limits.is_patient = is_patient;
        self
    }

    /// Lets another thread watch and cancel the work.
    pub fn job(self, job: &Job) -> Self {
        Self { job: job.clone(), ..self }
    }
}

impl State {
    /// Works out the chances from here, if all the states that can follow fit in memory.
    pub fn solve(&self, options: &SolveOptions) -> Result<Solution, Error> {
        if options.limits.memory < LEAST_MEMORY {
            let message = format!("nothing can be solved in {} bytes", options.limits.memory);
            return Err(Refusal::new(message, "allow 1 MB or more").into());
        }
        self.game.require_playable(Start::Given)?;
        let play = if options.is_best { Play::Best } else { Play::Random };
        let inner = solve(self.game.engine(), &self.inner, play, options.limits, &options.job.0)
            .map_err(|stopped| Error::stopped(stopped, self.game.0.adviser))?;
        Ok(Solution { from: self.clone(), inner })
    }
}

impl Solution {
    /// What may come of the state that was solved.
    pub fn prospect(&self) -> Prospect {
        Prospect(self.inner.prospect.clone())
    }

    /// What may come of each legal move, in the order of [`State::moves`].
    pub fn moves(&self) -> Vec<(Move, Prospect)> {
        let prospects = self.inner.moves.iter().map(|it| Prospect(it.prospect.clone()));
        self.from.moves().into_iter().zip(prospects).collect()
    }

    /// No chance is further than this from the truth.
    pub fn precision(&self) -> f64 {
        self.inner.precision
    }

    pub(crate) fn account(&self) -> Account {
        let (game, from) = (&self.from.game, &self.from.inner);
        solution::account(&game.0.heading, game.engine(), from, &self.inner, game.0.adviser)
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        solution::json(self.from.game.engine(), &self.from.inner, &self.inner)
    }
}

impl Prospect {
    /// The chance of winning, by seat. A side's win counts for each of its seats.
    pub fn wins(&self) -> &[f64] {
        &self.0.wins
    }

    /// The chance that the game ends and nobody wins.
    pub fn draw(&self) -> f64 {
        self.0.draw
    }

    /// The chance that it goes on for ever.
    pub fn never_ends(&self) -> f64 {
        self.0.never_ends
    }

    /// The throws still to come, on average; none if play may never end.
    pub fn throws(&self) -> Option<f64> {
        self.0.throws
    }
}

serialize_as_json!(Solution);

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.account().text())
    }
}
