//! What effects do to the hand, and to who plays next.

use super::{context::Context, referee::Referee, shortcuts::Shortcuts, values::Value, work::Work};
use crate::{
    engine::state::{State, bits},
    limits,
    rules::{Expr, Who},
};

impl<S: Shortcuts> Referee<S> {
    #[inline(never)]
    pub(super) fn add_to_hand(
        &self,
        times: &Expr,
        value: &Expr,
        state: &mut State,
        context: &Context,
        work: &mut Work,
    ) {
        let (times, value) =
            (self.number(times, state, context), self.number(value, state, context));
        work.capped |= value > limits::VALUE as i32;
        for _ in 0..if value > 0 { times.min(limits::HAND as i32 + 1) } else { 0 } {
            work.capped |= !state.turn.hand.add(value.min(limits::VALUE as i32) as u8);
        }
    }

    #[inline(never)]
    pub(super) fn take_from_hand(&self, value: &Expr, state: &mut State, context: &Context) {
        let value = self.number(value, state, context);
        self.remove_number(&mut state.turn.hand, u8::try_from(value).unwrap_or(0));
    }

    #[inline(never)]
    pub(super) fn recall(&self, fall: usize, state: &mut State, work: &mut Work) {
        self.hands[fall]
            .values()
            .iter()
            .for_each(|&value| work.capped |= !state.turn.hand.add(value));
        self.add_up(state, work);
    }

    #[inline(never)]
    pub(super) fn choose(
        &self,
        numbers: &[u8],
        state: &mut State,
        context: &Context,
        work: &mut Work,
    ) {
        let values = Value::of_list(numbers, self.codes.value(context.value).origin, &self.rules);
        let codes = values.into_iter().filter_map(|it| self.codes.code(it));
        codes.for_each(|value| work.capped |= !state.turn.hand.add(value));
    }

    #[inline(never)]
    pub(super) fn cancel_throws(&self, times: u8, state: &mut State) {
        let thrown = state.turn.fall.map_or(&[][..], |fall| self.hands[usize::from(fall)].values());
        (0..times).flat_map(|_| thrown).for_each(|&value| state.turn.hand.remove(value));
        state.turn.repeats = 0;
    }

    /// The first of the seats meant, going round from the one whose rule it is.
    #[inline(never)]
    pub(super) fn receiver(&self, who: Who, state: &State, context: &Context) -> Option<u8> {
        bits(self.seats(who, state, context))
            .min_by_key(|seat| (seat + limits::PLAYERS - context.seat - 1) % limits::PLAYERS)
            .map(|seat| seat as u8)
    }
}
