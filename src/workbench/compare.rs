//! Comparing readings while the page asks how far it has got, one comparison at a time.

use super::{
    Reply, Workbench,
    draft::Draft,
    problem::{Answer, Problem},
};
use crate::{Choices, CompareOptions, Error, Job, view::html};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const MOST_GAMES: u64 = 1_000_000;

#[derive(Default)]
pub struct Comparisons {
    latest: Mutex<Option<Arc<Run>>>,
    /// Held while games are played, so that a comparison waits for the one that it cancelled.
    playing: Arc<Mutex<()>>,
}

struct Run {
    number: u64,
    job: Job,
    charts: OnceLock<Answer>,
}

/// Sees that a run has an end, even if its chore panics or is never done.
struct Unfinished(Arc<Run>);

impl Drop for Unfinished {
    fn drop(&mut self) {
        self.0.charts.get_or_init(|| Err(Problem::bug()));
    }
}

#[derive(Deserialize)]
pub struct Start {
    draft: Draft,
    /// By default, as many as take a moment.
    games: Option<u64>,
}

#[derive(Deserialize)]
pub struct Follow {
    job: u64,
    cancel: bool,
}

pub fn start(bench: &Workbench, Start { draft, games }: Start) -> Result<Reply, Problem> {
    if games.is_some_and(|games| !(1..=MOST_GAMES).contains(&games)) {
        let hint = format!("ask for 1 to {MOST_GAMES}, or compare on the command line");
        return Err(Problem::refused("the workbench cannot play that many games", hint));
    }
    let file = draft.file(&bench.folder);
    let fixed = Choices { players: draft.chosen_in(&file).players, readings: vec![] };
    // A mistake must not cancel the comparison before it.
    file.rules(&fixed)?;

    let mut latest = bench.comparisons.latest.lock().unwrap_or_else(PoisonError::into_inner);
    let number = latest.take().map_or(1, |earlier| {
        earlier.job.cancel();
        earlier.number + 1
    });
    let run = Arc::new(Run { number, job: Job::default(), charts: OnceLock::new() });
    *latest = Some(run.clone());
    let (unfinished, playing) = (Unfinished(run), bench.comparisons.playing.clone());
    let chore = move || {
        let (Unfinished(run), _playing) = (&unfinished, playing.lock());
        let options = games.into_iter().fold(CompareOptions::default(), CompareOptions::games);
        _ = run.charts.set(match file.compare(&fixed, &options.job(&run.job)) {
            Ok(found) => Ok(json!({ "charts": html::comparison(&found.inner) })),
            Err(Error::Cancelled) => Ok(cancelled()),
            Err(error) => Err(error.into()),
        });
    };
    Ok(Reply { json: json!({ "job": number }), chore: Some(Box::new(chore)) })
}

pub fn follow(bench: &Workbench, Follow { job, cancel }: Follow) -> Answer {
    let latest = bench.comparisons.latest.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(run) = latest.as_ref().filter(|run| run.number == job) else { return Ok(cancelled()) };
    if cancel {
        run.job.cancel();
    }
    run.charts.get().cloned().unwrap_or_else(|| {
        let (done, total) = run.job.progress();
        Ok(json!({ "done": done, "total": total }))
    })
}

fn cancelled() -> Value {
    json!({ "cancelled": true })
}
