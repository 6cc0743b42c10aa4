//! Looks through the rest of the hand and then through throws, one deeper each time, while the budget lasts.

use super::{
    effort_to_judge,
    judge::{Chances, Judge, reluctance},
};
use crate::{
    budgets,
    engine::{Engine, Meter, Move, Phase, Sort, State, Streams, Work},
};
use rustc_hash::FxHashMap;

/// How many of the moves that look best are followed up: at the decision itself, and at those after it.
const FIRST_WIDTH: usize = 8;
const LATER_WIDTH: usize = 2;
const MOST_THROWS: usize = 12;
/// Free actions can follow each other without end.
const MOST_STEPS: usize = 48;
/// One time in this many it chooses at random where it would pass or take a free action again, so that play goes on.
const RESTLESS: usize = 16;

/// For each set of dice, one fall for each of its throws, with the chance of that throw.
pub struct Throws(Vec<Vec<(usize, f32)>>);

impl Throws {
    pub fn new(engine: &Engine) -> Throws {
        let (rules, mut at_times) = (&engine.rules, FxHashMap::<usize, Vec<_>>::default());
        for fall in &rules.falls {
            fall.in_place_of.into_iter().for_each(|usual| {
                at_times.entry(usual).or_default().push((&fall.rows, fall.throw))
            });
        }
        let throws_of = |fall: usize| (rules.falls[fall].throw, at_times.get(&fall));
        let of_set = |set: &crate::rules::DiceSet| {
            let (mut throws, mut places) = (vec![], FxHashMap::default());
            for fall in set.falls.clone() {
                let at = *places.entry(throws_of(fall)).or_insert_with(|| {
                    throws.push((fall, 0.0));
                    throws.len() - 1
                });
                throws[at].1 += engine.chance_of(fall) as f32;
            }
            throws
        };
        Throws(engine.rules.dice.iter().map(of_set).collect())
    }
}

pub struct Lookahead<'a> {
    engine: &'a Engine,
    judge: &'a Judge,
    throws: &'a Throws,
    budget: u64,
    /// What the meter may come to.
    most_effort: u64,
    meter: Meter,
    work: Work,
    /// States to be written over, so that few are allocated.
    spare: Vec<State>,
}

/// How far there is still to look.
#[derive(Clone, Copy)]
struct Depth {
    throws: usize,
    steps: usize,
}

/// A move by its index, the state after it, and what that is thought to be worth.
struct Tried {
    index: usize,
    state: State,
    chances: Chances,
    reluctance: f32,
}

impl Tried {
    fn merit(&self, side: usize) -> f32 {
        self.chances[side] - self.reluctance
    }
}

impl<'a> Lookahead<'a> {
    pub fn new(
        engine: &'a Engine,
        judge: &'a Judge,
        throws: &'a Throws,
        budget: u64,
    ) -> Lookahead<'a> {
        let (most_effort, meter) = (budget * budgets::SEARCHED_POSITION_EFFORT, Meter::start());
        Lookahead {
            engine,
            judge,
            throws,
            budget,
            most_effort,
            meter,
            work: Work::default(),
            spare: vec![],
        }
    }

    pub fn choose(mut self, state: &State, moves: &[Move], streams: &mut Streams) -> usize {
        let any = streams.pick(moves.len());
        // Equal moves stay in this order, which begins anywhere.
        let order = (any..moves.len()).chain(0..any).map(|index| (index, moves[index]));
        self.budget += moves.len() as u64;
        let Some(best) = self.ranked(state, order, FIRST_WIDTH) else { return any };
        let (chosen, after) = (moves[best[0].index], &best[0].state);
        let may_repeat =
            chosen.value == 0 && after.phase() == state.phase() && after.seat() == state.seat();
        let is_idle = may_repeat || self.engine.edge(chosen).sort == Sort::Pass;
        if is_idle && streams.pick(RESTLESS) == 0 { any } else { best[0].index }
    }

    /// The mover's chance after each move, all looked into equally far.
    pub fn chances(mut self, state: &State, moves: &[Move]) -> Option<Vec<f64>> {
        let times = 1 + (moves.len() / FIRST_WIDTH) as u64;
        (self.budget, self.most_effort) = (self.budget * times, self.most_effort * times);
        let mut all = self.ranked(state, moves.iter().copied().enumerate(), moves.len())?;
        all.sort_by_key(|it| it.index);
        let side = self.engine.rules.seats.side[state.seat()];
        Some(all.iter().map(|it| it.chances[side].into()).collect())
    }

    /// The moves that look best at a glance, in their order after the longest look that the budget pays for.
    fn ranked(
        &mut self,
        state: &State,
        moves: impl Iterator<Item = (usize, Move)>,
        width: usize,
    ) -> Option<Vec<Tried>> {
        let side = self.engine.rules.seats.side[state.seat()];
        let mut best = self.best_moves(state, moves, width)?;
        let mut last_cost = 1;
        for throws in 0..MOST_THROWS {
            let (before, depth) = (self.budget, Depth { throws, steps: MOST_STEPS });
            let deeper: Option<Vec<Chances>> =
                best.iter().map(|it| self.deepen(it, depth)).collect();
            let Some(deeper) = deeper else { break };
            best.iter_mut().zip(deeper).for_each(|(tried, chances)| tried.chances = chances);
            best.sort_by(|a, b| b.merit(side).total_cmp(&a.merit(side)));
            let cost = (before - self.budget).max(best.len() as u64);
            // The next look would cost as many times more again, and half of one is no use.
            if best[0].chances[side] >= 1.0 || throws > 0 && cost * cost / last_cost > self.budget {
                break;
            }
            last_cost = cost;
        }
        Some(best)
    }

    /// The state after a throw or a move. Like all that follow, none once the budget is spent or if the rules never settle.
    fn after<E>(
        &mut self,
        state: &State,
        step: impl FnOnce(&mut State, &mut Work) -> Result<(), E>,
    ) -> Option<State> {
        self.budget = self.budget.checked_sub(1)?;
        self.most_effort = self.most_effort.saturating_sub(effort_to_judge(self.engine));
        (self.meter.read() < self.most_effort).then_some(())?;
        let mut after = self.spare.pop().unwrap_or_default();
        after.clone_from(state);
        step(&mut after, &mut self.work).ok().map(|()| after)
    }

    /// The few moves that look best at a glance, the best first.
    fn best_moves(
        &mut self,
        state: &State,
        moves: impl Iterator<Item = (usize, Move)>,
        width: usize,
    ) -> Option<Vec<Tried>> {
        let (engine, mut best) = (self.engine, Vec::<Tried>::with_capacity(width + 1));
        let side = engine.rules.seats.side[state.seat()];
        for (index, tried) in moves {
            let after = self.after(state, |after, work| engine.apply(after, tried, work))?;
            let chances = self.judge.chances(engine, &after);
            let new = Tried { index, state: after, chances, reluctance: reluctance(engine, tried) };
            best.insert(best.partition_point(|it| it.merit(side) >= new.merit(side)), new);
            self.spare.extend(best.drain(width.min(best.len())..).map(|it| it.state));
        }
        Some(best)
    }

    fn deepen(&mut self, tried: &Tried, depth: Depth) -> Option<Chances> {
        if is_leaf(&tried.state, depth) {
            return Some(tried.chances);
        }
        self.engine.list_moves(&tried.state, &mut self.work).ok()?;
        self.worth(&tried.state, depth)
    }

    /// `self.work` has the state's legal moves.
    fn worth(&mut self, state: &State, depth: Depth) -> Option<Chances> {
        let engine = self.engine;
        if is_leaf(state, depth) {
            return Some(self.judge.chances(engine, state));
        }
        let mut worth = Chances::default();
        if state.phase() == Phase::Throw {
            let depth = Depth { throws: depth.throws - 1, steps: depth.steps - 1 };
            for &(fall, chance) in &self.throws.0[engine.dice_set(state)] {
                let after = self.after(state, |after, work| engine.throw(after, fall, work))?;
                let chances = self.worth(&after, depth)?;
                worth.iter_mut().zip(chances).for_each(|(sum, it)| *sum += chance * it);
                self.spare.push(after);
            }
            return Some(worth);
        }
        let (side, moves) = (engine.rules.seats.side[state.seat()], self.work.moves().to_vec());
        let mut most = f32::MIN;
        for mut tried in self.best_moves(state, moves.into_iter().enumerate(), LATER_WIDTH)? {
            tried.chances = self.deepen(&tried, Depth { steps: depth.steps - 1, ..depth })?;
            if tried.merit(side) > most {
                (most, worth) = (tried.merit(side), tried.chances);
            }
            self.spare.push(tried.state);
        }
        Some(worth)
    }
}

fn is_leaf(state: &State, depth: Depth) -> bool {
    state.is_over() || depth.steps == 0 || state.phase() == Phase::Throw && depth.throws == 0
}
