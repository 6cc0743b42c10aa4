//! Lowers the statements that add ways to spend a value: `enter`, `allow` and `action`.

use super::{
    scope::{Moment, misplaced},
    statements::Lowering,
};
use crate::{
    rules::{Action, Allow, Cost, Effect, Event, Expr, Fact, Holder, Op, Place, Spot, Way, Zone},
    syntax::{
        Diagnostic,
        ast::{self, Splitting, StatementKind, ThrowName},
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
            // An `on` rule may put any value in the hand.
            let has_triggers =
                || rules.statements.iter().any(|it| matches!(it.body().kind, StatementKind::On(_)));
            // A number is the value being played, which with banked throws need not be the last one thrown.
            let is = |item: &ThrowName| match (item, scope.throw_named(&item.name())) {
                (ThrowName::Value(number), known) if known.is_ok() || has_triggers() => {
                    Ok(Expr::binary(Op::Equal, Expr::Fact(Fact::Value), Expr::Const(number.value)))
                }
                (_, named) => named,
            };
            let allowed = Expr::or(list.iter().map(is).collect::<Result<Vec<_>, _>>()?);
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
        let (way, splitting) = match &allow.way {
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
            ast::Way::Split(splitting) => (Way::Split, Some(*splitting)),
            ast::Way::Together => (Way::Together, None),
        };
        let mut guard = vec![self.scope.at(Moment::BeforeMove).guard(&allow.guard)?];
        if let Some(instead) = allow.instead.as_ref().filter(|_| guard[0].asks_where_to()) {
            let hint = "the two moves end in different places, so its condition cannot ask where the move goes; ask about the piece or the throw, as in `step + value > 20`, or leave out `instead` and add a `prefer`";
            return Err(misplaced(instead, hint));
        }
        // The move after such a split is no split.
        if let Some(divided) = self
            .scope
            .rules
            .variables
            .divided
            .filter(|_| matches!(splitting, Some(Splitting::Once | Splitting::InHalf)))
        {
            let (is_this, was) = (
                Expr::Fact(Fact::Way(Some(self.rule))),
                Expr::Var(divided, Holder::Game).at_least(1),
            );
            guard.push(was.clone().negated());
            if !self.core.triggers[Event::Move].iter().any(|it| it.guard == was) {
                self.on(Event::Move, was, vec![Effect::Set(divided, Holder::Game, Expr::FALSE)]);
            }
            self.on(Event::Move, is_this, vec![Effect::Set(divided, Holder::Game, Expr::TRUE)]);
        }
        if allow.instead.is_some() {
            self.replace_ordinary(&way, Expr::and(guard.clone()));
        }
        if splitting == Some(Splitting::InHalf) {
            let twice = Expr::binary(Op::Multiply, Expr::Const(2), Expr::Fact(Fact::Distance));
            guard.push(Expr::binary(Op::Equal, twice, Expr::Fact(Fact::Value)));
        }
        self.add_way(way, Expr::and(guard));
        Ok(())
    }

    fn add_way(&mut self, way: Way, guard: Expr) {
        self.core.allows.push(Allow { rule: self.rule, way, guard: guard.unless_nested() });
    }

    /// Entering, splitting and going together are forms of the ordinary move, and are replaced with it.
    fn replace_ordinary(&mut self, by: &Way, guard: Expr) {
        let rules = self.scope.rules;
        let is_form = |statement: &ast::Statement| {
            matches!(
                statement.kind,
                StatementKind::Enter { at: Some(_), .. }
                    | StatementKind::Allow(ast::Allow {
                        way: ast::Way::Split(_) | ast::Way::Together,
                        ..
                    })
            )
        };
        let forms =
            (0..rules.statements.len()).filter(|&rule| is_form(rules.statements[rule].body()));
        let forms =
            forms.filter(|&rule| rule != self.rule && !matches!(by, Way::Split | Way::Together));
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

    fn fixed_place(&self, place: &ast::Place) -> Result<Place, Diagnostic> {
        match place {
            ast::Place::Step(number) => self.distance(number).map(Place::Step),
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
        let action = Action {
            name: written.name.word.clone(),
            of_piece,
            cost,
            effects: scope.effects(&written.effects, &written.guard, self.rule)?,
        };
        let asking = scope.at(scope.moment.min(Moment::BeforeMove));
        self.add_way(Way::Action(action), asking.guard(&written.guard)?);
        Ok(())
    }
}
