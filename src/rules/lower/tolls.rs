//! Lowers the statements that hold a piece up at a space: `stop at`, and `leave ... after`.

use super::{
    scope::{Moment, misplaced},
    statements::Lowering,
};
use crate::{
    limits,
    rules::{
        Core, Effect, Event, Expr, Fact, Holder, Op, Region, Rules, Selector, Spot, Way, Whose,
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
        let (count, spaces) = (rules.toll(toll)?, Region::Fixed(scope.fixed(&toll.region)?));
        let Some(paid) = rules.implied(Implied::Paid) else { return Ok(()) };
        let owes = Expr::and([
            Expr::In(Spot::From, spaces.clone()),
            Expr::binary(Op::Less, Expr::Var(paid, Holder::Piece), Expr::Const(count as i32)),
            scope.guard(&toll.guard)?,
        ]);
        self.forbid(owes.clone());
        let pays = Expr::and([owes, scope.value_among(&toll.throws)?]);
        self.add_deed("pay", pays, vec![Effect::Add(paid, Holder::Piece, Expr::Const(1))]);
        let afresh = |holder| vec![Effect::Set(paid, holder, Expr::Const(0))];
        let moved = Selector::new(Whose::Anyone).within(Region::Stack, true);
        self.on(
            Event::Leaving,
            Expr::In(Spot::From, spaces),
            afresh(Holder::Pieces(Box::new(moved))),
        );
        Ok(())
    }
}

/// What a piece has paid does not go with it when it is sent or carried away.
pub fn forget_when_sent(core: &mut Core, rules: &Rules) {
    let Some(paid) = rules.implied(Implied::Paid) else { return };
    let of_actions = core.allows.iter_mut().filter_map(|it| {
        if let Way::Action(action) = &mut it.way { Some(&mut action.effects) } else { None }
    });
    for effects in core.triggers.all_mut().map(|it| &mut it.effects).chain(of_actions) {
        let with_forgetting = |effect: Effect| {
            let moved =
                effect.holder().filter(|_| matches!(effect, Effect::Send(..) | Effect::Carry(_)));
            let forget = moved.map(|it| Effect::Set(paid, it.clone(), Expr::Const(0)));
            forget.into_iter().chain([effect])
        };
        *effects = std::mem::take(effects).into_iter().flat_map(with_forgetting).collect();
    }
}
