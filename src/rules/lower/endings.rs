//! Lowers the ways in which a game ends.

use super::{scope::misplaced, statements::Lowering};
use crate::{
    rules::{Ending, Expr, Fact, Fate, Holder, Per, Who, Whose},
    syntax::{
        Diagnostic,
        ast::{self, EffectKind},
    },
};

impl Lowering<'_, '_> {
    pub fn ending(&mut self, ending: &ast::Ending) -> Result<(), Diagnostic> {
        let ast::Ending { result, guard, scoring, play_on } = ending;
        if let Some(play) = play_on.as_ref().filter(|_| matches!(result, Fate::Draw | Fate::End)) {
            return Err(misplaced(play, "only `win` and `lose` can let the others play on"));
        }
        if let Some(scoring) = scoring.as_ref().filter(|_| *result == Fate::Draw) {
            return Err(misplaced(&scoring.span, "only a winner scores, and a draw has none"));
        }
        let score = scoring.as_ref().map(|it| self.scope.number(&it.score)).transpose()?;
        let (condition, variables) = (self.scope.guard(guard)?, &self.scope.rules.variables.all);
        let is_throwers = condition.asks(|part| {
            matches!(part, Expr::OfFall(_) | Expr::Fact(Fact::Throws | Fact::Repeats | Fact::Hand))
                || matches!(part, Expr::Var(id, _) if variables[*id].per == Per::Turn)
        });
        let (rule, result, play_on) = (self.rule, *result, play_on.is_some());
        self.core.endings.push(Ending { rule, result, condition, is_throwers, score, play_on });
        Ok(())
    }

    /// The effects `win` and `lose` leave a mark, which an ending in the statement's place reads.
    pub fn fate(&mut self, effects: &[ast::Effect]) {
        let Some((fate, fated)) =
            effects.iter().find(|it| it.is_fate()).zip(self.scope.rules.variables.fated)
        else {
            return;
        };
        let own = |variable| Expr::Var(variable, Holder::Player(Who::Relative(Whose::Own)));
        let scores = matches!(fate.kind, EffectKind::Win(Some(_)) | EffectKind::Lose(Some(_)));
        let condition = own(fated).equal_to(self.rule as i32 + 1);
        let result = if matches!(fate.kind, EffectKind::Win(_)) { Fate::Win } else { Fate::Lose };
        self.core.endings.push(Ending {
            rule: self.rule,
            result,
            condition,
            score: self.scope.rules.variables.staked.filter(|_| scores).map(own),
            play_on: result == Fate::Lose && self.scope.rules.seats.sides() > 2,
            is_throwers: false,
        });
    }
}
