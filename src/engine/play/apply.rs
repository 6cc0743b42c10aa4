//! Making a move, and the events that it sets off.

use super::{
    context::Context,
    edges::Sort,
    meter::Meter,
    referee::Referee,
    shortcuts::Shortcuts,
    unsettled::Unsettled,
    work::{Happening, Move, Work},
};
use crate::{
    engine::state::State,
    limits,
    rules::{Event, Expr, Fact, RuleId, Selector, StepId, Trigger, Triggers, Zone},
};

/// What the rules of an event have done with the moving piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover {
    Stayed,
    Sent,
    /// It was moved on by this rule, and lands again.
    MovedOn(RuleId),
}

impl<S: Shortcuts> Referee<S> {
    /// Makes a move and all that it sets off, without going on to the next decision.
    #[inline(always)]
    pub(super) fn perform(
        &self,
        state: &mut State,
        made: Move,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        self.perform_unjudged(state, made, work)?;
        if self.edge(made).may_end | work.flags.changed {
            self.check_endings(state, work);
        }
        Ok(())
    }

    /// As `perform`, without asking whether the game has ended.
    #[inline(always)]
    pub(super) fn perform_unjudged(
        &self,
        state: &mut State,
        made: Move,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        let left = self.edge(made).left;
        state.turn.hand.remove(made.value);
        if left > 0 {
            state.turn.hand.add(left);
        }
        if self.uses.spends_more {
            self.spend_more(made, &mut state.turn.hand);
        }
        S::make(self, state, made, work)
    }

    /// `rules` are those of the move's own events.
    #[inline(always)]
    pub(in crate::engine) fn make_by_rules(
        &self,
        state: &mut State,
        made: Move,
        rules: &Triggers,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        let mut context =
            Context { is_trying: work.is_trying, ..Context::of_move(self, state, made) };
        self.carry_out(state, &mut context, rules, limits::CHAIN, work)?;
        self.restore_order(state, work);
        Ok(())
    }

    /// Sorts the pieces that effects have left out of order.
    #[inline(always)]
    pub(in crate::engine) fn restore_order(&self, state: &mut State, work: &mut Work) {
        if work.flags.unsorted != 0 {
            self.put_in_order(state, std::mem::take(&mut work.flags.unsorted));
        }
    }

    /// `first` are the rules for the move's own events; any later landing has all the rules.
    #[inline(never)]
    pub(super) fn carry_out(
        &self,
        state: &mut State,
        context: &mut Context,
        first: &Triggers,
        most_landings: usize,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        let mover = if let Some(action) = self.action_of(context.edge) {
            let rule = self.allowed_by(context.edge).unwrap_or_default();
            work.note(|| Happening::Fired(rule));
            self.run(&action.effects, rule, state, context, work)
        } else {
            self.travel(state, context, first, work)
        };
        if let Mover::MovedOn(_) = mover {
            self.land_until_settled(mover, most_landings, state, context, work)?;
        }
        if self.has_stacks() && !self.steps[state.step(context.piece)].on_board {
            self.split_stack(state, context.piece, work);
        }
        if context.edge.sort != Sort::Action {
            context.to = state.step(context.piece);
            self.core.triggers[Event::Move]
                .iter()
                .for_each(|trigger| _ = self.fire(trigger, state, context, work));
        }
        // Pieces that went together part again, unless they have taken up another.
        let count = usize::from(context.count);
        if count > 1 && self.stack_of(state, context.piece).count() <= count {
            self.split_stack(state, context.piece, work);
        }
        Ok(())
    }

    fn land_until_settled(
        &self,
        mut mover: Mover,
        most: usize,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        let (mut chain, meter) = (vec![], Meter::start());
        for landing in 0.. {
            let Mover::MovedOn(rule) = mover else { break };
            chain.extend((landing > most / 2).then_some(rule));
            if landing > most {
                return Err(Unsettled::new("a piece is moved on for ever", chain));
            }
            self.keep_within(meter)?;
            mover = self.land_again(state, context, work);
        }
        Ok(())
    }

    fn travel(
        &self,
        state: &mut State,
        context: &mut Context,
        triggers: &Triggers,
        work: &mut Work,
    ) -> Mover {
        if context.count > 1 {
            self.gather_companions(state, context.piece, context.count, work);
        }
        self.move_stack(state, context.piece, context.to, work);
        if !triggers[Event::Leaving].is_empty() && self.can_raise(Event::Leaving, context.from) {
            let mover = self.fire_all(&triggers[Event::Leaving], state, context, work);
            if mover != Mover::Stayed {
                return mover;
            }
        }
        for &step in if triggers[Event::Passing].is_empty() { &[] } else { self.path(context.edge) }
        {
            context.passed = usize::from(step);
            let mover = self.fire_all(&triggers[Event::Passing], state, context, work);
            if mover != Mover::Stayed {
                return mover;
            }
        }
        self.arrive(state, context, triggers, work)
    }

    fn land_again(&self, state: &mut State, context: &mut Context, work: &mut Work) -> Mover {
        let triggers = &self.core.triggers;
        if context.laps_onward {
            let is_of_lap =
                |it: &&Trigger| it.guard.conjuncts().contains(&Expr::Fact(Fact::Lapping));
            let mover = self.fire_all(
                triggers[Event::Leaving].iter().filter(is_of_lap),
                state,
                context,
                work,
            );
            context.laps_onward = false;
            if mover != Mover::Stayed {
                return mover;
            }
        }
        self.arrive(state, context, triggers, work)
    }

    fn arrive(
        &self,
        state: &mut State,
        context: &mut Context,
        triggers: &Triggers,
        work: &mut Work,
    ) -> Mover {
        for event in [Event::Landing, Event::Taking, Event::Finishing] {
            if !triggers[event].is_empty() && self.can_raise(event, context.to) {
                let mover = self.fire_all(&triggers[event], state, context, work);
                if mover != Mover::Stayed {
                    return mover;
                }
            }
        }
        Mover::Stayed
    }

    /// Whether an event can happen on a step.
    pub(in crate::engine) fn can_raise(&self, event: Event, step: StepId) -> bool {
        match event {
            Event::Leaving | Event::Landing => self.steps[step].on_board,
            Event::Finishing => self.rules.tracks.steps[step].zone == Zone::Finished,
            Event::Start
            | Event::Turn
            | Event::Throw
            | Event::NoMove
            | Event::EndOfTurn
            | Event::Passing
            | Event::Taking
            | Event::Capture
            | Event::Move => true,
        }
    }

    /// Once the piece has left, the remaining rules about its being there no longer apply.
    #[inline]
    fn fire_all<'a>(
        &self,
        triggers: impl IntoIterator<Item = &'a Trigger>,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Mover {
        for trigger in triggers {
            let mover = self.fire(trigger, state, context, work);
            if mover != Mover::Stayed {
                return mover;
            }
        }
        Mover::Stayed
    }

    #[inline(always)]
    pub(super) fn fire(
        &self,
        trigger: &Trigger,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Mover {
        if !self.holds(&trigger.guard, state, context) {
            return Mover::Stayed;
        }
        if let Some(victims) = &trigger.victims {
            return self.capture(trigger, victims, state, context, work);
        }
        work.note(|| Happening::Fired(trigger.rule));
        self.run(&trigger.effects, trigger.rule, state, context, work)
    }

    #[inline(never)]
    fn capture(
        &self,
        trigger: &Trigger,
        victims: &Selector,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Mover {
        let (first, mut mover) = (work.selected.len(), Mover::Stayed);
        self.select(victims, state, context, &mut work.selected);
        for at in first..work.selected.len() {
            (context.victim, context.has_captured) = (work.selected[at], true);
            work.captures += 1;
            work.note(|| Happening::Fired(trigger.rule));
            let taken = self.run(&trigger.effects, trigger.rule, state, context, work);
            let afterwards = self.core.triggers[Event::Capture]
                .iter()
                .map(|trigger| self.fire(trigger, state, context, work));
            mover = [taken].into_iter().chain(afterwards).fold(mover, Mover::then);
        }
        work.selected.truncate(first);
        mover
    }
}

impl Mover {
    pub(in crate::engine) fn then(self, later: Mover) -> Mover {
        if later == Mover::Stayed { self } else { later }
    }
}
