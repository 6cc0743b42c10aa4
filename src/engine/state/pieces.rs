//! Sets out and moves pieces, and keeps them in order.

use super::{
    bits::bits,
    layout::Layout,
    piece::{Piece, on_step},
    position::State,
};
use crate::rules::StepId;

impl Layout {
    /// A piece as it is at the start of a game.
    pub fn new_piece(&self, kind: usize, step: StepId) -> Piece {
        let variables = &self.rules.variables;
        let fields = variables
            .all
            .iter()
            .fold(0, |piece, variable| variable.field.set(piece, u32::from(variable.initial)));
        on_step(variables.kind.set(fields, kind as u32), step)
    }

    /// The pieces as they are set out, before any rule has run.
    pub fn set_out(&self) -> State {
        let mut state = State { cells: vec![0; self.rules.variables.cells], ..State::default() };
        for (id, variable) in self.rules.variables.all.iter().enumerate() {
            state.cells[variable.cell..][..self.holders(id)].fill(variable.initial);
        }
        for owner in 0..self.rules.seats.owners {
            for (index, kind) in self.rules.kinds.iter().enumerate() {
                let place =
                    |&step| if kind.is_neutral { self.rules.tracks.captured(owner) } else { step };
                let steps = kind.starts[owner].iter().map(place);
                state.pieces.extend(steps.map(|step| self.new_piece(index, step)));
            }
        }
        self.recount(&mut state);
        self.put_in_order(&mut state, u32::MAX);
        state
    }

    /// Whether it is an owner's copy of a piece that belongs to nobody, and so is not to be seen.
    pub fn is_dormant(&self, state: &State, piece: usize) -> bool {
        self.rules.kinds[self.rules.variables.kind.get(state.pieces[piece]) as usize].is_neutral
            && state.step(piece) == self.rules.tracks.captured(self.owner_of(piece))
    }

    /// Whether a piece is listed and drawn by itself.
    pub fn is_shown(&self, state: &State, piece: usize) -> bool {
        !self.is_carried(state, piece) && !self.is_dormant(state, piece)
    }

    /// Gives a state other pieces, owner by owner.
    pub fn set_pieces(&self, state: &mut State, pieces: Vec<Piece>) {
        state.pieces = pieces;
        self.recount(state);
        self.put_in_order(state, u32::MAX);
    }

    /// Moves one piece, leaving the pieces out of order.
    #[inline(always)]
    pub(in crate::engine) fn relocate(
        &self,
        state: &mut State,
        piece: usize,
        owner: usize,
        to: StepId,
    ) {
        self.replace(state, piece, owner, on_step(state.pieces[piece], to));
    }

    /// Gives one piece a new step and new marks, leaving the pieces out of order.
    #[inline(always)]
    pub(in crate::engine) fn replace(
        &self,
        state: &mut State,
        piece: usize,
        owner: usize,
        new: Piece,
    ) {
        let old = std::mem::replace(&mut state.pieces[piece], new);
        self.count_change(state, owner, old, new);
    }

    /// Puts in its place the one piece of an owner that is out of order.
    #[inline(always)]
    pub(in crate::engine) fn settle(&self, state: &mut State, piece: usize, owner: usize) {
        let range = self.piece_ranges[owner].clone();
        let (before, after) = state.pieces[range.clone()].split_at_mut(piece - range.start);
        let Some((mut hole, after)) = after.split_first_mut() else { return };
        let piece = *hole;
        for next in after.iter_mut().take_while(|next| **next < piece) {
            *hole = *next;
            hole = next;
        }
        for previous in before.iter_mut().rev().take_while(|previous| **previous > piece) {
            *hole = *previous;
            hole = previous;
        }
        *hole = piece;
    }

    /// Sorts the pieces of some owners, given one bit each.
    pub(in crate::engine) fn put_in_order(&self, state: &mut State, mut owners: u32) {
        if self.has_stacks() && self.renumber_stacks(state) {
            owners = u32::MAX;
        }
        for range in bits(owners).map_while(|owner| self.piece_ranges.get(owner)) {
            state.pieces[range.clone()].sort_unstable();
        }
    }
}
