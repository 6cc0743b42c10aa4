//! Lowers what a row of the table says of play: when it holds, and how its values are to be played.

use super::{
    scope::{Scope, misplaced},
    statements::Lowering,
};
use crate::{
    limits,
    rules::{
        Action, Cost, Effect, Event, Expr, Fact, Holder, Manner, Op, Recount, Throw, Way,
        resolve::Implied,
    },
    syntax::{
        Diagnostic, Span,
        ast::{StatementKind, ThrowRow},
    },
};

impl Lowering<'_, '_> {
    pub fn row(&mut self, span: &Span, row: &ThrowRow) -> Result<(), Diagnostic> {
        let (rules, rule) = (self.scope.rules, self.rule);
        let is_own = |fall: usize| rules.falls[fall].rows.contains(&rule);
        if row.is_conditional() {
            let own = (0..rules.falls.len()).filter(|&fall| is_own(fall));
            let falls =
                own.filter_map(|fall| Some((rules.falls[fall].in_place_of?, fall))).collect();
            let guard = self.when_counted(span, row)?;
            self.core.recounts.push(Recount { rule, guard, falls });
        }
        if row.manner == Manner::default() && row.others.is_empty() {
            return Ok(());
        } else if rules.said().any(|it| matches!(it, StatementKind::AddUpThrows)) {
            let hint = "with `add up throws` only the sum is played, so a throw has no order, direction or choice of its own";
            return Err(misplaced(span, hint));
        }
        let is_of_row = self.scope.origin_among(span, &is_own)?;
        if !row.others.is_empty() {
            self.choices(span, &is_own)?;
            self.forbid(Expr::and([is_of_row.clone(), Expr::Fact(Fact::Unchosen)]));
        }
        if row.manner.in_order {
            self.forbid(Expr::and([is_of_row.clone(), Expr::Fact(Fact::OutOfOrder)]));
        }
        if row.manner.backward {
            let value = || Expr::Fact(Fact::Value);
            let way = Way::By { least: value(), most: value(), backward: true };
            self.replace_ordinary(&way, is_of_row.clone());
            self.add_way(way, is_of_row.clone());
        }
        if let Some(played) =
            rules.implied(Implied::Played).filter(|_| row.manner.on_different_pieces)
        {
            self.forbid(Expr::and([
                is_of_row.clone(),
                Expr::Var(played, Holder::Piece).at_least(1),
            ]));
            self.on(Event::Move, is_of_row, vec![Effect::Set(played, Holder::Piece, Expr::TRUE)]);
        }
        Ok(())
    }

    /// It is asked as the dice fall, when the last throw is still the one before.
    fn when_counted(&self, span: &Span, row: &ThrowRow) -> Result<Expr, Diagnostic> {
        let guard = self.scope.guard(&row.guard)?;
        if guard.contains(|part| matches!(part, Expr::OfFall(_) | Expr::CanMove(..))) {
            let hint = "its condition is asked before the throw is counted, so it cannot speak of the dice or of what can move; for the throw before, write `after` and its name";
            return Err(misplaced(span, hint));
        }
        // The throw that is being counted is not yet among those of the turn.
        let one_more = |part: &Expr| Expr::binary(Op::Add, part.clone(), Expr::Const(1));
        let guard =
            guard.reduce(&mut |part| (*part == Expr::Fact(Fact::Throws)).then(|| one_more(part)));
        let after = row.after.as_ref().map_or(Ok(Expr::TRUE), |it| self.scope.throw_among(it))?;
        Ok(Expr::and([after, guard]))
    }

    /// An action for each list of values that can be chosen.
    fn choices(&mut self, span: &Span, is_own: &dyn Fn(usize) -> bool) -> Result<(), Diagnostic> {
        let rules = self.scope.rules;
        let offer =
            |fall: usize| rules.throw_of(fall).filter(|it| is_own(fall) && !it.others.is_empty());
        let mut all: Vec<&Vec<u8>> =
            (0..rules.falls.len()).filter_map(offer).flat_map(Throw::choices).collect();
        all.sort();
        all.dedup();
        if all.len() > limits::CHOICES {
            return Err(Diagnostic::limit(
                span,
                "choices in all the falls of this row",
                limits::CHOICES,
            ));
        }
        for values in all {
            let offers =
                |fall: usize| offer(fall).is_some_and(|it| it.choices().any(|it| it == values));
            let guard =
                Expr::and([self.scope.origin_among(span, &offers)?, Expr::Fact(Fact::Unchosen)]);
            let (name, effects) = (
                format!("choose {}", Throw::joined(values, "+")),
                vec![Effect::Choose(values.clone())],
            );
            self.add_way(
                Way::Action(Action { name, of_piece: false, cost: Cost::Value, effects }),
                guard,
            );
        }
        Ok(())
    }
}

impl Scope<'_> {
    /// Whether the value that is played came from one of some falls.
    fn origin_among(
        &self,
        span: &Span,
        is_one: &dyn Fn(usize) -> bool,
    ) -> Result<Expr, Diagnostic> {
        self.spend(span, 1 + self.rules.falls.len() / 100)?;
        Ok(Expr::OfValue((0..self.rules.falls.len()).map(|fall| i32::from(is_one(fall))).collect()))
    }

    /// What must hold of a value for an action to spend it.
    pub fn is_ready_to_play(&self) -> Expr {
        let rows = || {
            self.rules
                .said()
                .filter_map(|it| if let StatementKind::Throw(row) = it { Some(row) } else { None })
        };
        let unless = |fact, is_possible: bool| {
            if is_possible { Expr::Fact(fact).negated() } else { Expr::TRUE }
        };
        Expr::and([
            unless(Fact::Unchosen, rows().any(|it| !it.others.is_empty())),
            unless(Fact::OutOfOrder, rows().any(|it| it.manner.in_order)),
        ])
    }
}
