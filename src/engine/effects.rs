//! Carries out what rules do.

use super::{
    Engine, Happening, Piece, State, Work,
    apply::Mover,
    edges::Walk,
    effort::spend,
    eval::{Context, bits, piece_held},
    state::step_of,
};
use crate::{
    limits,
    rules::{Effect, Expr, Heading, Holder, Per, Place, RuleId, StepId, VarId},
};

impl Engine {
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
            Effect::MoveTo(_) | Effect::MoveBy(..) => {
                return self.move_on(effect, rule, state, context, work);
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
            // Marks are often cleared just in case.
            Effect::Set(id, Holder::Pieces(_), Expr::Const(0))
                if self.rules.variables.all[*id].field.get(state.bits_in_use()) == 0 => {}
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
            _ => self.change_turn(effect, state, context, work),
        }
        Mover::Stayed
    }

    #[inline(never)]
    fn move_on(
        &self,
        effect: &Effect,
        rule: RuleId,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Mover {
        let Some(to) = self.onward(effect, state, context) else { return Mover::Stayed };
        work.note(|| Happening::Sent {
            rule,
            owner: context.owner,
            from: state.step(context.piece),
            to,
        });
        self.move_stack(state, context.piece, to, work);
        (context.to, work.flags.changed) = (to, true);
        Mover::MovedOn(rule)
    }

    #[inline(never)]
    fn change_turn(&self, effect: &Effect, state: &mut State, context: &Context, work: &mut Work) {
        // The first of them, going round from the seat whose rule it is.
        let one_of = |who, state: &State| {
            bits(self.seats(who, state, context))
                .min_by_key(|seat| (seat + limits::PLAYERS - context.seat - 1) % limits::PLAYERS)
                .map(|seat| seat as u8)
        };
        match effect {
            Effect::AddToHand { times, value } => {
                let (times, value) =
                    (self.number(times, state, context), self.number(value, state, context));
                work.capped |= value > limits::VALUE as i32;
                for _ in 0..if value > 0 { times.min(limits::HAND as i32 + 1) } else { 0 } {
                    work.capped |= !state.turn.hand.add(value.min(limits::VALUE as i32) as u8);
                }
            }
            Effect::TakeFromHand(value) => {
                let value = self.number(value, state, context);
                state.turn.hand.remove(u8::try_from(value).unwrap_or(0));
            }
            Effect::Cancel(times) => {
                let thrown = state
                    .turn
                    .fall
                    .map_or(&[][..], |fall| self.falls[usize::from(fall)].hand.values());
                (0..*times).flat_map(|_| thrown).for_each(|&value| state.turn.hand.remove(value));
                state.turn.repeats = 0;
            }
            Effect::ClearHand => state.turn.hand.clear(),
            Effect::ThrowNow => work.flags.throw_now = true,
            Effect::EndTurn => work.flags.turn_ended = true,
            Effect::GiveHand(who) => {
                state.turn.decider = one_of(*who, state).unwrap_or(state.turn.decider)
            }
            Effect::GiveTurn(who) => {
                if let Some(seat) = one_of(*who, state) {
                    (work.flags.turn_ended, work.flags.next_seat) = (true, Some(seat));
                }
            }
            _ => unreachable!("`run` takes the rest"),
        }
    }

    /// Picks the pieces first, so that what is done to one does not change which others are picked.
    #[inline(never)]
    fn with_each(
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

    /// The moving piece takes its stack along; any other piece is sent alone.
    #[inline(never)]
    fn send(
        &self,
        holder: &Holder,
        place: &Place,
        rule: RuleId,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Mover {
        let before = state.step(context.piece);
        let send_one = |piece: usize, state: &mut State, work: &mut Work| {
            let (owner, from) = (self.owner_of(piece), state.step(piece));
            work.flags.changed = true;
            if *holder != Holder::Piece && self.uses.stacks {
                self.leave_stack(state, piece, work);
            }
            let to = match place {
                Place::From if piece == context.piece => Some(context.from),
                _ => self.step_at(place, owner, state.pieces[piece], state, context),
            };
            if let Some(to) = to {
                work.note(|| Happening::Sent { rule, owner, from, to });
                self.move_stack(state, piece, to, work);
            }
        };
        let is_scattered =
            matches!(place, Place::Start | Place::Reserve | Place::Finished | Place::Captured);
        if *holder == Holder::Piece && self.uses.stacks && is_scattered {
            let first = work.selected.len();
            work.selected.extend(self.stack_of(state, context.piece));
            self.split_stack(state, context.piece, work);
            (first..work.selected.len()).for_each(|at| send_one(work.selected[at], state, work));
            work.selected.truncate(first);
        } else {
            self.with_each(holder, state, context, work, &send_one);
        }
        let after = state.step(context.piece);
        if after == before {
            return Mover::Stayed;
        }
        context.to = after;
        let is_same_space =
            self.steps[after].on_board && self.steps[after].crowd == self.steps[before].crowd;
        if is_same_space { Mover::Stayed } else { Mover::Sent }
    }

    /// The step that the start, or a place off the board, is for a piece.
    #[inline]
    pub(super) fn off_course(&self, place: &Place, owner: usize, piece: Piece) -> StepId {
        let (tracks, near) = (&self.rules.tracks, step_of(piece));
        match place {
            Place::Start => {
                self.rules.start_of(owner, self.rules.variables.kind.get(piece) as usize, near)
            }
            Place::Finished => tracks.finished(owner),
            Place::Captured => tracks.captured(owner),
            _ => {
                let kept = tracks.steps[near].track.map(|track| &tracks.tracks[track]);
                kept.filter(|it| it.owner == owner)
                    .and_then(|it| it.reserve)
                    .unwrap_or(tracks.reserve(owner))
            }
        }
    }

    /// The step that a place is for a piece; none if its tracks do not go there.
    pub(super) fn step_at(
        &self,
        place: &Place,
        owner: usize,
        piece: Piece,
        state: &State,
        context: &Context,
    ) -> Option<StepId> {
        let (tracks, near) = (&self.rules.tracks, step_of(piece));
        match place {
            Place::Start | Place::Reserve | Place::Finished | Place::Captured => {
                Some(self.off_course(place, owner, piece))
            }
            Place::From => tracks.steps[context.from]
                .space()
                .and_then(|space| tracks.step_on(owner, space, 1, Some(near)))
                .or_else(|| Some(self.off_course(&Place::Reserve, owner, piece))),
            Place::Space { space, visit } => tracks.step_on(owner, *space, *visit, Some(near)),
            Place::Step(number) if self.uses.plain_tracks => {
                let number = usize::try_from(self.number(number, state, context)).ok()?;
                Some(tracks.reserve(owner) + number).filter(|&step| step < tracks.captured(owner))
            }
            Place::Step(number) => {
                tracks.step_numbered(owner, self.number(number, state, context), Some(near))
            }
            Place::Track(name) => {
                let steps = &tracks.of(owner).find(|track| track.name == *name)?.steps;
                steps
                    .iter()
                    .find(|&&step| tracks.steps[step].zone == tracks.steps[near].zone)
                    .or(steps.first())
                    .copied()
            }
        }
    }

    /// Where `move piece` takes it. Going back, it stops at the first step; a move that the track refuses is not made.
    fn onward(&self, effect: &Effect, state: &State, context: &mut Context) -> Option<StepId> {
        let piece = state.pieces[context.piece];
        let (distance, heading) = match effect {
            Effect::MoveBy(distance, heading) => (self.number(distance, state, context), *heading),
            Effect::MoveTo(place) => {
                return self.step_at(place, context.owner, piece, state, context);
            }
            _ => return None,
        };
        let backward = (heading == Heading::Back || heading == Heading::Onward && context.backward)
            != (distance < 0);
        if distance == 0 || !self.rules.tracks.steps[step_of(piece)].is_in_play() {
            return None;
        }
        let mut walk = Walk::new(step_of(piece), backward);
        for _ in 0..distance.unsigned_abs().min(u32::from(u8::MAX)) {
            let next = self.stride(&walk).next();
            match next {
                Some(next) => walk = next,
                None if walk.backward && walk.step != step_of(piece) => break,
                None => return None,
            }
        }
        context.backward = walk.backward;
        context.laps_onward |= walk.laps;
        Some(walk.step)
    }
}
