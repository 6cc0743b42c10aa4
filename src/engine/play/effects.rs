//! Carries out what rules do.

use super::{
    apply::Mover, context::Context, holders::piece_held, meter::spend, referee::Referee,
    shortcuts::Shortcuts, work::Work,
};
use crate::{
    engine::state::State,
    rules::{Effect, Expr, Holder, Per, RuleId, VarId},
};

impl<S: Shortcuts> Referee<S> {
    #[inline(always)]
    pub(super) fn run(
        &self,
        effects: &[Effect],
        rule: RuleId,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Mover {
        spend(4 * effects.len());
        let results = effects.iter().map(|effect| self.run_one(effect, rule, state, context, work));
        results.fold(Mover::Stayed, Mover::then)
    }

    #[inline(never)]
    fn run_one(
        &self,
        effect: &Effect,
        rule: RuleId,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Mover {
        match effect {
            Effect::ThrowAgain => state.turn.again = true,
            Effect::Send(holder, place) => {
                return self.send(holder, place, rule, state, context, work);
            }
            Effect::MoveTo(place) => {
                let piece = state.pieces[context.piece];
                let to = self.step_at(place, context.owner, piece, state, context);
                return self.move_on(to, rule, state, context, work);
            }
            Effect::MoveBy(distance, heading) => {
                let to = self.onward(distance, *heading, state, context);
                return self.move_on(to, rule, state, context, work);
            }
            Effect::Carry(holder) => {
                self.with_each(holder, state, context, work, &|piece, state, work| {
                    self.join_stack(state, context.piece, piece, work)
                })
            }
            Effect::Split(holder) => {
                self.with_each(holder, state, context, work, &|piece, state, work| {
                    self.split_stack(state, piece, work)
                })
            }
            Effect::TakeControl(kind) => self.take_control(*kind, state, context, work),
            Effect::TakeBack => self.take_back(state, work),
            Effect::Pay(purses, amount) => self.pay(purses, amount, state, context, work),
            Effect::Recall(fall) => self.recall(*fall, state, work),
            Effect::Choose(numbers) => self.choose(numbers, state, context, work),
            Effect::Set(id, Holder::Pieces(_), Expr::Const(0)) if S::is_clear(self, *id, state) => {
            }
            Effect::Set(id, holder, number) | Effect::Add(id, holder, number) => {
                let (number, adds) =
                    (self.number(number, state, context), matches!(effect, Effect::Add(..)));
                self.update(
                    *id,
                    holder,
                    |old| if adds { old.saturating_add(number) } else { number },
                    state,
                    context,
                    work,
                );
            }
            Effect::AddToHand { times, value } => {
                self.add_to_hand(times, value, state, context, work)
            }
            Effect::TakeFromHand(value) => self.take_from_hand(value, state, context),
            Effect::Cancel(times) => self.cancel_throws(*times, state),
            Effect::ClearHand => state.turn.hand.clear(),
            Effect::ThrowNow => work.flags.throw_now = true,
            Effect::EndTurn => work.flags.turn_ended = true,
            Effect::GiveHand(who) => {
                state.turn.decider =
                    self.receiver(*who, state, context).unwrap_or(state.turn.decider)
            }
            Effect::GiveTurn(who) => {
                if let Some(seat) = self.receiver(*who, state, context) {
                    (work.flags.turn_ended, work.flags.next_seat) = (true, Some(seat));
                }
            }
        }
        Mover::Stayed
    }

    /// Picks the pieces first, so that what is done to one does not change which others are picked.
    #[inline(never)]
    pub(super) fn with_each(
        &self,
        holder: &Holder,
        state: &mut State,
        context: &Context,
        work: &mut Work,
        act: &dyn Fn(usize, &mut State, &mut Work),
    ) {
        let Holder::Pieces(selector) = holder else {
            return act(piece_held(holder, context), state, work);
        };

        let first = work.selected.len();
        self.select(selector, state, context, &mut work.selected);
        for at in first..work.selected.len() {
            act(work.selected[at], state, work);
        }
        work.selected.truncate(first);
    }

    /// Nothing is made or lost: no more is paid than one has and the other can hold.
    #[inline(never)]
    fn pay(
        &self,
        [from, to]: &[(VarId, Holder); 2],
        amount: &Expr,
        state: &mut State,
        context: &Context,
        work: &mut Work,
    ) {
        let amount = u16::try_from(self.number(amount, state, context).max(0)).unwrap_or(u16::MAX);
        for payer in self.cells_of(from.0, &from.1, state, context) {
            for payee in self.cells_of(to.0, &to.1, state, context).filter(|&it| it != payer) {
                let (owed, room) = (
                    amount.min(state.cells[payer]),
                    self.rules.variables.all[to.0].most - state.cells[payee],
                );
                work.capped |= owed > room;
                state.cells[payer] -= owed.min(room);
                state.cells[payee] += owed.min(room);
            }
        }
        work.flags.changed = true;
    }

    fn update(
        &self,
        id: VarId,
        holder: &Holder,
        change: impl Fn(i32) -> i32,
        state: &mut State,
        context: &Context,
        work: &mut Work,
    ) {
        let variable = &self.rules.variables.all[id];
        let changed = |old: i32, work: &mut Work| {
            work.capped |= change(old) > i32::from(variable.most) && !variable.is_mark;
            change(old).clamp(0, i32::from(variable.most)) as u16
        };
        if variable.per != Per::Piece {
            for cell in self.cells_of(id, holder, state, context) {
                state.cells[cell] = changed(i32::from(state.cells[cell]), work);
            }
            return work.flags.changed |= self.uses.watched_variables >> id & 1 == 1;
        }
        let update = |piece: usize, state: &mut State, work: &mut Work| {
            let old = state.pieces[piece];
            state.pieces[piece] =
                variable.field.set(old, u32::from(changed(variable.field.get(old) as i32, work)));
            if state.pieces[piece] != old {
                let tally = &mut state.tallies[self.owner_of(piece)];
                *tally = *tally - self.tally_of(old) + self.tally_of(state.pieces[piece]);
                work.flags.unsorted |= 1 << self.owner_of(piece);
                work.flags.changed |= self.uses.watched_variables >> id & 1 == 1;
            }
        };
        if *holder == Holder::Piece && context.count > 1 {
            // Each of those that go together is the moving piece.
            update(context.piece, state, work);
            (0..work.companions.len()).for_each(|at| update(work.companions[at], state, work));
        } else {
            self.with_each(holder, state, context, work, &update);
        }
    }
}
