//! Random games by the file's rules, kept so that each rival can be walked through them.
//!
//! Positions come from play, and so are natural. Half the games are cut down to a few pieces, which
//! meet the rules of the end sooner and make better questions. Of each moment only a number is kept,
//! which is the same under any rules that show a reader the same [`Scene`](super::scene::Scene).

use super::{
    position::{FEW, Position},
    scene::{place, seen_cells},
};
use crate::{
    budgets,
    check::{sitting::effort, trial::Budget},
    engine::{Engine, Meter, Move, Phase, Sort, State, Streams, Unsettled, Work},
    rules::{Field, Per, Variables},
};
use rustc_hash::FxBuildHasher;
use std::{cell::OnceCell, hash::BuildHasher};

/// A rival that has gone its own way is put back in step after about so many throws and moves.
const SPELL: usize = 50;
/// A game with all its pieces is given up after this many spells.
const MOST_SPELLS: usize = 60;

/// A stretch of one game, which begins with a turn.
pub struct Spell {
    pub start: State,
    position: OnceCell<String>,
    /// It takes up where the one before it left off.
    pub goes_on: bool,
    pub look: u64,
    /// Each with the look of what it led to.
    pub deeds: Vec<(Deed, u64)>,
}

#[derive(Clone, Copy)]
pub enum Deed {
    Fall(usize),
    /// Which of the legal moves it was, and its look.
    Move(usize, u64),
}

/// Boils down what can be seen under some rules.
pub struct Looks<'a> {
    engine: &'a Engine,
    /// For each step.
    places: Vec<u64>,
    cells: Vec<usize>,
}

impl Spell {
    pub fn position(&self, engine: &Engine) -> &str {
        self.position.get_or_init(|| Position::of(engine, &self.start).to_string())
    }
}

/// The small games first.
pub fn play(engine: &Engine, budget: &Budget) -> Vec<Spell> {
    let (looks, mut whole, mut small) = (Looks::new(engine), vec![], vec![]);
    let mut start = engine.start().clone();
    engine.skip_opening(&mut start);
    fill(&mut whole, budget, |spells, streams| {
        looks.add_game(start.clone(), MOST_SPELLS, streams, spells, budget)
    });
    if engine.piece_ranges.iter().any(|it| it.len() > FEW) && !whole.is_empty() {
        fill(&mut small, budget, |spells, streams| {
            let mut position = Position::of(engine, &whole[streams.pick(whole.len())].start);
            position.cut_down(streams);
            let state = position.read(engine, &mut Work::default());
            state.map_or(Ok(()), |state| looks.add_game(state, 2, streams, spells, budget))
        });
    }
    small.extend(whole);
    small
}

fn fill(
    spells: &mut Vec<Spell>,
    budget: &Budget,
    add: impl Fn(&mut Vec<Spell>, &mut Streams) -> Result<(), Unsettled>,
) {
    let (meter, mut deeds) = (Meter::start(), 0);
    for game in 0.. {
        if deeds >= budgets::SAMPLE_DEEDS
            || meter.read() > budgets::SAMPLE_EFFORT
            || budget.is_spent()
        {
            return;
        }
        let before = spells.len();
        // What was played before the rules ran away is still of use.
        _ = add(spells, &mut Streams::new(0, game));
        deeds += 10 + spells[before..].iter().map(|it| it.deeds.len()).sum::<usize>();
    }
}

/// Whether nothing of the turn so far bears on what comes next.
pub fn is_fresh(engine: &Engine, state: &State) -> bool {
    let (turn, all) = (&state.turn, &engine.rules.variables.all);
    let is_as_it_starts =
        |id: usize| all[id].per != Per::Turn || engine.read(state, id, 0) == all[id].initial;
    matches!(turn.phase, Phase::Throw | Phase::Ready)
        && turn.hand.is_empty()
        && (turn.again, turn.fall, turn.throws, turn.repeats) == (false, None, 0, 0)
        && (0..all.len()).all(is_as_it_starts)
}

/// Charges for one throw or move.
pub fn charge(budget: &Budget, engine: &Engine, state: &State, work: &Work) {
    budget.spend(1 + effort(engine, state, work.moves().len()) / 8);
}

fn mixed(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

impl<'a> Looks<'a> {
    pub fn new(engine: &'a Engine) -> Looks<'a> {
        let variables = &engine.rules.variables;
        let of_seats = [Variables::RANK, Variables::SCORE, Variables::MISSING]
            .into_iter()
            .flat_map(|id| (0..engine.holders(id)).map(move |seat| (id, seat)));
        let cells = of_seats.chain(seen_cells(engine)).map(|(id, at)| variables.all[id].cell + at);
        let steps = 0..engine.rules.tracks.steps.len();
        let places = steps.map(|step| FxBuildHasher.hash_one(place(engine, step))).collect();
        Looks { engine, places, cells: cells.collect() }
    }

    fn of_piece(&self, state: &State, piece: usize) -> u64 {
        let step = state.step(piece);
        let is_in_play = self.engine.rules.tracks.steps[step].is_in_play();
        let traits = if is_in_play { state.pieces[piece] & ((1 << Field::BITS) - 1) } else { 0 };
        mixed(self.places[step], u64::from(traits) << 8 | self.engine.owner_of(piece) as u64)
    }

    pub fn of_move(&self, state: &State, made: Move) -> u64 {
        let (engine, edge) = (self.engine, self.engine.edge(made));
        let piece =
            if engine.has_piece(made) { self.of_piece(state, usize::from(made.piece)) } else { 0 };
        let what = match engine.action_of(edge) {
            Some(action) => FxBuildHasher.hash_one(&action.name),
            None if matches!(edge.sort, Sort::Pass | Sort::Throw) => edge.sort as u64,
            None => self.places[usize::from(edge.to)],
        };
        let number = |held| engine.codes.number(held);
        mixed(
            mixed(piece, what),
            u64::from_le_bytes([number(made.value), made.count, number(edge.left), 0, 0, 0, 0, 0]),
        )
    }

    pub fn of(&self, state: &State, legal: &[Move]) -> u64 {
        let pieces = (0..state.pieces.len()).map(|piece| self.of_piece(state, piece));
        let moves = legal.iter().map(|&it| self.of_move(state, it));
        let sum = pieces.chain(moves).fold(0, u64::wrapping_add);
        let seat = if state.is_over() { 0 } else { state.seat() };
        let hand = self
            .engine
            .numbers_of(&state.turn.hand)
            .into_iter()
            .filter(|_| !state.is_over())
            .map(u64::from);
        let cells = self.cells.iter().map(|&cell| u64::from(state.cells[cell]));
        cells.chain(hand).chain([seat as u64, state.phase() as u64]).fold(sum, mixed)
    }

    fn add_game(
        &self,
        mut state: State,
        most_spells: usize,
        streams: &mut Streams,
        spells: &mut Vec<Spell>,
        budget: &Budget,
    ) -> Result<(), Unsettled> {
        let (engine, mut work) = (self.engine, Work::default());
        engine.list_moves(&state, &mut work)?;
        for count in 0..most_spells {
            if !is_fresh(engine, &state) || budget.is_spent() {
                break;
            }
            let (start, look) = (state.clone(), self.of(&state, work.moves()));
            let mut deeds = vec![];
            while !state.is_over()
                && (deeds.len() < SPELL || deeds.len() < 4 * SPELL && !is_fresh(engine, &state))
            {
                let deed = self.go_on(&mut state, streams, &mut work)?;
                charge(budget, engine, &state, &work);
                deeds.push((deed, self.of(&state, work.moves())));
            }
            spells.push(Spell {
                start,
                position: OnceCell::new(),
                goes_on: count > 0,
                look,
                deeds,
            });
        }
        Ok(())
    }

    fn go_on(
        &self,
        state: &mut State,
        streams: &mut Streams,
        work: &mut Work,
    ) -> Result<Deed, Unsettled> {
        if state.phase() == Phase::Throw {
            let fall = self.engine.random_fall(state, streams);
            return self.engine.throw(state, fall, work).map(|()| Deed::Fall(fall));
        }
        let at = streams.pick(work.moves().len());
        let (made, look) = (work.moves()[at], self.of_move(state, work.moves()[at]));
        self.engine.apply(state, made, work).map(|()| Deed::Move(at, look))
    }
}
