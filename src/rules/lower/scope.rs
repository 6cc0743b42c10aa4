//! Where a condition stands, which decides what it can speak of.

use crate::{
    limits,
    rules::{
        Expr, Rules, Spot,
        resolve::{Resolver, Time},
    },
    syntax::{Code, Diagnostic, Span, ast, built_in::SpotWord, is_keyword},
};
use std::{cell::Cell, cmp::Ordering, ops::RangeInclusive, rc::Rc};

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
    pub names: Resolver<'a>,
    pub moment: Moment,
    pub has_it: bool,
    pub has_victim: bool,
    pub is_lookahead: bool,
    /// It is asked of a throw that is yet to be made.
    pub is_before_throw: bool,
    /// The definitions being written out, outermost first.
    pub within: Vec<&'a Span>,
    pub spent: Rc<Cell<usize>>,
}

impl<'a> Scope<'a> {
    pub fn new(rules: &'a Rules, moment: Moment) -> Scope<'a> {
        let time = match moment.cmp(&Moment::Table) {
            Ordering::Less => Time::Setup,
            Ordering::Equal => Time::Table,
            Ordering::Greater => Time::Play,
        };
        Scope {
            rules,
            names: rules.resolver().at(time),
            moment,
            has_it: false,
            has_victim: false,
            is_lookahead: false,
            is_before_throw: false,
            within: vec![],
            spent: Rc::default(),
        }
    }

    pub fn at(&self, moment: Moment) -> Scope<'a> {
        Scope { moment, ..self.clone() }
    }

    /// Definitions that use each other can double at each level, so the work is counted.
    pub fn spend(&self, span: &Span, parts: usize) -> Result<(), Diagnostic> {
        self.spent.set(self.spent.get() + parts);
        match self.spent.get() > limits::CONDITION_PARTS {
            true => Err(Diagnostic::limit(
                span,
                "parts in the conditions, with each `define` written out",
                limits::CONDITION_PARTS,
            )),
            false => Ok(()),
        }
    }

    pub fn needs(&self, span: &Span, moment: Moment) -> Result<(), Diagnostic> {
        let hint = if self.moment >= moment {
            return Ok(());
        } else if self.moment == Moment::Setup {
            "this number is needed before play begins; write digits, `players`, or a numeric reading"
        } else if self.moment == Moment::Table {
            "a row of the table knows only the dice; for the rest, see `allow move by` and `on throw`"
        } else if moment > Moment::Spending {
            "no piece is moving here; speak of `own pieces`, or use it in `forbid`, `allow` or `on landing`, as in `on landing when ...: lose`"
        } else {
            "no value is being played here; use it in `on throw`, `forbid`, `allow` or `on landing`"
        };
        Err(misplaced(span, hint))
    }

    pub fn needs_move(&self, span: &Span) -> Result<(), Diagnostic> {
        self.needs(span, Moment::BeforeMove)
    }

    /// Where the moving piece stands at this moment.
    pub fn piece_spot(&self, span: &Span) -> Result<Spot, Diagnostic> {
        self.needs_move(span)
            .map(|()| if self.moment <= Moment::Leaving { Spot::From } else { Spot::To })
    }

    /// The space that a rule is about. Before the move that is the one it reaches, not where the piece stands.
    pub fn here(&self, span: &Span) -> Result<Spot, Diagnostic> {
        self.needs_move(span)?;
        use Moment::*;
        Ok(match self.moment {
            Leaving => Spot::From,
            Passing => Spot::Passed,
            Setup | Table | Anytime | Throw | Spending | BeforeMove | Choosing | Landed | Moved => {
                Spot::To
            }
        })
    }

    /// The place that one of the words for a piece or a space stands for.
    pub fn spot(&self, span: &Span, word: SpotWord) -> Result<Spot, Diagnostic> {
        match word {
            SpotWord::Piece => self.piece_spot(span),
            SpotWord::Here => self.here(span),
            SpotWord::From => self.needs_move(span).map(|()| Spot::From),
            SpotWord::To => self.needs_move(span).map(|()| Spot::To),
            SpotWord::It if self.has_it => Ok(Spot::It),
            SpotWord::It => Err(misplaced(
                span,
                "`it` is each piece in turn after `where`; the moving piece is `piece`",
            )),
            SpotWord::Victim if self.has_victim => Ok(Spot::Victim),
            SpotWord::Victim => {
                Err(misplaced(span, "there is a victim only in `capture`, `safe` and `on capture`"))
            }
        }
    }
}

pub fn misplaced(span: &Span, hint: &str) -> Diagnostic {
    Diagnostic::error(
        Code::Misplaced,
        span,
        format!("`{}` has no meaning here", span.one_line()),
        hint,
    )
}

impl Rules {
    /// A number that is known before play begins.
    pub fn number_in(
        &self,
        written: &ast::Expr,
        range: RangeInclusive<usize>,
        what: &str,
    ) -> Result<usize, Diagnostic> {
        let scope = Scope::new(self, Moment::Setup);
        // `pieces start on c1` is no slip for any name.
        let explained = |mut error: Diagnostic| {
            if error.code == Code::UnknownName && is_keyword(error.span.text()) {
                error.hint = format!("write {what} here");
            }
            error
        };
        let Expr::Const(number) = scope.number(written).map_err(explained)? else {
            return scope.needs(&written.span, Moment::Anytime).map(|()| 0);
        };
        usize::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let code = if number > *range.end() as i32 { Code::Limit } else { Code::BadValue };
            let hint = format!("write a number from {} to {}", range.start(), range.end());
            Diagnostic::error(code, &written.span, format!("{what} cannot be {number}"), hint)
        })
    }

    /// A condition on a position, as an example states it.
    pub fn condition(&self, written: &ast::Expr) -> Result<Expr, Diagnostic> {
        Scope::new(self, Moment::Anytime).truth(written)
    }
}
