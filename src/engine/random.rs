//! Chance: the same seed gives the same games on every platform and in every release.

use super::{Engine, Meter, Move, Phase, State, Unsettled, Work, pace::Pace};
use crate::{
    budgets, limits,
    rules::{DiceSet, Fall, Way},
};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The random numbers of one game. Dice and choices draw on separate streams, so a change of player changes no fall.
#[derive(Clone, Debug)]
pub struct Streams {
    dice: Xoshiro256PlusPlus,
    choices: Xoshiro256PlusPlus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ended {
    Over,
    Stalled,
    CutOff,
}

/// Looking for a stall is costly, so it waits for a long run of throws with no move, and then ever longer.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub throws: u64,
    pub last_move: u64,
    patience: u64,
    max_throws: u64,
}

impl Clock {
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.throws == self.max_throws || self.throws - self.last_move >= self.patience
    }

    /// A number of throws that must be reached before it is due.
    #[inline(always)]
    pub fn not_due_before(&self) -> u64 {
        self.max_throws.min(self.last_move.saturating_add(self.patience))
    }
}

/// SplitMix64's scrambler.
#[inline]
fn mix(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

impl Streams {
    #[inline]
    pub fn new(seed: u64, game: u64) -> Streams {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let key = mix(mix(seed.wrapping_add(GOLDEN)).wrapping_add(game));
        let stream = |first: u64| {
            let mut bytes = [0; 32];
            for (word, index) in bytes.chunks_exact_mut(8).zip(first..) {
                word.copy_from_slice(
                    &mix(key.wrapping_add(GOLDEN.wrapping_mul(index))).to_le_bytes(),
                );
            }
            Xoshiro256PlusPlus::from_seed(bytes)
        };
        Streams { dice: stream(1), choices: stream(5) }
    }

    #[inline(always)]
    pub(super) fn fall(&mut self, sampler: &Sampler) -> usize {
        sampler.fall(self.dice.next_u64())
    }

    /// One of the first `count` numbers, from the stream of choices.
    #[inline]
    pub fn pick(&mut self, count: usize) -> usize {
        ((u128::from(self.choices.next_u64()) * count as u128) >> 64) as usize
    }
}

/// Picks a fall with one random number: each has a share of the 2^64.
#[derive(Debug)]
pub(super) struct Sampler {
    first: usize,
    /// The last number of each fall's share.
    ends: Vec<u64>,
    /// For each leading byte, the fall; or with `UNSURE`, the first fall to try.
    guide: [u16; 256],
}

const UNSURE: u16 = 1 << 15;

impl Sampler {
    pub fn new(set: &DiceSet, falls: &[Fall]) -> Sampler {
        // The first 64 binary places of `ways / set.ways`, by long division.
        let share = |mut ways: u128| {
            (0..64).fold(0u64, |share, _| {
                let bit = 2 * ways >= set.ways;
                ways = 2 * ways - if bit { set.ways } else { 0 };
                share << 1 | u64::from(bit)
            })
        };
        let totals = falls[set.falls.clone()]
            .iter()
            .scan(0, |total, fall| Some(*total + fall.ways).inspect(|sum| *total = *sum));
        let ends: Vec<u64> = totals
            .map(|total| if total == set.ways { u64::MAX } else { share(total).saturating_sub(1) })
            .collect();
        let guide = |byte: usize| {
            let at = ends.partition_point(|&end| end < (byte as u64) << 56);
            (set.falls.start + at) as u16
                | if ends[at] < (byte as u64) << 56 | u64::MAX >> 8 { UNSURE } else { 0 }
        };
        Sampler { first: set.falls.start, guide: std::array::from_fn(guide), ends }
    }

    #[inline(always)]
    fn fall(&self, random: u64) -> usize {
        let guide = self.guide[(random >> 56) as usize];
        if guide & UNSURE == 0 {
            return usize::from(guide);
        }
        let mut at = usize::from(guide - UNSURE) - self.first;
        while self.ends[at] < random {
            at += 1;
        }
        self.first + at
    }
}

impl Engine {
    #[inline(always)]
    pub fn random_fall(&self, state: &State, streams: &mut Streams) -> usize {
        streams.fall(&self.samplers[self.dice_set(state)])
    }

    /// Plays on from a state until the game ends, stalls or has had `max_throws`, and returns the number of throws too.
    /// `choose` picks among the legal moves.
    pub fn play_out(
        &self,
        state: &mut State,
        streams: &mut Streams,
        max_throws: u64,
        work: &mut Work,
        choose: impl FnMut(&State, &[Move], &mut Streams) -> usize,
    ) -> Result<(Ended, u64), Unsettled> {
        self.play_by(&Pace::Walk, state, streams, max_throws, work, choose)
    }

    /// As [`Engine::play_out`] with one [`Streams::pick`] for each decision, but faster.
    pub fn play_out_at_random(
        &self,
        state: &mut State,
        streams: &mut Streams,
        max_throws: u64,
        work: &mut Work,
    ) -> Result<(Ended, u64), Unsettled> {
        let pace = if work.trace.is_none() { &self.pace } else { &Pace::Walk };
        self.play_by(pace, state, streams, max_throws, work, |_, moves, streams| {
            streams.pick(moves.len())
        })
    }

    #[inline(always)]
    fn play_by(
        &self,
        pace: &Pace,
        state: &mut State,
        streams: &mut Streams,
        max_throws: u64,
        work: &mut Work,
        mut choose: impl FnMut(&State, &[Move], &mut Streams) -> usize,
    ) -> Result<(Ended, u64), Unsettled> {
        // What a player spends on thinking is not the rules' doing.
        let mut meter = Meter::start();
        let is_too_slow = |meter: Meter, clock: &Clock| {
            meter.read() > budgets::LOOKAHEAD_EFFORT + budgets::MEAN_THROW_EFFORT * clock.throws
        };
        let mut clock = Clock { throws: 0, last_move: 0, patience: 64, max_throws };
        work.flags = Default::default();
        self.list_moves(state, work)?;
        loop {
            let mut decisions = 0;
            while work.legal > 0 {
                work.choices += u64::from(work.legal > 1);
                let chosen = work.buffer[meter.without(|| choose(state, work.moves(), streams))];
                self.apply(state, chosen, work)?;
                (clock.last_move, decisions) = (clock.throws, decisions + 1);
                if decisions > limits::CHAIN {
                    return Err(self.endless_turn());
                } else if is_too_slow(meter, &clock) {
                    return Err(self.too_slow());
                }
            }
            if state.phase() != Phase::Throw {
                return Ok((Ended::Over, clock.throws));
            }
            if clock.is_due() {
                if self.is_stalled(state) {
                    return Ok((Ended::Stalled, clock.throws));
                } else if clock.throws == max_throws {
                    return Ok((Ended::CutOff, clock.throws));
                }
                clock.patience *= 2;
            }
            if is_too_slow(meter, &clock) {
                return Err(self.too_slow());
            }
            if !self.hurry(pace, state, streams, &mut clock, work)? {
                self.throw(state, self.random_fall(state, streams), work)?;
                clock.throws += 1;
            }
        }
    }

    /// For a caller that has seen more than [`limits::CHAIN`] decisions with no throw between them.
    pub fn endless_turn(&self) -> Unsettled {
        let refills = self.core.triggers.all().filter(|it| {
            it.effects.iter().any(|effect| matches!(effect, crate::rules::Effect::AddToHand { .. }))
        });
        let actions = self.core.allows.iter().filter(|allow| matches!(allow.way, Way::Action(_)));
        Unsettled::new(
            "a player can go on for ever without throwing",
            refills.map(|it| it.rule).chain(actions.map(|it| it.rule)),
        )
    }
}
