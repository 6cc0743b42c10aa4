//! The game with nothing done to make it faster, for tests to hold an [`Engine`] against.
//!
//! It plays the core as it was lowered, runs every rule for every move, counts pieces by looking at
//! each, and tries every ending after everything. It is built only for tests, so that the program
//! does not compile `play` twice.

use super::{
    Engine, Move, Sort, State, compile,
    play::{Referee, Shortcuts},
};
use crate::{
    rules::{RuleId, Rules},
    syntax::Diagnostic,
};

#[derive(Debug, Default)]
pub struct NoShortcuts;

impl Shortcuts for NoShortcuts {}

pub type Reference = Referee<NoShortcuts>;

/// A move by its parts. Its number is not the same for an engine and its reference.
#[derive(Debug, PartialEq)]
pub struct MoveParts {
    sort: Sort,
    piece: u16,
    count: u8,
    steps: [u16; 2],
    /// The value, how far it goes, and what is left of it.
    spent: [u8; 3],
    allowed_by: Option<RuleId>,
    branches: u32,
}

pub fn compile(rules: Rules) -> Result<Reference, Diagnostic> {
    compile::begin(compile::as_lowered(rules)?)
}

pub fn parts_of(referee: &Referee<impl Shortcuts>, moves: &[Move]) -> Vec<MoveParts> {
    let parts = |&made: &Move| {
        let edge = referee.edge(made);
        MoveParts {
            sort: edge.sort,
            piece: made.piece,
            count: made.count,
            steps: [edge.from, edge.to],
            spent: [made.value, edge.distance, edge.left],
            allowed_by: referee.allowed_by(edge),
            branches: edge.branches,
        }
    };
    moves.iter().map(parts).collect()
}

/// A state of the reference as an engine keeps it: with its tallies, and without what it has no use for.
pub fn as_kept_by(engine: &Engine, state: &State) -> State {
    let (mut state, uses) = (state.clone(), &engine.uses);
    state.turn.fall = state.turn.fall.filter(|_| uses.fall);
    state.turn.throws *= u8::from(uses.throw_count);
    state.turn.repeats *= u8::from(uses.repeats);
    engine.recount(&mut state);
    state
}
