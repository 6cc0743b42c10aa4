//! Where a whole hand can lead.

use super::{
    meter::{Meter, spend},
    referee::Referee,
    shortcuts::Shortcuts,
    unsettled::Unsettled,
    work::{Move, Work},
};
use crate::{
    engine::state::{Phase, State},
    limits,
};
use rustc_hash::FxHashSet;

impl<S: Shortcuts> Referee<S> {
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
