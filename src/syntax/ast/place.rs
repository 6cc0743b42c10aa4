//! Routes, sets of spaces, and where a piece is sent.

use super::{Direction, Expr, Name, Whose};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Route {
    /// The first is a leg.
    pub parts: Vec<RoutePart>,
}

#[derive(Clone, Debug)]
pub enum RoutePart {
    Leg(Leg),
    Skip { span: Span, to: Leg },
    Repeat { span: Span, from: Option<Name> },
}

/// `a1 to e1 to e5`, `0 clockwise to 39`, or a single word.
#[derive(Clone, Debug)]
pub struct Leg {
    pub span: Span,
    pub first: Name,
    pub onward: Vec<(Option<Direction>, Name)>,
}

/// `every GAP from FROM to TO`
#[derive(Clone, Debug)]
pub struct Every {
    pub span: Span,
    pub gap: Box<Expr>,
    pub from: Name,
    pub to: Option<Name>,
}

/// Spaces of the board, in order.
#[derive(Clone, Debug)]
pub enum Run {
    Leg(Leg),
    Every(Every),
}

/// Some places. After `is` or `in` it may turn out to be numbers, marks, kinds, throws or options.
#[derive(Clone, Debug)]
pub struct Region {
    pub span: Span,
    pub kind: RegionKind,
}

#[derive(Clone, Debug)]
pub enum RegionKind {
    Named(Name),
    /// Never a single word.
    Run(Run),
    Steps(Vec<Range>),
    /// The spaces that are these steps on someone's track, whoever stands on them.
    TheirSteps(Whose, Range),
    /// None of them is a list.
    List(Vec<Region>),
}

/// `3`, or `1 to 6`.
#[derive(Clone, Debug)]
pub struct Range {
    pub least: Box<Expr>,
    pub most: Option<Box<Expr>>,
}

#[derive(Clone, Debug)]
pub enum Place {
    Step(Box<Expr>),
    Free(Box<Free>),
    Named(Name),
}

/// `next free space in REGION`
#[derive(Clone, Debug)]
pub struct Free {
    pub span: Span,
    pub which: Which,
    pub region: Option<Region>,
}

/// Along a piece's track: of all, or from where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Which {
    First,
    Last,
    Next,
    Previous,
}

impl Leg {
    /// The word, if the leg is nothing else.
    pub fn lone_name(&self) -> Option<&Name> {
        self.onward.is_empty().then_some(&self.first)
    }

    pub fn last(&self) -> &Name {
        self.onward.last().map_or(&self.first, |(_, name)| name)
    }
}

impl Run {
    pub fn span(&self) -> &Span {
        match self {
            Run::Leg(Leg { span, .. }) | Run::Every(Every { span, .. }) => span,
        }
    }
}

impl Region {
    /// The word, if the region is nothing else.
    pub fn name(&self) -> Option<&Name> {
        if let RegionKind::Named(name) = &self.kind { Some(name) } else { None }
    }

    /// The items of a list, or else the region itself.
    pub fn items(&self) -> &[Region] {
        if let RegionKind::List(items) = &self.kind { items } else { std::slice::from_ref(self) }
    }
}

impl Range {
    /// The least and the most, which may be the same.
    pub fn ends(&self) -> [&Expr; 2] {
        [&self.least, self.most.as_ref().unwrap_or(&self.least)]
    }
}

impl From<Name> for Region {
    fn from(name: Name) -> Region {
        Region { span: name.span.clone(), kind: RegionKind::Named(name) }
    }
}
