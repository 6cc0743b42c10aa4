//! The counts of pieces that a state keeps up, on each space and in the regions that rules ask about.

use super::{
    bits::bits,
    layout::Layout,
    piece::{Piece, has_fields, step_of},
    position::State,
};
use crate::rules::{Field, Whose};
use std::sync::Arc;

/// What one tally counts: the pieces on some steps that have some marks.
#[derive(PartialEq)]
pub struct Lane {
    pub steps: Arc<[bool]>,
    pub fields: Vec<(Field, u32, bool)>,
}

impl Lane {
    pub fn takes(&self, piece: u32) -> bool {
        has_fields(piece, &self.fields)
    }
}

impl Layout {
    /// Works out afresh all that follows from where the pieces are.
    pub fn recount(&self, state: &mut State) {
        let (owners, variables) = (self.rules.seats.owners, self.rules.variables.cells);
        state.cells.truncate(variables);
        state.cells.resize(variables + (self.rules.board.spaces.len() + 1) * (owners + 1), 0);
        state.tallies.clear();
        state.tallies.resize(owners, 0);
        for (index, &piece) in state.pieces.iter().enumerate() {
            let (owner, step) = (self.owner_of(index), self.steps[step_of(piece)]);
            state.cells[step.crowd as usize] += 1;
            state.cells[step.crowd as usize + 1 + owner] += 1;
            state.tallies[owner] += self.tally_of(piece);
        }
    }

    /// Keeps up the counts for a piece that has changed.
    #[inline(always)]
    pub(in crate::engine) fn count_change(
        &self,
        state: &mut State,
        owner: usize,
        old: Piece,
        new: Piece,
    ) {
        let (cells, tally) = (&mut state.cells[..], &mut state.tallies[owner]);
        let left = self.steps[step_of(old)].crowd as usize;
        let reached = self.steps[step_of(new)].crowd as usize;
        *tally = *tally - self.tally_of(old) + self.tally_of(new);
        cells[left + 1 + owner] -= 1;
        cells[left] -= 1;
        cells[reached + 1 + owner] += 1;
        cells[reached] += 1;
    }

    #[inline]
    pub(in crate::engine) fn tally_of(&self, piece: Piece) -> u64 {
        self.steps[step_of(piece)].tally & self.lanes_by_marks[usize::from(piece as u8)]
    }

    #[inline(always)]
    pub(in crate::engine) fn tally(
        &self,
        whose: Whose,
        lane: u8,
        state: &State,
        owner: usize,
    ) -> u32 {
        bits(self.owner_masks[owner][whose as usize]).map(|owner| state.tally(owner, lane)).sum()
    }
}
