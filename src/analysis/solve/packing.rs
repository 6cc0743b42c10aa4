//! A state as one number, its *key*.
//!
//! An owner's pieces are a multiset of steps and marks, which has a rank among all such. Whatever does not
//! fit beside those ranks is the *rest*: the turn, the counters, and the pieces of a large game. Rests recur
//! in many states, and are numbered as they are met.

use super::{mirror::Mirror, ranking::Ranking, rows::Rows};
use crate::{
    engine::{Engine, Hand, Phase, Piece, State, Turn, on_step, step_of},
    limits,
    rules::Variables,
};
use std::ops::Range;

/// The ranks leave this much of a key to the number of the rest.
const REST_BITS: u32 = 26;
const HAND_WORDS: usize = limits::HAND.div_ceil(4);
const TURN_WORDS: usize = HAND_WORDS + 3;
const KNOWN_TURNS: usize = 64;

pub struct Packing {
    pub mirror: Option<Mirror>,
    /// For the first owners, or for all.
    rankings: Vec<Ranking>,
    /// The bits of two ranks alternate. States that are near in order then lead to states that are near
    /// too, whichever seat is next to throw, and a sweep waits much less for memory.
    is_woven: bool,
    /// How many keys have one rest.
    span: u64,
    /// Of each part of a rest: the pieces of each other owner, the cells, the turn.
    widths: Vec<usize>,
    /// One for each part, and then one of the numbers of a rest's parts.
    pub tables: Vec<Rows<u32>>,
}

impl Packing {
    pub fn new(engine: &Engine) -> Packing {
        let (mirror, owners) = (Mirror::of(&engine.rules), engine.piece_ranges.len());
        let mut span = 1u64;
        let fitting = |owner| {
            let ranking = Ranking::new(engine, owner)?;
            span = span.checked_mul(ranking.ranks).filter(|&it| it <= u64::MAX >> REST_BITS)?;
            Some(ranking)
        };
        let mut rankings = Vec::from_iter((0..owners).map_while(fitting));
        let side = rankings.iter().map(|it| it.ranks.next_power_of_two()).max().unwrap_or(1);
        let is_woven = rankings.len() == 2 && 2 * side.ilog2() + REST_BITS <= u64::BITS;
        if is_woven {
            span = side * side;
        } else if mirror.is_some() {
            (rankings, span) = (vec![], 1);
        }
        let unranked = engine.piece_ranges[rankings.len()..].iter().map(Range::len);
        let widths = Vec::from_iter(unranked.chain([engine.rules.variables.cells, TURN_WORDS]));
        let tables = (0..=widths.len()).map(|_| Rows::default()).collect();
        Packing { mirror, rankings, is_woven, span, widths, tables }
    }

    pub fn bytes(&self) -> usize {
        self.tables.iter().map(Rows::bytes).sum()
    }

    /// Makes tables that were read from a file ready for use.
    pub fn index(&mut self) {
        let widths = self.widths.iter().copied().chain([self.widths.len()]);
        self.tables.iter_mut().zip(widths).for_each(|(table, width)| table.index(width));
    }

    /// How many words describe a rest.
    pub fn width(&self) -> usize {
        self.widths.iter().sum()
    }

    /// The key of a state whose rest may be new. None if keys have run out.
    pub fn add_rest(&mut self, mut words: &[u32], ranks: u64) -> Option<u64> {
        let add =
            |(table, &width): (&mut Rows<u32>, &usize)| Some(table.add(words.split_off(..width)?));
        let parts: Option<Vec<u32>> = self.tables.iter_mut().zip(&self.widths).map(add).collect();
        let rest = self.tables[self.widths.len()].add(&parts?);
        u64::from(rest).checked_mul(self.span)?.checked_add(ranks)
    }

    /// Whether a state is kept as its mirror image, in which the first seat is the thrower.
    #[inline(always)]
    fn turns(&self, engine: &Engine, state: &State) -> bool {
        // The throw for first move goes in the order of the seats.
        self.mirror.is_some()
            & (state.turn.thrower == 1)
            & (engine.of_each_seat(state, Variables::OPENING) == [0, 0])
    }

    fn describe_rest(&self, engine: &Engine, state: &State, is_turned: bool, words: &mut Vec<u32>) {
        let (mirror, mut turn) = (self.mirror.as_ref().filter(|_| is_turned), state.turn);
        words.clear();
        for owner in self.rankings.len()..engine.piece_ranges.len() {
            let pieces = &state.pieces[engine.piece_ranges[owner ^ usize::from(is_turned)].clone()];
            let image =
                |&it: &Piece| mirror.map_or(it, |mirror| on_step(it, mirror.step(step_of(it))));
            words.extend(pieces.iter().map(image));
        }
        let cell = |at: usize| u32::from(state.cells[mirror.map_or(at, |it| it.cells[at])]);
        words.extend((0..engine.rules.variables.cells).map(cell));
        turn.thrower ^= u8::from(is_turned);
        turn.decider ^= u8::from(is_turned);
        words.extend(words_of(&turn));
    }

    /// `last` is the key that the state was last unpacked from.
    pub fn unpack(&self, engine: &Engine, key: u64, last: Option<u64>, state: &mut State) {
        let (rest, mut ranks) = (key / self.span, key % self.span);
        if last.is_none_or(|last| last / self.span != rest) {
            let numbers = self.tables[self.widths.len()].get(rest as u32, self.widths.len());
            let part = |at: usize| self.tables[at].get(numbers[at], self.widths[at]);
            let unranked = &engine.piece_ranges[self.rankings.len()..];
            for (at, pieces) in unranked.iter().enumerate() {
                state.pieces[pieces.clone()].copy_from_slice(part(at));
            }
            let cells = state.cells.iter_mut().zip(part(unranked.len()));
            cells.for_each(|(cell, &word)| *cell = word as u16);
            state.turn = turn_of(part(unranked.len() + 1));
        }
        if self.is_woven {
            ranks = gather(ranks >> 1) * self.rankings[1].ranks + gather(ranks);
        }
        for ranking in self.rankings.iter().rev() {
            ranking.set_out(ranks % ranking.ranks, state);
            ranks /= ranking.ranks;
        }
        engine.recount(state);
    }
}

const ALTERNATE: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Moves the bits of a number to the even places.
#[inline(always)]
fn spread(number: u64) -> u64 {
    (0..5).rev().fold(number, |bits, at| (bits | bits << (1 << at)) & ALTERNATE[at])
}

fn gather(bits: u64) -> u64 {
    (0..5).fold(bits & ALTERNATE[0], |bits, at| (bits | bits >> (1 << at)) & ALTERNATE[at + 1])
}

const PHASES: [Phase; 3] = [Phase::Throw, Phase::Decide, Phase::Ready];

fn words_of(turn: &Turn) -> [u32; TURN_WORDS] {
    let mut words = [0; TURN_WORDS];
    for (at, &value) in turn.hand.values().iter().enumerate() {
        words[at / 4] |= u32::from(value) << (at % 4 * 8);
    }
    let phase = PHASES.iter().position(|&it| it == turn.phase).unwrap_or(0) as u32;
    words[HAND_WORDS..].copy_from_slice(&[
        u32::from_le_bytes([turn.thrower, turn.decider, turn.throws, turn.repeats]),
        turn.fall.map_or(0, |fall| u32::from(fall) + 1),
        phase << 1 | u32::from(turn.again),
    ]);
    words
}

fn turn_of(words: &[u32]) -> Turn {
    let values = words[..HAND_WORDS].iter().flat_map(|it| it.to_le_bytes());
    let [thrower, decider, throws, repeats] = words[HAND_WORDS].to_le_bytes();
    Turn {
        hand: Hand::from_iter(values.take_while(|&it| it != 0)),
        fall: words[HAND_WORDS + 1].checked_sub(1).map(|it| it as u16),
        phase: PHASES[words[HAND_WORDS + 2] as usize >> 1],
        again: words[HAND_WORDS + 2] & 1 == 1,
        thrower,
        decider,
        throws,
        repeats,
    }
}

pub struct Packed {
    /// If the rest has no number yet, only the ranks.
    pub key: u64,
    pub is_turned: bool,
    pub has_new_rest: bool,
}

/// One thread's way to pack states.
pub struct Packer<'a> {
    engine: &'a Engine,
    packing: &'a Packing,
    /// The rest that was last described.
    pub words: Vec<u32>,
    parts: Vec<u32>,
    /// Most states differ from the last only in their ranks and in a few turns. For these cells, the rests of some.
    cells: Vec<u16>,
    rests: [Option<(Turn, u32)>; KNOWN_TURNS],
}

impl<'a> Packer<'a> {
    pub fn new(engine: &'a Engine, packing: &'a Packing) -> Packer<'a> {
        let cells = vec![0; engine.rules.variables.cells];
        Packer { engine, packing, words: vec![], parts: vec![], cells, rests: [None; KNOWN_TURNS] }
    }

    #[inline(always)]
    pub fn pack(&mut self, state: &State) -> Packed {
        let (packing, is_turned) = (self.packing, self.packing.turns(self.engine, state));
        let ranks = match &packing.rankings[..] {
            [first, second] if packing.is_woven => {
                let turn = u32::from(is_turned);
                spread(first.rank(state)) << (1 - turn) | spread(second.rank(state)) << turn
            }
            all => all.iter().fold(0, |ranks, it| ranks * it.ranks + it.rank(state)),
        };
        let turn = &state.turn;
        let first = usize::from(turn.hand.values().first().copied().unwrap_or(0));
        let at = (2 * (first + 7 * turn.hand.len()) + usize::from(turn.thrower)) % KNOWN_TURNS;
        let rest = match &self.rests[at] {
            Some((known, rest)) if known == turn && state.cells.starts_with(&self.cells) => {
                Some(*rest)
            }
            _ => self.find_rest(state, is_turned, at),
        };
        let key = u64::from(rest.unwrap_or(0)) * packing.span + ranks;
        Packed { key, is_turned, has_new_rest: rest.is_none() }
    }

    #[inline(never)]
    fn find_rest(&mut self, state: &State, is_turned: bool, at: usize) -> Option<u32> {
        let Packing { tables, widths, rankings, .. } = self.packing;
        self.packing.describe_rest(self.engine, state, is_turned, &mut self.words);
        let mut words = &self.words[..];
        self.parts.clear();
        for (table, &width) in tables.iter().zip(widths) {
            self.parts.push(table.find(words.split_off(..width)?)?);
        }
        let rest = tables[widths.len()].find(&self.parts)?;
        if rankings.len() == self.engine.piece_ranges.len() {
            if !state.cells.starts_with(&self.cells) {
                self.cells.copy_from_slice(&state.cells[..self.engine.rules.variables.cells]);
                self.rests.fill(None);
            }
            self.rests[at] = Some((state.turn, rest));
        }
        Some(rest)
    }
}
