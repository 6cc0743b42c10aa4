//! From a parse tree to rules: choose readings, resolve names, check types, lower to the core.

mod board;
pub mod bundled;
mod captures;
mod choices;
mod citation;
mod conditions;
mod core;
mod dice;
mod document;
mod edits;
mod effects;
mod events;
mod expr;
mod holders;
mod inspect;
mod lower;
mod names;
mod patterns;
mod pieces;
mod reading;
mod regions;
mod routes;
mod scope;
mod seats;
mod selection;
mod selectors;
mod shapes;
mod source;
mod statements;
mod steps;
mod table;
mod table_faults;
mod tracks;
mod variables;
mod ways;

pub use self::core::*;
pub use board::{Board, Shape, SpaceId};
pub use choices::{ChoiceError, Choices};
pub use citation::{Citation, Provenance};
pub use dice::{DiceSet, Fall, Lot};
pub use document::Document;
pub use expr::{Bounds, Expr, Fact, Holder, Op, Pick, Region, Selector, Spot, Who, Whose, Without};
pub use pieces::Kind;
pub use reading::{Reading, ReadingOption};
pub use seats::Seats;
pub use selection::{Selection, Statement};
pub use source::Source;
pub use table::Throw;
pub use tracks::{Overshoot, Step, StepId, Track, Tracks, Zone};
pub use variables::{Field, Per, VarId, Variables};

use crate::syntax::{Diagnostic, Node};
use std::sync::Arc;

/// An index into [`Rules::statements`].
pub type RuleId = usize;

/// One reconstruction of a game: what a file says once its readings and players are chosen.
#[derive(Debug, Default)]
pub struct Rules {
    pub title: String,
    pub statements: Vec<Statement>,
    /// Every reading and variant, with the value chosen.
    pub chosen: Vec<(String, String)>,
    /// Changes when the chosen rules do, but not with layout, comments or citations.
    pub fingerprint: u64,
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
    /// The value of each numeric reading, and the options of each other.
    numbers: Vec<(String, i32)>,
    options: Vec<selection::Options>,
    definitions: Vec<(String, Node)>,
    /// Whether the move would capture, once the rules of capture are known.
    capturing: Option<Expr>,
    may_divert_captures: bool,
}
