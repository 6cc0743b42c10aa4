//! Which mechanics a game has, so that it pays for no others.

use crate::rules::{Cost, VarId};

/// A flag that is set without need costs only time, except for `routes`, and `turn_rules` with restless endings.
#[derive(Debug, Default)]
pub struct Uses {
    pub paths: bool,
    /// Each owner has one track, which meets no space twice, and pieces are never on another's.
    pub plain_tracks: bool,
    /// What a move sets off can depend on the way that it goes, and not only on where it ends.
    pub routes: bool,
    /// The fall is read after the rules of the throw have run.
    pub fall: bool,
    pub throw_count: bool,
    pub repeats: bool,
    pub playable: bool,
    /// Some move takes more than one value.
    pub spends_more: bool,
    /// Legal moves are more than the unforbidden edges: there are preferences, options or loose actions, or they must be sorted.
    pub narrowing: bool,
    /// More happens when nothing can move than losing the hand.
    pub no_move_rules: bool,
    /// More happens between turns than handing over the dice.
    pub turn_rules: bool,
    /// That is only that the marks and counters of the turn, which no end condition reads, start afresh.
    pub only_turn_variables: bool,
    pub turn_variables: Vec<VarId>,
    /// For each cost, the allows of actions that have no edge in a cell, each with whether it is of a piece.
    pub loose_actions: [Vec<(usize, bool)>; 3],
    /// The end conditions can change with any throw or move.
    pub restless_endings: bool,
    /// The marks and counters that they read, one bit each; and the bits of a piece that those are in.
    pub watched_variables: u128,
    pub watched_marks: u32,
}

impl Uses {
    #[inline(always)]
    pub fn has_loose(&self, cost: Cost) -> bool {
        !self.loose_actions[cost as usize].is_empty()
    }
}
