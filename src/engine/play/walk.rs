//! Going along a track, one step at a time.

use super::{referee::Referee, shortcuts::Shortcuts};
use crate::rules::{Overshoot, StepId, Zone};

/// Where a walk along a track has got to.
#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    pub step: StepId,
    pub before: StepId,
    pub backward: bool,
    pub overshoots: bool,
    pub laps: bool,
    pub branches: u32,
    pub path: Vec<u16>,
}

impl Walk {
    pub fn new(step: StepId, backward: bool) -> Walk {
        Walk {
            step,
            before: step,
            backward,
            overshoots: false,
            laps: false,
            branches: 0,
            path: vec![],
        }
    }
}

impl<S: Shortcuts> Referee<S> {
    /// Each way to go one step further, the main track first.
    pub(in crate::engine) fn steps_on<'a>(
        &'a self,
        walk: &'a Walk,
    ) -> impl Iterator<Item = Walk> + 'a {
        let (tracks, here) = (&self.rules.tracks, &self.rules.tracks.steps[walk.step]);
        let to = move |step| Walk { step, before: walk.step, path: vec![], ..*walk };
        let turned = match (here.zone, tracks.overshoot) {
            (Zone::Finished, Overshoot::Finishes) => {
                Some(Walk { overshoots: true, ..to(walk.step) })
            }
            (Zone::Finished, Overshoot::Bounces) => {
                Some(Walk { overshoots: true, backward: true, ..to(walk.before) })
            }
            (Zone::Board(_), _) if walk.backward => {
                here.previous.or(walk.overshoots.then_some(walk.step)).map(to)
            }
            _ => None,
        };
        let onward = here.next.iter().filter(|_| !walk.backward);
        turned.into_iter().chain(onward.map(move |&(step, branch)| Walk {
            laps: walk.laps
                || step <= walk.step && tracks.steps[step].track == here.track && branch.is_none(),
            branches: walk.branches | branch.map_or(0, |it| 1 << it),
            ..to(step)
        }))
    }
}
