//! The start of a game, and the throw for first move.

use super::{
    context::Context, referee::Referee, shortcuts::Shortcuts, unsettled::Unsettled, work::Work,
};
use crate::{
    engine::state::{Phase, State, Turn},
    limits,
    rules::{Event, Variables},
};

impl<S: Shortcuts> Referee<S> {
    /// `first` is a seat that is to start, whatever the rules say of that.
    pub(in crate::engine) fn begin_game(
        &self,
        state: &mut State,
        first: Option<usize>,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        let seats = &self.rules.seats;
        // Once for each set of pieces, so that team-mates who share them do not do it twice.
        for seat in
            (0..seats.count).filter(|&seat| !seats.owner[..seat].contains(&seats.owner[seat]))
        {
            let mut context = Context::of_seat(self, seat);
            self.core.triggers[Event::Start]
                .iter()
                .for_each(|trigger| _ = self.fire(trigger, state, &mut context, work));
        }
        self.put_in_order(state, u32::MAX);
        self.check_endings(state, work);
        if state.is_over() {
            return self.interrupt(state, work);
        }
        let is_thrown_for = self.core.highest_starts && first.is_none();
        let first = first.or(work.flags.next_seat.map(usize::from)).unwrap_or(0);
        if is_thrown_for {
            (0..seats.count).for_each(|seat| *self.cell(state, Variables::OPENING, seat) = 1);
            state.turn = Turn::default();
        } else if !self.begin_turn(state, first, work)? {
            self.end_turn(state, work)?;
        }
        Ok(())
    }

    /// Begins play from a state that was set up, in a phase or in the one that its hand implies.
    pub fn take_up(
        &self,
        state: &mut State,
        phase: Option<Phase>,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        *work = Work { trace: work.trace.take(), ..Work::new(work.mode) };
        state.turn.phase = phase.unwrap_or(Phase::Throw);
        self.check_endings(state, work);
        if state.is_over()
            || work.flags.turn_ended
            || phase.is_none() && !state.turn.hand.is_empty()
        {
            self.resume(state, work)?;
        } else if phase != Some(Phase::Throw) {
            self.get_ready(state, work);
        }
        Ok(())
    }

    /// Whether the throw for first move is still going on.
    #[inline]
    pub fn is_opening(&self, state: &State) -> bool {
        self.read(state, Variables::OPENING, state.seat()) != 0
    }

    /// Lets the seat that is to throw begin without a throw for first move.
    pub fn skip_opening(&self, state: &mut State) {
        (0..self.rules.seats.count)
            .for_each(|seat| *self.cell(state, Variables::OPENING, seat) = 0);
    }

    /// Each throws in turn, and those who tie for the highest throw again.
    #[inline(never)]
    pub(super) fn throw_for_first_move(
        &self,
        state: &mut State,
        fall: usize,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        let set = &self.rules.dice[self.rules.falls[fall].set];
        let numbers = set
            .showing(&self.rules.falls[fall])
            .filter_map(|(_, face)| face.number)
            .fold(0, i32::saturating_add);
        let total = if set.is_numbered() {
            numbers
        } else {
            self.numbers_of(&self.hands[fall]).into_iter().map(i32::from).sum()
        };
        let (first, seat) = (self.rules.variables.all[Variables::OPENING].cell, state.seat());
        let throws = &mut state.cells[first..first + self.rules.seats.count];
        throws[seat] =
            (total.saturating_add(Variables::THROWN.into())).min(limits::COUNTER as i32) as u16;
        let is_round_over = !throws.contains(&1);
        if is_round_over {
            let highest = throws.iter().copied().max();
            throws.iter_mut().for_each(|throw| *throw = u16::from(Some(*throw) == highest));
        }
        let next = throws.iter().position(|&throw| throw == 1).unwrap_or(0);
        if is_round_over && throws.iter().sum::<u16>() == 1 {
            throws.fill(0);
            return if self.begin_turn(state, next, work)? {
                Ok(())
            } else {
                self.end_turn(state, work)
            };
        }
        (state.turn.thrower, state.turn.decider) = (next as u8, next as u8);
        Ok(())
    }
}
