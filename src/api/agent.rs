//! The ways that the computer can play.

use crate::analysis;
use std::fmt;

/// A way for the computer to play. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agent(pub(crate) analysis::Agent);

impl Agent {
    /// Picks evenly among the legal moves.
    pub const RANDOM: Agent = Agent(analysis::Agent::Random);
    /// Looks ahead, at the usual strength.
    pub const SEARCH: Agent = Agent(analysis::Agent::SEARCH);
    /// Solves the game first, which must be small enough and have two sides.
    pub const PERFECT: Agent = Agent(analysis::Agent::Perfect);

    /// Looks ahead with a strength from 1 to 9. There is no agent of another strength.
    pub fn search(strength: u8) -> Option<Agent> {
        let is_known = (1..=analysis::Agent::STRONGEST).contains(&strength);
        is_known.then_some(Agent(analysis::Agent::Search { strength }))
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
