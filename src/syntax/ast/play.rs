//! The parts of the statements about moves, events and the end.

use super::{Effect, Expr, Extreme, Guard, Name, Place, Range, Selector, Target, ThrowName};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Capture {
    pub victims: Victims,
    pub guard: Guard,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub enum Victims {
    /// With `one`, a single piece of those that are there.
    ByLanding {
        one: bool,
    },
    ByPassing {
        one: bool,
    },
    Chosen(Selector),
}

/// One part of a `link`.
#[derive(Clone, Debug)]
pub struct Jump {
    pub span: Span,
    pub from: Name,
    pub to: Name,
}

#[derive(Clone, Debug)]
pub struct Prefer {
    pub preference: Preference,
    pub for_each_value: bool,
    pub guard: Guard,
}

#[derive(Clone, Debug)]
pub enum Preference {
    Moves(Expr),
    Over { better: Expr, worse: Expr },
    Extreme(Extreme, Expr),
}

#[derive(Clone, Debug)]
pub struct Allow {
    pub way: Way,
    /// The word `instead`.
    pub instead: Option<Span>,
    pub guard: Guard,
}

#[derive(Clone, Debug)]
pub enum Way {
    Split(Splitting),
    Together,
    To(Place),
    By { back: bool, distance: Range },
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Splitting {
    Freely,
    Once,
    InHalf,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: Name,
    pub of_piece: bool,
    pub cost: Cost,
    pub guard: Guard,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    Value,
    Free,
    BeforeThrowing,
}

#[derive(Clone, Debug)]
pub struct On {
    pub event: Event,
    pub guard: Guard,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub span: Span,
    pub kind: EventKind,
}

#[derive(Clone, Debug)]
pub enum EventKind {
    Start,
    Turn,
    Throw(Option<Vec<ThrowName>>),
    NoMove,
    EndOfTurn,
    Leaving(Option<Target>),
    Passing(Option<Target>),
    Landing(Option<Target>),
    Capture,
    Finishing,
    Move,
    Lap,
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub result: Fate,
    /// It always has a `when`.
    pub guard: Guard,
    pub scoring: Option<Scoring>,
    /// The word `play` of `play on`.
    pub play_on: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Win,
    Lose,
    Draw,
    /// The game stops, and `rank by` decides.
    End,
}

#[derive(Clone, Debug)]
pub struct Scoring {
    pub span: Span,
    pub score: Expr,
}
