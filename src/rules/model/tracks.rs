//! Tracks: each player's graph of steps over the board.

use crate::rules::{RuleId, SpaceId};
use std::ops::Range;

pub type StepId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Reserve,
    Board(SpaceId),
    Finished,
    Captured,
}

/// A place that one player's pieces can be in.
#[derive(Clone, Debug)]
pub struct Step {
    pub owner: usize,
    pub zone: Zone,
    /// None off the board, and on a start that several tracks share.
    pub track: Option<usize>,
    /// The first space of a track is step 1, and the reserve is 0.
    pub number: i32,
    /// Each way on, with the branch that it belongs to.
    pub next: Vec<(StepId, Option<usize>)>,
    pub previous: Option<StepId>,
}

#[derive(Clone, Debug, Default)]
pub struct Track {
    pub rule: RuleId,
    pub name: String,
    pub owner: usize,
    /// Its spaces in order: for a branch, the two junctions included; for a track, the finishing space.
    pub spaces: Vec<SpaceId>,
    pub steps: Vec<StepId>,
    /// The space that pieces finish on, when they do not go off the board.
    pub goal: Option<SpaceId>,
    pub goes_off: bool,
    /// The index in `spaces` that it goes back to.
    pub repeats_from: Option<usize>,
    /// For a branch, its index in [`Tracks::branches`].
    pub branch: Option<usize>,
    /// Where a piece that keeps to this track waits off the board.
    pub reserve: Option<StepId>,
}

/// What happens to a throw that would go past the finish.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Overshoot {
    #[default]
    Refused,
    Finishes,
    Bounces,
}

#[derive(Debug, Default)]
pub struct Tracks {
    pub steps: Vec<Step>,
    pub tracks: Vec<Track>,
    pub branches: Vec<String>,
    /// Each owner's steps: the reserve first, `finished` and `captured` last.
    pub of_owner: Vec<Range<StepId>>,
    pub overshoot: Overshoot,
    /// As in the first release, a piece that is put on a space is on the first visit to it.
    pub forgets_visits: bool,
}

impl Step {
    /// Whether a piece here can still be played.
    pub fn is_in_play(&self) -> bool {
        matches!(self.zone, Zone::Reserve | Zone::Board(_))
    }

    pub fn space(&self) -> Option<SpaceId> {
        if let Zone::Board(space) = self.zone { Some(space) } else { None }
    }
}

impl Tracks {
    #[inline]
    pub fn reserve(&self, owner: usize) -> StepId {
        self.of_owner[owner].start
    }

    pub fn finished(&self, owner: usize) -> StepId {
        self.of_owner[owner].end - 2
    }

    pub fn captured(&self, owner: usize) -> StepId {
        self.of_owner[owner].end - 1
    }

    pub fn of(&self, owner: usize) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(move |track| track.owner == owner)
    }

    /// An owner's step on a space: on the track of the step `near` if that goes there, and `finished` for its goal.
    pub fn step_on(
        &self,
        owner: usize,
        space: SpaceId,
        visit: usize,
        near: Option<StepId>,
    ) -> Option<StepId> {
        let on = |track: &Track| {
            let visits = track
                .steps
                .iter()
                .copied()
                .filter(|&step| self.steps[step].zone == Zone::Board(space));
            visits.chain((track.goal == Some(space)).then(|| self.finished(owner))).nth(visit - 1)
        };
        self.track_at(owner, near).and_then(on).or_else(|| {
            let shared_start = self.of_owner[owner]
                .clone()
                .find(|&step| self.steps[step].zone == Zone::Board(space));
            shared_start.filter(|_| visit == 1).or_else(|| self.of(owner).find_map(on))
        })
    }

    /// Whether two steps are on different tracks. A branch is part of any.
    pub fn are_apart(&self, one: StepId, other: StepId) -> bool {
        let track =
            |step: StepId| self.steps[step].track.filter(|&it| self.tracks[it].branch.is_none());
        track(one).zip(track(other)).is_some_and(|(one, other)| one != other)
    }

    /// Which visit of its track to its space a step is, from 1.
    pub fn visit_of(&self, step: StepId) -> usize {
        let (here, none) = (&self.steps[step], vec![]);
        let before = here
            .track
            .filter(|_| !self.forgets_visits)
            .map_or(&none, |track| &self.tracks[track].steps)
            .iter();
        1 + before
            .take_while(|&&it| it != step)
            .filter(|&&it| self.steps[it].zone == here.zone)
            .count()
    }

    /// As [`Tracks::step_on`], with the last visit for a track that makes fewer.
    pub fn step_up_to(
        &self,
        owner: usize,
        space: SpaceId,
        visit: usize,
        near: Option<StepId>,
    ) -> Option<StepId> {
        (1..=visit).rev().find_map(|visit| self.step_on(owner, space, visit, near))
    }

    /// An owner's step by its number.
    pub fn step_numbered(&self, owner: usize, number: i32, near: Option<StepId>) -> Option<StepId> {
        let has_number = |step: &StepId| self.steps[*step].number == number;
        let on_track = self
            .track_at(owner, near)
            .and_then(|track| track.steps.iter().copied().find(has_number));
        on_track.or_else(|| (self.reserve(owner)..self.captured(owner)).find(has_number))
    }

    /// A step on each of the tracks that a piece can still choose among.
    pub fn ways_out(&self, step: StepId) -> Vec<StepId> {
        let is_undecided = |step: StepId| self.steps[step].track.is_none();
        let onward = self.steps[step].next.iter().filter(|it| it.1.is_none() && is_undecided(step));
        onward
            .flat_map(
                |&(next, _)| if is_undecided(next) { self.ways_out(next) } else { vec![next] },
            )
            .collect()
    }

    pub fn track_at(&self, owner: usize, step: Option<StepId>) -> Option<&Track> {
        Some(&self.tracks[self.steps[step?].track?]).filter(|track| track.owner == owner)
    }
}
