//! Why a move is not legal.

use super::{
    referee::Referee,
    shortcuts::Shortcuts,
    unsettled::Unsettled,
    work::{Move, Work},
};
use crate::{engine::state::State, rules::RuleId};

/// A move that the tracks and the hand would allow, and the rule that does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refusal {
    pub refused: Move,
    pub rule: RuleId,
    /// The rule is an `allow` whose condition is not met, so it takes nothing away.
    pub is_unmet: bool,
}

impl<S: Shortcuts> Referee<S> {
    /// The rules that take a move away come before those that merely do not allow it.
    pub fn refusals(&self, state: &State) -> Result<Vec<Refusal>, Unsettled> {
        let refusal = |refused: Move, rule| Refusal {
            refused,
            rule,
            is_unmet: self.allowed_by(self.edge(refused)) == Some(rule),
        };
        let mut refusals: Vec<Refusal> = self
            .candidates(state, false)
            .filter_map(|(refused, rule)| Some(refusal(refused, rule?)))
            .collect();
        let mut work = Work::default();
        self.list_unforbidden(state, &mut work);
        self.narrow(state, &mut work, &mut |refused, rule| refusals.push(refusal(refused, rule)))?;
        refusals.sort_by_key(|refusal| refusal.is_unmet);
        Ok(refusals)
    }
}
