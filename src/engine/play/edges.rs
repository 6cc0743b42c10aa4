//! The moves that the board, the tracks and the dice make conceivable.

use super::{referee::Referee, shortcuts::Shortcuts, work::Move};
use crate::{
    engine::state::bits,
    rules::{Action, RuleId, StepId, Way},
};
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    /// A piece goes somewhere.
    #[default]
    Travel,
    /// Several pieces go somewhere as one.
    Together,
    Action,
    Pass,
    Throw,
}

/// One way to spend a value from one step, legal or not.
#[derive(Clone, Debug, Default)]
pub struct Edge {
    pub sort: Sort,
    pub from: u16,
    pub to: u16,
    pub distance: u8,
    /// What goes back into the hand.
    pub left: u8,
    pub(in crate::engine) value: u8,
    pub(in crate::engine) overshoots: bool,
    pub(in crate::engine) backward: bool,
    pub(in crate::engine) laps: bool,
    /// One more than the stop at which it ends short, or 0.
    pub(in crate::engine) stopped: u8,
    /// It crosses the border of a region that an end condition counts.
    pub(in crate::engine) may_end: bool,
    /// An index into the allows; none for an ordinary move.
    pub(in crate::engine) allow: Option<u16>,
    pub(in crate::engine) branches: u32,
    pub(in crate::engine) path: Range<u32>,
    /// Room for shortcuts to note what they know of it.
    pub(in crate::engine) plan: u32,
}

/// The edges that are in no cell come first: these two, then one for each allow.
pub const PASS: u32 = 0;
pub const THROW: u32 = 1;
pub const FIRST_ALLOW: u32 = 2;

impl Edge {
    /// The branches that it takes, as indices into those of the tracks.
    pub fn branches(&self) -> impl Iterator<Item = usize> + use<> {
        bits(self.branches)
    }
}

impl<S: Shortcuts> Referee<S> {
    #[inline]
    pub fn edge(&self, of: Move) -> &Edge {
        &self.edges[of.edge as usize]
    }

    /// The rule that allows a move that is not an ordinary one.
    #[inline]
    pub fn allowed_by(&self, edge: &Edge) -> Option<RuleId> {
        edge.allow.map(|allow| self.core.allows[usize::from(allow)].rule)
    }

    /// The rule by which a move ends short.
    pub fn stopped_by(&self, edge: &Edge) -> Option<RuleId> {
        Some(self.core.stops[usize::from(edge.stopped.checked_sub(1)?)].0)
    }

    #[inline]
    pub fn action_of(&self, edge: &Edge) -> Option<&Action> {
        if let Way::Action(action) = &self.core.allows[usize::from(edge.allow?)].way {
            Some(action)
        } else {
            None
        }
    }

    /// Whether a piece makes the move.
    #[inline]
    pub fn has_piece(&self, of: Move) -> bool {
        let edge = self.edge(of);
        self.action_of(edge)
            .map_or(matches!(edge.sort, Sort::Travel | Sort::Together), |action| action.of_piece)
    }

    /// All that a hand can hold, as it holds them.
    pub fn held_values(&self) -> impl Iterator<Item = u8> {
        (1..=u8::MAX).filter(|&value| self.value_rows[usize::from(value)].is_some())
    }

    /// Their numbers, in rising order.
    pub fn values(&self) -> impl Iterator<Item = u8> {
        std::collections::BTreeSet::from_iter(self.held_values().map(|it| self.codes.number(it)))
            .into_iter()
    }

    #[inline]
    pub(super) fn cell_of(&self, value: u8, step: StepId) -> Range<u32> {
        self.value_rows[usize::from(value)]
            .map_or(0..0, |row| self.cells[usize::from(row) * self.steps.len() + step].clone())
    }

    #[inline]
    pub(in crate::engine) fn path(&self, edge: &Edge) -> &[u16] {
        &self.paths[edge.path.start as usize..edge.path.end as usize]
    }
}
