//! Lowers conditions and numbers, and checks that each stands where its type belongs.

use super::scope::{Moment, Scope, misplaced};
use crate::{
    limits,
    rules::{Expr, Fact, Op, Region, Spot, Values, Who, Whose, With, resolve::Mover},
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, Comparator, ExprKind, Name, Operator, Prefix, Quantifier, Target},
        built_in::{self, MoverWord},
    },
};

pub enum Typed {
    Truth(Expr),
    Number(Expr),
    /// A number of things, which as a condition means "at least one".
    Count(Expr),
}

impl Scope<'_> {
    pub fn truth(&self, written: &ast::Expr) -> Result<Expr, Diagnostic> {
        match self.typed(written)? {
            Typed::Truth(truth) => Ok(truth),
            Typed::Count(count) => Ok(count.at_least(1)),
            Typed::Number(_) => {
                let text = written.span.one_line();
                let message = format!("`{text}` is a number, where a condition is needed");
                let hint = match written.number() {
                    Some(_) => format!(
                        "say what it is the number of: `value = {text}`; several go in a list, as in `value in (1, 6)`"
                    ),
                    None => format!("compare it with something: `{text} > 0`"),
                };
                Err(Diagnostic::error(Code::WrongType, &written.span, message, hint))
            }
        }
    }

    pub fn number(&self, written: &ast::Expr) -> Result<Expr, Diagnostic> {
        self.typed(written)?.number(&written.span)
    }

    /// The `when` and `unless` of a statement, as one condition.
    pub fn guard(&self, guard: &ast::Guard) -> Result<Expr, Diagnostic> {
        let when = guard.when.as_ref().map_or(Ok(Expr::TRUE), |it| self.truth(it))?;
        let unless = guard.unless.as_ref().map_or(Ok(Expr::FALSE), |it| self.truth(it))?;
        Ok(Expr::and([when, unless.negated()]))
    }

    pub fn guarded(&self, condition: &ast::Expr, guard: &ast::Guard) -> Result<Expr, Diagnostic> {
        Ok(Expr::and([self.truth(condition)?, self.guard(guard)?]))
    }

    pub fn typed(&self, written: &ast::Expr) -> Result<Typed, Diagnostic> {
        use Typed::*;
        let span = &written.span;
        self.spend(span, 1)?;
        let negated_if =
            |negated, truth: Expr| Truth(if negated { truth.negated() } else { truth });
        Ok(match &written.kind {
            ExprKind::Number(number) => Number(Expr::Const(number.value)),
            ExprKind::Or(parts) => Truth(Expr::or(self.operands(parts, "or")?)),
            ExprKind::And(parts) => Truth(Expr::and(self.operands(parts, "and")?)),
            ExprKind::Prefixed(prefixes, inner) => Truth(self.prefixed(prefixes, inner)?),
            ExprKind::Comparison(left, comparator, right) => {
                Truth(compare(self.number(left)?, *comparator, self.number(right)?))
            }
            ExprKind::Membership { subject, negated, region } => {
                negated_if(*negated, self.membership(subject, region)?)
            }
            ExprKind::Arithmetic(_, rest) if rest.len() >= limits::NESTING => {
                return Err(Diagnostic::limit(span, "terms in one sum", limits::NESTING));
            }
            ExprKind::Arithmetic(first, rest) => {
                Number(rest.iter().try_fold(self.number(first)?, |left, (operator, right)| {
                    self.number(right).map(|right| Expr::binary((*operator).into(), left, right))
                })?)
            }
            ExprKind::Landing { negated, target } => {
                self.needs_move(span)?;
                negated_if(*negated, self.meets(Spot::To, target)?)
            }
            ExprKind::Leaving(region) => {
                self.needs_move(span)?;
                Truth(Expr::In(Spot::From, self.region(region)?))
            }
            ExprKind::Passing(target) => {
                self.needs_move(span)?;
                match target {
                    Target::Region(region) => Truth(Expr::Passing(self.region(region)?)),
                    Target::Crowd(crowd) => Count(self.crowd(crowd, |least, pieces| {
                        Expr::Holding(Region::Passed, least, Box::new(pieces.without_mover()))
                    })?),
                }
            }
            ExprKind::Taking(branch) => {
                Truth(self.needs_move(span).and_then(|()| self.taking(branch))?)
            }
            ExprKind::First { is_throw, of_game } => Truth(self.first(span, *is_throw, *of_game)?),
            ExprKind::Holding { in_a_row, region, crowd } => {
                let count = if *in_a_row { Expr::InARow } else { Expr::Holding };
                self.needs(&crowd.pieces.span, Moment::Anytime)?;
                let anywhere = || Ok(Region::Fixed(self.rules.steps_where(|_| true)));
                let region = region.as_ref().map_or_else(anywhere, |it| self.region(it))?;
                Count(
                    self.crowd(crowd, |least, pieces| {
                        count(region.clone(), least, Box::new(pieces))
                    })?,
                )
            }
            ExprKind::CanMove { who, by, with_whole_hand } => {
                Truth(self.can_move(span, who, by.as_deref(), *with_whole_hand)?)
            }
            ExprKind::Pieces(pieces) => match self.names.renamed(pieces) {
                Some(name) => self.word(name)?,
                None => self.counted(pieces)?,
            },
            ExprKind::Property(property) => self.property(property)?,
        })
    }

    /// Whether a spot is in a region, or holds a crowd.
    pub fn meets(&self, spot: Spot, target: &Target) -> Result<Expr, Diagnostic> {
        match target {
            Target::Region(region) => Ok(Expr::In(spot, self.region(region)?)),
            Target::Crowd(crowd) => {
                let met = self.crowd(crowd, |least, pieces| {
                    pieces.within(Region::At(spot), true).count().at_least(least)
                })?;
                Ok(if matches!(met, Expr::Binary(Op::Add, _)) { met.at_least(1) } else { met })
            }
        }
    }

    fn operands(&self, parts: &[ast::Expr], joiner: &str) -> Result<Vec<Expr>, Diagnostic> {
        parts.windows(2).try_for_each(|it| refuse_loose_afterwards(&it[0], joiner, &it[1]))?;
        parts.windows(2).try_for_each(|it| refuse_loose_pieces(&it[0], &it[1]))?;
        parts.iter().map(|part| self.truth(part)).collect()
    }

    fn taking(&self, branch: &Name) -> Result<Expr, Diagnostic> {
        let (tracks, name) = (&self.rules.tracks, &branch.word);
        match tracks.branches.iter().position(|known| known == name) {
            Some(branch) => Ok(Expr::Fact(Fact::Taking(branch))),
            None if tracks.tracks.iter().any(|track| track.name == *name) => {
                let message = format!("`{name}` is a track, and only a branch is taken");
                let hint = format!("write `piece in {name}` for a piece that is running on it");
                Err(Diagnostic::error(Code::WrongType, &branch.span, message, hint))
            }
            None => Err(Diagnostic::unknown(&branch.span, "branch", &tracks.branches)),
        }
    }

    fn prefixed(&self, prefixes: &[Prefix], condition: &ast::Expr) -> Result<Expr, Diagnostic> {
        let mut inner = self.clone();
        for word in prefixes.iter().filter_map(Prefix::afterwards) {
            inner = inner.looking_ahead(word, Moment::Moved)?;
            if !matches!(self.moment, Moment::BeforeMove | Moment::Choosing) {
                let hint = "it looks past a move not yet made, so it belongs in `forbid`, `prefer` or `optional`";
                return Err(misplaced(word, hint));
            }
        }
        Ok(prefixes.iter().rfold(inner.truth(condition)?, |truth, prefix| match prefix {
            Prefix::Not => truth.negated(),
            Prefix::Afterwards(_) => Expr::Afterwards(Box::new(truth)),
        }))
    }

    /// Only `can move` may stand inside another look ahead, and only inside `afterwards`.
    fn looking_ahead(&self, span: &Span, moment: Moment) -> Result<Self, Diagnostic> {
        self.needs(span, Moment::Anytime)?;
        let may_nest = self.moment == Moment::Moved && moment == Moment::BeforeMove;
        if self.has_it || self.is_lookahead && !may_nest {
            return Err(misplaced(
                span,
                "a look ahead cannot stand inside another, or after `where`",
            ));
        }
        Ok(Scope { moment, is_lookahead: true, has_victim: false, ..self.clone() })
    }

    fn can_move(
        &self,
        span: &Span,
        mover: &ast::Mover,
        by: Option<&ast::Expr>,
        is_whole: bool,
    ) -> Result<Expr, Diagnostic> {
        let anyone = Who::Relative(Whose::Anyone);
        let (who, is_nobody) = match mover {
            ast::Mover::Unsaid => (Who::Relative(Whose::Own), false),
            ast::Mover::NextPlayer => (Who::Next, false),
            ast::Mover::Named(name) => match self.names.mover(name) {
                Some(Mover::Any(MoverWord::Anyone)) => (anyone, false),
                Some(Mover::Any(MoverWord::Nobody)) => (anyone, true),
                Some(Mover::Person(person)) => (person.into(), false),
                None => return Err(Diagnostic::unknown(&name.span, "player", built_in::MOVERS)),
            },
        };
        let inner = self.looking_ahead(span, Moment::BeforeMove)?;
        let how = by.map_or(Ok(Expr::TRUE), |how| inner.truth(how))?;
        // One useless throw must not pass for a deadlock.
        let with_hand = (Moment::Throw..=Moment::Choosing).contains(&self.moment) && who != anyone;
        let values = match with_hand {
            true if self.moment == Moment::Throw => Values::JustThrown,
            true => Values::InHand,
            false => Values::OfAnyThrow,
        };
        let can = Expr::CanMove(who, Box::new(how), With { values, is_whole });
        Ok(if is_nobody { can.negated() } else { can })
    }
}

impl Typed {
    pub fn number(self, span: &Span) -> Result<Expr, Diagnostic> {
        match self {
            Typed::Number(number) | Typed::Count(number) => Ok(number),
            Typed::Truth(_) => {
                let message =
                    format!("`{}` is a condition, where a number is needed", span.one_line());
                let hint = "a condition stands alone, after `when` or `unless`";
                Err(Diagnostic::error(Code::WrongType, span, message, hint))
            }
        }
    }
}

impl From<Operator> for Op {
    fn from(operator: Operator) -> Op {
        match operator {
            Operator::Plus => Op::Add,
            Operator::Minus => Op::Subtract,
            Operator::Times => Op::Multiply,
            Operator::Divide => Op::Divide,
            Operator::Remainder => Op::Remainder,
        }
    }
}

fn compare(left: Expr, comparator: Comparator, right: Expr) -> Expr {
    match comparator {
        Comparator::Equal => Expr::binary(Op::Equal, left, right),
        Comparator::Unequal => Expr::binary(Op::Equal, left, right).negated(),
        Comparator::Less => Expr::binary(Op::Less, left, right),
        Comparator::More => Expr::binary(Op::Less, right, left),
        Comparator::AtMost => Expr::binary(Op::Less, right, left).negated(),
        Comparator::AtLeast => Expr::binary(Op::Less, left, right).negated(),
    }
}

/// `afterwards A and B` reads as if it covered both, so brackets must say.
fn refuse_loose_afterwards(
    first: &ast::Expr,
    joiner: &str,
    second: &ast::Expr,
) -> Result<(), Diagnostic> {
    let last = if let ExprKind::And(parts) = &first.kind { &parts[parts.len() - 1] } else { first };
    let is_bracketed = last.span.file.text[last.span.end..second.span.start].contains(')');
    if let ExprKind::Prefixed(prefixes, _) = &last.kind
        && let Some(word) = prefixes.iter().find_map(Prefix::afterwards)
        && !is_bracketed
    {
        let message = "it is not clear how much `afterwards` covers";
        let hint = format!(
            "write `afterwards (A {joiner} B)` for both, or `(afterwards A) {joiner} B` for the first alone"
        );
        return Err(Diagnostic::error(Code::Syntax, word, message, hint));
    }
    Ok(())
}

/// `landing on own piece or enemy piece` reads as if both were landed on, but would ask if there is an enemy anywhere.
fn refuse_loose_pieces(first: &ast::Expr, second: &ast::Expr) -> Result<(), Diagnostic> {
    let verb = if matches!(first.kind, ExprKind::Landing { target: Target::Crowd(_), .. }) {
        "landing on"
    } else if matches!(first.kind, ExprKind::Passing(Target::Crowd(_))) {
        "passing"
    } else {
        return Ok(());
    };
    let ExprKind::Pieces(it) = &second.kind else { return Ok(()) };
    if !it.filters.is_empty() || it.says(Quantifier::No).or(it.says(Quantifier::All)).is_some() {
        return Ok(());
    }
    let pieces = it.span.one_line();
    let message = format!("it is not clear where `{pieces}` is looked for");
    let hint = format!("write `{verb} {pieces}`; or for anywhere, `{pieces} > 0`");
    Err(Diagnostic::error(Code::Syntax, &second.span, message, hint))
}
