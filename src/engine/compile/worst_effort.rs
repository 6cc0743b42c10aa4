//! The most work that one decision could take.

use crate::{
    engine::play::{Referee, Shortcuts},
    limits,
    rules::{Core, Effect},
};

impl<S: Shortcuts> Referee<S> {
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

    /// The most that one look ahead follows. Links have no loop, so each is taken once at most.
    fn landings_ahead(&self) -> f64 {
        let moves_on = |it: &&Effect| matches!(it, Effect::MoveTo(_) | Effect::MoveBy(..));
        let (all, links) =
            (self.rules.core.effects().filter(moves_on), self.rules.core.links.len());
        let most = if all.count() > links { usize::MAX } else { 1 + links };
        most.min(limits::LANDINGS_AHEAD) as f64
    }
}
