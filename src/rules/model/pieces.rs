//! Kinds of piece, and where they start.

use crate::rules::{Rules, StepId, Zone};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// For each owner, the step of each piece.
    pub starts: Vec<Vec<StepId>>,
    /// For each owner, where such a piece waits off the board, if it keeps to a track of its own.
    pub reserves: Vec<Option<StepId>>,
    /// It belongs to nobody. Every owner has a copy, and all but the one in control lie among the captured.
    pub is_neutral: bool,
}

impl Rules {
    pub fn piece_count(&self, owner: usize) -> usize {
        self.kinds.iter().map(|kind| kind.starts[owner].len()).sum()
    }

    /// Where `send to start` puts a piece that is now on `near`: the one space where its kind starts, or else the reserve.
    pub fn start_of(&self, owner: usize, kind: usize, near: StepId) -> StepId {
        let start = match &self.kinds[kind].starts[owner][..] {
            [first, rest @ ..] if rest.iter().all(|step| step == first) => *first,
            _ => self.kinds[kind].reserves[owner].unwrap_or(self.tracks.reserve(owner)),
        };
        let steps = &self.tracks.steps;
        let kept = steps[near]
            .track
            .map(|track| &self.tracks.tracks[track])
            .filter(|track| track.owner == owner);
        match kept.and_then(|track| Some((track.reserve?, track.steps[0]))) {
            Some((reserve, _)) if steps[start].zone == Zone::Reserve => reserve,
            Some((_, first)) if steps[start].zone == steps[first].zone => first,
            _ => start,
        }
    }

    pub fn starting_steps(&self) -> Arc<[bool]> {
        let mut is_start = vec![false; self.tracks.steps.len()];
        for (kind, owner) in (0..self.kinds.len())
            .flat_map(|kind| (0..self.seats.owners).map(move |owner| (kind, owner)))
        {
            self.kinds[kind].starts[owner].iter().for_each(|&step| is_start[step] = true);
            let kept = self.tracks.of(owner).filter_map(|track| track.reserve);
            kept.for_each(|reserve| is_start[self.start_of(owner, kind, reserve)] = true);
        }
        is_start.into()
    }
}
