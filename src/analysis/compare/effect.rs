//! Which differences between candidates are real, and how much they matter.

use super::{Candidate, Figures, Group};
use crate::analysis::{Estimate, Tally, estimate::Sample};

/// A table holds many differences, so one of shares counts only from this many 95% margins: about three standard errors.
pub const NOISE: f64 = 1.5;
/// A change of this size is one that players would notice.
pub const NOTICEABLE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Throws in a game that ended.
    Length,
    /// P1's share of the games that were won.
    FirstPlayer,
    /// The share of games that stalled or were cut off.
    Unfinished,
    Draws,
    Skill,
    /// These are of the games that were watched. They describe play, and do not rank a reading.
    LeadChanges,
    Comebacks,
    RealChoice,
    Points,
    Minutes,
}

/// How much a reading matters, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Fewer than two of its candidates can be played.
    Unknown,
    Noise,
    Small,
    Large,
    /// It decides whether games come to an end.
    Decisive,
}

/// How a candidate differs from the first of its group.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    pub candidate: &'a Candidate,
    pub measure: Measure,
    pub from: Estimate,
    pub to: Estimate,
}

impl Measure {
    pub const RANKING: [Measure; 5] = [
        Measure::Length,
        Measure::FirstPlayer,
        Measure::Unfinished,
        Measure::Draws,
        Measure::Skill,
    ];
    pub const WATCHED: [Measure; 5] = [
        Measure::LeadChanges,
        Measure::Comebacks,
        Measure::RealChoice,
        Measure::Points,
        Measure::Minutes,
    ];

    pub fn is_share(self) -> bool {
        !matches!(self, Measure::Length | Measure::LeadChanges | Measure::Points | Measure::Minutes)
    }

    /// For one that is a mean.
    fn sample(self, tally: &Tally) -> Option<Sample> {
        let watched = &tally.watched;
        match self {
            Measure::Length => tally.throws.sample(tally.ended()),
            Measure::LeadChanges => watched.changes_of_lead(),
            Measure::RealChoice => watched.choosing_share(),
            Measure::Points => watched.points?.sample(watched.ended),
            Measure::Minutes => watched.minutes(),
            Measure::FirstPlayer
            | Measure::Unfinished
            | Measure::Draws
            | Measure::Skill
            | Measure::Comebacks => None,
        }
    }

    /// None for skill, which takes games of its own.
    pub fn of(self, tally: &Tally) -> Option<Estimate> {
        let mean = self.sample(tally).map(Sample::estimate);
        match self {
            Measure::FirstPlayer => Estimate::share(tally.wins[0], tally.decided()),
            Measure::Unfinished => tally.share(tally.stalled + tally.cut_off),
            Measure::Draws => tally.share(tally.draws),
            Measure::Comebacks => tally.watched.comeback_share(),
            Measure::RealChoice => mean.map(|it| Estimate { high: it.high.min(1.0), ..it }),
            Measure::Length
            | Measure::Skill
            | Measure::LeadChanges
            | Measure::Points
            | Measure::Minutes => mean,
        }
    }
}

impl Figures {
    pub fn get(&self, measure: Measure) -> Option<Estimate> {
        if measure == Measure::Skill { self.skill } else { measure.of(&self.tally) }
    }

    /// Whether the two differ beyond the noise; none if either lacks the figure.
    pub(super) fn differ(&self, other: &Figures, measure: Measure) -> Option<bool> {
        if let Some(own) = measure.sample(&self.tally) {
            return Some(own.stands_out_from(measure.sample(&other.tally)?));
        }
        let (own, other) = (self.get(measure)?, other.get(measure)?);
        let (lower, higher) = if own.mean < other.mean { (own, other) } else { (other, own) };
        let margin = (lower.high - lower.mean).hypot(higher.mean - higher.low);
        Some(higher.mean - lower.mean > NOISE * margin)
    }
}

impl Change<'_> {
    /// From 0 to 1: the difference of two shares, or of two lengths as a share of the longer.
    pub fn size(&self) -> f64 {
        let scale =
            if self.measure == Measure::Length { self.from.mean.max(self.to.mean) } else { 1.0 };
        (self.to.mean - self.from.mean).abs() / scale
    }

    fn weight(&self) -> Weight {
        match self.size() < NOTICEABLE {
            true => Weight::Small,
            false if self.measure == Measure::Unfinished => Weight::Decisive,
            false => Weight::Large,
        }
    }
}

impl Group {
    pub(super) fn playable(&self) -> impl Iterator<Item = (&Candidate, &Figures)> {
        self.candidates.iter().filter_map(|it| Some((it, it.figures.as_ref().ok()?)))
    }

    /// How a candidate differs from the first that can be played, if it does beyond the noise.
    pub fn change<'a>(&self, candidate: &'a Candidate, measure: Measure) -> Option<Change<'a>> {
        let (first, own) = (self.playable().next()?.1, candidate.figures.as_ref().ok()?);
        let change =
            Change { candidate, measure, from: first.get(measure)?, to: own.get(measure)? };
        first.differ(own, measure)?.then_some(change)
    }

    pub fn largest_change(&self) -> Option<Change<'_>> {
        let changes = self.candidates.iter().flat_map(|candidate| {
            Measure::RANKING.into_iter().filter_map(move |measure| self.change(candidate, measure))
        });
        changes.max_by(|a, b| a.weight().cmp(&b.weight()).then(a.size().total_cmp(&b.size())))
    }

    pub fn weight(&self) -> Weight {
        match self.largest_change() {
            Some(change) => change.weight(),
            None if self.playable().count() < 2 => Weight::Unknown,
            None => Weight::Noise,
        }
    }
}
