//! Where random play would have misled: about the game itself, or about what an option does to it.

use super::{
    Candidate, Change, Group, Measure,
    effect::{NOISE, NOTICEABLE},
};
use crate::analysis::Estimate;

/// Care changes the length of most games a little. It is remarked on from this share of the longer.
const MUCH_LONGER: f64 = 0.2;
const MEASURES: [Measure; 4] =
    [Measure::Length, Measure::FirstPlayer, Measure::Unfinished, Measure::Draws];

pub struct Disagreement<'a> {
    pub candidate: &'a Candidate,
    pub measure: Measure,
    /// What the first row of the group has, at random and under the agents. None if the row is set against itself.
    pub from: Option<[Estimate; 2]>,
    pub to: [Estimate; 2],
}

impl Group {
    /// The same rows, with the figures of random play.
    fn at_random(&self) -> Group {
        let mut group = self.clone();
        for figures in group.candidates.iter_mut().flat_map(|it| &mut it.figures) {
            figures.random.take().into_iter().for_each(|random| *figures = *random);
        }
        group
    }

    /// Those about the first row come first.
    pub fn disagreements(&self) -> Vec<Disagreement<'_>> {
        let (random, mut found) = (self.at_random(), vec![]);
        let Some((first, figures)) = self.playable().next() else { return found };
        for measure in MEASURES {
            let both = |of: &Candidate| {
                let figures = of.figures.as_ref().ok()?;
                Some([figures.random.as_ref()?.get(measure)?, figures.get(measure)?])
            };
            let Some(from) = both(first) else { continue };
            let size = Change { candidate: first, measure, from: from[0], to: from[1] }.size();
            let is_real =
                figures.random.as_ref().is_some_and(|it| it.differ(figures, measure) == Some(true));
            if is_real && size >= if measure == Measure::Length { MUCH_LONGER } else { NOTICEABLE }
            {
                found.push(Disagreement { candidate: first, measure, from: None, to: from });
            }
            for (candidate, twin) in self.candidates.iter().zip(&random.candidates) {
                let Some(to) = both(candidate) else { continue };
                let changes = [random.change(twin, measure), self.change(candidate, measure)];
                let rises = changes.map(|it| it.map(|it| it.to.mean > it.from.mean));
                let matters = changes.map(|it| it.is_some_and(|it| it.size() >= NOTICEABLE));
                let are_opposed = rises[0].is_some() && rises[1].is_some() && rises[0] != rises[1];
                // That one stands out from the noise and the other does not is no proof that they differ.
                let [one, other] = [0, 1].map(|play| effect(measure, from[play], to[play]));
                let are_apart = (one.0 - other.0).abs() > NOISE * one.1.hypot(other.1);
                if are_apart && (are_opposed || matters[0] != matters[1]) {
                    found.push(Disagreement { candidate, measure, from: Some(from), to });
                }
            }
        }
        found.sort_by_key(|it| it.from.is_some());
        found
    }
}

/// The difference of two shares, or the ratio of two lengths; and its margin.
fn effect(measure: Measure, from: Estimate, to: Estimate) -> (f64, f64) {
    if measure != Measure::Length {
        return (to.mean - from.mean, to.margin().hypot(from.margin()));
    }
    let ratio = to.mean / from.mean;
    (ratio, ratio * (to.margin() / to.mean).hypot(from.margin() / from.mean))
}
