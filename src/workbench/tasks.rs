//! The kinds of long work: comparing, simulating, solving, a full check and the report.

use super::{
    Workbench,
    draft::Draft,
    matches::Match,
    problem::{Answer, Problem},
};
use crate::{
    Agent, CheckOptions, CompareOptions, Job, ReportOptions, SimulateOptions, SolveOptions,
    view::html,
};
use serde::Deserialize;
use serde_json::json;

const MOST_GAMES: u64 = 1_000_000;

#[derive(Deserialize)]
pub struct Task {
    draft: Draft,
    /// By default, as many as take a moment.
    games: Option<u64>,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
enum Kind {
    Compare {
        #[serde(default)]
        skilled: bool,
    },
    Simulate {
        players: Players,
    },
    Solve {
        best: bool,
        /// Its moment is where to solve from, in place of the start.
        r#match: Option<Match>,
    },
    Check,
    Report {
        quotes: bool,
        #[serde(default)]
        playable: bool,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Players {
    Random,
    Search,
    /// One skilled player, in each seat in turn, against random ones.
    Mixed,
}

type Work = Box<dyn FnOnce(&Job) -> Answer + Send>;

impl Task {
    /// Fails at once if the game has a mistake.
    pub fn prepared(self, bench: &Workbench) -> Result<Work, Problem> {
        let Task { draft, games, kind } = self;
        if games.is_some_and(|games| !(1..=MOST_GAMES).contains(&games)) {
            let hint = format!("ask for 1 to {MOST_GAMES}, or use the command line");
            return Err(Problem::refused("the workbench cannot play that many games", hint));
        }
        let file = draft.with_texts(bench);
        let choices = draft.chosen_in(&file).choices();
        let seats = file.rules(&choices)?.seats.count;
        Ok(match kind {
            Kind::Compare { skilled } => Box::new(move |job| {
                let options =
                    games.into_iter().fold(CompareOptions::default(), CompareOptions::games);
                let options = options.agents(if skilled { &[Agent::SEARCH] } else { &[] });
                let found = file.compare(&choices, &options.varying_chosen().job(job))?;
                Ok(json!({ "view": html::comparison(&found.inner), "csv": found.csv() }))
            }),
            Kind::Simulate { players } => Box::new(move |job| {
                let options =
                    games.into_iter().fold(SimulateOptions::default(), SimulateOptions::games);
                let options = match players {
                    Players::Random => options,
                    Players::Search => options.agents(&[Agent::SEARCH]),
                    Players::Mixed => {
                        let agents = [vec![Agent::SEARCH], vec![Agent::RANDOM; seats - 1]].concat();
                        options.agents(&agents).rotate(true)
                    }
                };
                let found = file.game(&choices)?.simulate(&options.job(job))?;
                Ok(json!({ "view": html::simulation(&found.charted()), "csv": found.csv() }))
            }),
            Kind::Solve { best, r#match } => {
                let from = draft.position(r#match.as_ref(), &bench.folder)?;
                Box::new(move |job| {
                    let found = from.solve(&SolveOptions::default().best_play(best).job(job))?;
                    Ok(json!({ "view": html::account(&found.account()) }))
                })
            }
            Kind::Check => Box::new(move |_| {
                let audit = file.check(&choices, &CheckOptions::default())?.inner;
                Ok(json!({ "view": html::summary(&audit) + &html::worklist(&audit, |_| None) }))
            }),
            Kind::Report { quotes, playable } => {
                let kit = playable.then(|| bench.folder.host.kit()).transpose()?;
                Box::new(move |job| {
                    let options =
                        games.into_iter().fold(ReportOptions::default(), ReportOptions::games);
                    let options = options.source_text(quotes).job(job);
                    Ok(json!({ "page": file.report_with(&choices, &options, kit.as_ref())? }))
                })
            }
        })
    }
}
