//! How a long task is watched and cancelled, and why it may give no result.

use crate::{
    engine::{Engine, Unsettled},
    remedy::Remedy,
    syntax::Diagnostic,
};
use std::sync::{
    OnceLock,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// Shared between a task and whoever waits for it.
#[derive(Debug, Default)]
pub struct Job {
    done: AtomicU64,
    total: AtomicU64,
    /// While this is not 0, progress is the parts that are finished, whatever goes on within them.
    parts: AtomicU64,
    parts_done: AtomicU64,
    cancelled: AtomicBool,
    /// Is told of progress, where there is no second thread to ask for it.
    pub watcher: OnceLock<fn(u64, Option<u64>)>,
}

#[derive(Clone, Debug)]
pub enum Stopped {
    Cancelled,
    /// The rules never settle.
    Mistake(Box<Diagnostic>),
    /// The task cannot be done for this game.
    Refused {
        message: String,
        remedy: Remedy<'static>,
    },
}

impl Job {
    /// The games played, candidates measured or states found so far, and how many there are to be, if that is known.
    pub fn progress(&self) -> (u64, Option<u64>) {
        match (self.parts.load(Relaxed), self.total.load(Relaxed)) {
            (0, 0) => (self.done.load(Relaxed), None),
            (0, total) => (self.done.load(Relaxed), Some(total)),
            (parts, _) => (self.parts_done.load(Relaxed), Some(parts)),
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(super) fn begin(&self, total: Option<u64>) {
        self.done.store(0, Relaxed);
        self.total.store(total.unwrap_or(0), Relaxed);
    }

    pub(super) fn begin_parts(&self, parts: u64) {
        self.parts_done.store(0, Relaxed);
        self.parts.store(parts, Relaxed);
    }

    pub(super) fn finish_part(&self) {
        self.parts_done.fetch_add(1, Relaxed);
        self.tell();
    }

    pub(super) fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
        self.tell();
    }

    pub(super) fn reach(&self, done: u64) {
        self.done.store(done, Relaxed);
        self.tell();
    }

    fn tell(&self) {
        if let Some(watcher) = self.watcher.get() {
            let (done, total) = self.progress();
            watcher(done, total);
        }
    }

    pub(super) fn go_on(&self) -> Result<(), Stopped> {
        if self.is_cancelled() { Err(Stopped::Cancelled) } else { Ok(()) }
    }
}

impl Stopped {
    pub(super) fn unsettled(error: &Unsettled, engine: &Engine) -> Stopped {
        Stopped::Mistake(Box::new(error.diagnostic(engine)))
    }

    pub(super) fn refused(message: impl Into<String>, remedy: Remedy<'static>) -> Stopped {
        Stopped::Refused { message: message.into(), remedy }
    }
}
