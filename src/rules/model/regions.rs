//! Sets of steps, as the core holds them.

use crate::rules::{Region, Rules, SpaceId, Step, Zone};
use std::sync::Arc;

impl Rules {
    pub fn steps_where(&self, test: impl Fn(&Step) -> bool) -> Arc<[bool]> {
        self.tracks.steps.iter().map(test).collect()
    }

    pub fn zone(&self, zone: Zone) -> Region {
        Region::Fixed(self.steps_where(|step| step.zone == zone))
    }

    /// The spaces that some step of a set is on.
    pub fn spaces_of(&self, steps: &[bool]) -> Vec<SpaceId> {
        let mut spaces: Vec<_> = self
            .tracks
            .steps
            .iter()
            .zip(steps)
            .filter(|(_, is_in)| **is_in)
            .filter_map(|(step, _)| step.space())
            .collect();
        spaces.sort_unstable();
        spaces.dedup();
        spaces
    }

    pub fn on_spaces(&self, spaces: &[SpaceId]) -> Region {
        let mut wanted = vec![false; self.board.spaces.len()];
        spaces.iter().for_each(|&space| wanted[space] = true);
        Region::Fixed(self.steps_where(|step| step.space().is_some_and(|space| wanted[space])))
    }
}
