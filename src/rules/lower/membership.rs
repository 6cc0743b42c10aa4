//! Lowers `X is Y` and `X in (Y, Z)`, and the lists of throws that ask the same of the last throw.

use super::scope::{Moment, Scope};
use crate::{
    rules::{
        Expr, Fact, Holder, Op, Per, Seats, Throw, Who, Whose,
        resolve::{Question, Thrown, Trait},
    },
    syntax::{
        Code, Diagnostic,
        ast::{self, Name, RegionKind, Run},
        nearest,
    },
};

impl Scope<'_> {
    pub fn membership(
        &self,
        subject: &ast::Expr,
        region: &ast::Region,
    ) -> Result<Expr, Diagnostic> {
        let each = region.items().iter().map(|item| self.is(subject, item, region));
        Ok(Expr::or(each.collect::<Result<Vec<_>, _>>()?))
    }

    /// `item` is `whole`, or one of its list.
    fn is(
        &self,
        subject: &ast::Expr,
        item: &ast::Region,
        whole: &ast::Region,
    ) -> Result<Expr, Diagnostic> {
        let phrase = || Name { word: item.span.one_line(), span: item.span.clone() };
        let name = item.name().cloned().unwrap_or_else(phrase);
        let in_play = || self.needs(&subject.span, Moment::Anytime);
        match self.names.question(subject, item) {
            Question::Option { is_chosen } => Ok(Expr::Const(i32::from(is_chosen))),
            Question::NoSuchOption(options) => {
                let what = format!("option of `{}`", subject.span.one_line());
                Err(Diagnostic::unknown(&item.span, &what, options))
            }
            Question::Spot(word, asked) => {
                let (spot, holder) =
                    (self.spot(&subject.span, word)?, self.spot_holder(&subject.span, word)?);
                match asked {
                    Trait::Marked(_) => {
                        let (id, holder) = self.kept_by(&name, Some((&subject.span, holder)))?;
                        Ok(Expr::Var(id, holder).at_least(1))
                    }
                    Trait::Kind(kind) => Ok(Expr::binary(
                        Op::Equal,
                        Expr::KindOf(holder),
                        Expr::Const(self.kind(kind) as i32),
                    )),
                    Trait::Place => {
                        let region = self.refuse_goal(whole).and_then(|()| self.places(item));
                        Ok(Expr::In(
                            spot,
                            region.map_err(|error| self.misspelt_trait(&name, error))?,
                        ))
                    }
                }
            }
            Question::Throw => in_play().and_then(|()| self.throw_named(&name)),
            Question::Origin => {
                self.needs(&subject.span, Moment::Throw)?;
                let is_thrown = self.throw_named(&name)?;
                Ok(if self.moment == Moment::Throw { is_thrown } else { self.of_value(is_thrown) })
            }
            Question::Thrower => {
                in_play()?;
                Ok(Expr::binary(Op::Equal, Expr::Fact(Fact::Player), Expr::Fact(Fact::Thrower)))
            }
            Question::PlayerMarked(_) => {
                in_play()?;
                let own = Holder::Player(Who::Relative(Whose::Own));
                let (id, holder) = self.kept_by(&name, Some((&subject.span, own)))?;
                Ok(Expr::Var(id, holder).at_least(1))
            }
            Question::Seat(seat) => {
                in_play()?;
                Ok(Expr::binary(Op::Equal, Expr::Fact(Fact::Player), Expr::Const(seat as i32 + 1)))
            }
            Question::NoSuchPlayer => {
                in_play()?;
                let marks = self.rules.variables.all.iter().filter(|it| it.per == Per::Player);
                let known =
                    marks.map(|it| it.name.clone()).chain(Seats::names(self.rules.seats.most));
                Err(Diagnostic::unknown(&item.span, "player or player's mark", known))
            }
            Question::Number => self.number_among(subject, item, &name),
        }
    }

    fn misspelt_trait(&self, name: &Name, error: Diagnostic) -> Diagnostic {
        let marks = self.rules.variables.all.iter().map(|it| &it.name);
        let known: Vec<&String> = marks.chain(self.rules.kinds.iter().map(|it| &it.name)).collect();
        match nearest(&name.word, &known) {
            Some(_) => Diagnostic::unknown(&name.span, "mark or kind of piece", known),
            None => error,
        }
    }

    fn number_among(
        &self,
        subject: &ast::Expr,
        item: &ast::Region,
        name: &Name,
    ) -> Result<Expr, Diagnostic> {
        if self.is_marked(&name.word, Per::Piece) || self.is_marked(&name.word, Per::Player) {
            let message = format!("`{}` cannot be marked", subject.span.one_line());
            let hint =
                format!("write `{} of next player`, or `any enemy piece marked {0}`", name.word);
            return Err(Diagnostic::error(Code::WrongType, &subject.span, message, hint));
        }
        let number = self.number(subject)?;
        let end = |end: &Name| match end.number() {
            Some(number) => Ok(Expr::Const(number)),
            None => self.spend(&end.span, 1).and_then(|()| self.word(end)?.number(&end.span)),
        };
        let range = |least: &Name, most: Option<&Name>| {
            Ok(within(number.clone(), end(least)?, most.map(end).transpose()?))
        };
        match &item.kind {
            RegionKind::Named(only) => range(only, None),
            RegionKind::Run(Run::Leg(leg)) => range(&leg.first, Some(leg.last())),
            RegionKind::Run(Run::Every(every)) => range(&every.from, every.to.as_ref()),
            RegionKind::Steps(ranges) => {
                let each = ranges.iter().map(|it| {
                    let most = it.most.as_ref().map(|most| self.number(most)).transpose()?;
                    Ok(within(number.clone(), self.number(&it.least)?, most))
                });
                Ok(Expr::or(each.collect::<Result<Vec<_>, Diagnostic>>()?))
            }
            RegionKind::List(_) => self.membership(subject, item),
            RegionKind::TheirSteps(..) => {
                let message =
                    format!("`{}` is a number, and is on no step", subject.span.one_line());
                let hint = "ask it of `piece`, `from`, `to`, or some pieces";
                Err(Diagnostic::error(Code::WrongType, &subject.span, message, hint))
            }
        }
    }

    /// Whether the last throw has a name or a value, or is `doubles`.
    pub fn throw_named(&self, name: &Name) -> Result<Expr, Diagnostic> {
        let rules = self.rules;
        self.spend(&name.span, 1 + rules.falls.len() / 100)?;
        let table = |test: &dyn Fn(&Throw) -> bool| {
            let is_so = |fall| i32::from(rules.throw_of(fall).is_some_and(test));
            rules
                .throws
                .iter()
                .any(test)
                .then(|| Expr::OfFall((0..rules.falls.len()).map(is_so).collect()))
        };
        let known = self.names.thrown(name).and_then(|thrown| match thrown {
            Thrown::Named => table(&|throw| throw.name.as_ref() == Some(&name.word)),
            Thrown::Value(value) => table(&|throw| throw.has_value(value)),
            Thrown::Pattern(word) => Some(self.shows(word)),
        });
        // One mistake in the table is not reported again at every rule that names a throw.
        let excused = (!rules.has_table).then_some(Expr::FALSE);
        known.or(excused).ok_or_else(|| rules.no_such_throw(&name.span))
    }

    /// Whether the value that is played is one of a list: equal to a number, or from a throw of a name.
    pub fn value_among(&self, list: &[ast::ThrowName]) -> Result<Expr, Diagnostic> {
        // An `on` rule may put any value in the hand.
        let has_triggers = || self.rules.said().any(|it| matches!(it, ast::StatementKind::On(_)));
        let is = |item: &ast::ThrowName| match (item, self.throw_named(&item.name())) {
            (ast::ThrowName::Value(number), known) if known.is_ok() || has_triggers() => {
                Ok(Expr::Fact(Fact::Value).equal_to(number.value))
            }
            (_, named) => named.map(|it| self.of_value(it)),
        };
        Ok(Expr::or(list.iter().map(is).collect::<Result<Vec<_>, _>>()?))
    }

    /// A sum of throws is of the last one.
    fn of_value(&self, is_thrown: Expr) -> Expr {
        let is_sum = self.rules.said().any(|it| matches!(it, ast::StatementKind::AddUpThrows));
        if is_sum { is_thrown } else { is_thrown.of_value() }
    }

    /// Whether the last throw is one of a list.
    pub fn throw_among(&self, list: &[ast::ThrowName]) -> Result<Expr, Diagnostic> {
        let each = list.iter().map(|item| self.throw_named(&item.name()));
        Ok(Expr::or(each.collect::<Result<Vec<_>, _>>()?))
    }
}

fn within(number: Expr, least: Expr, most: Option<Expr>) -> Expr {
    let (least, most) = match (least, most) {
        (only, None) => return Expr::binary(Op::Equal, number, only),
        (Expr::Const(a), Some(Expr::Const(b))) => (Expr::Const(a.min(b)), Expr::Const(a.max(b))),
        (least, Some(most)) => (least, most),
    };
    Expr::or([Expr::binary(Op::Less, number.clone(), least), Expr::binary(Op::Less, most, number)])
        .negated()
}
