//! Comparing readings in the background, one comparison at a time.

use super::{
    Bench,
    draft::{Chosen, Draft},
    problem::{Answer, Problem},
};
use crate::{
    analysis::{Group, Job, Method, Stopped, compare},
    rules::Choices,
    view::html,
};
use serde::Deserialize;
use serde_json::json;
use std::{
    sync::{Arc, Mutex, OnceLock, PoisonError},
    thread::{self, JoinHandle},
};

const MOST_GAMES: u64 = 1_000_000;

/// The latest comparison.
#[derive(Default)]
pub struct Comparisons(Mutex<Option<Run>>);

struct Run {
    number: u64,
    job: Arc<Job>,
    charts: Arc<OnceLock<Result<String, Stopped>>>,
    thread: JoinHandle<()>,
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

pub fn start(bench: &Bench, Start { draft, games }: Start) -> Answer {
    if games.is_some_and(|games| !(1..=MOST_GAMES).contains(&games)) {
        let hint = format!("ask for 1 to {MOST_GAMES}, or use `astragal compare`");
        return Err(Problem::refused("the workbench cannot play that many games", hint));
    }
    let document = draft.document(&bench.folder);
    let players = Chosen::among(&draft.chosen.choices(), &document).players;
    let fixed = Choices { players, readings: vec![] };
    document.rules(&fixed)?;

    let mut latest = bench.comparisons.0.lock().unwrap_or_else(PoisonError::into_inner);
    let number = latest.take().map_or(1, |earlier| {
        earlier.job.cancel();
        _ = earlier.thread.join();
        earlier.number + 1
    });
    let (job, charts) = (Arc::new(Job::default()), Arc::new(OnceLock::new()));
    let (its_job, its_charts) = (job.clone(), charts.clone());
    let thread = thread::spawn(move || {
        let groups = Group::each_reading(&document, &fixed);
        let found = compare(&[&document], groups, &Method { games, ..Method::default() }, &its_job);
        _ = its_charts.set(found.map(|found| html::comparison(&found)));
    });
    *latest = Some(Run { number, job, charts, thread });
    Ok(json!({ "job": number }))
}

pub fn follow(bench: &Bench, Follow { job, cancel }: Follow) -> Answer {
    let latest = bench.comparisons.0.lock().unwrap_or_else(PoisonError::into_inner);
    let cancelled = Ok(json!({ "cancelled": true }));
    let Some(run) = latest.as_ref().filter(|run| run.number == job) else { return cancelled };
    if cancel {
        run.job.cancel();
    }
    let has_stopped = run.thread.is_finished();
    match run.charts.get() {
        Some(Ok(charts)) => Ok(json!({ "charts": charts })),
        Some(Err(Stopped::Cancelled)) => cancelled,
        Some(Err(Stopped::Refused { message, .. })) => {
            // Its own hint names flags, which the page does not have.
            let hint = "ask for fewer games, or use `astragal compare --patient`";
            Err(Problem::refused(message, hint))
        }
        Some(Err(stopped)) => Err(stopped.clone().into()),
        None if has_stopped => Err(Problem::bug()),
        None => {
            let (done, total) = run.job.progress();
            Ok(json!({ "done": done, "total": total }))
        }
    }
}
