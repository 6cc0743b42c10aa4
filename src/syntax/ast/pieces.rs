//! Phrases that pick out pieces: `enemy pieces here`, `all own men in home`.

use super::{Expr, Name, Number, Region};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Selector {
    pub span: Span,
    pub quantifier: Option<(Quantifier, Span)>,
    /// The word `other`.
    pub other: Option<Span>,
    pub whose: Option<Whose>,
    pub noun: Name,
    pub filters: Vec<Filter>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantifier {
    All,
    Any,
    No,
    One,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whose {
    Own,
    Enemy,
    Partner,
    Team,
}

#[derive(Clone, Debug)]
pub struct Filter {
    pub negated: bool,
    /// Its first word, after any `not`.
    pub word: Span,
    pub kind: FilterKind,
}

#[derive(Clone, Debug)]
pub enum FilterKind {
    In(Region),
    /// Short for `in` and that word, which the author may have given to a set of spaces.
    Is(Whereabouts, Name),
    Marked(Name),
    Behind,
    Ahead,
    Carried,
    Where(Expr),
    With(Extreme, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whereabouts {
    Here,
    Finished,
    Captured,
    Passed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extreme {
    Highest,
    Lowest,
}

/// At least so many pieces on one space: `2 or more enemy pieces of one player`.
#[derive(Clone, Debug)]
pub struct Crowd {
    pub span: Span,
    pub least: Option<Number>,
    pub pieces: Selector,
    pub of_one_player: bool,
}

/// What has a mark or counter, or what an effect acts on.
#[derive(Clone, Debug)]
pub enum Holder {
    Pieces(Box<Selector>),
    NextPlayer(Span),
    Named(Name),
}

impl Selector {
    /// Where it says this quantifier, if it does.
    pub fn says(&self, wanted: Quantifier) -> Option<&Span> {
        self.quantifier.as_ref().filter(|(it, _)| *it == wanted).map(|(_, span)| span)
    }

    /// The word `pieces`, if the selector is nothing else.
    pub fn lone_name(&self) -> Option<&Name> {
        (self.span == self.noun.span).then_some(&self.noun)
    }
}

impl Holder {
    pub fn span(&self) -> &Span {
        match self {
            Holder::Pieces(selector) => &selector.span,
            Holder::NextPlayer(span) | Holder::Named(Name { span, .. }) => span,
        }
    }
}
