//! Examples. Positions and moves stay text here: they are written as in records, and read as those are.

use super::{Expr, Fall, ForPlayer, Name, Number, Quoted, Route, Scoring};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Example {
    pub title: Quoted,
    /// Who gave it as an answer in a review, if they are named.
    pub reader: Option<Quoted>,
    pub lines: Vec<ScriptLine>,
}

#[derive(Clone, Debug)]
pub struct ScriptLine {
    pub span: Span,
    pub kind: ScriptLineKind,
}

#[derive(Clone, Debug)]
pub enum ScriptLineKind {
    Players(Number),
    /// The example holds only under this option of a reading or variant.
    Reading {
        name: Name,
        option: Name,
    },
    /// A position.
    Given(Span),
    Play {
        seat: Name,
        deeds: Vec<Deed>,
    },
    Expect(Box<Expectation>),
}

#[derive(Clone, Debug)]
pub struct Deed {
    pub span: Span,
    pub kind: DeedKind,
}

#[derive(Clone, Debug)]
pub enum DeedKind {
    Throws(Fall),
    Moves(Span),
    Passes,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    /// What follows `expect`.
    pub span: Span,
    pub kind: ExpectationKind,
}

#[derive(Clone, Debug)]
pub enum ExpectationKind {
    That(Expr),
    Turn(Name),
    /// None for `hand empty`.
    Hand(Vec<Number>),
    Draw,
    NoResult,
    /// None for `no moves`.
    Moves(Vec<Span>),
    Legal(Span),
    /// With the first words of the rule, if `because` gives them.
    Illegal {
        attempt: Span,
        because: Vec<Name>,
    },
    Plays(Number),
    Chance {
        odds: Odds,
        condition: Expr,
    },
    Track {
        name: Option<Name>,
        player: Option<ForPlayer>,
        route: Route,
    },
    Worth {
        thrown: Fall,
        values: Vec<Expr>,
    },
    SameWorth {
        thrown: Fall,
        other: Fall,
    },
    Result {
        seat: Name,
        result: Standing,
    },
    At {
        seat: Name,
        pieces: Span,
    },
    /// `P1 throws next`, or `P1 moves next`.
    Next {
        seat: Name,
        throws: bool,
    },
    Misses {
        seat: Name,
        turns: Number,
    },
}

#[derive(Clone, Debug)]
pub enum Odds {
    /// `chance WAYS in ALL`
    Chance { ways: Number, all: Number },
    /// `odds AGAINST to WAYS against`
    Against { against: Number, ways: Number },
}

#[derive(Clone, Debug)]
pub enum Standing {
    Wins(Option<Scoring>),
    Loses,
    Ranks(Number),
}

impl Example {
    /// Its `players` line, and the number there.
    pub fn players(&self) -> Option<(&Span, &Number)> {
        self.lines.iter().find_map(|line| {
            let ScriptLineKind::Players(count) = &line.kind else { return None };
            Some((&line.span, count))
        })
    }

    /// Each reading that its `reading` lines name, with the option.
    pub fn readings(&self) -> impl Iterator<Item = (&Name, &Name)> {
        self.lines.iter().filter_map(|line| {
            let ScriptLineKind::Reading { name, option } = &line.kind else { return None };
            Some((name, option))
        })
    }
}
