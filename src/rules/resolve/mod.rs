//! What every name means: one table of declarations, and one way to look a word up in it.
//!
//! No word is reserved, and one word may be a die, a counter and a built-in name at once. What it
//! means depends on where it stands, so [`Resolver`] has a question for each place, and answers with
//! an enum. The lowering, the English and the checks all ask here and match on the answer; none of
//! them compares words, so they cannot come to differ.

mod holders;
mod implied;
mod names;
mod places;
mod quantities;
mod questions;
mod throws;

pub use holders::{Keeper, Mover, Noun, Person};
pub use implied::Implied;
pub use names::{Declaration, Declared, Names, Variable};
pub use places::{Area, Destination};
pub use quantities::{Quantity, Reference, Store};
pub use questions::{Question, Trait};
pub use throws::{Shown, Thrown};

use super::{Board, Rules};
use crate::syntax::ast::Name;

/// Looks names up as one statement sees them.
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    names: &'a Names,
    board: &'a Board,
    seats: usize,
    time: Time,
    /// The set of spaces whose statement this is.
    defining: Option<&'a Name>,
}

/// When a number is needed. A name for what does not exist by then hides no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Time {
    /// The size of the board, the number of pieces or dice, a set of spaces, a counter's bounds.
    Setup,
    /// What a row of the table of throws is worth: there are dice, but no marks or counters.
    Table,
    Play,
}

impl Rules {
    /// As a rule of play sees names.
    pub fn resolver(&self) -> Resolver<'_> {
        let (names, board) = (&self.names, &self.board);
        Resolver { names, board, seats: self.seats.most, time: Time::Play, defining: None }
    }
}

impl<'a> Resolver<'a> {
    pub fn at(self, time: Time) -> Resolver<'a> {
        Resolver { time, ..self }
    }

    /// As the statement that declares this set of spaces sees names: of the sets, only those before it.
    pub fn defining(self, set: &'a Name) -> Resolver<'a> {
        Resolver { defining: Some(set), time: Time::Setup, ..self }
    }

    /// With another table, such as that of [`Names::under`].
    pub fn with(self, names: &'a Names) -> Resolver<'a> {
        Resolver { names, ..self }
    }
}
