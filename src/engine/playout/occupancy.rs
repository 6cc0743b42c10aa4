//! A position as masks: each side is the set of steps that it occupies.

use super::masks::{MaskMove, Masks, STEPS, StepMoves};
use crate::{engine::table::crowd_bit, limits::PLAYERS};

/// Where the pieces are during a run on masks; empty between runs. Its sizes let a byte index it unchecked.
#[derive(Clone, Debug)]
pub struct Occupancy {
    pub sides: [Side; PLAYERS],
    pub on_space: [u8; 256],
    /// The moves that are legal.
    pub moves: [u32; 256],
}

#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub occupied: [u64; 4],
    pub tally: u64,
    pub on_step: [u8; STEPS],
    pub on_space: [u8; 256],
}

/// `WORDS` is how many words a side's mask needs: 1, 2 or 4.
impl Side {
    /// The crowd on a space, as its one bit.
    #[inline(always)]
    pub(super) fn crowd(&self, all: &[u8; 256], space: u8) -> u16 {
        crowd_bit(self.on_space[usize::from(space)].into(), all[usize::from(space)].into())
    }

    #[inline(always)]
    pub(super) fn put<const WORDS: usize>(&mut self, all: &mut [u8; 256], step: u8, space: u8) {
        self.on_step[usize::from(step)] += 1;
        self.occupied[usize::from(step / 64) % WORDS] |= 1 << (step % 64);
        self.on_space[usize::from(space)] += 1;
        all[usize::from(space)] += 1;
    }

    #[inline(always)]
    pub(super) fn make<const WORDS: usize>(&mut self, all: &mut [u8; 256], made: &MaskMove) {
        self.on_step[usize::from(made.from)] -= 1;
        self.occupied[usize::from(made.from / 64) % WORDS] ^=
            u64::from(self.on_step[usize::from(made.from)] == 0) << (made.from % 64);
        self.on_space[usize::from(made.from_space)] -= 1;
        all[usize::from(made.from_space)] -= 1;
        self.put::<WORDS>(all, made.to, made.to_space);
        self.tally = self.tally.wrapping_add(made.tally);
    }

    /// The occupied steps that are also in a mask.
    #[inline(always)]
    pub(super) fn among(&self, mask: &[u64; 4]) -> [u64; 4] {
        std::array::from_fn(|word| self.occupied[word] & mask[word])
    }
}

/// Visits the steps of a mask in rising order.
#[inline(always)]
pub fn each_step<const WORDS: usize>(steps: [u64; 4], mut visit: impl FnMut(usize)) {
    for (word, mut mask) in steps.into_iter().enumerate().take(WORDS) {
        while mask != 0 {
            visit(64 * word + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    }
}

impl Occupancy {
    #[cold]
    pub(super) fn empty() -> Box<Occupancy> {
        let side = Side { occupied: [0; 4], tally: 0, on_step: [0; STEPS], on_space: [0; 256] };
        Box::new(Occupancy { sides: [side; PLAYERS], on_space: [0; 256], moves: [0; 256] })
    }

    /// Lists the legal moves of a row, and counts them; none if a rule must be asked.
    #[inline(always)]
    pub(super) fn list<const WORDS: usize>(
        &mut self,
        masks: &Masks,
        owner: usize,
        row: usize,
    ) -> Option<usize> {
        let (by_step, mut count) = (&masks.by_step[row], 0);
        each_step::<WORDS>(self.sides[owner].among(&masks.movable[owner]), |step| {
            let of_step = &by_step[step];
            if of_step.to_ask == 0 {
                self.moves[count % 256] = of_step.first_move;
                count += usize::from(
                    self.sides[owner].crowd(&self.on_space, of_step.space) & of_step.legal != 0,
                );
            } else {
                std::hint::cold_path();
                count = self.list_several(&masks.moves, of_step, owner, count);
            }
        });
        (count < self.moves.len()).then_some(count)
    }

    /// Adds to `count` legal moves, and returns the new count: too large a one if a rule must be asked.
    #[inline(never)]
    fn list_several(
        &mut self,
        moves: &[MaskMove],
        of_step: &StepMoves,
        owner: usize,
        mut count: usize,
    ) -> usize {
        let (side, mut unsure) = (&self.sides[owner % PLAYERS], 0);
        let moves = &moves[of_step.first_move as usize..][..usize::from(of_step.to_ask)];
        for (made, index) in moves.iter().zip(of_step.first_move..) {
            let crowd = side.crowd(&self.on_space, made.to_space);
            self.moves[count % 256] = index;
            count += usize::from(crowd & made.legal != 0);
            unsure |= crowd & made.unsure;
        }
        if unsure == 0 { count } else { self.moves.len() }
    }
}
