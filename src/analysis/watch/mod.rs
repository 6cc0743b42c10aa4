//! What is seen by following a game move by move: where the pieces go, who leads, and who has a choice.
//!
//! The fastest play keeps no position to look at, so a run watches only its first games unless it is asked for more.

mod watcher;

use super::{Estimate, Sum, estimate::Sample};
use crate::rules::SpaceId;
pub(super) use watcher::Watcher;

/// The pace that a playing time assumes, in seconds.
pub const PACE: Pace = Pace { throw: 4, a_move: 2, choice: 4 };
/// The lead means little unless the winner has it at the end of at least this share of games.
const LEADERS_WIN: f64 = 2.0 / 3.0;

pub struct Pace {
    pub throw: u64,
    pub a_move: u64,
    pub choice: u64,
}

/// What is counted on each space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wear {
    #[default]
    Landings,
    Stays,
    Captures,
}

impl Wear {
    pub const ALL: [Wear; 3] = [Wear::Landings, Wear::Stays, Wear::Captures];

    pub fn name(self) -> &'static str {
        ["landings", "stays", "captures"][self as usize]
    }
}

/// What the watched games add up to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watched {
    pub games: u64,
    /// For each space and each kind of wear, over all of them.
    pub spaces: Vec<[Sum; 3]>,
    /// All that follows is of those that ended.
    pub ended: u64,
    pub lead_changes: Sum,
    /// The games that one of several sides won; of those, the ones in which it led at the end.
    won: u64,
    won_by_leader: u64,
    /// The games that were won and had a leader at half-way; of those, the ones that another side won.
    led_at_half_way: u64,
    pub comebacks: u64,
    turns: Sum,
    pub choosing_turns: Sum,
    choosing_by_turns: u128,
    /// None if games are not scored.
    pub points: Option<Sum>,
    pub seconds: Sum,
}

impl Watched {
    pub(super) fn add(&mut self, other: &Watched) {
        self.spaces.resize(self.spaces.len().max(other.spaces.len()), Default::default());
        let sums = self.spaces.iter_mut().flatten().zip(other.spaces.iter().flatten());
        sums.for_each(|(own, &other)| own.add(other));
        self.games += other.games;
        self.ended += other.ended;
        self.lead_changes.add(other.lead_changes);
        self.won += other.won;
        self.won_by_leader += other.won_by_leader;
        self.led_at_half_way += other.led_at_half_way;
        self.comebacks += other.comebacks;
        self.turns.add(other.turns);
        self.choosing_turns.add(other.choosing_turns);
        self.choosing_by_turns += other.choosing_by_turns;
        other.points.into_iter().for_each(|sum| self.points.get_or_insert_default().add(sum));
        self.seconds.add(other.seconds);
    }

    /// Whether games are won, but not by getting further than the others.
    pub fn is_no_race(&self) -> bool {
        (self.won_by_leader as f64) < LEADERS_WIN * self.won as f64
    }

    fn has_a_lead(&self) -> bool {
        self.won > 0 && !self.is_no_race()
    }

    pub(super) fn changes_of_lead(&self) -> Option<Sample> {
        self.lead_changes.sample(self.ended).filter(|_| self.has_a_lead())
    }

    pub(super) fn comeback_share(&self) -> Option<Estimate> {
        Estimate::share(self.comebacks, self.led_at_half_way).filter(|_| self.has_a_lead())
    }

    pub(super) fn choosing_share(&self) -> Option<Sample> {
        self.choosing_turns.per(self.turns, self.choosing_by_turns, self.ended)
    }

    pub(super) fn minutes(&self) -> Option<Sample> {
        let Sample { size, mean, scatter, grain } = self.seconds.sample(self.ended)?;
        Some(Sample { size, mean: mean / 60.0, scatter: scatter / 3600.0, grain: grain / 60.0 })
    }

    /// In a game, on average.
    pub fn wear(&self, space: SpaceId, wear: Wear) -> f64 {
        self.spaces.get(space).map_or(0.0, |it| it[wear as usize].total as f64 / self.games as f64)
    }

    /// Whether a space's wear differs from that in other games beyond the noise.
    pub fn wears_unlike(&self, other: &Watched, space: SpaceId, wear: Wear) -> bool {
        let sample = |of: &Watched| of.spaces.get(space)?[wear as usize].sample(of.games);
        sample(self).zip(sample(other)).is_some_and(|(own, other)| own.stands_out_from(other))
    }
}
