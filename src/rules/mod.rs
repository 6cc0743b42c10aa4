//! From the typed syntax to rules: choose readings, resolve names, check types, lower to the core.
//!
//! Each folder builds on those before it: `core`, `model`, `document`, `resolve`, `lower`. They meet in
//! [`Rules`], which is all that the engine needs, and which keeps the statements and their names so
//! that the English and the checks can speak of the same rules in the author's words.

mod core;
mod document;
mod lower;
mod model;
pub mod resolve;

pub use self::core::*;
pub use crate::syntax::ast::{Citation, Provenance, Source};
pub use document::{
    Card, ChoiceError, Choices, Document, Reading, ReadingOption, Search, Selection, Statement,
    bundled,
};
pub use model::{
    board::{Board, SHAPES, Shape, Space},
    dice::{DiceSet, Fall, Lot},
    pieces::Kind,
    seats::Seats,
    throws::Throw,
    tracks::{Overshoot, Step, StepId, Track, Tracks, Zone},
    variables::{Per, Variables},
};

use crate::syntax::{Diagnostic, ast::StatementKind};
use std::sync::Arc;

/// One reconstruction of a game: what a file says once its readings and players are chosen.
#[derive(Debug, Default)]
pub struct Rules {
    pub title: String,
    pub statements: Vec<Statement>,
    pub names: resolve::Names,
    /// Every reading and variant, with the value chosen.
    pub chosen: Vec<(String, String)>,
    /// Changes when the chosen rules do, but not with layout, comments or citations.
    pub fingerprint: u64,
    /// They mean what they did in the first release, for a record that it wrote.
    pub is_first_release: bool,
    /// What makes these rules unplayable though well written, such as a fall with no value.
    pub faults: Vec<Diagnostic>,

    pub seats: Seats,
    pub board: Board,
    pub tracks: Tracks,
    pub kinds: Vec<Kind>,
    pub variables: Variables,
    pub dice: Vec<DiceSet>,
    /// The falls of every set of dice.
    pub falls: Vec<Fall>,
    pub throws: Vec<Throw>,
    /// Named sets of spaces, each as a flag for every step.
    pub regions: Vec<(String, Arc<[bool]>, RuleId)>,
    pub core: Core,

    /// False if the dice or their table have a mistake.
    has_table: bool,
    /// How many parts the conditions have.
    parts: usize,
    /// Whether the move would capture, once the rules of capture are known.
    capturing: Option<Expr>,
    may_divert_captures: bool,
}

impl Rules {
    /// What each statement in force says.
    pub fn said(&self) -> impl Iterator<Item = &StatementKind> {
        self.statements.iter().map(|it| &it.body().kind)
    }

    /// The statements in force that pass a test.
    pub fn rules_where(&self, test: fn(&StatementKind) -> bool) -> impl Iterator<Item = RuleId> {
        (0..self.statements.len()).filter(move |&rule| test(&self.statements[rule].body().kind))
    }
}
