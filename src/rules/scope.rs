//! Where a condition stands, which decides what it can speak of.

use super::{Expr, Rules, Spot};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node},
};
use std::{cell::Cell, ops::RangeInclusive, rc::Rc};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    /// Before there is a game: the size of the board, the number of pieces.
    Setup,
    Table,
    /// Of a position, with no move in hand.
    Anytime,
    Throw,
    /// A value is being spent, but on no piece.
    Spending,
    BeforeMove,
    /// As `BeforeMove`, among the moves that nothing forbids.
    Choosing,
    Leaving,
    Passing,
    Landed,
    /// The move and all that it set off are over.
    Moved,
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub rules: &'a Rules,
    pub moment: Moment,
    pub has_it: bool,
    pub has_victim: bool,
    pub is_lookahead: bool,
    /// The definitions being written out, outermost first.
    pub within: Vec<&'a str>,
    pub spent: Rc<Cell<usize>>,
}

impl<'a> Scope<'a> {
    pub fn new(rules: &'a Rules, moment: Moment) -> Scope<'a> {
        Scope {
            rules,
            moment,
            has_it: false,
            has_victim: false,
            is_lookahead: false,
            within: vec![],
            spent: Rc::default(),
        }
    }

    pub fn at(&self, moment: Moment) -> Scope<'a> {
        Scope { moment, ..self.clone() }
    }

    /// Definitions that use each other can double at each level, so the work is counted.
    pub fn spend(&self, node: &Node, parts: usize) -> Result<(), Diagnostic> {
        self.spent.set(self.spent.get() + parts);
        match self.spent.get() > limits::CONDITION_PARTS {
            true => Err(Diagnostic::limit(
                &node.span,
                "parts in the conditions, with each `define` written out",
                limits::CONDITION_PARTS,
            )),
            false => Ok(()),
        }
    }

    pub fn needs(&self, node: &Node, moment: Moment) -> Result<(), Diagnostic> {
        let hint = match self.moment {
            _ if self.moment >= moment => return Ok(()),
            Moment::Setup => {
                "this number is needed before play begins; write digits, `players`, or a numeric reading"
            }
            Moment::Table => {
                "a row of the table knows only the dice; for the rest, see `allow move by` and `on throw`"
            }
            _ if moment > Moment::Spending => {
                "no piece is moving here; speak of `own pieces`, or use it in `forbid`, `allow` or `on landing`, as in `on landing when ...: lose`"
            }
            _ => {
                "no value is being played here; use it in `on throw`, `forbid`, `allow` or `on landing`"
            }
        };
        Err(misplaced(node, hint))
    }

    pub fn needs_move(&self, node: &Node) -> Result<(), Diagnostic> {
        self.needs(node, Moment::BeforeMove)
    }

    /// Where the moving piece stands at this moment.
    pub fn piece_spot(&self, node: &Node) -> Result<Spot, Diagnostic> {
        self.needs_move(node)
            .map(|()| if self.moment <= Moment::Leaving { Spot::From } else { Spot::To })
    }

    pub fn here(&self, node: &Node) -> Result<Spot, Diagnostic> {
        self.needs_move(node).map(|()| match self.moment {
            Moment::Leaving => Spot::From,
            Moment::Passing => Spot::Passed,
            _ => Spot::To,
        })
    }

    /// The place that a word stands for, if it is one of the words for a piece or a space.
    pub fn spot(&self, node: &Node) -> Option<Result<Spot, Diagnostic>> {
        Some(match node.word().to_lowercase().as_str() {
            "piece" => self.piece_spot(node),
            "here" => self.here(node),
            "from" => self.needs_move(node).map(|()| Spot::From),
            "to" => self.needs_move(node).map(|()| Spot::To),
            "it" if self.has_it => Ok(Spot::It),
            "it" => Err(misplaced(
                node,
                "`it` is each piece in turn after `where`; the moving piece is `piece`",
            )),
            "victim" if self.has_victim => Ok(Spot::Victim),
            "victim" => {
                Err(misplaced(node, "there is a victim only in `capture`, `safe` and `on capture`"))
            }
            _ => return None,
        })
    }
}

pub fn misplaced(node: &Node, hint: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Misplaced,
        &node.span,
        format!("`{}` has no meaning here", node.plain_text()),
        hint,
    )
}

impl Rules {
    /// The value of a numeric reading, or of a `define` that is a plain number.
    pub fn constant(&self, name: &str) -> Option<i32> {
        let defined = || match Scope::new(self, Moment::Setup)
            .number(&self.definitions.iter().find(|it| it.0 == name)?.1)
        {
            Ok(Expr::Const(number)) => Some(number),
            _ => None,
        };
        self.numbers.iter().find(|it| it.0 == name).map(|it| it.1).or_else(defined)
    }

    /// A number that is known before play begins.
    pub fn number_in(
        &self,
        node: &Node,
        range: RangeInclusive<usize>,
        what: &str,
    ) -> Result<usize, Diagnostic> {
        let scope = Scope::new(self, Moment::Setup);
        let Expr::Const(number) = scope.number(node)? else {
            return scope.needs(node, Moment::Anytime).map(|()| 0);
        };
        usize::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let code = if number > *range.end() as i32 { Code::Limit } else { Code::BadValue };
            let hint = format!("write a number from {} to {}", range.start(), range.end());
            Diagnostic::error(code, &node.span, format!("{what} cannot be {number}"), hint)
        })
    }

    /// A condition on a position, as an example states it.
    pub fn condition(&self, node: &Node) -> Result<Expr, Diagnostic> {
        Scope::new(self, Moment::Anytime).truth(node)
    }
}
