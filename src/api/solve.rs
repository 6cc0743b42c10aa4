//! Exact chances.

use super::{Job, Move, State};
use crate::{
    Error, Refusal,
    analysis::{self, Archive, Limits, Play, Start, solve},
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

    /// Stops when no chance is further than this from the truth: from 1e-12 to 0.01. By default, as near as rounding allows.
    pub fn precision(mut self, error: f64) -> Self {
        self.limits.precision = Some(error);
        self
    }

    /// The most threads to use, which changes no result. By default, one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.limits.threads = threads;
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
        self.solve_with(options, None)
    }

    pub(crate) fn solve_with(
        &self,
        options: &SolveOptions,
        archive: Option<&mut Archive>,
    ) -> Result<Solution, Error> {
        let precisions = Limits::FINEST..=Limits::COARSEST;
        if let Some(error) = options.limits.precision.filter(|it| !precisions.contains(it)) {
            let hint = format!("give one from {:e} to {}", precisions.start(), precisions.end());
            return Err(Refusal::new(format!("the precision cannot be {error:e}"), hint).into());
        } else if options.limits.threads == 0 {
            return Err(Refusal::new("the number of threads cannot be 0", "give 1 or more").into());
        } else if options.limits.memory < LEAST_MEMORY {
            let message = format!("nothing can be solved in {} bytes", options.limits.memory);
            return Err(Refusal::new(message, "allow 1 MB or more").into());
        }
        self.game.require_playable(Start::Given)?;
        let play = if options.is_best { Play::Best } else { Play::Random };
        let inner =
            solve(self.game.engine(), &self.inner, play, options.limits, archive, &options.job.0)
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

    /// How many layers were taken from a file, and how many there are.
    pub(crate) fn layers_read(&self) -> (usize, usize) {
        self.inner.layers_read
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
