//! A piece as one word.

use crate::rules::{Field, StepId};

/// A piece's step in the high bits; its kind, stack, marks and counters below.
pub type Piece = u32;

#[inline]
pub fn step_of(piece: Piece) -> StepId {
    (piece >> Field::BITS) as usize
}

#[inline]
pub fn on_step(piece: Piece, step: StepId) -> Piece {
    piece & ((1 << Field::BITS) - 1) | (step as u32) << Field::BITS
}

#[inline(always)]
pub fn has_fields(piece: Piece, fields: &[(Field, u32, bool)]) -> bool {
    fields.iter().all(|&(field, value, wanted)| (field.get(piece) == value) == wanted)
}
