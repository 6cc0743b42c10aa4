//! What can follow a state. It branches by the fall of the dice, and each branch has the options of whoever then chooses.
//!
//! The state between a throw and its first move is no node: what its moves lead to are the options.

use super::{limits::too_slow, packing::Packing};
use crate::{
    analysis::{Effort, Job, Stopped},
    engine::{Engine, Move, Phase, State, Work},
    remedy::Remedy,
};

const MOST_OPTIONS: usize = (1 << 15) - 1;

pub struct Branch {
    pub fall: Option<u16>,
    /// The side that chooses, in a game of two.
    pub chooser: u8,
    pub options: u16,
}

pub struct Expander<'a> {
    engine: &'a Engine,
    packing: &'a Packing,
    job: &'a Job,
    /// Of the state that was last expanded.
    pub branches: Vec<Branch>,
    pub work: Work,
    pub effort: Effort,
    most_effort: u64,
    effort_a_step: u64,
    key: Option<u64>,
    states: [State; 3],
    moves: Vec<Move>,
}

/// Games that are over have the first nodes: one for each side that may have won, and one for none.
pub fn ending(engine: &Engine, state: &State) -> usize {
    let seats = &engine.rules.seats;
    let winner = (0..seats.count).find(|&seat| engine.has_won(state, seat));
    winner.map_or(seats.sides(), |seat| seats.side[seat])
}

impl<'a> Expander<'a> {
    pub fn new(engine: &'a Engine, packing: &'a Packing, most_effort: u64, job: &'a Job) -> Self {
        Expander {
            engine,
            packing,
            job,
            branches: vec![],
            work: Work::default(),
            effort: Effort::start(),
            most_effort,
            effort_a_step: Effort::to_step(engine) + engine.rules.variables.cells as u64 / 2,
            key: None,
            states: std::array::from_fn(|_| engine.start().clone()),
            moves: vec![],
        }
    }

    /// Shows `reach` the state of a key with each of its options, branch by branch.
    #[inline(always)]
    pub fn expand(
        &mut self,
        key: u64,
        mut reach: impl FnMut(&State, &State),
    ) -> Result<(), Stopped> {
        let Expander { engine, work, states: [state, thrown, after], moves, .. } = self;
        let engine = *engine;
        let unsettled = |error| Stopped::unsettled(&error, engine);
        self.packing.unpack(engine, key, self.key.replace(key), state);
        self.branches.clear();
        let is_throw = state.phase() == Phase::Throw;
        for fall in if is_throw { engine.falls(state) } else { 0..1 } {
            thrown.clone_from(state);
            match is_throw {
                true if engine.rules.falls[fall].ways == 0 => continue,
                true => engine.throw(thrown, fall, work).map_err(unsettled)?,
                false => engine.list_moves(thrown, work).map_err(unsettled)?,
            }
            let options = work.moves().len().max(1);
            if options > MOST_OPTIONS {
                let message = format!("a state has more than {MOST_OPTIONS} legal moves");
                return Err(Stopped::refused(message, Remedy::Simulate));
            }
            self.branches.push(Branch {
                fall: is_throw.then_some(fall as u16),
                chooser: u8::from(engine.rules.seats.side[thrown.seat()] != 0),
                options: options as u16,
            });
            self.effort.add(self.effort_a_step * (1 + work.moves().len() as u64));
            work.moves().clone_into(moves);
            for at in 0..options {
                if self.effort.read() > self.most_effort {
                    return Err(too_slow("its rules are slow to work out"));
                }
                self.job.go_on()?;
                let next = if at + 1 == options {
                    &mut *thrown
                } else {
                    after.clone_from(thrown);
                    &mut *after
                };
                if let Some(&chosen) = moves.get(at) {
                    engine.apply(next, chosen, work).map_err(unsettled)?;
                }
                reach(state, next);
            }
        }
        Ok(())
    }
}
