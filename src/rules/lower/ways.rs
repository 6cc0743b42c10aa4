//! Lowers the statements that add ways to spend a value: `enter`, `allow` and `action`.

use super::{
    scope::{Moment, Scope, misplaced},
    statements::Lowering,
};
use crate::{
    limits,
    rules::{
        Action, Allow, Cost, Effect, Expr, Fact, Holder, Op, Place, Rules, Spends, Spot, Way, Zone,
        resolve::Implied,
    },
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, Splitting, StatementKind, ThrowName, Using},
    },
};

impl Lowering<'_, '_> {
    pub fn enter(
        &mut self,
        throws: Option<&[ThrowName]>,
        at: Option<&ast::Place>,
    ) -> Result<(), Diagnostic> {
        let (rules, scope) = (self.scope.rules, self.scope.at(Moment::BeforeMove));
        let entering = Expr::In(Spot::From, rules.zone(Zone::Reserve));
        if let Some(list) = throws {
            // Unless throws mix in the hand, whatever is there counts as of the last one.
            let allowed = scope.value_among(list)?;
            let is_of_value = rules.mixes_throws() && !rules.is_first_release;
            let allowed = if is_of_value { allowed } else { allowed.of_last_throw() };
            self.forbid(Expr::and([entering.clone(), allowed.negated()]));
        }
        if let Some(place) = at {
            let way = Way::To(self.fixed_place(place)?);
            self.replace_ordinary(&way, entering.clone());
            self.add_way(way, entering);
        }
        Ok(())
    }

    pub fn allow(&mut self, allow: &ast::Allow) -> Result<(), Diagnostic> {
        let value = || Expr::Fact(Fact::Value);
        let (mut way, splitting) = match &allow.way {
            ast::Way::By { back, distance } => {
                let [least, most] = distance.ends();
                (
                    Way::By {
                        least: self.distance(least)?,
                        most: self.distance(most)?,
                        backward: *back,
                    },
                    None,
                )
            }
            ast::Way::Back => (Way::By { least: value(), most: value(), backward: true }, None),
            ast::Way::To(place) => (Way::To(self.fixed_place(place)?), None),
            ast::Way::Split(splitting) => {
                (Way::Split { once: *splitting != Splitting::Freely }, Some(*splitting))
            }
            ast::Way::Together(by) => {
                (Way::Together(by.as_ref().map_or(Ok(value()), |it| self.distance(it))?), None)
            }
        };
        let mut guard = vec![self.scope.at(Moment::BeforeMove).guard(&allow.guard)?];
        allow.instead.iter().try_for_each(|it| self.refuse_asking_where_to(it, &guard[0]))?;
        if let Way::Split { once: once @ true } = &mut way {
            let by_mark = self.split_by_mark();
            *once = by_mark.is_none();
            guard.push(by_mark.unwrap_or(Expr::Fact(Fact::Divided)).negated());
        }
        let (spends, is_there) = self.spending(allow.using.as_ref())?;
        guard.push(is_there);
        if allow.instead.is_some() {
            self.replace_ordinary(&way, Expr::and(guard.clone()));
        }
        if splitting == Some(Splitting::InHalf) {
            let twice = Expr::binary(Op::Multiply, Expr::Const(2), Expr::Fact(Fact::Distance));
            guard.push(Expr::binary(Op::Equal, twice, Expr::Fact(Fact::Value)));
        }
        let guard = Expr::and(guard).unless_nested();
        self.core.allows.push(Allow { rule: self.rule, way, spends, guard });
        Ok(())
    }

    /// What a move takes from the hand, and whether that is there.
    fn spending(&self, using: Option<&Using>) -> Result<(Spends, Expr), Diagnostic> {
        Ok(match using {
            None => (Spends::Alike(1), Expr::TRUE),
            Some(Using::Values(count)) if (1..=limits::HAND as i32).contains(&count.value) => {
                (Spends::Alike(count.value as u8), Expr::Fact(Fact::Equals).at_least(count.value))
            }
            Some(Using::Values(count)) => {
                let message = format!("a move cannot use {} values", count.value);
                let hint = format!("write a number from 1 to {}", limits::HAND);
                return Err(Diagnostic::error(Code::BadValue, &count.span, message, hint));
            }
            Some(Using::WholeHand) => {
                let touched = self.scope.rules.implied(Implied::Touched);
                let is_whole = touched.map(|it| Expr::Var(it, Holder::Game).equal_to(0));
                (
                    Spends::WholeHand,
                    Expr::and(is_whole.into_iter().chain([Expr::Fact(Fact::IsHighest)])),
                )
            }
        })
    }

    pub fn refuse_asking_where_to(&self, span: &Span, guard: &Expr) -> Result<(), Diagnostic> {
        let hint = "the two moves end in different places, so its condition cannot ask where the move goes; ask about the piece or the throw, as in `step + value > 20`, or leave out `instead` and add a `prefer`";
        if guard.asks_where_to() { Err(misplaced(span, hint)) } else { Ok(()) }
    }

    pub fn add_way(&mut self, way: Way, guard: Expr) {
        let (spends, guard) = (Spends::Alike(1), guard.unless_nested());
        self.core.allows.push(Allow { rule: self.rule, way, spends, guard });
    }

    /// An action of a piece that a statement implies. Where several statements allow it, it is offered once.
    pub fn add_deed(
        &mut self,
        name: &str,
        guard: Expr,
        effects: Vec<Effect>,
    ) -> Result<(), Diagnostic> {
        let rules = self.scope.rules;
        for said in rules.said() {
            if let StatementKind::Action(own) = said
                && own.of_piece
                && own.name.word == name
            {
                let message = format!("`{name}` is how the move of another statement is written");
                let error = Diagnostic::error(
                    Code::Duplicate,
                    &own.name.span,
                    message,
                    "give this action another name",
                );
                return Err(
                    error.with_related(&rules.statements[self.rule].body().span, "this is it")
                );
            }
        }
        let is_same = |it: &&Allow| matches!(&it.way, Way::Action(it) if it.name == name && it.effects == effects);
        let earlier = self.core.allows.iter().filter(is_same).map(|it| it.guard.clone().negated());
        let earlier = Expr::and(earlier);
        // Each would otherwise hold all those before it.
        let earlier =
            if earlier.size() < limits::CONDITION_PARTS / 20 { earlier } else { Expr::TRUE };
        let guard = Expr::and([guard, self.scope.is_ready_to_play(), earlier]);
        self.add_way(
            Way::Action(Action { name: name.into(), of_piece: true, cost: Cost::Value, effects }),
            guard,
        );
        Ok(())
    }

    /// Entering, splitting and going together are forms of the ordinary move, and are replaced with it.
    pub fn replace_ordinary(&mut self, by: &Way, guard: Expr) {
        let rules = self.scope.rules;
        let is_form = |statement: &ast::Statement| {
            matches!(
                statement.kind,
                StatementKind::Enter { at: Some(_), .. }
                    | StatementKind::Allow(ast::Allow {
                        way: ast::Way::Split(_) | ast::Way::Together(None),
                        using: None,
                        ..
                    })
            )
        };
        let forms =
            (0..rules.statements.len()).filter(|&rule| is_form(rules.statements[rule].body()));
        let is_form_too = matches!(by, Way::Split { .. } | Way::Together(Expr::Fact(Fact::Value)));
        let forms = forms.filter(|&rule| rule != self.rule && !is_form_too);
        let replaced = [None].into_iter().chain(forms.map(Some));
        let is_replaced = Expr::or(replaced.map(|rule| Expr::Fact(Fact::Way(rule))));
        self.forbid(Expr::and([is_replaced, guard]));
    }

    /// Moves are worked out at load, so how far they go can depend only on what is known then.
    fn distance(&self, written: &ast::Expr) -> Result<Expr, Diagnostic> {
        let distance = self.scope.at(Moment::BeforeMove).number(written)?;
        let is_known = |part: &Expr| {
            matches!(
                part,
                Expr::Const(_)
                    | Expr::Binary(..)
                    | Expr::Fact(Fact::Value)
                    | Expr::StepOf(Spot::From)
            )
        };
        match distance.contains(|part| !is_known(part)) {
            true => Err(misplaced(
                &written.span,
                "only `value` and `step` can say how far; give a range, and test `distance` after `when`",
            )),
            false => Ok(distance),
        }
    }

    pub fn fixed_place(&self, place: &ast::Place) -> Result<Place, Diagnostic> {
        match place {
            ast::Place::Step(number) => self.distance(number).map(Place::Step),
            ast::Place::Free(free) => Err(misplaced(
                &free.span,
                "where a move can end is settled before play; give an action the effect `move piece to`, and this place",
            )),
            ast::Place::Named(_) => self.scope.at(Moment::BeforeMove).place(place),
        }
    }

    pub fn action(&mut self, written: &ast::Action) -> Result<(), Diagnostic> {
        let &ast::Action { of_piece, cost, .. } = written;
        let scope = self.scope.at(if of_piece {
            Moment::Landed
        } else if cost == Cost::Value {
            Moment::Spending
        } else {
            Moment::Anytime
        });
        let scope = Scope { is_before_throw: cost == Cost::BeforeThrowing, ..scope };
        let action = Action {
            name: written.name.word.clone(),
            of_piece,
            cost,
            effects: scope.effects(&written.effects, &written.guard, self.rule)?,
        };
        let asking = scope.at(scope.moment.min(Moment::BeforeMove));
        let is_ready = if cost == Cost::Value { asking.is_ready_to_play() } else { Expr::TRUE };
        self.add_way(Way::Action(action), Expr::and([is_ready, asking.guard(&written.guard)?]));
        Ok(())
    }
}

impl Rules {
    /// Whether the hand can hold values of other throws than the last.
    pub fn mixes_throws(&self) -> bool {
        let said = |test: fn(&StatementKind) -> bool| self.said().any(test);
        let mut effects = self.statements.iter().flat_map(|it| it.body().effects());
        said(|it| matches!(it, StatementKind::BankThrows | StatementKind::Save { .. }))
            || effects.any(|it| matches!(it.kind, ast::EffectKind::ThrowNow))
                && !said(|it| matches!(it, StatementKind::AddUpThrows))
    }
}
