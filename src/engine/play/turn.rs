//! The course of a turn: spending the hand, and handing on the dice.

use super::{
    context::Context,
    edges::Sort,
    meter::{Meter, spend},
    referee::Referee,
    shortcuts::Shortcuts,
    unsettled::Unsettled,
    work::{Happening, Move, Work},
};
use crate::{
    engine::state::{Hand, Phase, State, Turn},
    limits,
    rules::{Cost, Event, Trigger, Variables},
};

impl<S: Shortcuts> Referee<S> {
    #[inline(never)]
    pub fn resume(&self, state: &mut State, work: &mut Work) -> Result<(), Unsettled> {
        self.go_on(state, work)
    }

    /// Makes one of the legal moves, and goes on to the next throw or decision.
    #[inline(never)]
    pub fn apply(&self, state: &mut State, chosen: Move, work: &mut Work) -> Result<(), Unsettled> {
        match self.edge(chosen).sort {
            Sort::Pass => state.turn.hand.clear(),
            Sort::Throw => work.flags.throw_now = true,
            Sort::Travel | Sort::Together | Sort::Action => {
                // An action before throwing leaves the throw still to come.
                state.turn.again |= state.turn.phase == Phase::Ready;
                if self.rules.variables.before_moves.is_some() {
                    self.note_first_move(state);
                }
                self.perform(state, chosen, work)?;
            }
        }
        self.go_on(state, work)
    }

    #[inline(never)]
    fn note_first_move(&self, state: &mut State) {
        if self.before_moves(state).is_none() {
            let pieces = state.pieces.clone();
            self.keep_before_moves(state, &pieces);
        }
    }

    /// Runs the rules of an event that is not part of a move.
    #[inline(always)]
    pub(super) fn announce(&self, rules: &[Trigger], state: &mut State, work: &mut Work) {
        if !rules.is_empty() {
            self.fire_for_seat(rules, state.seat(), state, work);
        }
        if work.flags.changed || self.uses.restless_endings {
            self.check_endings(state, work);
        }
    }

    #[inline(never)]
    fn fire_for_seat(&self, rules: &[Trigger], seat: usize, state: &mut State, work: &mut Work) {
        let mut context = Context::of_seat(self, seat);
        rules.iter().for_each(|trigger| _ = self.fire(trigger, state, &mut context, work));
        self.restore_order(state, work);
    }

    /// Goes on until the dice must fall, someone must choose, or the game is over.
    #[inline(always)]
    pub(super) fn go_on(&self, state: &mut State, work: &mut Work) -> Result<(), Unsettled> {
        work.legal = 0;
        if state.is_over() | work.flags.turn_ended | work.flags.throw_now {
            return self.interrupt(state, work);
        }
        if !state.turn.hand.is_empty() {
            self.list_plays(state, work)?;
            if work.legal > 0 {
                state.turn.phase = Phase::Decide;
                return Ok(());
            }
            if self.uses.no_move_rules {
                return self.have_no_move(state, work);
            }
            work.note(|| Happening::Lost { seat: state.seat(), hand: state.turn.hand });
        }
        self.finish_hand(state, work)
    }

    #[inline(never)]
    pub(in crate::engine) fn interrupt(
        &self,
        state: &mut State,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        if state.is_over() {
            if let Some(series) = &self.core.series
                && self.go_on_with(series, state, work)?
            {
                return Ok(());
            }
            self.forget_before_moves(state);
            state.turn = Turn { phase: state.turn.phase, ..Turn::default() };
            work.turns += 1;
        } else if work.flags.turn_ended {
            return self.end_turn(state, work);
        } else {
            (state.turn.phase, state.turn.decider) = (Phase::Throw, state.turn.thrower);
        }
        work.flags = Default::default();
        Ok(())
    }

    #[inline(always)]
    fn finish_hand(&self, state: &mut State, work: &mut Work) -> Result<(), Unsettled> {
        if self.uses.turn_rules && !state.turn.again {
            if !self.uses.only_turn_variables {
                return self.end_turn(state, work);
            }
            self.reset_turn_variables(state);
        }
        let turn = &mut state.turn;
        // Without a branch: whether another throw is owed is as hard to foresee as the dice.
        let following = self.rules.seats.next[usize::from(turn.thrower)] as u8;
        let thrower = std::hint::select_unpredictable(turn.again, turn.thrower, following);
        work.turns += u64::from(!turn.again);
        let kept = if self.uses.fall | self.uses.throw_count && turn.again {
            *turn
        } else {
            Turn::default()
        };
        *turn = Turn {
            hand: Hand::default(),
            phase: Phase::Throw,
            thrower,
            decider: thrower,
            again: false,
            ..kept
        };
        self.get_ready(state, work);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn get_ready(&self, state: &mut State, work: &mut Work) {
        if self.uses.has_loose(Cost::BeforeThrowing) {
            self.list_before_throwing(state, work);
            state.turn.phase = if work.legal > 0 { Phase::Ready } else { Phase::Throw };
        }
    }

    /// The hand is lost, unless a rule changes it or gives it to someone who has not had it.
    #[inline(never)]
    pub(super) fn have_no_move(&self, state: &mut State, work: &mut Work) -> Result<(), Unsettled> {
        let rules = &self.core.triggers[Event::NoMove];
        let (mut have_had_it, meter) = (1u32 << state.turn.thrower, Meter::start());
        for _ in 0..limits::CHAIN {
            self.keep_within(meter)?;
            let (seat, hand) = (state.seat(), state.turn.hand);
            have_had_it |= 1 << seat;
            self.announce(rules, state, work);
            if state.is_over() || work.flags.turn_ended || work.flags.throw_now {
                return self.interrupt(state, work);
            }
            if state.turn.hand.is_empty()
                || state.turn.hand == hand && have_had_it >> state.seat() & 1 == 1
            {
                if !hand.is_empty() {
                    work.note(|| Happening::Lost { seat, hand });
                }
                return self.finish_hand(state, work);
            }
            self.list_plays(state, work)?;
            if work.legal > 0 {
                state.turn.phase = Phase::Decide;
                return Ok(());
            }
        }
        Err(Unsettled::new(
            "the hand keeps changing, and nothing can play it",
            rules.iter().map(|it| it.rule),
        ))
    }

    #[inline(never)]
    pub(super) fn end_turn(&self, state: &mut State, work: &mut Work) -> Result<(), Unsettled> {
        let meter = Meter::start();
        for _ in 0..limits::CHAIN {
            self.keep_within(meter)?;
            state.turn.decider = state.turn.thrower;
            self.announce(&self.core.triggers[Event::EndOfTurn], state, work);
            if state.is_over() {
                return self.interrupt(state, work);
            }
            work.turns += 1;
            let given = work
                .flags
                .next_seat
                .map(usize::from)
                .filter(|&seat| self.read(state, Variables::RANK, seat) == 0);
            let mut seat = given.unwrap_or_else(|| self.next_seat(state, state.seat()));
            while self.read(state, Variables::MISSING, seat) > 0 {
                *self.cell(state, Variables::MISSING, seat) -= 1;
                work.note(|| Happening::Missed { seat });
                spend(2);
                seat = self.next_seat(state, seat);
            }
            if self.begin_turn(state, seat, work)? {
                return Ok(());
            }
        }
        Err(Unsettled::new(
            "every turn ends before it begins",
            self.core.triggers[Event::Turn].iter().map(|it| it.rule),
        ))
    }

    /// Returns false if a rule ends the turn at once.
    pub(super) fn begin_turn(
        &self,
        state: &mut State,
        seat: usize,
        work: &mut Work,
    ) -> Result<bool, Unsettled> {
        state.turn = Turn { thrower: seat as u8, decider: seat as u8, ..Turn::default() };
        work.flags = Default::default();
        self.forget_before_moves(state);
        work.flags.changed = self.reset_turn_variables(state);
        self.announce(&self.core.triggers[Event::Turn], state, work);
        match work.flags.turn_ended {
            _ if state.is_over() => self.interrupt(state, work)?,
            true => return Ok(false),
            false => {
                work.flags = Default::default();
                self.get_ready(state, work);
            }
        }
        Ok(true)
    }

    /// Returns whether any changed.
    #[inline(never)]
    fn reset_turn_variables(&self, state: &mut State) -> bool {
        self.uses.turn_variables.iter().fold(false, |has_changed, &id| {
            let variable = &self.rules.variables.all[id];
            has_changed
                | (std::mem::replace(&mut state.cells[variable.cell], variable.initial)
                    != variable.initial)
        })
    }
}
