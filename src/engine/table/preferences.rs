//! Passes over the preferences that cannot tell the moves apart.

use super::{dependence::is_of_situation, tables::Tables};
use crate::{
    engine::{
        play::{Move, Referee, Work},
        state::State,
    },
    rules::{Expr, Fact, Prefer, RuleId},
};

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

impl Referee<Tables> {
    #[inline(always)]
    pub(super) fn apply_telling_preferences(
        &self,
        state: &State,
        work: &mut Work,
        dropped: &mut dyn FnMut(Move, RuleId),
    ) {
        let (hand, mut differ) = (state.turn.hand.values(), MORE);
        differ |= if hand.first() == hand.last() { 0 } else { VALUE };
        differ |= if work.playable.is_sorted_by(|a, b| a == b) { 0 } else { PLAYABLE };
        for (prefer, Preference { guard, score, needs }) in
            self.core.prefers.iter().zip(&self.shortcuts.preferences)
        {
            let is_idle = (guard.0 | score.0) & differ == 0
                || guard.0 & differ == 0
                    && !self.holds(&prefer.guard, state, &self.choosing(0, state, work));
            if !is_idle && needs.iter().all(|fact| self.holds_for(fact, state, state.seat())) {
                self.keep_preferred(prefer, state, work, dropped);
            }
        }
    }
}
