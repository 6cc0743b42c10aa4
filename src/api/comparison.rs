//! What a comparison found.

use super::{Estimate, Verdict};
use crate::{
    analysis::{self, Measure, Unplayed},
    check,
    rules::Choices,
    view::figures::comparison,
};
use std::fmt;

/// Readings or games side by side. It displays and serialises as the command `compare` prints it.
#[derive(Clone, Debug)]
pub struct Comparison {
    title: String,
    heading: String,
    pub(crate) inner: analysis::Comparison,
    contrasts: Vec<Contrast>,
}

/// Candidates that are set against each other: the options of a reading, a grid of several, or separate games.
#[derive(Clone, Debug)]
pub struct Contrast {
    name: String,
    summary: String,
    candidates: Vec<Candidate>,
}

/// One row of a comparison. Its figures are of random play unless agents were named, and it has none if it was not played.
#[derive(Clone, Debug)]
pub struct Candidate {
    inner: analysis::Candidate,
    verdict: Option<Verdict>,
    fault: Option<String>,
}

impl Comparison {
    pub(super) fn new(
        title: String,
        heading: String,
        mut inner: analysis::Comparison,
        audit: Option<&check::Audit>,
    ) -> Comparison {
        let adviser = inner.method.adviser;
        let candidate = |inner: &mut analysis::Candidate| {
            let verdict = audit.and_then(|audit| worst_verdict(inner, audit));
            inner.verdict = verdict.map(|it| it.name().into());
            let fault = inner.figures.as_ref().err().map(|it| it.reason(adviser));
            Candidate { inner: inner.clone(), verdict: verdict.map(Verdict::of), fault }
        };
        let contrast = |group: &mut analysis::Group| Contrast {
            name: group.name.clone(),
            summary: comparison::finding(group),
            candidates: group.candidates.iter_mut().map(candidate).collect(),
        };
        let contrasts = inner.groups.iter_mut().map(contrast).collect();
        Comparison { title, heading, inner, contrasts }
    }

    /// Readings, those that matter most first; then variants.
    pub fn contrasts(&self) -> &[Contrast] {
        &self.contrasts
    }

    /// Every figure, as a table for a spreadsheet.
    pub fn csv(&self) -> String {
        comparison::csv(&self.inner)
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        comparison::json(&self.title, &self.inner)
    }
}

/// A game with no source has nothing to be judged by.
fn worst_verdict(candidate: &analysis::Candidate, audit: &check::Audit) -> Option<check::Verdict> {
    match candidate.figures {
        Err(Unplayed::Unplayable(_)) => Some(check::Verdict::Unplayable),
        _ if audit.sources.is_empty() => None,
        Err(Unplayed::TooSlow | Unplayed::Unseated(_)) | Ok(_) => {
            candidate.options.iter().filter_map(|(name, option)| audit.verdict(name, option)).min()
        }
    }
}

impl Contrast {
    /// The name of the reading, those of a grid's, or `game`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it comes to, in words that follow its name: `makes no difference beyond the noise`.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The default, or the first game, comes first.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }
}

impl Candidate {
    /// The name of its option, those of its options in a grid, or that of its game.
    pub fn name(&self) -> &str {
        &self.inner.name
    }

    /// All that was chosen for it.
    pub fn choices(&self) -> &Choices {
        &self.inner.choices
    }

    /// The worst verdict of its options, if they were judged.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Why it was not played, in words that follow its name.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// How many games it had.
    pub fn games(&self) -> u64 {
        self.inner.figures.as_ref().map_or(0, |it| it.tally.games)
    }

    /// The throws in a game that ended.
    pub fn throws(&self) -> Option<Estimate> {
        self.figure(Measure::Length)
    }

    /// The first seat's share of the games that were won.
    pub fn first_player(&self) -> Option<Estimate> {
        self.figure(Measure::FirstPlayer)
    }

    /// The share of games that stalled or were cut off.
    pub fn unfinished(&self) -> Option<Estimate> {
        self.figure(Measure::Unfinished)
    }

    /// The share of games that were drawn.
    pub fn drawn(&self) -> Option<Estimate> {
        self.figure(Measure::Draws)
    }

    /// A skilled player's share of the games that were won, against random ones, if that was asked for.
    pub fn skill(&self) -> Option<Estimate> {
        self.figure(Measure::Skill)
    }

    fn figure(&self, measure: Measure) -> Option<Estimate> {
        self.inner.figures.as_ref().ok()?.get(measure).map(Estimate)
    }
}

serialize_as_json!(Comparison);

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&comparison::text(&self.heading, &self.inner))
    }
}
