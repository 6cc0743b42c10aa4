//! The few statements whose meaning has been mended since the first release.
//!
//! A game that has one has another fingerprint now. A record with the old fingerprint is replayed by the old meaning.

use super::statements::Lowering;
use crate::{
    rules::{Effect, Event, Expr, Fact, Holder, Place, Rules},
    syntax::ast::{self, Splitting, StatementKind, ThrowName},
};

pub fn splits_once(statement: &ast::Statement) -> bool {
    let StatementKind::Allow(allow) = &statement.kind else { return false };
    matches!(allow.way, ast::Way::Split(Splitting::Once | Splitting::InHalf))
}

impl Rules {
    /// Whether the first release would have played these rules otherwise.
    pub(super) fn is_mended(&self) -> bool {
        let enters_by_name = |it: &StatementKind| {
            let StatementKind::Enter { throws: Some(list), .. } = it else { return false };
            list.iter().any(|it| matches!(it, ThrowName::Named(_)))
        };
        let keeps_visit = |it: &Effect| {
            matches!(
                it,
                Effect::Send(_, Place::From)
                    | Effect::MoveTo(Place::From)
                    | Effect::Carry(_)
                    | Effect::TakeControl(_)
            )
        };
        let revisits = || (0..self.tracks.steps.len()).any(|it| self.tracks.visit_of(it) > 1);
        !self.is_first_release
            && (self.statements.iter().any(|it| splits_once(it.body()))
                || self.said().any(enters_by_name) && self.mixes_throws()
                || (!self.core.links.is_empty() || self.core.effects().any(keeps_visit))
                    && revisits())
    }
}

impl Lowering<'_, '_> {
    /// In the first release, the move after such a split was no split. Returns whether the last move was one.
    pub fn split_by_mark(&mut self) -> Option<Expr> {
        let divided = self.scope.rules.variables.divided?;
        let set = |to| vec![Effect::Set(divided, Holder::Game, to)];
        let was = Expr::Var(divided, Holder::Game).at_least(1);
        if !self.core.triggers[Event::Move].iter().any(|it| it.guard == was) {
            self.on(Event::Move, was.clone(), set(Expr::FALSE));
        }
        self.on(Event::Move, Expr::Fact(Fact::Way(Some(self.rule))), set(Expr::TRUE));
        Some(was)
    }
}
