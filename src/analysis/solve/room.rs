//! The memory that a solution needs, and the refusal of a game that will not fit.

use super::{
    Play, Task,
    levels::Levels,
    limits::{Limits, too_slow},
    listing::Listing,
    packing::Packing,
    size::{self, Guess},
    sweep::{DECISIVE, full_width},
};
use crate::{
    analysis::{Stopped, grouped},
    engine::State,
    remedy::Remedy,
};
use std::collections::BTreeMap;

const KEY_BYTES: f64 = 8.0;
const INDEX_BYTES: f64 = 8.0;
const WORD_BYTES: f64 = 4.2;
const BAND_BYTES: f64 = 300.0;
/// A node is allowed as much work as so many words of the graph.
const WORDS_A_NODE: f64 = 15.0;
/// A game that has grown to this many states, or taken this much work, is sampled to see whether going on is hopeless.
const SAMPLE_AT: u64 = 100_000;
const SAMPLE_AFTER: u64 = 50_000_000;
/// An estimate may be far too high. It is believed when it is so much above the limit, and the listing or
/// a sample shows more states than the first release could solve.
const DOUBT: f64 = 1.25;
/// So far above the limit, a game is tried no further than in the usual memory.
const ABSURD: f64 = 1e7;
/// A node's number is 31 bits of a word of the graph.
const MOST_NODES: f64 = 2e9;

/// The size of a layer, so far.
#[derive(Clone, Copy)]
pub struct Extent {
    pub nodes: f64,
    /// The words are of the nodes that have been expanded.
    pub expanded: f64,
    pub words: f64,
    /// The highest level that it leads to.
    pub reach: i32,
}

impl Extent {
    pub fn at(level: i32) -> Extent {
        Extent { nodes: 0.0, expanded: 0.0, words: 0.0, reach: level }
    }
}

/// What a listing has found so far.
pub struct Survey<'a> {
    pub packing: &'a Packing,
    pub levels: &'a Levels,
    /// By level.
    pub extents: &'a BTreeMap<i32, Extent>,
    pub bands: usize,
    pub states: u64,
    pub words_a_node: f64,
    pub effort: u64,
    pub is_whole: bool,
}

pub struct Room<'a> {
    task: &'a Task<'a>,
    from: &'a State,
    /// What each side can make sure of is kept for every state, and nothing else is worked out.
    keeps_all: bool,
    /// The states and the effort at which to look again.
    next_look: (u64, u64),
    /// The states and the bytes that a sample suggests.
    estimate: Option<(f64, f64)>,
}

impl<'a> Room<'a> {
    pub fn new(task: &'a Task, from: &'a State, keeps_all: bool) -> Room<'a> {
        Room { task, from, keeps_all, next_look: (0, 0), estimate: None }
    }

    /// As [`Room::require`], but only when the game has grown.
    pub fn watch(&mut self, survey: &Survey) -> Result<(), Stopped> {
        if survey.states < self.next_look.0 && survey.effort < self.next_look.1 {
            return Ok(());
        }
        self.next_look = (survey.states + survey.states / 32, survey.effort + survey.effort / 32);
        self.require(survey).map(drop)
    }

    /// Returns the bytes that solving will take, if no further state is found.
    pub fn require(&mut self, survey: &Survey) -> Result<u64, Stopped> {
        let Task { engine, limits, job, .. } = self.task;
        let (limit, bytes) = (limits.memory as f64, self.bytes(survey.extents, survey));
        let room = format!("{} MB", limits.memory >> 20);
        let nodes: f64 = survey.extents.values().map(|it| it.nodes).sum();
        if bytes > limit {
            return Err(self.too_large("is", &room, survey.states, survey));
        } else if nodes > MOST_NODES || !is_granted(bytes - KEY_BYTES * nodes) {
            return Err(self.too_large(
                "is",
                "the memory that the system allows",
                survey.states,
                survey,
            ));
        } else if survey.is_whole {
            return Ok(bytes as u64);
        }
        let is_due = survey.states >= SAMPLE_AT || survey.effort > SAMPLE_AFTER;
        let is_first_look = self.estimate.is_none();
        if is_due
            && !limits.is_patient
            && limits.glance.is_none()
            && self.estimate(survey).1 > DOUBT * limit
        {
            let is_absurd = self.estimate(survey).1 > ABSURD * limit;
            let tried = if is_absurd { limit.min(Limits::default().memory as f64) } else { limit };
            let trial = (tried / first_release_bytes(survey.words_a_node)) as u64;
            if survey.states > trial
                || is_first_look && size::is_far_above(trial, engine, self.from, job)
            {
                return Err(self.too_large("looks", &room, survey.states.max(trial), survey));
            }
        }
        let words = survey.states as f64 * (survey.words_a_node + WORDS_A_NODE);
        match survey.effort > limits.most_effort(words as u64) {
            true => Err(too_slow("its rules are slow to work out")),
            false => Ok(bytes as u64),
        }
    }

    /// The most that solving will take at any layer, if no further state is found.
    fn bytes(&self, extents: &BTreeMap<i32, Extent>, survey: &Survey) -> f64 {
        let values = bytes_a_node(self.task, self.keeps_all) as f64;
        let (always, while_needed) = if self.keeps_all { (values, 0.0) } else { (0.0, values) };
        let levels = Vec::from_iter(extents.keys().copied());
        let mut before = vec![0.0];
        extents.values().for_each(|it| before.push(before[before.len() - 1] + it.nodes));
        let (mut reach, mut most) = (i32::MIN, 0f64);
        for (at, extent) in extents.values().enumerate() {
            reach = reach.max(extent.reach);
            let needed = before[levels.partition_point(|&it| it <= reach)] - before[at];
            let words = extent.words + (extent.nodes - extent.expanded) * survey.words_a_node;
            most = most.max(needed * (INDEX_BYTES + while_needed) + words * WORD_BYTES);
        }
        let tables = survey.packing.bytes() as f64 + survey.bands as f64 * BAND_BYTES;
        most + before[levels.len()] * (KEY_BYTES + always) + tables
    }

    fn estimate(&mut self, survey: &Survey) -> (f64, f64) {
        let estimate = self.estimate.unwrap_or_else(|| {
            let Guess { states, shares, longest_jump } =
                size::guess(self.task.engine, self.from, survey.levels);
            let nodes = if survey.packing.mirror.is_some() { states / 2.0 } else { states };
            let extent = |(&level, share): (&i32, &f64)| {
                (
                    level,
                    Extent {
                        nodes: share * nodes,
                        ..Extent::at(level.saturating_add(longest_jump))
                    },
                )
            };
            (states, self.bytes(&shares.iter().map(extent).collect(), survey))
        });
        *self.estimate.insert(estimate)
    }

    fn too_large(&mut self, verb: &str, room: &str, least: u64, survey: &Survey) -> Stopped {
        let (found, bytes) = (roughly(least as f64), self.bytes(survey.extents, survey));
        let size = match self.estimate(survey) {
            _ if survey.is_whole => {
                format!("it has {} states, which need {}", grouped(least), memory(bytes))
            }
            (states, guessed) if states > least as f64 && guessed > bytes => format!(
                "it has at least {found} states, and by a rough estimate {}, which need {}",
                roughly(states),
                memory(guessed)
            ),
            _ => format!("it has at least {found} states, which need {} or more", memory(bytes)),
        };
        let message = format!("this game {verb} too large to solve in {room}: {size}");
        Stopped::refused(message, Remedy::SimulateOrShrink)
    }
}

/// Of its values.
fn bytes_a_node(task: &Task, only_guarantees: bool) -> usize {
    size_of::<f64>()
        * match task.play {
            Play::Random => full_width(task.engine.rules.seats.sides()),
            Play::Best if only_guarantees => 2,
            Play::Best => 2 + DECISIVE,
        }
}

/// The least that the first release took for a state. What it could solve is not to be refused on a guess.
fn first_release_bytes(words: f64) -> f64 {
    let graph = 4.0 * words + 8.0;
    graph + (graph + 16.0).max(48.0)
}

/// For rows that need so many more bytes than were reckoned with.
pub fn require_more(task: &Task, listing: &Listing, bytes_a_node: usize) -> Result<(), Stopped> {
    let needed = listing.layers.iter().map(|it| it.nodes.end - listing.first_needed(it)).max();
    let more = needed.unwrap_or(0) as f64 * bytes_a_node as f64;
    let (bytes, limit) = (listing.counts.bytes as f64 + more, task.limits.memory);
    if bytes <= limit as f64 && is_granted(more) {
        return Ok(());
    }
    let message = format!(
        "this game is too large to solve in {} MB: as best play may end without a winner, it needs {}",
        limit >> 20,
        memory(bytes)
    );
    Err(Stopped::refused(message, Remedy::SimulateOrShrink))
}

/// Rounded down to two figures.
fn roughly(count: f64) -> String {
    let whole = count as u64;
    let unit = 10u64.pow(whole.max(10).ilog10() - 1);
    match whole / unit * unit {
        1_000_000_000_000.. => format!("10^{}", count.min(f64::MAX).log10().floor()),
        millions @ 1_000_000_000.. => format!("{} million", grouped(millions / 1_000_000)),
        millions @ 1_000_000.. => format!("{} million", millions as f64 / 1e6),
        few => grouped(few),
    }
}

/// Rounded up.
fn memory(bytes: f64) -> String {
    match bytes / f64::from(1 << 20) {
        megabytes @ ..1000.0 => format!("{} MB", megabytes.ceil()),
        megabytes @ ..1e5 => format!("{} GB", (megabytes / 102.4).ceil() / 10.0),
        megabytes @ ..1e9 => format!("{} GB", grouped((megabytes / 1024.0).ceil() as u64)),
        _ => "over 900,000 GB".into(),
    }
}

/// Whether this much more memory can be had. To be refused it later, as a vector grows, would end the program.
fn is_granted(bytes: f64) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted =
        usize::try_from(bytes as u64).is_ok_and(|it| room.try_reserve_exact(it).is_ok());
    std::hint::black_box(room);
    is_granted
}
