//! Pieces that move as one. They share their leader's step and a number.

use super::{
    Engine, State, Work,
    state::{on_step, step_of},
};
use crate::rules::{StepId, Zone};

impl Engine {
    #[inline(always)]
    pub(super) fn is_alone(&self, state: &State, piece: usize) -> bool {
        state.pieces[piece] & self.rules.variables.stack.mask == 0
    }

    #[inline]
    pub(super) fn share_stack(&self, state: &State, a: usize, b: usize) -> bool {
        let stack = self.rules.variables.stack.mask;
        a == b || state.pieces[b] & stack != 0 && (state.pieces[a] ^ state.pieces[b]) & stack == 0
    }

    /// A piece and all that move with it.
    #[inline]
    pub fn stack_of<'a>(
        &'a self,
        state: &'a State,
        piece: usize,
    ) -> impl Iterator<Item = usize> + 'a {
        let is_alone = self.is_alone(state, piece);
        (if is_alone { piece..piece + 1 } else { 0..state.pieces.len() })
            .filter(move |&other| self.share_stack(state, other, piece))
    }

    pub fn is_carried(&self, state: &State, piece: usize) -> bool {
        state.pieces[piece] & self.rules.variables.carried.mask != 0
    }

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

    /// The other free pieces on a piece's space that are like it, so that what the rules say of one holds for all.
    pub(super) fn companions<'a>(
        &'a self,
        state: &'a State,
        piece: usize,
    ) -> impl Iterator<Item = usize> + 'a {
        let (here, stack) = (self.steps[state.step(piece)], self.rules.variables.stack.mask);
        let is_beside =
            move |other: usize| here.on_board && self.steps[state.step(other)].crowd == here.crowd;
        let traits = move |of: usize| on_step(state.pieces[of], 0);
        let is_alike =
            move |other: usize| traits(other) == traits(piece) && traits(piece) & stack == 0;
        self.piece_ranges[self.owner_of(piece)]
            .clone()
            .filter(move |&other| other != piece && is_beside(other) && is_alike(other))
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
        if self.share_stack(state, piece, leader) {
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
        let own = match here.zone {
            _ if here.owner == owner => Some(state.step(piece)),
            Zone::Board(space) => tracks.step_on(owner, space, 1, None),
            Zone::Captured => Some(tracks.captured(owner)),
            Zone::Finished if side(here.owner) == side(owner) => Some(tracks.finished(owner)),
            Zone::Reserve | Zone::Finished => None,
        };
        self.relocate(state, piece, owner, own.unwrap_or(tracks.reserve(owner)));
        (work.flags.unsorted, work.flags.changed) = (u32::MAX, true);
    }

    #[inline(always)]
    fn has_several_stacks(&self, state: &State) -> bool {
        self.rules.variables.stack.get(state.bits_in_use()) > 1
    }

    /// A quick test, which passes if up to seven stacks are numbered from 1 on, each further on than the last.
    #[inline(always)]
    fn are_few_stacks_in_order(&self, state: &State) -> bool {
        let (stack, mut ends, mut highest) = (self.rules.variables.stack, [0; 8], 0);
        for &piece in &state.pieces {
            let number = stack.get(piece) as usize;
            (ends[number % 8], highest) = (1 + step_of(piece), highest.max(number));
        }
        ends[0] = 0;
        ends.get(..=highest).is_some_and(|ends| ends.is_sorted_by(|a, b| a < b))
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

    /// Numbers the stacks by place and contents, so that equal positions are equal states. Returns whether any changed.
    #[inline(always)]
    pub(super) fn renumber_stacks(&self, state: &mut State) -> bool {
        self.has_several_stacks(state)
            && !self.are_few_stacks_in_order(state)
            && self.number_stacks_afresh(state)
    }

    #[inline(never)]
    fn number_stacks_afresh(&self, state: &mut State) -> bool {
        let stack = self.rules.variables.stack;
        let highest =
            state.pieces.iter().map(|&piece| stack.get(piece)).max().unwrap_or(0) as usize;
        let (mut few, mut many) = ([(0, 0u64, 0); 8], vec![]);
        let keys = few.get_mut(..=highest).unwrap_or_else(|| {
            many.resize(highest + 1, (0, 0, 0));
            &mut many
        });
        for (index, &piece) in
            state.pieces.iter().enumerate().filter(|(_, piece)| stack.get(**piece) != 0)
        {
            let (number, member) = (
                stack.get(piece),
                u64::from(stack.set(piece, 0)) << 8 | self.owner_of(index) as u64,
            );
            let mixed = (member ^ member >> 13).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            keys[number as usize] =
                (step_of(piece), keys[number as usize].1.wrapping_add(mixed), number);
        }
        let renumbered = |old: u32| {
            keys.iter().filter(|key| key.2 != 0 && **key <= keys[old as usize]).count() as u32
        };
        let mut has_changed = false;
        for piece in state.pieces.iter_mut().filter(|piece| stack.get(**piece) != 0) {
            let new = stack.set(*piece, renumbered(stack.get(*piece)));
            has_changed |= std::mem::replace(piece, new) != new;
        }
        has_changed
    }
}
