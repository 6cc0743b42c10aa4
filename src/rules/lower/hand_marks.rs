//! Keeps up the marks that say how far a hand has been played: `played` on pieces, and `touched` on the turn.
//!
//! An action sets off no event, so each is given these effects of its own, once all are known.

use super::statements::Lowering;
use crate::rules::{
    Action, Cost, Effect, Event, Expr, Fact, Holder, Op, Selector, Throw, VarId, Way, Whose,
    resolve::Implied,
};

impl Lowering<'_, '_> {
    pub fn keep_hand_marks(&mut self) {
        if let Some(played) = self.implied_here(Implied::Played) {
            self.keep_played(played);
        }
        if let Some(touched) = self.implied_here(Implied::Touched) {
            self.keep_touched(touched);
        }
    }

    /// Makes the first statement that needs a mark the one that is being lowered.
    fn implied_here(&mut self, implied: Implied) -> Option<VarId> {
        let rules = self.scope.rules;
        self.rule = rules.statements.iter().position(|it| implied.is_needed_by(it.body()))?;
        rules.implied(implied)
    }

    fn keep_played(&mut self, played: VarId) {
        let rules = self.scope.rules;
        let table = |of: fn(&Throw) -> usize| {
            (0..rules.falls.len()).map(|it| rules.throw_of(it).map_or(0, of) as i32).collect()
        };
        let all = Holder::Pieces(Box::new(Selector::new(Whose::Anyone)));
        let afresh = Effect::Set(played, all, Expr::FALSE);
        // Values that are left from an earlier throw still count.
        let thrown =
            Expr::OfFall(table(|it| if it.others.is_empty() { it.values.len() } else { 1 }));
        let has_more = Expr::binary(Op::Less, thrown, Expr::Fact(Fact::Hand));
        self.on_first(Event::Throw, has_more.negated(), vec![afresh.clone()]);
        self.on(Event::EndOfTurn, Expr::TRUE, vec![afresh.clone()]);
        self.core.afresh.push(afresh.clone());
        let is_such = Expr::OfValue(table(|it| it.manner.on_different_pieces.into()));
        let has_played = Expr::Var(played, Holder::Piece).at_least(1);
        for (action, guard) in self.actions() {
            if recalls(action) {
                action.effects.insert(0, afresh.clone());
            } else if action.of_piece && action.cost == Cost::Value {
                let both = [is_such.clone(), has_played.clone()];
                *guard = Expr::and([Expr::and(both.clone()).negated(), guard.clone()]);
                action.effects.insert(0, Effect::Set(played, Holder::Piece, Expr::or(both)));
            }
        }
    }

    fn keep_touched(&mut self, touched: VarId) {
        let set = |to| Effect::Set(touched, Holder::Game, to);
        let is = |mark| Expr::Var(touched, Holder::Game).equal_to(mark);
        self.on_first(Event::Throw, is(1), vec![set(Expr::FALSE)]);
        self.on_first(Event::Move, is(0), vec![set(Expr::TRUE)]);
        self.core.afresh.push(set(Expr::FALSE));
        for (action, _) in self.actions() {
            if recalls(action) {
                action.effects.insert(0, set(Expr::FALSE));
            } else if action.cost == Cost::Value
                && !matches!(action.effects[..], [Effect::Choose(_)])
            {
                action.effects.insert(0, set(Expr::TRUE));
            }
        }
    }

    /// Each with its guard.
    pub fn actions(&mut self) -> impl Iterator<Item = (&mut Action, &mut Expr)> {
        self.core.allows.iter_mut().filter_map(|it| {
            if let Way::Action(action) = &mut it.way { Some((action, &mut it.guard)) } else { None }
        })
    }
}

/// Whether it plays a saved throw.
fn recalls(action: &Action) -> bool {
    action.effects.iter().any(|it| matches!(it, Effect::Recall(_)))
}
