//! Conditions and numbers. Which of the two a phrase is, only its names can tell.

use super::{Crowd, Holder, Name, Number, Region, Selector};
use crate::syntax::Span;

/// The `when` and `unless` of a statement.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    pub when: Option<Box<Expr>>,
    pub unless: Option<Box<Expr>>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    /// Without any brackets around it.
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(Number),
    Or(Vec<Expr>),
    And(Vec<Expr>),
    /// A list, so that a line of nothing but `not` makes no deep tree.
    Prefixed(Vec<Prefix>, Box<Expr>),
    Comparison(Box<Expr>, Comparator, Box<Expr>),
    /// `X is Y`, `X in Y`, `X is not (Y, Z)`
    Membership {
        subject: Box<Expr>,
        negated: bool,
        region: Region,
    },
    /// A sum or a product, worked out from the left.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Landing {
        negated: bool,
        target: Target,
    },
    Passing(Target),
    Leaving(Region),
    Taking(Name),
    /// `spaces in a row in REGION holding CROWD`
    Holding {
        in_a_row: bool,
        region: Option<Region>,
        crowd: Box<Crowd>,
    },
    CanMove {
        who: Mover,
        by: Option<Box<Expr>>,
        with_whole_hand: bool,
    },
    /// `first turn` or `first throw`: the player's own, or that of the game.
    First {
        is_throw: bool,
        of_game: bool,
    },
    Pieces(Box<Selector>),
    Property(Property),
}

#[derive(Clone, Debug)]
pub enum Prefix {
    Not,
    Afterwards(Span),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparator {
    Equal,
    Unequal,
    Less,
    AtLeast,
    More,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
}

/// What a piece leaves, passes or lands on.
#[derive(Clone, Debug)]
pub enum Target {
    Crowd(Box<Crowd>),
    Region(Region),
}

/// Who comes before `can move`.
#[derive(Clone, Debug)]
pub enum Mover {
    Unsaid,
    NextPlayer,
    Named(Name),
}

/// `NAME`, or `NAME of HOLDER`.
#[derive(Clone, Debug)]
pub struct Property {
    pub name: Name,
    pub of: Option<Holder>,
}

impl Guard {
    pub fn is_empty(&self) -> bool {
        self.when.is_none() && self.unless.is_none()
    }
}

impl Expr {
    /// The word, if the expression is nothing else. `pieces` counts, since an author may use that name too.
    pub fn name(&self) -> Option<&Name> {
        if let ExprKind::Pieces(selector) = &self.kind {
            selector.lone_name()
        } else if let ExprKind::Property(property) = &self.kind {
            property.lone_name()
        } else {
            None
        }
    }

    pub fn number(&self) -> Option<&Number> {
        if let ExprKind::Number(number) = &self.kind { Some(number) } else { None }
    }
}

impl Prefix {
    pub fn afterwards(&self) -> Option<&Span> {
        match self {
            Prefix::Not => None,
            Prefix::Afterwards(word) => Some(word),
        }
    }
}

impl Target {
    pub fn span(&self) -> &Span {
        match self {
            Target::Crowd(crowd) => &crowd.span,
            Target::Region(region) => &region.span,
        }
    }
}

impl Property {
    /// The word, if nobody is said to have it.
    pub fn lone_name(&self) -> Option<&Name> {
        self.of.is_none().then_some(&self.name)
    }
}
