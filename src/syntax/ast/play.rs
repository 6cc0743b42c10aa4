//! The parts of the statements about moves, events and the end.

use super::{
    Effect, Expr, Extreme, Guard, Name, Number, Place, Range, Region, Selector, Target, ThrowName,
};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Capture {
    pub victims: Victims,
    /// Where they must stand.
    pub place: Option<Region>,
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
    ByEither {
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

/// `jump 7 to 73, (1, 2) to 37 on THROWS`
#[derive(Clone, Debug)]
pub struct Leaps {
    pub leaps: Vec<Leap>,
    pub throws: Option<Vec<ThrowName>>,
    pub guard: Guard,
}

#[derive(Clone, Debug)]
pub struct Leap {
    pub span: Span,
    pub from: Region,
    pub to: Place,
}

/// `leave REGION after COUNT throws of THROWS`
#[derive(Clone, Debug)]
pub struct Toll {
    pub region: Region,
    pub count: Expr,
    pub throws: Vec<ThrowName>,
    pub guard: Guard,
}

/// `each die unpiles from its point`
#[derive(Clone, Debug)]
pub struct Naming {
    pub handling: Handling,
    pub point: Point,
    pub guard: Guard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    Unpile,
    Pile,
    BearOff,
}

/// Which steps a value can act on, by their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Point {
    Its,
    Lower,
    Any,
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
    pub using: Option<Using>,
    /// The word `instead`.
    pub instead: Option<Span>,
    pub guard: Guard,
}

#[derive(Clone, Debug)]
pub enum Using {
    /// So many that are equal.
    Values(Number),
    WholeHand,
}

#[derive(Clone, Debug)]
pub enum Way {
    Split(Splitting),
    /// With how far, if not by the value.
    Together(Option<Box<Expr>>),
    To(Place),
    By {
        back: bool,
        distance: Range,
    },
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
    Entering,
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

#[derive(Clone, Debug)]
pub struct Match {
    pub length: Length,
    pub ranking: Option<Expr>,
    pub starter: Option<Starter>,
}

#[derive(Clone, Debug)]
pub enum Length {
    Points(Expr),
    Games(Expr),
    Until(Expr),
}

/// Who begins each game after the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Starter {
    Winner,
    Loser,
    InTurn,
}
