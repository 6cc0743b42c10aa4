//! Goes through all that a piece of syntax holds, for those who ask what it speaks of.

use super::*;
use crate::syntax::Span;

/// Something that a walk meets. Citations, headings and the seats of an example are not walked.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Statement(&'a Statement),
    Expr(&'a Expr),
    Filter(&'a Filter),
    Region(&'a Region),
    Place(&'a Place),
    Route(&'a Route),
    Fall(&'a Fall),
    ThrowName(&'a ThrowName),
    HeadCount(&'a HeadCount),
    Name(&'a Name),
    Number(&'a Number),
    /// A position or a move, in an example.
    Notation(&'a Span),
}

impl Part<'_> {
    /// Whether it is the `finished` of `own pieces finished`.
    pub fn says_finished(&self) -> bool {
        matches!(self, Part::Filter(Filter { kind: FilterKind::Is(Whereabouts::Finished, _), .. }))
    }
}

pub trait Walk {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>);

    /// Itself and all within it, in the order of the text.
    fn parts(&self) -> Vec<Part<'_>> {
        let mut found = vec![];
        self.walk(&mut found);
        found
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        self.parts()
            .into_iter()
            .filter_map(|it| if let Part::Name(it) = it { Some(it) } else { None })
    }

    fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.parts()
            .into_iter()
            .filter_map(|it| if let Part::Expr(it) = it { Some(it) } else { None })
    }
}

/// Walks each part in turn.
macro_rules! each {
    ($found:ident: $($part:expr),+) => {{ $($part.walk($found);)+ }};
}

mod conditions;
mod examples;
mod statements;

impl<T: Walk> Walk for [T] {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.iter().for_each(|it| it.walk(found));
    }
}

impl<T: Walk> Walk for Vec<T> {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.as_slice().walk(found);
    }
}

impl<T: Walk> Walk for Option<T> {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        self.as_slice().walk(found);
    }
}

impl<T: Walk> Walk for Box<T> {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        T::walk(self, found);
    }
}

impl Walk for Name {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Name(self));
    }
}

impl Walk for Number {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        found.push(Part::Number(self));
    }
}
