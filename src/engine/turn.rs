//! The course of a turn: throwing, spending the hand, and handing on the dice.

use super::{
    Engine, Hand, Happening, Meter, Move, Phase, Sort, State, Unsettled, Work, effort::spend,
    eval::Context, state::Turn,
};
use crate::{
    limits,
    rules::{Cost, Event, Spending, Trigger, Variables},
};
use std::ops::Range;

impl Engine {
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

    /// The values that a fall gives, and whether it always earns another throw.
    pub fn worth_of(&self, fall: usize) -> (Hand, bool) {
        (self.falls[fall].hand, self.falls[fall].again)
    }

    /// Whether a rule looks back at the fall, so that a state must keep it.
    pub fn keeps_fall(&self) -> bool {
        self.uses.fall
    }

    pub fn can_act_before_throwing(&self) -> bool {
        self.uses.has_loose(Cost::BeforeThrowing)
    }

    /// Begins play from a state that was set up, in a phase or in the one that its hand implies.
    pub fn take_up(
        &self,
        state: &mut State,
        phase: Option<Phase>,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        *work = Work { trace: work.trace.take(), ..Work::default() };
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

    pub fn chance_of(&self, fall: usize) -> f64 {
        self.rules.falls[fall].ways as f64 / self.rules.dice[self.rules.falls[fall].set].ways as f64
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
    /// [`Engine::resume`] goes on from there.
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
            _ => {
                // An action before throwing leaves the throw still to come.
                state.turn.again |= state.turn.phase == Phase::Ready;
                self.perform(state, chosen, work)?;
            }
        }
        self.go_on(state, work)
    }

    #[inline(always)]
    fn receive(&self, state: &mut State, fall: usize, work: &mut Work) {
        let (plan, turn) = (&self.falls[fall], &mut state.turn);
        if turn.hand.is_empty() {
            turn.hand = plan.hand;
        } else {
            plan.hand.values().iter().for_each(|&value| work.capped |= !turn.hand.add(value));
        }
        turn.throws =
            turn.throws.saturating_add(u8::from(self.uses.throw_count)).min(limits::HAND as u8);
        if self.uses.repeats {
            let is_repeat = turn.fall.is_some_and(|last| {
                self.rules.falls[usize::from(last)].throw == self.rules.falls[fall].throw
            });
            turn.repeats = if is_repeat { (turn.repeats + 1).min(limits::HAND as u8) } else { 1 };
        }
        let is_general = plan.is_general || work.trace.is_some();
        let rules = if is_general { &self.core.triggers[Event::Throw] } else { &plan.rules };
        turn.again |= (plan.again | (i32::from(turn.throws) < plan.again_before)) & !is_general;
        if !rules.is_empty() || self.uses.restless_endings {
            turn.fall = Some(fall as u16);
            self.announce(rules, state, work);
        }
        state.turn.fall = self.uses.fall.then_some(fall as u16);
    }

    #[inline]
    fn add_up(&self, state: &mut State, work: &mut Work) {
        if self.core.spending == Spending::AddedUp
            && !work.flags.throw_now
            && state.turn.hand.len() > 1
        {
            let total: usize =
                state.turn.hand.values().iter().map(|&value| usize::from(value)).sum();
            work.capped |= total > limits::VALUE;
            state.turn.hand = Hand::from_iter([total.min(limits::VALUE) as u8]);
        }
    }

    /// Runs the rules of an event that is not part of a move.
    #[inline(always)]
    fn announce(&self, rules: &[Trigger], state: &mut State, work: &mut Work) {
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
        if work.flags.unsorted != 0 {
            self.put_in_order(state, std::mem::take(&mut work.flags.unsorted));
        }
    }

    /// Goes on until the dice must fall, someone must choose, or the game is over.
    #[inline(always)]
    fn go_on(&self, state: &mut State, work: &mut Work) -> Result<(), Unsettled> {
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
            if !self.core.triggers[Event::NoMove].is_empty() || work.trace.is_some() {
                return self.have_no_move(state, work);
            }
        }
        self.finish_hand(state, work)
    }

    #[inline(never)]
    pub(super) fn interrupt(&self, state: &mut State, work: &mut Work) -> Result<(), Unsettled> {
        if state.is_over() {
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
    fn have_no_move(&self, state: &mut State, work: &mut Work) -> Result<(), Unsettled> {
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

    /// The next seat that is still playing.
    #[inline]
    pub(super) fn next_seat(&self, state: &State, seat: usize) -> usize {
        let mut next = self.rules.seats.next[seat];
        while next != seat && self.read(state, Variables::RANK, next) != 0 {
            next = self.rules.seats.next[next];
        }
        next
    }
}
