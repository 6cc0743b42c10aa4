//! Long work, while the page asks how far it has got. One piece of it runs at a time.

use super::{
    Reply, Workbench,
    problem::{Answer, Problem},
    tasks::Task,
};
use crate::Job;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[derive(Default)]
pub struct Jobs {
    latest: Mutex<Option<Arc<Run>>>,
    /// Held while the work is done, so that a job waits for the one that it cancelled.
    working: Arc<Mutex<()>>,
}

struct Run {
    number: u64,
    job: Job,
    result: OnceLock<Answer>,
}

/// Sees that a run has an end, even if its chore panics or is never done.
struct Unfinished(Arc<Run>);

impl Drop for Unfinished {
    fn drop(&mut self) {
        self.0.result.get_or_init(|| Err(Problem::bug()));
    }
}

#[derive(Deserialize)]
pub struct Follow {
    job: u64,
    cancel: bool,
}

pub fn start(bench: &Workbench, task: Task) -> Result<Reply, Problem> {
    // A mistake must not cancel the job before it.
    let work = task.prepared(bench)?;
    let mut latest = bench.jobs.latest.lock().unwrap_or_else(PoisonError::into_inner);
    let number = latest.take().map_or(1, |earlier| {
        earlier.job.cancel();
        earlier.number + 1
    });
    let run = Arc::new(Run { number, job: Job::default(), result: OnceLock::new() });
    bench.folder.host.watch(&run.job);
    *latest = Some(run.clone());
    let (unfinished, working) = (Unfinished(run), bench.jobs.working.clone());
    let chore = move || {
        let (Unfinished(run), _working) = (&unfinished, working.lock());
        let result = work(&run.job);
        _ = run.result.set(if run.job.is_cancelled() { Ok(cancelled()) } else { result });
    };
    Ok(Reply { json: json!({ "job": number }), chore: Some(Box::new(chore)) })
}

pub fn follow(bench: &Workbench, Follow { job, cancel }: Follow) -> Answer {
    let latest = bench.jobs.latest.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(run) = latest.as_ref().filter(|run| run.number == job) else { return Ok(cancelled()) };
    if cancel {
        run.job.cancel();
    }
    run.result.get().cloned().unwrap_or_else(|| {
        let (done, total) = run.job.progress();
        Ok(json!({ "done": done, "total": total }))
    })
}

fn cancelled() -> Value {
    json!({ "cancelled": true })
}
