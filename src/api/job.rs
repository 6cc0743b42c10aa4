//! Watching and cancelling long work.

use crate::{
    Error, Refusal,
    analysis::{self, Stopped},
    remedy::Adviser,
};
use std::sync::Arc;

/// A handle by which another thread watches or cancels one simulation, comparison, report or solution.
///
/// Clones share the job. Make a new one for each piece of work.
#[derive(Clone, Debug, Default)]
pub struct Job(pub(crate) Arc<analysis::Job>);

impl Job {
    /// The games played, candidates measured or states found so far, and how many there are to be, if that is known.
    pub fn progress(&self) -> (u64, Option<u64>) {
        self.0.progress()
    }

    /// The work soon stops, with [`Error::Cancelled`]. A simulation that has begun to count gives what it has.
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether [`Job::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl Error {
    pub(crate) fn stopped(stopped: Stopped, adviser: Adviser) -> Error {
        match stopped {
            Stopped::Cancelled => Error::Cancelled,
            Stopped::Mistake(mistake) => vec![*mistake].into(),
            Stopped::Refused { message, remedy } => {
                Refusal::new(message, adviser.say(remedy)).into()
            }
        }
    }
}
