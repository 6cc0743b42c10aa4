//! Why a move is not legal, and where a hand can lead.

use super::{Engine, Meter, Move, Phase, State, Unsettled, Work, effort::spend};
use crate::{limits, rules::RuleId};
use rustc_hash::FxHashSet;

/// A move that the tracks and the hand would allow, and the rule that does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refusal {
    pub refused: Move,
    pub rule: RuleId,
    /// The rule is an `allow` whose condition is not met, so it takes nothing away.
    pub is_unmet: bool,
}

impl Engine {
    /// The rules that take a move away come before those that merely do not allow it.
    pub fn refusals(&self, state: &State) -> Result<Vec<Refusal>, Unsettled> {
        let refusal = |refused: Move, rule| Refusal {
            refused,
            rule,
            is_unmet: self.allowed_by(self.edge(refused)) == Some(rule),
        };
        let mut refusals: Vec<Refusal> = self
            .candidates(state)
            .filter_map(|(refused, rule)| Some(refusal(refused, rule?)))
            .collect();
        let mut work = Work::default();
        self.list_unforbidden(state, &mut work);
        self.narrow(state, &mut work, &mut |refused, rule| refusals.push(refusal(refused, rule)))?;
        refusals.sort_by_key(|refusal| refusal.is_unmet);
        Ok(refusals)
    }

    /// The distinct states that playing out the hand can lead to, each with a way to get there; none if nothing can move.
    pub fn plays(&self, state: &State) -> Result<Vec<(State, Vec<Move>)>, Unsettled> {
        let (mut plays, mut work, meter) = (vec![], Work::default(), Meter::start());
        let (mut seen, mut pending) =
            (FxHashSet::default(), std::collections::VecDeque::from([(state.clone(), vec![])]));
        while let Some((state, way)) = pending.pop_front() {
            self.list_moves(&state, &mut work)?;
            for chosen in work.moves().to_vec() {
                let mut next = state.clone();
                self.apply(&mut next, chosen, &mut work)?;
                spend(100 + state.cells.len() / 2 + state.pieces.len());
                if !seen.insert(next.clone()) {
                    continue;
                }
                let play = (next, [&way[..], &[chosen]].concat());
                if play.0.phase() == Phase::Decide {
                    pending.push_back(play)
                } else {
                    plays.push(play)
                }
            }
            if meter.is_over_limit() || way.len() > 4 * limits::HAND {
                return Err(Unsettled::new(
                    "there are too many ways to play this hand to list them",
                    self.rules.dice.iter().map(|set| set.rule),
                ));
            }
        }
        Ok(plays)
    }
}
