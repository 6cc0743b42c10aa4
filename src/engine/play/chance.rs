//! Chance: the same seed gives the same games on every platform and in every release.

use super::{referee::Referee, shortcuts::Shortcuts};
use crate::{
    engine::state::State,
    rules::{DiceSet, Fall},
};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The random numbers of one game. Dice and choices draw on separate streams, so a change of player changes no fall.
#[derive(Clone, Debug)]
pub struct Streams {
    dice: Xoshiro256PlusPlus,
    choices: Xoshiro256PlusPlus,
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
    pub(in crate::engine) fn fall(&mut self, sampler: &Sampler) -> usize {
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
pub struct Sampler {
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
    pub(in crate::engine) fn fall(&self, random: u64) -> usize {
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

impl<S: Shortcuts> Referee<S> {
    #[inline(always)]
    pub fn random_fall(&self, state: &State, streams: &mut Streams) -> usize {
        streams.fall(&self.samplers[self.dice_set(state)])
    }
}
