//! Dice, the rows of their table, and the ways to name a throw.

use super::{Expr, Guard, Name, Number};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Dice {
    pub lots: Vec<Lot>,
    pub faces: Vec<Face>,
    pub guard: Guard,
}

/// `3 sticks`
#[derive(Clone, Debug)]
pub struct Lot {
    pub count: Expr,
    pub name: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Face {
    pub span: Span,
    pub kind: FaceKind,
    pub weight: Option<Number>,
}

#[derive(Clone, Debug)]
pub enum FaceKind {
    /// `1`, or `1 to 6`.
    Numbers {
        least: Number,
        most: Option<Number>,
    },
    Named(Name),
}

/// `throw NAME: FALL or FALL = WORTH, WORTH or WORTH`
#[derive(Clone, Debug)]
pub struct ThrowRow {
    pub name: Option<Name>,
    pub falls: Vec<Fall>,
    pub worths: Vec<Worth>,
    /// What the player may choose in their place.
    pub others: Vec<Vec<Worth>>,
    pub manner: Manner,
    /// It holds only if the throw before was one of these.
    pub after: Option<Vec<ThrowName>>,
    pub guard: Guard,
}

/// How the values of a throw are to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Manner {
    pub in_order: bool,
    pub backward: bool,
    pub on_different_pieces: bool,
}

/// How the dice lie: `2 flat, notched round`. In an example it may also be a throw's name, or its values.
#[derive(Clone, Debug)]
pub struct Fall {
    pub span: Span,
    pub showings: Vec<Showing>,
}

/// `at least 2 plain flat`. With no face, the number is that on one die.
#[derive(Clone, Debug)]
pub struct Showing {
    pub span: Span,
    pub bound: Option<Bound>,
    pub number: Option<Number>,
    pub die: Option<Name>,
    pub face: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    AtLeast,
    AtMost,
}

#[derive(Clone, Debug)]
pub enum Worth {
    EachDie,
    /// `TIMES times VALUE`
    Value {
        times: Option<Box<Expr>>,
        value: Box<Expr>,
    },
}

/// One of a list of throws.
#[derive(Clone, Debug)]
pub enum ThrowName {
    Value(Number),
    Named(Name),
}

impl ThrowRow {
    /// Whether it counts only at times, in place of the row that its falls have otherwise.
    pub fn is_conditional(&self) -> bool {
        self.after.is_some() || !self.guard.is_empty()
    }
}

impl Lot {
    /// What dice are called that are given no name.
    pub const UNNAMED: &str = "dice";

    pub fn kind(&self) -> &str {
        self.name.as_ref().map_or(Lot::UNNAMED, |name| &name.word)
    }
}

impl Fall {
    /// The number, if the fall is nothing else.
    pub fn lone_number(&self) -> Option<&Number> {
        match &self.showings[..] {
            [Showing { bound: None, number, face: None, .. }] => number.as_ref(),
            _ => None,
        }
    }

    /// The word, if the fall is nothing else.
    pub fn lone_name(&self) -> Option<&Name> {
        match &self.showings[..] {
            [Showing { number: None, die: None, face, .. }] => face.as_ref(),
            _ => None,
        }
    }
}

impl ThrowName {
    /// As a word, be it of letters or of digits.
    pub fn name(&self) -> Name {
        match self {
            ThrowName::Value(Number { value, span }) => {
                Name { word: value.to_string(), span: span.clone() }
            }
            ThrowName::Named(name) => name.clone(),
        }
    }
}
