//! Exact values, for any game whose states fit in memory.
//!
//! The states that can be reached are listed as a graph, which is cut into strongly connected components.
//! Each is swept after those that it leads to. Chances start at 0 and only rise, so what they lack of 1 bounds their error.

mod components;
mod explore;
mod graph;
mod limits;
mod rows;
mod size;
mod states;
mod strategy;
mod values;

use super::{Job, Stopped};
use crate::{
    engine::{Engine, Move, State, Work},
    remedy::Remedy,
};
use components::Components;
use explore::{Explored, explore};
use graph::Node;
pub use limits::Limits;
pub use strategy::Strategy;
pub use values::Prospect;
use values::{Guarantees, best_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Random,
    Best,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub play: Play,
    pub prospect: Prospect,
    /// What follows each legal move, in their order, if someone is to choose.
    pub moves: Vec<MoveValue>,
    /// Where the dice are to fall, and where a turn goes on after its first move.
    pub states: usize,
    /// No chance is further than this from the truth.
    pub precision: f64,
    /// The same for the expected number of throws.
    pub throws_precision: f64,
    /// A hand, a value or a counter reaches its cap in some state.
    pub capped: bool,
}

#[derive(Clone, Debug)]
pub struct MoveValue {
    pub text: String,
    pub prospect: Prospect,
}

pub fn solve(
    engine: &Engine,
    from: &State,
    play: Play,
    limits: Limits,
    job: &Job,
) -> Result<Solution, Stopped> {
    if play == Play::Best {
        require_two_sides(engine)?;
    }
    let Explored { mut graph, states, root, capped } = explore(engine, from, limits, false, job)?;
    let count = states.len();
    drop(states);
    let mut work = Work::default();
    engine.list_moves(from, &mut work).map_err(|error| Stopped::unsettled(&error, engine))?;
    let after_moves = graph.branches(root).flat_map(|it| it.options).take(work.moves().len());
    let mut wanted: Vec<Node> = [root].into_iter().chain(after_moves.copied()).collect();

    let mut guarantees = None;
    if play == Play::Best {
        let components = Components::new(graph, &mut wanted, job)?.0;
        let found = Guarantees::new(&components, limits, job)?;
        graph = components.graph.keeping(|chooser, options, kept| {
            kept.extend(
                best_of(options.iter().map(|&it| found.of(it)), chooser).map(|at| options[at]),
            );
        });
        guarantees =
            Some((wanted.iter().map(|&it| found.of(it)).collect::<Vec<_>>(), found.precision));
    }
    let components = Components::new(graph, &mut wanted, job)?.0;
    let found = values::prospects(&components, &wanted, &engine.rules.seats.side, limits, job)?;
    let mut precision = found.precision;
    if let Some((guarantees, slack)) = guarantees {
        // The moves that were kept must give each side what it can make sure of.
        let shortfalls = guarantees.iter().zip(&found.prospects).flat_map(|(sure, prospect)| {
            prospect.wins.iter().zip(&engine.rules.seats.side).map(|(won, &side)| sure[side] - won)
        });
        precision += slack + shortfalls.fold(0.0, f64::max);
    }
    let value = |(&chosen, prospect): (&Move, &Prospect)| MoveValue {
        text: engine.move_text(from, chosen, work.moves()),
        prospect: prospect.clone(),
    };
    Ok(Solution {
        play,
        moves: work.moves().iter().zip(&found.prospects[1..]).map(value).collect(),
        prospect: found.prospects[0].clone(),
        states: count,
        precision,
        throws_precision: found.throws_precision,
        capped,
    })
}

fn require_two_sides(engine: &Engine) -> Result<(), Stopped> {
    match engine.rules.seats.sides() {
        ..=2 => Ok(()),
        sides => Err(Stopped::refused(
            format!("best play is defined for two sides, and this game has {sides}"),
            Remedy::TwoSidesOrRandom,
        )),
    }
}
