//! Narrows the moves that nothing forbids to those that the rules prefer, and adds what is optional.

use super::{
    context::Context,
    edges::PASS,
    referee::Referee,
    shortcuts::Shortcuts,
    unsettled::Unsettled,
    work::{Move, Work},
};
use crate::{
    engine::state::State,
    rules::{Cost, Prefer, RuleId},
};

impl<S: Shortcuts> Referee<S> {
    /// `dropped` is told of each move that a preference takes away.
    #[inline(always)]
    pub(super) fn narrow(
        &self,
        state: &State,
        work: &mut Work,
        dropped: &mut dyn FnMut(Move, RuleId),
    ) -> Result<(), Unsettled> {
        if !self.codes.are_plain() {
            work.buffer[..work.legal].sort_by_key(|it| self.codes.number(it.value));
        }
        if self.uses.has_loose(Cost::Value) {
            self.add_loose_actions(Cost::Value, state, work);
        }
        if work.legal > 1 && !self.core.prefers.is_empty() {
            self.weigh_moves(state, work, dropped)?;
        }
        if !self.core.optionals.is_empty() || self.uses.has_loose(Cost::Free) {
            self.add_optional(state, work);
        }
        Ok(())
    }

    /// Free actions, and passing if nothing is compulsory.
    #[inline(never)]
    fn add_optional(&self, state: &State, work: &mut Work) {
        let is_optional = |&candidate: &Move| {
            let context = Context::of_move(self, state, candidate);
            self.core.optionals.iter().any(|it| self.holds(&it.condition, state, &context))
        };
        let may_pass = work.legal == 0
            || !self.core.optionals.is_empty() && work.moves().iter().all(is_optional);
        if self.uses.has_loose(Cost::Free) {
            self.add_loose_actions(Cost::Free, state, work);
        }
        if may_pass && work.legal > 0 {
            work.push(Move { edge: PASS, ..Move::default() });
        }
    }

    #[inline(never)]
    fn weigh_moves(
        &self,
        state: &State,
        work: &mut Work,
        dropped: &mut dyn FnMut(Move, RuleId),
    ) -> Result<(), Unsettled> {
        work.playable.clear();
        if self.uses.playable && state.turn.hand.len() > 1 {
            self.measure_playable(state, work)?;
        }
        S::apply_preferences(self, state, work, dropped);
        Ok(())
    }

    #[inline(always)]
    pub(in crate::engine) fn choosing(&self, at: usize, state: &State, work: &Work) -> Context<'_> {
        let playable = work.playable.get(at).copied().unwrap_or(1);
        Context { playable, ..Context::of_move(self, state, work.buffer[at]) }
    }

    #[inline(never)]
    pub(in crate::engine) fn keep_preferred(
        &self,
        prefer: &Prefer,
        state: &State,
        work: &mut Work,
        dropped: &mut dyn FnMut(Move, RuleId),
    ) {
        work.scores.clear();
        for at in 0..work.legal {
            let context = self.choosing(at, state, work);
            let is_met = self.holds(&prefer.guard, state, &context);
            work.scores.push(is_met.then(|| self.number(&prefer.score, state, &context)));
        }
        let Work { buffer, legal, scores, playable, .. } = work;
        let mut best = scores.iter().copied().max().flatten();
        if scores.iter().all(|&score| score == best) {
            return;
        }
        if prefer.for_each_value {
            // Scores become relative to the best of the same value.
            for value in state.turn.hand.distinct().map(|it| self.codes.number(it)) {
                let of_value =
                    || (0..*legal).filter(|&at| self.codes.number(buffer[at].value) == value);
                let top = of_value().filter_map(|at| scores[at]).max();
                of_value().for_each(|at| {
                    scores[at] = scores[at].map(|score| i32::from(Some(score) == top))
                });
            }
            best = Some(1);
        }
        let mut kept = 0;
        for at in 0..*legal {
            if scores[at].is_some() && scores[at] != best {
                dropped(buffer[at], prefer.rule);
                continue;
            }
            buffer[kept] = buffer[at];
            if !playable.is_empty() {
                playable[kept] = playable[at];
            }
            kept += 1;
        }
        *legal = kept;
    }
}
