//! Which differences between candidates are real, and how much they matter.

use super::{Candidate, Figures, Group};
use crate::analysis::Estimate;

/// A table holds many differences, so one of shares counts only from this many 95% margins: about three standard errors.
const NOISE: f64 = 1.5;
/// How often noise reaches that far in a large sample. Means are tested at the same level.
const FALSE_ALARMS: f64 = 0.003_283;
/// A change of this size is one that players would notice.
const NOTICEABLE: f64 = 0.05;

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
    pub const ALL: [Measure; 5] = [
        Measure::Length,
        Measure::FirstPlayer,
        Measure::Unfinished,
        Measure::Draws,
        Measure::Skill,
    ];
}

impl Figures {
    pub fn get(&self, measure: Measure) -> Option<Estimate> {
        let tally = &self.tally;
        match measure {
            Measure::Length => tally.mean(tally.throws),
            Measure::FirstPlayer => Estimate::share(tally.wins[0], tally.decided()),
            Measure::Unfinished => tally.share(tally.stalled + tally.cut_off),
            Measure::Draws => tally.share(tally.draws),
            Measure::Skill => self.skill,
        }
    }

    /// Whether the two differ beyond the noise; none if either lacks the figure.
    fn differ(&self, other: &Figures, measure: Measure) -> Option<bool> {
        match measure {
            Measure::Length => {
                let length = |it: &Figures| it.tally.sample(it.tally.throws);
                Some(length(self)?.differs_from(length(other)?, FALSE_ALARMS))
            }
            Measure::FirstPlayer | Measure::Unfinished | Measure::Draws | Measure::Skill => {
                let (own, other) = (self.get(measure)?, other.get(measure)?);
                let (lower, higher) =
                    if own.mean < other.mean { (own, other) } else { (other, own) };
                let margin = (lower.high - lower.mean).hypot(higher.mean - higher.low);
                Some(higher.mean - lower.mean > NOISE * margin)
            }
        }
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
        match self.measure {
            _ if self.size() < NOTICEABLE => Weight::Small,
            Measure::Unfinished => Weight::Decisive,
            Measure::Length | Measure::FirstPlayer | Measure::Draws | Measure::Skill => {
                Weight::Large
            }
        }
    }
}

impl Group {
    fn playable(&self) -> impl Iterator<Item = (&Candidate, &Figures)> {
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
            Measure::ALL.into_iter().filter_map(move |measure| self.change(candidate, measure))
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
