//! Bounds the work of play by counting it, so that the result never depends on the clock.
//!
//! A unit is about one part of a condition or one piece looked at: a few nanoseconds.

use super::{Engine, Unsettled};
use crate::{
    budgets, limits,
    rules::{Core, Effect, Expr, Holder, Selector},
};
use std::cell::Cell;

thread_local! {
    /// Evaluation borrows everything else immutably, so the count is kept apart.
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

#[inline(always)]
pub(super) fn spend(units: usize) {
    SPENT.set(SPENT.get().wrapping_add(units as u64));
}

/// Measures the work that this thread's engines do from now on.
#[derive(Clone, Copy, Debug)]
pub struct Meter(u64);

impl Meter {
    #[inline]
    pub fn start() -> Meter {
        Meter(SPENT.get())
    }

    #[inline]
    pub fn read(self) -> u64 {
        SPENT.get().wrapping_sub(self.0)
    }

    /// Does something that this meter is not to count.
    #[inline(always)]
    pub(super) fn without<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (apart, result) = (Meter::start(), work());
        self.0 = self.0.wrapping_add(apart.read());
        result
    }

    /// Whether it has passed what one search may take.
    #[inline]
    pub(super) fn is_over_limit(self) -> bool {
        self.read() > budgets::LOOKAHEAD_EFFORT
    }
}

impl Engine {
    /// For a loop, each round of which may cost as much as a whole decision.
    #[inline(always)]
    pub(super) fn keep_within(&self, meter: Meter) -> Result<(), Unsettled> {
        if meter.is_over_limit() { Err(self.too_slow()) } else { Ok(()) }
    }

    /// The most that listing moves or making one could cost, lookahead by `playable` aside.
    pub(super) fn worst_effort(&self) -> f64 {
        let mut core = self.core.clone();
        let movers = self.piece_ranges.iter().map(|pieces| pieces.len()).max().unwrap_or(1) as f64;
        let moves =
            movers * self.cells.iter().map(|cell| cell.len()).max().unwrap_or(1).max(1) as f64;
        let scans = core
            .triggers
            .all()
            .flat_map(|it| &it.effects)
            .chain(core.actions().flat_map(|it| &it.effects))
            .count()
            * self.piece_owners.len();
        let landings = self.landings_ahead();
        let total = |core: &mut Core, listing: f64| {
            let costs = core.exprs_mut().into_iter().map(|it| self.cost(it, listing, landings));
            costs.sum::<f64>()
        };
        let mut nested = core.clone();
        nested.exprs_mut().into_iter().for_each(|expr| *expr = expr.when_nested());
        let without_lookahead = moves * (1.0 + total(&mut nested, 0.0));
        moves * total(&mut core, without_lookahead) + movers * scans as f64
    }

    fn cost(&self, expr: &mut Expr, listing: f64, landings: f64) -> f64 {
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
                listing * self.rules.throws.len() as f64 + self.falls.len() as f64,
            ),
            Expr::Afterwards(_) => {
                (1.0, landings * listing / pieces + self.start.cells.len() as f64)
            }
            _ => (1.0, 1.0),
        };
        own + times
            * expr
                .parts_mut()
                .into_iter()
                .map(|part| self.cost(part, listing, landings))
                .sum::<f64>()
    }

    /// The most that one look ahead follows. Links have no loop, so each is taken once at most.
    fn landings_ahead(&self) -> f64 {
        let moves_on = |it: &&Effect| matches!(it, Effect::MoveTo(_) | Effect::MoveBy(..));
        let (all, links) =
            (self.rules.core.effects().filter(moves_on), self.rules.core.links.len());
        let most = if all.count() > links { usize::MAX } else { 1 + links };
        most.min(limits::LANDINGS_AHEAD) as f64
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
