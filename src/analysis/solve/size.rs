//! How many states a game has, told from a sample without filling the memory first.

use super::{levels::Levels, sample::Sample};
use crate::{
    analysis::Job,
    budgets,
    engine::{Engine, Piece, State, Streams, step_of},
};
use rustc_hash::{FxHashMap, FxHashSet};
use siphasher::sip::SipHasher13;
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    hash::{Hash, Hasher},
};

/// The sample is large enough for this many agreements, if the game just fits; far fewer show that it does not.
const EXPECTED: f64 = 60.0;
const FAR_FEWER: usize = 5;
const DRAWS_A_GAME: usize = 64;
/// For a guess: the games that are watched, and the ways to set out the pieces that are tried.
const GAMES: usize = 2000;
const TRIES: usize = 4000;

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = SipHasher13::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Whether there are surely more states than `room`.
///
/// Among `n` states, two independent draws agree at least once in `n`, however they are drawn. So if the states
/// of different random games hardly ever agree, there are very many.
pub fn is_far_above(room: u64, engine: &Engine, from: &State, job: &Job) -> bool {
    let wanted = (2.0 * EXPECTED * room as f64).sqrt() as usize;
    let mut sample = Sample::new(engine, from, budgets::SIZE_SAMPLE_EFFORT);
    let (mut seen, mut agreements) = (FxHashSet::default(), 0);
    for _ in 0..wanted {
        let mut course = vec![];
        let scatter = |it: &State| Reverse(it.pieces.chunk_by(Piece::eq).count());
        if sample.play(|_, it| course.push((scatter(it), hash_of((&it.pieces, it.turn))))).is_none()
        {
            return false;
        }
        // Games differ most after their openings, and where their pieces are most scattered.
        let mut later = course.split_off(course.len() / 4);
        later.sort_by_key(|it| it.0);
        let draws = FxHashSet::from_iter(
            later.iter().take(DRAWS_A_GAME.min(later.len() / 2)).map(|it| it.1),
        );
        agreements += draws.into_iter().filter(|&draw| !seen.insert(draw)).count();
        if agreements >= FAR_FEWER || job.is_cancelled() {
            return false;
        } else if seen.len() >= wanted {
            return true;
        }
    }
    false
}

pub struct Guess {
    pub states: f64,
    /// By level.
    pub shares: BTreeMap<i32, f64>,
    /// The most that one move raises the level.
    pub longest_jump: i32,
}

/// Each space on which two of some pieces stand, with 1 if their owners differ and otherwise 0.
fn crowds(
    engine: &Engine,
    pieces: impl Iterator<Item = (usize, Piece)>,
) -> impl Iterator<Item = (usize, usize)> {
    let space = |(owner, piece)| Some((engine.rules.tracks.steps[step_of(piece)].space()?, owner));
    let mut places = Vec::from_iter(pieces.filter_map(space));
    places.sort_unstable();
    (1..places.len()).filter_map(move |at| {
        let (one, other) = (places[at - 1], places[at]);
        (one.0 == other.0).then_some((one.0, usize::from(one.1 != other.1)))
    })
}

/// The pieces of one owner and kind: what each has been seen to be, with whether two have been that at once.
#[derive(Default)]
struct Group {
    pieces: usize,
    seen: BTreeMap<Piece, bool>,
}

impl Group {
    /// For each thing that a piece can be, and each number of pieces, the ways that they can be it or later ones.
    fn ways(&self) -> Vec<Vec<f64>> {
        let mut ways = vec![Vec::from_iter((0..=self.pieces).map(|it| f64::from(it == 0)))];
        for &has_several in self.seen.values().rev() {
            let (later, mut own) = (&ways[ways.len() - 1], vec![1.0]);
            for count in 1..=self.pieces {
                own.push(
                    later[count] + if has_several { own[count - 1] } else { later[count - 1] },
                );
            }
            ways.push(own);
        }
        ways.reverse();
        ways
    }

    /// Each way is as likely as the next.
    fn draw(&self, ways: &[Vec<f64>], streams: &mut Streams, mut put: impl FnMut(Piece)) {
        const GRAIN: usize = 1 << 30;
        let mut left = self.pieces;
        for (at, (&piece, &has_several)) in self.seen.iter().enumerate() {
            while left > 0
                && streams.pick(GRAIN) as f64 / GRAIN as f64 * ways[at][left] >= ways[at + 1][left]
            {
                put(piece);
                left -= 1;
                if !has_several {
                    break;
                }
            }
        }
    }
}

/// Counts the ways to set out the pieces where random games have had them, no more crowded than they were
/// there, with each turn that came up. Not all can be reached, and what is rare is missed: it is a guess.
pub fn guess(engine: &Engine, from: &State, levels: &Levels) -> Guess {
    let variables = &engine.rules.variables;
    let group_of = |at: usize, piece: Piece| (engine.owner_of(at), variables.kind.get(piece));
    let mut groups = BTreeMap::<_, Group>::new();
    for (at, &piece) in from.pieces.iter().enumerate() {
        groups.entry(group_of(at, piece)).or_default().pieces += 1;
    }
    let mut crowding = vec![[false; 2]; engine.rules.board.spaces.len()];
    // For each rest, the first pieces that it was seen with, and whether it has been seen with others.
    let (mut rests, mut longest_jump) = (FxHashMap::default(), 0);
    let mut see = |before: &State, state: &State| {
        for (at, &piece) in state.pieces.iter().enumerate() {
            let group = groups.entry(group_of(at, piece)).or_default();
            *group.seen.entry(piece).or_default() |= state.pieces.get(at + 1) == Some(&piece);
        }
        let pieces = state.pieces.iter().enumerate().map(|(at, &it)| (engine.owner_of(at), it));
        crowds(engine, pieces).for_each(|(space, how)| crowding[space][how] = true);
        let (rest, pieces) =
            (hash_of((&state.cells[..variables.cells], state.turn)), hash_of(&state.pieces));
        let known = rests.entry(rest).or_insert((pieces, false));
        known.1 |= known.0 != pieces;
        let level = |of: &State| levels.of_steps(of.pieces.iter().map(|&it| step_of(it))).level;
        longest_jump = longest_jump.max(level(state) - level(before));
    };
    see(from, from);
    let mut sample = Sample::new(engine, from, budgets::SIZE_SAMPLE_EFFORT / 10);
    (0..GAMES).try_for_each(|_| sample.play(&mut see));

    let ways = Vec::from_iter(groups.values().map(Group::ways));
    let (mut streams, mut shares, mut fitting) = (Streams::new(0, 0), BTreeMap::new(), 0.0);
    for _ in 0..TRIES {
        let mut pieces = vec![];
        for ((&(owner, _), group), ways) in groups.iter().zip(&ways) {
            group.draw(ways, &mut streams, |piece| pieces.push((owner, piece)));
        }
        if crowds(engine, pieces.iter().copied()).all(|(space, how)| crowding[space][how]) {
            *shares
                .entry(levels.of_steps(pieces.iter().map(|it| step_of(it.1))).level)
                .or_default() += 1.0;
            fitting += 1.0;
        }
    }
    if shares.is_empty() {
        (shares, fitting) = ([(0, 0.5)].into(), 0.5);
    }
    shares.values_mut().for_each(|it| *it /= fitting);
    let all: f64 = groups.values().zip(&ways).map(|(group, ways)| ways[0][group.pieces]).product();
    let rests = rests.values().filter(|it| it.1).count().max(1);
    let states = (all * fitting / TRIES as f64 * rests as f64).min(1e300);
    Guess { states, shares, longest_jump }
}
