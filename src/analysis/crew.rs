//! The threads that share a task.

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::thread;

/// More threads than cores gain nothing, and the idle ones of a large pool keep each other busy.
const SPARE_THREADS: usize = 8;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// One thread needs no pool; and where none can be started, as in WebAssembly, the caller's does the work.
pub struct Crew(Option<ThreadPool>);

impl Crew {
    pub fn new(threads: usize) -> Crew {
        let threads = threads.min(cores() + SPARE_THREADS);
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        Crew(pool.flatten())
    }

    /// Has every thread do the same.
    pub fn broadcast<T: Send>(&self, work: impl Fn() -> T + Sync) -> Vec<T> {
        match &self.0 {
            Some(pool) => pool.broadcast(|_| work()),
            None => vec![work()],
        }
    }

    /// Runs a task on one of the threads, where sharing out its parts takes a microsecond and wakes nobody.
    pub fn lead<T: Send>(&self, task: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(task),
            None => task(),
        }
    }

    /// The results are in the order of the parts, whoever made them.
    pub fn map<P: Send, T: Send>(
        &self,
        parts: impl Iterator<Item = P>,
        work: impl Fn(P) -> T + Sync,
    ) -> Vec<T> {
        let Some(pool) = &self.0 else { return parts.map(work).collect() };
        let mut parts = Vec::from_iter(parts.map(|part| (Some(part), None)));
        pool.install(|| share(&mut parts, &|(part, result)| *result = part.take().map(&work)));
        parts.into_iter().filter_map(|(_, result)| result).collect()
    }
}

fn share<T: Send>(parts: &mut [T], work: &(dyn Fn(&mut T) + Sync)) {
    if parts.len() < 2 {
        return parts.iter_mut().for_each(work);
    }
    let (first, second) = parts.split_at_mut(parts.len() / 2);
    rayon_core::join(|| share(first, work), || share(second, work));
}
