//! Where effects put pieces.

use super::{
    apply::Mover,
    context::Context,
    meter::spend,
    referee::Referee,
    shortcuts::Shortcuts,
    walk::Walk,
    work::{Happening, Work},
};
use crate::{
    engine::state::{Piece, State, step_of},
    rules::{Expr, Heading, Holder, Place, RuleId, StepId, Which},
};

impl<S: Shortcuts> Referee<S> {
    /// The moving piece takes its stack along; any other piece is sent alone.
    #[inline(never)]
    pub(super) fn send(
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
            // It may have changed hands since it was picked, and only `take control` brings it back.
            if self.is_dormant(state, piece) {
                return;
            }
            let (owner, from) = (self.owner_of(piece), state.step(piece));
            work.flags.changed = true;
            if *holder != Holder::Piece && self.has_stacks() {
                self.leave_stack(state, piece, work);
            }
            let to = if matches!(place, Place::From) && piece == context.piece {
                Some(context.from)
            } else {
                self.step_at(place, owner, state.pieces[piece], state, context)
            };
            if let Some(to) = to {
                work.note(|| Happening::Sent { rule, owner, from, to });
                self.move_stack(state, piece, to, work);
            }
        };
        let is_scattered =
            matches!(place, Place::Start | Place::Reserve | Place::Finished | Place::Captured);
        if *holder == Holder::Piece && self.has_stacks() && is_scattered {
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
    pub(in crate::engine) fn off_course(
        &self,
        place: &Place,
        owner: usize,
        piece: Piece,
    ) -> StepId {
        let (tracks, near) = (&self.rules.tracks, step_of(piece));
        match place {
            Place::Start => {
                self.rules.start_of(owner, self.rules.variables.kind.get(piece) as usize, near)
            }
            Place::Finished => tracks.finished(owner),
            Place::Captured => tracks.captured(owner),
            Place::Reserve => {
                let kept = tracks.steps[near].track.map(|track| &tracks.tracks[track]);
                let kind = &self.rules.kinds[self.rules.variables.kind.get(piece) as usize];
                kind.reserves[owner]
                    .or(kept.filter(|it| it.owner == owner).and_then(|it| it.reserve))
                    .unwrap_or(tracks.reserve(owner))
            }
            Place::From
            | Place::Space { .. }
            | Place::Step(_)
            | Place::Free(..)
            | Place::Track(_) => {
                unreachable!("`step_at` finds the places that depend on the move")
            }
        }
    }

    /// The step that a place is for a piece; none if its tracks do not go there.
    pub(in crate::engine) fn step_at(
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
                .and_then(|space| {
                    tracks.step_up_to(owner, space, tracks.visit_of(context.from), Some(near))
                })
                .or_else(|| Some(self.off_course(&Place::Reserve, owner, piece))),
            Place::Space { space, visit } => tracks.step_on(owner, *space, *visit, Some(near)),
            Place::Step(number) if self.uses.plain_tracks => {
                let number = usize::try_from(self.number(number, state, context)).ok()?;
                Some(tracks.reserve(owner) + number).filter(|&step| step < tracks.captured(owner))
            }
            Place::Step(number) => {
                tracks.step_numbered(owner, self.number(number, state, context), Some(near))
            }
            Place::Free(which, among) => self.free_step(*which, among, owner, near, state),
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

    /// Along the track of a piece on `near`; off the board, that is its owner's first.
    fn free_step(
        &self,
        which: Which,
        among: &[bool],
        owner: usize,
        near: StepId,
        state: &State,
    ) -> Option<StepId> {
        let tracks = &self.rules.tracks;
        let track = tracks.track_at(owner, Some(near)).or_else(|| tracks.of(owner).next())?;
        let number = |step: StepId| tracks.steps[step].number;
        let is_free =
            |step: &&StepId| among[**step] && state.cells[self.steps[**step].crowd as usize] == 0;
        spend(track.steps.len());
        let mut free = track.steps.iter().filter(is_free).copied();
        match which {
            Which::First => free.next(),
            Which::Last => free.next_back(),
            Which::Previous => free.rfind(|&step| number(step) < number(near)),
            Which::Next => {
                let round_again =
                    track.repeats_from.and_then(|first| track.steps[first..].iter().find(is_free));
                free.find(|&step| number(step) > number(near)).or(round_again.copied())
            }
        }
    }

    /// The moving piece goes on to a step, if there is one, and is to land again.
    #[inline(never)]
    pub(super) fn move_on(
        &self,
        to: Option<StepId>,
        rule: RuleId,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> Mover {
        let Some(to) = to else { return Mover::Stayed };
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

    /// Where `move piece by` takes it. Going back, it stops at the first step; a move that the track refuses is not made.
    #[inline(never)]
    pub(super) fn onward(
        &self,
        distance: &Expr,
        heading: Heading,
        state: &State,
        context: &mut Context,
    ) -> Option<StepId> {
        let (piece, distance) =
            (state.pieces[context.piece], self.number(distance, state, context));
        let backward = (heading == Heading::Back || heading == Heading::Onward && context.backward)
            != (distance < 0);
        if distance == 0 || !self.rules.tracks.steps[step_of(piece)].is_in_play() {
            return None;
        }
        let mut walk = Walk::new(step_of(piece), backward);
        for _ in 0..distance.unsigned_abs().min(u32::from(u8::MAX)) {
            let next = self.steps_on(&walk).next();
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
