//! The dice fall, and fill the hand.

use super::{referee::Referee, shortcuts::Shortcuts, unsettled::Unsettled, work::Work};
use crate::{
    engine::state::{Hand, Phase, State},
    limits,
    rules::{Event, Spending},
};
use std::ops::Range;

impl<S: Shortcuts> Referee<S> {
    /// The set of dice that is thrown next.
    #[inline]
    pub fn dice_set(&self, state: &State) -> usize {
        let unusual = &self.rules.dice[..self.rules.dice.len() - 1];
        unusual
            .iter()
            .position(|set| self.holds_for(&set.when, state, state.seat()))
            .unwrap_or(unusual.len())
    }

    /// The falls that can come next, as indices into [`Rules::falls`](crate::rules::Rules::falls).
    pub fn falls(&self, state: &State) -> Range<usize> {
        self.rules.dice[self.dice_set(state)].falls.clone()
    }

    pub fn chance_of(&self, fall: usize) -> f64 {
        self.rules.falls[fall].ways as f64 / self.rules.dice[self.rules.falls[fall].set].ways as f64
    }

    /// What a fall would count as, if it came next.
    #[inline(always)]
    pub fn counted(&self, state: &State, fall: usize) -> usize {
        if self.core.recounts.is_empty() { fall } else { self.recounted(state, fall) }
    }

    #[inline(never)]
    fn recounted(&self, state: &State, fall: usize) -> usize {
        let other = self.core.recounts.iter().find_map(|row| {
            let at = row.falls.binary_search_by_key(&fall, |it| it.0).ok()?;
            self.holds_for(&row.guard, state, state.seat()).then_some(row.falls[at].1)
        });
        other.unwrap_or(fall)
    }

    /// Whether a rule looks back at the fall, so that a state must keep it.
    pub fn keeps_fall(&self) -> bool {
        self.uses.fall
    }

    /// The dice fall, and play goes on to the next throw or decision.
    #[inline(never)]
    pub fn throw(&self, state: &mut State, fall: usize, work: &mut Work) -> Result<(), Unsettled> {
        work.legal = 0;
        if self.core.highest_starts && self.is_opening(state) {
            return self.throw_for_first_move(state, fall, work);
        }
        self.receive(state, fall, work);
        if self.core.spending != Spending::AsThrown {
            work.flags.throw_now |= std::mem::take(&mut state.turn.again);
            self.add_up(state, work);
        }
        let is_interrupted = state.is_over() | work.flags.turn_ended | work.flags.throw_now;
        if !self.core.triggers[Event::NoMove].is_empty()
            && state.turn.hand.is_empty()
            && !is_interrupted
        {
            return self.have_no_move(state, work);
        }
        self.go_on(state, work)
    }

    /// The dice fall, and their values are the hand to be played, even if more throws are owed or nothing can move.
    /// [`Self::resume`] goes on from there.
    pub fn hold(&self, state: &mut State, fall: usize, work: &mut Work) -> Result<(), Unsettled> {
        self.skip_opening(state);
        self.receive(state, fall, work);
        state.turn.again |= std::mem::take(&mut work.flags.throw_now);
        self.add_up(state, work);
        if work.flags.turn_ended {
            state.turn.hand.clear();
        }
        if !state.is_over() {
            state.turn.phase = Phase::Decide;
        }
        self.list_moves(state, work)
    }

    #[inline(always)]
    fn receive(&self, state: &mut State, fall: usize, work: &mut Work) {
        let fall = self.counted(state, fall);
        let (thrown, turn) = (&self.hands[fall], &mut state.turn);
        if turn.hand.is_empty() {
            turn.hand = *thrown;
        } else {
            thrown.values().iter().for_each(|&value| work.capped |= !turn.hand.add(value));
        }
        turn.throws =
            turn.throws.saturating_add(u8::from(self.uses.throw_count)).min(limits::HAND as u8);
        if self.uses.repeats {
            let is_repeat = turn.fall.is_some_and(|last| {
                self.rules.falls[usize::from(last)].throw == self.rules.falls[fall].throw
            });
            turn.repeats = if is_repeat { (turn.repeats + 1).min(limits::HAND as u8) } else { 1 };
        }
        let rules = S::rules_of_throw(self, fall, turn, work);
        if !rules.is_empty() || self.uses.restless_endings {
            turn.fall = Some(fall as u16);
            self.announce(rules, state, work);
        }
        state.turn.fall = self.uses.fall.then_some(fall as u16);
    }

    #[inline]
    pub(super) fn add_up(&self, state: &mut State, work: &mut Work) {
        if self.core.spending == Spending::AddedUp
            && !work.flags.throw_now
            && state.turn.hand.len() > 1
        {
            let values = state.turn.hand.values().iter();
            let total: usize = values.map(|&value| usize::from(self.codes.number(value))).sum();
            work.capped |= total > limits::VALUE;
            state.turn.hand = Hand::from_iter([total.min(limits::VALUE) as u8]);
        }
    }
}
