//! Narrows the moves that nothing forbids to those that the rules prefer, and adds what is optional.

use super::{
    Engine, Move, State, Unsettled, Work, edges::PASS, eval::Context, facts::is_of_situation,
};
use crate::rules::{Cost, Expr, Fact, Prefer, RuleId};

/// Ways in which moves differ, one bit each.
#[derive(Clone, Copy, Debug)]
struct Reads(u8);

const VALUE: u8 = 1;
const PLAYABLE: u8 = 2;
const MORE: u8 = 4;

impl Reads {
    fn of(expr: &Expr) -> Reads {
        let of_all = |parts: &[Expr]| parts.iter().fold(0, |all, part| all | Reads::of(part).0);
        Reads(match expr {
            Expr::Fact(Fact::Value) => VALUE,
            Expr::Fact(Fact::Playable) => PLAYABLE,
            Expr::Not(inner) => Reads::of(inner).0,
            Expr::And(parts) | Expr::Or(parts) => of_all(parts),
            Expr::Binary(_, sides) => of_all(&**sides),
            _ if is_of_situation(expr) => 0,
            _ => MORE,
        })
    }
}

/// What is known at load of a preference.
#[derive(Debug)]
pub struct Preference {
    guard: Reads,
    score: Reads,
    /// Facts of the situation without which no move scores anything.
    needs: Vec<Expr>,
}

impl Preference {
    pub fn of(prefer: &Prefer) -> Preference {
        let needs = match &prefer.score {
            Expr::And(parts) => parts.iter().filter(|it| is_of_situation(it)).cloned().collect(),
            _ => vec![],
        };
        Preference { guard: Reads::of(&prefer.guard), score: Reads::of(&prefer.score), needs }
    }
}

impl Engine {
    /// `dropped` is told of each move that a preference takes away.
    #[inline(always)]
    pub(super) fn narrow(
        &self,
        state: &State,
        work: &mut Work,
        dropped: &mut dyn FnMut(Move, RuleId),
    ) -> Result<(), Unsettled> {
        if self.uses.has_loose(Cost::Value) {
            self.add_loose_actions(Cost::Value, state, work);
        }
        if work.legal > 1 && !self.core.prefers.is_empty() {
            self.apply_preferences(state, work, dropped)?;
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
    fn apply_preferences(
        &self,
        state: &State,
        work: &mut Work,
        dropped: &mut dyn FnMut(Move, RuleId),
    ) -> Result<(), Unsettled> {
        let (hand, mut differ) = (state.turn.hand.values(), MORE);
        differ |= if hand.first() == hand.last() { 0 } else { VALUE };
        work.playable.clear();
        if self.uses.playable && hand.len() > 1 {
            self.measure_playable(state, work)?;
            differ |= if work.playable.is_sorted_by(|a, b| a == b) { 0 } else { PLAYABLE };
        }
        for (prefer, Preference { guard, score, needs }) in
            self.core.prefers.iter().zip(&self.uses.preferences)
        {
            // What the moves do not differ in cannot tell them apart.
            let is_idle = (guard.0 | score.0) & differ == 0
                || guard.0 & differ == 0
                    && !self.holds(&prefer.guard, state, &self.choosing(0, state, work));
            if !is_idle && needs.iter().all(|fact| self.holds_for(fact, state, state.seat())) {
                self.keep_preferred(prefer, state, work, dropped);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn choosing(&self, at: usize, state: &State, work: &Work) -> Context<'_> {
        let playable = work.playable.get(at).copied().unwrap_or(1);
        Context { playable, ..Context::of_move(self, state, work.buffer[at]) }
    }

    #[inline(never)]
    fn keep_preferred(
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
            for value in state.turn.hand.distinct() {
                let of_value = || (0..*legal).filter(|&at| buffer[at].value == value);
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
