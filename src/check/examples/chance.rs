//! The exact chance that the next throw can be played so that a condition holds.

use super::{
    expect::Surprise,
    script::{Script, hand_text, stuck},
};
use crate::{
    check::sitting::effort,
    engine::{Phase, Unsettled, Work},
    rules::Expr,
    syntax::{
        Diagnostic, Span,
        ast::{self, Odds},
    },
};
use num_integer::Integer;

impl Script<'_> {
    pub fn expect_chance(
        &self,
        at: &Span,
        odds: &Odds,
        condition: &ast::Expr,
    ) -> Result<Surprise, Diagnostic> {
        let (engine, state) = (self.engine, &self.sitting.state);
        if state.is_over() {
            return Err(stuck(
                at,
                "the game is over already",
                "give a position with a throw to come",
            ));
        } else if state.phase() == Phase::Decide {
            let message =
                format!("P{} has yet to play {}", state.seat() + 1, hand_text(self.engine, state));
            return Err(stuck(
                at,
                message,
                "the chance is of the next throw, so put this before it",
            ));
        }
        let expected = match odds {
            Odds::Chance { ways, all } => (ways.value as u128, all.value as u128),
            Odds::Against { against, ways } => {
                (ways.value as u128, against.value as u128 + ways.value as u128)
            }
        };
        let condition = engine.rules.condition(condition)?;
        let mut ways = 0;
        for fall in engine.falls(state).take_while(|_| !self.budget.is_spent()) {
            if self.can_bring_about(&condition, fall).map_err(|it| it.diagnostic(engine))? {
                ways += engine.rules.falls[fall].ways;
            }
        }
        let all = engine.rules.dice[engine.dice_set(state)].ways;
        let lowest = |(part, whole): (u128, u128)| {
            let divisor = part.gcd(&whole).max(1);
            (part / divisor, whole / divisor)
        };
        let instead = match odds {
            Odds::Against { .. } => format!("the odds are {} to {ways} against", all - ways),
            Odds::Chance { .. } => format!("the chance is {ways} in {all}"),
        };
        Ok((lowest(expected) != lowest((ways, all))).then_some((instead, vec![])))
    }

    fn can_bring_about(&self, condition: &Expr, fall: usize) -> Result<bool, Unsettled> {
        let (engine, seat, mut held) =
            (self.engine, self.sitting.state.seat(), self.sitting.state.clone());
        engine.hold(&mut held, fall, &mut Work::default())?;
        let plays = engine.plays(&held).inspect_err(|_| self.budget.spend(usize::MAX))?;
        self.budget.spend((1 + plays.len()).saturating_mul(effort(engine, &held, 0)));
        let mut ends: Vec<_> = plays.into_iter().map(|(end, _)| end).collect();
        if ends.is_empty() {
            ends.push(held);
        }
        Ok(ends.iter_mut().any(|end| {
            end.turn.fall = Some(fall as u16);
            engine.holds_for(condition, end, seat)
        }))
    }
}
