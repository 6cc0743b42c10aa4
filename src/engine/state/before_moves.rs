//! The pieces as they were before the first move of a turn, in games that can take moves back.

use super::{layout::Layout, piece::Piece, position::State};
use std::ops::Range;

impl Layout {
    fn cells_before_moves(&self) -> Range<usize> {
        self.rules
            .variables
            .before_moves
            .map_or(0..0, |first| first..first + 2 * self.piece_owners.len())
    }

    /// None until a move is made.
    pub fn before_moves(&self, state: &State) -> Option<Vec<Piece>> {
        let cells = &state.cells[self.cells_before_moves()];
        let piece = |halves: &[u16]| u32::from(halves[0] - 1) << 16 | u32::from(halves[1]);
        (*cells.first()? != 0).then(|| cells.chunks(2).map(piece).collect())
    }

    pub fn keep_before_moves(&self, state: &mut State, pieces: &[Piece]) {
        // One is added, so that no piece reads as nothing kept.
        let halves = pieces.iter().flat_map(|&piece| [(piece >> 16) as u16 + 1, piece as u16]);
        state.cells[self.cells_before_moves()]
            .iter_mut()
            .zip(halves)
            .for_each(|(cell, half)| *cell = half);
    }

    pub(in crate::engine) fn forget_before_moves(&self, state: &mut State) {
        state.cells[self.cells_before_moves()].fill(0);
    }
}
