//! Lowers `save`: each throw that can be saved has a counter for each player, and an action that spends it.

use super::{
    scope::{Moment, Scope},
    statements::Lowering,
};
use crate::{
    limits,
    rules::{
        Action, Cost, Effect, Event, Expr, Fact, Holder, Rules, Values, Variables, Way, Who, Whose,
        With,
    },
    syntax::{
        Diagnostic,
        ast::{self, StatementKind, ThrowName},
    },
};

/// A throw of the table that can be saved.
struct Saved {
    throw: usize,
    /// One of its falls.
    fall: usize,
    label: String,
}

impl Saved {
    fn counter(&self) -> String {
        format!("saved_{}", self.label.replace('+', "_"))
    }
}

impl Rules {
    pub(super) fn add_savings(&mut self) -> Result<(), Diagnostic> {
        let mut counters = vec![];
        for statement in self.statements.iter().map(|it| it.body()) {
            let StatementKind::Save { throws, .. } = &statement.kind else { continue };
            // A throw that is not known is reported when the statement is lowered.
            counters.extend(
                self.saved(throws.as_deref()).unwrap_or_default().iter().map(Saved::counter),
            );
            counters.sort();
            counters.dedup();
            if counters.len() > limits::SAVED_THROWS {
                let what = "different throws to save";
                return Err(Diagnostic::limit(&statement.span, what, limits::SAVED_THROWS));
            }
        }
        let (per, holders) = self.keepers(ast::Per::Player);
        for name in counters {
            self.variables.add(&name, per, false, per.usual_most(), holders);
        }
        Ok(())
    }

    /// Those of a list that are worth something.
    fn saved(&self, list: Option<&[ThrowName]>) -> Result<Vec<Saved>, Diagnostic> {
        let is_listed =
            list.map_or(Ok(Expr::TRUE), |it| Scope::new(self, Moment::Throw).throw_among(it))?;
        let mut saved: Vec<Saved> = vec![];
        for (fall, throw) in
            (0..self.falls.len()).filter_map(|it| Some((it, self.falls[it].throw?)))
        {
            let (worth, is_new) = (&self.throws[throw], saved.iter().all(|it| it.throw != throw));
            if is_new
                && is_listed.for_fall(fall) == Expr::TRUE
                && worth.choices().any(|it| !it.is_empty())
            {
                let alike =
                    self.throws[..throw].iter().filter(|it| it.label() == worth.label()).count();
                let label = worth.label().replace(',', "+").replace(' ', "_") + &"'".repeat(alike);
                saved.push(Saved { throw, fall, label });
            }
            if saved.len() > limits::SAVED_THROWS {
                break;
            }
        }
        Ok(saved)
    }
}

impl Lowering<'_, '_> {
    /// Whether the throw gives no value yet, or is saved by a statement above. An equal one may still be banked.
    fn is_gone(&self) -> Expr {
        let scope = self.scope.at(Moment::Throw);
        let waiting = Expr::Var(Variables::WAITING, Holder::Player(Who::Relative(Whose::Own)));
        // A mistake is reported at the statement that has it.
        let takes = |(kind, rule): (&StatementKind, usize)| {
            if let StatementKind::Begin { throws, .. } = kind {
                Some(Expr::and([
                    waiting.clone().at_least(1),
                    scope.throw_among(throws).ok()?.negated(),
                ]))
            } else if let StatementKind::Save { throws, guard } = kind
                && rule < self.rule
            {
                let is_listed = throws.as_ref().map_or(Ok(Expr::TRUE), |it| scope.throw_among(it));
                Some(Expr::and([is_listed.ok()?, scope.guard(guard).ok()?]))
            } else {
                None
            }
        };
        Expr::or(scope.rules.said().zip(0..).filter_map(takes))
    }

    pub fn save(
        &mut self,
        list: Option<&[ThrowName]>,
        guard: &ast::Guard,
    ) -> Result<(), Diagnostic> {
        let (rules, own) = (self.scope.rules, Who::Relative(Whose::Own));
        let guard = self.scope.at(Moment::Throw).guard(guard)?;
        let is_free = self.is_gone().negated();
        for saved in rules.saved(list)? {
            let Some(counter) = rules.variables.find(&saved.counter()) else { continue };
            let add = |amount| Effect::Add(counter, Holder::Player(own), Expr::Const(amount));
            let is_thrown = rules.falls.iter().map(|it| i32::from(it.throw == Some(saved.throw)));
            let is_there = Expr::and([
                Expr::OfFall(is_thrown.collect()),
                Expr::Fact(Fact::ThrowInHand),
                is_free.for_fall(saved.fall),
            ]);
            self.on(
                Event::Throw,
                Expr::and([is_there, guard.clone()]),
                vec![Effect::Cancel(1), add(1)],
            );
            let name = format!("spend {}", saved.label);
            if self.core.actions().all(|it| it.name != name) {
                let with = With { values: Values::OfFall(saved.fall), is_whole: false };
                let is_of_use = Expr::CanMove(own, Box::new(Expr::TRUE), with);
                let (cost, effects) =
                    (Cost::BeforeThrowing, vec![add(-1), Effect::Recall(saved.fall)]);
                let has_one = Expr::Var(counter, Holder::Player(own)).at_least(1);
                self.add_way(
                    Way::Action(Action { name, of_piece: false, cost, effects }),
                    Expr::and([has_one, is_of_use]),
                );
            }
        }
        Ok(())
    }
}
