//! Lowers `match`.

use super::statements::Lowering;
use crate::{
    limits,
    rules::{Effect, Event, Expr, Fact, Holder, Match, Who, Whose, resolve::Implied},
    syntax::{
        Diagnostic,
        ast::{self, Length},
    },
};

impl Lowering<'_, '_> {
    pub fn series(&mut self, said: &ast::Match) -> Result<(), Diagnostic> {
        let rules = self.scope.rules;
        let [Some(points), Some(games), Some(decided)] =
            [Implied::Points, Implied::Games, Implied::Decided].map(|it| rules.implied(it))
        else {
            return Ok(());
        };
        let scored = Expr::Var(points, Holder::Player(Who::Relative(Whose::Own)));
        let length = |it| {
            rules.number_in(it, 1..=limits::COUNTER, "the length of a match").map(|it| it as i32)
        };
        let is_over = match &said.length {
            Length::Points(most) => scored.clone().at_least(length(most)?),
            Length::Games(most) => Expr::Var(games, Holder::Game).at_least(length(most)?),
            Length::Until(condition) => self.scope.truth(condition)?,
        };
        let merit = said.ranking.as_ref().map_or(Ok(scored), |it| self.scope.number(it))?;
        let (rule, starter) = (self.rule, said.starter);
        let began = rules.implied(Implied::Began);
        if let Some(began) = began {
            let note = Effect::Set(began, Holder::Game, Expr::Fact(Fact::Player));
            self.on_first(Event::Turn, Expr::Var(began, Holder::Game).equal_to(0), vec![note]);
        }
        self.core.series =
            Some(Match { rule, is_over, merit, starter, points, games, decided, began });
        Ok(())
    }
}
