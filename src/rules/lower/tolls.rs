//! Lowers the statements that hold a piece up at a space: `stop at`, and `leave ... after`.

use super::{
    scope::{Moment, misplaced},
    statements::Lowering,
};
use crate::{
    limits,
    rules::{
        Effect, Event, Expr, Fact, Holder, Op, Region, Rules, Selector, Spot, Whose, Zone,
        resolve::Implied,
    },
    syntax::{Diagnostic, ast},
};

impl Rules {
    /// How many throws a toll takes.
    pub(super) fn toll(&self, toll: &ast::Toll) -> Result<usize, Diagnostic> {
        self.number_in(&toll.count, 1..=limits::TOLL, "the number of throws")
    }
}

impl Lowering<'_, '_> {
    pub fn stop(&mut self, region: &ast::Region, guard: &ast::Guard) -> Result<(), Diagnostic> {
        let steps = self.scope.fixed(region)?;
        let holds = self.scope.at(Moment::BeforeMove).guard(guard)?;
        if let Some(written) =
            guard.when.as_ref().or(guard.unless.as_ref()).filter(|_| holds.asks_where_to())
        {
            let hint = "a stop decides where the move goes, so its condition cannot ask that; ask about the piece or the throw";
            return Err(misplaced(&written.span, hint));
        } else if self.core.stops.len() == limits::STOPS {
            return Err(Diagnostic::limit(&region.span, "`stop` statements", limits::STOPS));
        }
        let is_short = Expr::Fact(Fact::Stopped(self.core.stops.len()));
        self.forbid(Expr::and([Expr::Passing(Region::Fixed(steps.clone())), holds.clone()]));
        // A look ahead passes over a rule that needs another, and so stops no piece.
        self.forbid(Expr::and([is_short, holds.unless_nested().negated()]));
        self.core.stops.push((self.rule, steps));
        Ok(())
    }

    pub fn toll(&mut self, toll: &ast::Toll) -> Result<(), Diagnostic> {
        let (rules, scope) = (self.scope.rules, self.scope.at(Moment::BeforeMove));
        let (count, steps) = (rules.toll(toll)?, scope.fixed(&toll.region)?);
        let spaces = Region::Fixed(steps.clone());
        let Some(paid) = rules.implied(Implied::Paid) else { return Ok(()) };
        let owes = Expr::and([
            Expr::In(Spot::From, spaces.clone()),
            Expr::binary(Op::Less, Expr::Var(paid, Holder::Piece), Expr::Const(count as i32)),
            scope.guard(&toll.guard)?,
        ]);
        self.forbid(owes.clone());
        let pays = Expr::and([owes, scope.value_among(&toll.throws)?]);
        self.add_deed("pay", pays, vec![Effect::Add(paid, Holder::Piece, Expr::Const(1))])?;
        let afresh = |holder| vec![Effect::Set(paid, holder, Expr::Const(0))];
        let moved = Selector::new(Whose::Anyone).within(Region::Stack, true);
        self.on_first(
            Event::Leaving,
            Expr::In(Spot::From, spaces),
            afresh(Holder::Pieces(Box::new(moved))),
        );
        // A piece that enters leaves no space.
        if rules
            .tracks
            .steps
            .iter()
            .zip(steps.iter())
            .any(|(it, is_toll)| *is_toll && it.zone == Zone::Reserve)
        {
            let entering = Expr::In(Spot::From, rules.zone(Zone::Reserve));
            self.on_first(Event::Move, entering, afresh(Holder::Piece));
        }
        Ok(())
    }

    /// What a piece has paid does not go with it when it is sent, carried, or moved by an action.
    pub fn forget_tolls(&mut self) {
        let (rules, scope) = (self.scope.rules, self.scope.at(Moment::BeforeMove));
        let Some(paid) = rules.implied(Implied::Paid) else { return };
        let tolls = rules.said().filter_map(|it| {
            if let ast::StatementKind::Toll(toll) = it {
                scope.fixed(&toll.region).ok()
            } else {
                None
            }
        });
        let elsewhere = tolls
            .fold(Selector::new(Whose::Anyone), |all, it| all.within(Region::Fixed(it), false));
        let forget = |holder| Effect::Set(paid, holder, Expr::Const(0));
        let is_picked_by_it = |holder: &Holder| {
            let Holder::Pieces(pieces) = holder else { return false };
            pieces.fields.iter().any(|it| it.0 == rules.variables.all[paid].field)
                || Expr::Count(pieces.clone())
                    .contains(|it| matches!(it, Expr::Var(id, _) if *id == paid))
        };
        let add_to = |effects: &mut Vec<Effect>, is_action: bool| {
            let with_forgetting = |effect: Effect| {
                let is_moved =
                    is_action && matches!(effect, Effect::MoveTo(_) | Effect::MoveBy(..));
                let sent = effect
                    .holder()
                    .filter(|_| matches!(effect, Effect::Send(..) | Effect::Carry(_)));
                match sent.cloned().or(is_moved.then_some(Holder::Piece)) {
                    None => vec![effect],
                    Some(pieces) if is_picked_by_it(&pieces) => {
                        vec![effect, forget(Holder::Pieces(Box::new(elsewhere.clone())))]
                    }
                    Some(pieces) => vec![forget(pieces), effect],
                }
            };
            *effects = std::mem::take(effects).into_iter().flat_map(with_forgetting).collect();
        };
        self.core.triggers.all_mut().for_each(|it| add_to(&mut it.effects, false));
        self.actions().for_each(|(action, _)| add_to(&mut action.effects, true));
    }
}
