//! How a game ends, and who comes where.

use super::{
    context::Context,
    eval::holds_without_context,
    meter::spend,
    referee::Referee,
    shortcuts::Shortcuts,
    work::{Happening, Work},
};
use crate::{
    engine::state::{Phase, State},
    limits,
    rules::{Ending, Expr, Fate, Variables},
};

impl<S: Shortcuts> Referee<S> {
    #[inline(always)]
    pub(super) fn check_endings(&self, state: &mut State, work: &mut Work) {
        work.flags.changed = false;
        if S::might_end(self, state) {
            self.apply_endings(state, work);
        }
    }

    /// The first condition in the file that holds decides, tried for each seat from the one that is playing.
    #[inline(never)]
    pub(in crate::engine) fn apply_endings(&self, state: &mut State, work: &mut Work) {
        let (first, count) = (state.seat(), self.rules.seats.count);
        'endings: for ending in &self.core.endings {
            // Throwing for first move is no turn, so there is no thrower yet.
            if ending.is_throwers && self.is_opening(state) {
                continue;
            }
            let parts = ending.condition.conjuncts();
            let thrower = usize::from(state.turn.thrower);
            let seats =
                if ending.is_throwers { thrower..thrower + 1 } else { first..first + count };
            for seat in seats.map(|seat| if seat < count { seat } else { seat - count }) {
                if state.is_over() {
                    break 'endings;
                }
                let holds = |part: &Expr| {
                    holds_without_context(part, state, self.turn_order.owner(seat))
                        .unwrap_or_else(|| self.holds_at_end(part, seat, state, work))
                };
                spend(parts.len());
                if parts.iter().all(holds) {
                    self.meet_fate(ending, seat, state, work);
                }
            }
        }
        for read in self.rules.variables.fated.into_iter().chain(self.rules.variables.staked) {
            (0..count).for_each(|seat| *self.cell(state, read, seat) = 0);
        }
    }

    #[inline(never)]
    fn holds_at_end(&self, condition: &Expr, seat: usize, state: &State, work: &Work) -> bool {
        self.holds(
            condition,
            state,
            &Context { is_trying: work.is_trying, ..Context::of_seat(self, seat) },
        )
    }

    #[inline(always)]
    fn meet_fate(&self, ending: &Ending, seat: usize, state: &mut State, work: &mut Work) {
        if self.read(state, Variables::RANK, seat) != 0 {
            return;
        }
        work.note(|| Happening::Fired(ending.rule));
        let score = ending
            .score
            .as_ref()
            .map_or(1, |score| self.number(score, state, &Context::of_seat(self, seat)));
        let score = score.clamp(0, limits::COUNTER as i32) as u16;
        S::rank(self, ending, seat, score, state);
        let thrower = usize::from(state.turn.thrower);
        work.flags.turn_ended |=
            !state.is_over() && self.read(state, Variables::RANK, thrower) != 0;
    }

    #[inline(never)]
    pub(in crate::engine) fn rank_sides(
        &self,
        ending: &Ending,
        seat: usize,
        score: u16,
        state: &mut State,
    ) {
        let (seats, all) = (&self.rules.seats, &self.rules.variables.all);
        let sides = seats.sides();
        let (mut ranks, mut merits) = ([0u16; limits::PLAYERS], [i32::MIN; limits::PLAYERS]);
        for other in 0..seats.count {
            ranks[seats.side[other]] = self.read(state, Variables::RANK, other);
            let merit = self.core.rank_by.as_ref().filter(|_| ending.result != Fate::Draw);
            let merit = merit
                .map_or(0, |it| self.number(&it.condition, state, &Context::of_seat(self, other)));
            merits[seats.side[other]] = merits[seats.side[other]].max(merit);
        }

        let places = (2u32 << sides.max(2)) - 2;
        let mut free = ranks[..sides]
            .iter()
            .fold(places, |free, rank| free & !1u32.checked_shl(u32::from(*rank)).unwrap_or(0));
        let was_first_free = free & 2 != 0;
        match ending.result {
            Fate::Win => ranks[seats.side[seat]] = free.trailing_zeros() as u16,
            Fate::Lose => ranks[seats.side[seat]] = (free | 2).ilog2() as u16,
            Fate::Draw | Fate::End => {}
        }
        free &= !1u32.checked_shl(u32::from(ranks[seats.side[seat]])).unwrap_or(0);
        let (before, best) = (ranks, free.trailing_zeros() as u16);
        let unranked = || (0..sides).filter(|&side| before[side] == 0);
        if !ending.play_on || unranked().count() <= 1 {
            unranked().for_each(|side| {
                ranks[side] =
                    best + unranked().filter(|&other| merits[other] > merits[side]).count() as u16
            });
            let is_shared = ranks[..sides].iter().filter(|&&rank| rank == 1).count() > 1
                || ending.result == Fate::Draw && was_first_free;
            state.turn.phase = if is_shared { Phase::Drawn } else { Phase::Over };
        }
        for other in 0..seats.count {
            state.cells[all[Variables::RANK].cell + other] = ranks[seats.side[other]];
            if was_first_free && ranks[seats.side[other]] == 1 && state.phase() != Phase::Drawn {
                state.cells[all[Variables::SCORE].cell + other] = score;
            }
        }
    }
}
