//! Numbers the ways that one owner's pieces can stand, by the combinatorial number system.

use crate::{
    engine::{Engine, Piece, State, on_step, step_of},
    rules::StepId,
};
use std::ops::Range;

const MOST_TERMS: usize = 1 << 18;

pub struct Ranking {
    pieces: Range<usize>,
    first_step: StepId,
    mark_bits: u32,
    /// How many things a piece can be.
    codes: usize,
    /// For each piece in rising order, and each thing that it can be, what it adds to the rank.
    terms: Vec<u64>,
    pub ranks: u64,
}

impl Ranking {
    /// None if there are too many ways for them to stand.
    pub fn new(engine: &Engine, owner: usize) -> Option<Ranking> {
        let (tracks, variables) = (&engine.rules.tracks, &engine.rules.variables);
        // A stack may carry a piece along another's track.
        let is_loose = variables.stack.mask == 0;
        let steps = if is_loose { tracks.of_owner[owner].clone() } else { 0..tracks.steps.len() };
        let (pieces, mark_bits) = (engine.piece_ranges[owner].clone(), variables.piece_bits());
        let codes = steps.len().checked_mul(1 << mark_bits)?;
        (codes.checked_mul(pieces.len() + 1)? <= MOST_TERMS).then_some(())?;
        // In how many ways the pieces so far can all have codes below each.
        let (mut ways, mut terms) = (vec![1u64; codes + 1], vec![]);
        for _ in pieces.clone() {
            ways[0] = 0;
            for code in 1..=codes {
                ways[code] = ways[code].checked_add(ways[code - 1])?;
            }
            terms.extend(&ways[..codes]);
        }
        Some(Ranking {
            pieces,
            first_step: steps.start,
            mark_bits,
            codes,
            terms,
            ranks: ways[codes],
        })
    }

    #[inline(always)]
    pub fn rank(&self, state: &State) -> u64 {
        let (mut rank, mut row) = (0, 0);
        for &piece in &state.pieces[self.pieces.clone()] {
            let step = step_of(piece) - self.first_step;
            rank += self.terms[row + (step << self.mark_bits | on_step(piece, 0) as usize)];
            row += self.codes;
        }
        rank
    }

    pub fn set_out(&self, mut rank: u64, state: &mut State) {
        let pieces = state.pieces[self.pieces.clone()].iter_mut();
        for (piece, terms) in pieces.zip(self.terms.chunks_exact(self.codes)).rev() {
            let code = terms.partition_point(|&term| term <= rank) - 1;
            rank -= terms[code];
            let marks = code as Piece & ((1 << self.mark_bits) - 1);
            *piece = on_step(marks, self.first_step + (code >> self.mark_bits));
        }
    }
}
