//! Comparing readings while the page asks how far it has got, one comparison at a time.

use super::{
    Reply, Workbench,
    draft::{Chosen, Draft},
    problem::{Answer, Problem},
};
use crate::{
    analysis::{Group, Job, Method, Stopped, compare},
    rules::Choices,
    view::html,
};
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
        let hint = format!("ask for 1 to {MOST_GAMES}, or use `astragal compare`");
        return Err(Problem::refused("the workbench cannot play that many games", hint));
    }
    let document = draft.document(&bench.folder);
    let players = Chosen::among(&draft.chosen.choices(), &document).players;
    let fixed = Choices { players, readings: vec![] };
    document.rules(&fixed)?;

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
        let groups = Group::each_reading(&document, &fixed);
        let found = compare(&[&document], groups, &Method { games, ..Method::default() }, &run.job);
        _ = run.charts.set(match found {
            Ok(found) => Ok(json!({ "charts": html::comparison(&found) })),
            Err(Stopped::Cancelled) => Ok(cancelled()),
            // Its own hint names flags, which the page does not have.
            Err(Stopped::Refused { message, .. }) => {
                Err(Problem::refused(message, "ask for fewer games"))
            }
            Err(stopped @ Stopped::Mistake(_)) => Err(stopped.into()),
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
