//! Estimates the work of a condition, to refuse or blame the rules that take too long.

use super::{meter::Meter, referee::Referee, shortcuts::Shortcuts, unsettled::Unsettled};
use crate::rules::{Expr, Holder, Selector, Values};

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
            Expr::InARow(_, _, selector) => {
                (1.0 + pieces * of_test(selector), pieces * self.steps.len() as f64)
            }
            Expr::Holding(_, _, selector) => {
                (pieces * (1.0 + pieces * of_test(selector)), pieces * pieces)
            }
            Expr::CanMove(_, _, with) => {
                let throws =
                    if let Values::OfFall(_) = with.values { 1 } else { self.rules.throws.len() };
                let lists =
                    throws as f64 * if with.is_whole { self.ways_into_a_hand() } else { 1.0 };
                (pieces * lists, listing * lists + self.hands.len() as f64)
            }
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
            | Expr::OfValue(_)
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

    /// About how many positions the longest throw can lead to before its last value.
    fn ways_into_a_hand(&self) -> f64 {
        let movers = self.piece_ranges.iter().map(|it| it.len()).max().unwrap_or(1) as f64;
        let choices = self.rules.throws.iter().flat_map(|it| it.choices());
        let values = choices.map(Vec::len).max().unwrap_or(1);
        (1..values).map(|at| (movers + at as f64) / at as f64).product()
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
