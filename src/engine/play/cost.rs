//! Estimates the work of a condition, to refuse or blame the rules that take too long.

use super::{meter::Meter, referee::Referee, shortcuts::Shortcuts, unsettled::Unsettled};
use crate::rules::{Expr, Holder, Selector};

impl<S: Shortcuts> Referee<S> {
    /// For a loop, each round of which may cost as much as a whole decision.
    #[inline(always)]
    pub(super) fn keep_within(&self, meter: Meter) -> Result<(), Unsettled> {
        if meter.is_over_limit() { Err(self.too_slow()) } else { Ok(()) }
    }

    pub(in crate::engine) fn cost(&self, expr: &mut Expr, listing: f64, landings: f64) -> f64 {
        let pieces = self.piece_owners.len() as f64;
        let of_test = |selector: &Selector| if selector.is_plain() { 0.0 } else { 1.0 };
        let (times, own) = match &*expr {
            Expr::Count(selector) | Expr::Var(_, Holder::Pieces(selector)) => {
                (1.0 + pieces * of_test(selector), pieces)
            }
            Expr::Holding(_, _, selector) => {
                (pieces * (1.0 + pieces * of_test(selector)), pieces * pieces)
            }
            Expr::CanMove(..) => (
                pieces * self.rules.throws.len() as f64,
                listing * self.rules.throws.len() as f64 + self.hands.len() as f64,
            ),
            Expr::Afterwards(_) => {
                (1.0, landings * listing / pieces + self.start.cells.len() as f64)
            }
            Expr::Const(_)
            | Expr::Not(_)
            | Expr::And(_)
            | Expr::Or(_)
            | Expr::Binary(..)
            | Expr::Fact(_)
            | Expr::OfFall(_)
            | Expr::In(..)
            | Expr::StepOf(_)
            | Expr::Var(..)
            | Expr::KindOf(_)
            | Expr::Passing(_)
            | Expr::Tally(..)
            | Expr::TallyIn { .. }
            | Expr::FieldIn { .. }
            | Expr::CellIn { .. } => (1.0, 1.0),
        };
        own + times
            * expr
                .parts_mut()
                .into_iter()
                .map(|part| self.cost(part, listing, landings))
                .sum::<f64>()
    }

    /// Blames the rules that cost the most.
    #[cold]
    pub fn too_slow(&self) -> Unsettled {
        let tests = self
            .core
            .forbids
            .iter()
            .map(|it| (it.rule, &it.condition))
            .chain(self.core.triggers.all().map(|it| (it.rule, &it.guard)));
        let costliest = tests
            .max_by_key(|(_, test)| self.cost(&mut (*test).clone(), 1000.0, 1.0) as u64)
            .map(|(rule, _)| rule);
        let looks_ahead = self.core.prefers.iter().filter(|_| self.uses.playable).map(|it| it.rule);
        Unsettled::new("these rules take too long to work out", looks_ahead.chain(costliest))
            .with_hint("use fewer pieces, or fewer rules with `where`, `holding` or a look ahead")
    }
}
