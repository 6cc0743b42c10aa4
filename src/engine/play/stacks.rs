//! Makes, moves and breaks up stacks.

use super::{referee::Referee, shortcuts::Shortcuts, work::Work};
use crate::{
    engine::state::State,
    rules::{StepId, Zone},
};

impl<S: Shortcuts> Referee<S> {
    #[inline(never)]
    pub(super) fn move_stack(&self, state: &mut State, piece: usize, to: StepId, work: &mut Work) {
        if self.is_alone(state, piece) {
            return self.move_one(state, piece, to, work);
        }
        for other in 0..state.pieces.len() {
            if self.share_stack(state, other, piece) {
                self.move_one(state, other, to, work);
            }
        }
    }

    #[inline(always)]
    fn move_one(&self, state: &mut State, piece: usize, to: StepId, work: &mut Work) {
        self.relocate(state, piece, self.owner_of(piece), to);
        work.flags.unsorted |= 1 << self.owner_of(piece);
    }

    /// Makes a stack of `count` for the length of one move.
    pub(super) fn gather_companions(
        &self,
        state: &mut State,
        piece: usize,
        count: u8,
        work: &mut Work,
    ) {
        work.companions.clear();
        work.companions.extend(self.companions(state, piece).take(usize::from(count) - 1));
        (0..work.companions.len())
            .for_each(|at| self.join_stack(state, piece, work.companions[at], work));
    }

    /// `leader` takes up a piece, and all that move with it.
    pub(super) fn join_stack(
        &self,
        state: &mut State,
        leader: usize,
        piece: usize,
        work: &mut Work,
    ) {
        let (stack, carried) = (self.rules.variables.stack, self.rules.variables.carried);
        if self.share_stack(state, piece, leader) || self.is_dormant(state, piece) {
            return;
        }
        if stack.get(state.pieces[leader]) == 0 {
            let unused =
                (1..).find(|&number| state.pieces.iter().all(|&other| stack.get(other) != number));
            state.pieces[leader] = stack.set(state.pieces[leader], unused.unwrap_or(1));
        }
        let (old, new) = (stack.get(state.pieces[piece]), stack.get(state.pieces[leader]));
        for other in 0..state.pieces.len() {
            if other == piece || old != 0 && stack.get(state.pieces[other]) == old {
                self.relocate(state, other, self.owner_of(other), state.step(leader));
                state.pieces[other] = carried.set(stack.set(state.pieces[other], new), 1);
            }
        }
        (work.flags.unsorted, work.flags.changed) = (u32::MAX, true);
    }

    pub(super) fn split_stack(&self, state: &mut State, piece: usize, work: &mut Work) {
        let stack = self.rules.variables.stack;
        let number = stack.get(state.pieces[piece]);
        for other in (0..state.pieces.len()).filter(|_| number != 0) {
            if stack.get(state.pieces[other]) == number {
                self.set_free(state, other, work);
            }
        }
    }

    /// A stack falls apart when it loses its leader, or all but its leader.
    pub(super) fn leave_stack(&self, state: &mut State, piece: usize, work: &mut Work) {
        if self.is_carried(state, piece) && self.stack_of(state, piece).count() > 2 {
            self.set_free(state, piece, work);
        } else {
            self.split_stack(state, piece, work);
        }
    }

    /// A piece that was carried on another's track goes back to its own, or to its reserve if that does not pass here.
    fn set_free(&self, state: &mut State, piece: usize, work: &mut Work) {
        let (tracks, owner, variables) =
            (&self.rules.tracks, self.owner_of(piece), &self.rules.variables);
        state.pieces[piece] &= !(variables.stack.mask | variables.carried.mask);
        let here = &tracks.steps[state.step(piece)];
        let side = |owner| self.rules.seats.side_of_owner(owner);
        let kept =
            self.rules.kinds[variables.kind.get(state.pieces[piece]) as usize].reserves[owner];
        let is_its_own = |step: &StepId| kept.is_none_or(|kept| !tracks.are_apart(kept, *step));
        let own = match here.zone {
            _ if here.owner == owner && is_its_own(&state.step(piece)) => Some(state.step(piece)),
            Zone::Board(space) => {
                let visit = tracks.visit_of(state.step(piece));
                tracks.step_up_to(owner, space, visit, kept).filter(is_its_own)
            }
            Zone::Captured => Some(tracks.captured(owner)),
            Zone::Finished if side(here.owner) == side(owner) => Some(tracks.finished(owner)),
            Zone::Reserve | Zone::Finished => None,
        };
        self.relocate(state, piece, owner, own.or(kept).unwrap_or(tracks.reserve(owner)));
        (work.flags.unsorted, work.flags.changed) = (u32::MAX, true);
    }

    /// Of stacks that are alike, only the first has moves. They are numbered one after another.
    #[inline(always)]
    pub(super) fn drop_moves_of_twins(&self, state: &State, work: &mut Work) {
        if work.legal > 1 && self.has_several_stacks(state) {
            self.keep_first_of_twins(state, work);
        }
    }

    #[inline(never)]
    fn keep_first_of_twins(&self, state: &State, work: &mut Work) {
        let stack = self.rules.variables.stack;
        let members = |number: u32| {
            let own = (0..state.pieces.len())
                .filter(move |&piece| stack.get(state.pieces[piece]) == number);
            let mut members: Vec<_> = own
                .map(|piece| (self.owner_of(piece), stack.set(state.pieces[piece], 0)))
                .collect();
            members.sort_unstable();
            members
        };
        let is_twin = |leader: u32| {
            let number = stack.get(leader);
            number > 1
                && state.pieces.contains(&stack.set(leader, number - 1))
                && members(number) == members(number - 1)
        };
        let mut kept = 0;
        for at in 0..work.legal {
            let candidate = work.buffer[at];
            work.buffer[kept] = candidate;
            kept += usize::from(
                !(is_twin(state.pieces[usize::from(candidate.piece)]) && self.has_piece(candidate)),
            );
        }
        work.legal = kept;
    }
}
