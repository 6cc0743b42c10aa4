//! How a game ends, and who comes where.

use super::{
    Engine, Happening, Phase, State, Work,
    effort::spend,
    eval::{Context, at_a_glance},
};
use crate::{
    limits,
    rules::{Bounds, Ending, Expr, Fate, VarId, Variables, Whose},
};

/// How a game ended: a rank and a score for each seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    ranks: Vec<u16>,
    scores: Vec<u16>,
    is_draw: bool,
}

impl Outcome {
    /// Each seat's place, from 1. Team-mates share theirs.
    pub fn ranks(&self) -> &[u16] {
        &self.ranks
    }

    /// What the game was worth to each seat: 1 for a plain win.
    pub fn scores(&self) -> &[u16] {
        &self.scores
    }

    /// Whether no side came first alone.
    pub fn is_draw(&self) -> bool {
        self.is_draw
    }

    /// The seats of the side that won, counted from 0.
    pub fn winners(&self) -> impl Iterator<Item = usize> {
        (0..self.ranks.len()).filter(|&seat| !self.is_draw && self.ranks[seat] == 1)
    }
}

/// See [`Engine::gates`].
pub(super) fn gates(endings: &[Ending]) -> Option<Vec<(u8, Bounds)>> {
    let gate = |part: &Expr| match *part {
        Expr::TallyIn { whose: Whose::Own, lane, bounds } => Some((lane, bounds)),
        _ => None,
    };
    let of_ending = |ending: &Ending| ending.condition.conjuncts().iter().find_map(gate);
    let mut gates: Vec<_> = endings.iter().map(of_ending).collect::<Option<_>>()?;
    gates.dedup();
    Some(gates)
}

impl Engine {
    pub fn outcome(&self, state: &State) -> Option<Outcome> {
        let each = |variable| self.of_each_seat(state, variable).to_vec();
        state.is_over().then(|| Outcome {
            ranks: each(Variables::RANK),
            scores: each(Variables::SCORE),
            is_draw: state.phase() == Phase::Drawn,
        })
    }

    /// Whether a seat has won a game that is over.
    #[inline]
    pub fn has_won(&self, state: &State, seat: usize) -> bool {
        state.phase() == Phase::Over && self.read(state, Variables::RANK, seat) == 1
    }

    /// The values of a variable that each seat has, such as its rank.
    #[inline(always)]
    pub fn of_each_seat<'a>(&self, state: &'a State, variable: VarId) -> &'a [u16] {
        &state.cells[self.rules.variables.all[variable].cell..][..self.rules.seats.count]
    }

    #[inline(always)]
    pub(super) fn check_endings(&self, state: &mut State, work: &mut Work) {
        work.flags.changed = false;
        if self.might_end(state.tallies.iter().copied()) {
            self.apply_endings(state, work);
        }
    }

    /// A quick test that rules out most states, given each owner's tallies.
    #[inline(always)]
    pub(super) fn might_end(&self, tallies: impl Iterator<Item = u64>) -> bool {
        let Some(gates) = &self.gates else { return true };
        for tally in tallies {
            for &(lane, bounds) in gates {
                if bounds.hold(u32::from((tally >> (8 * lane)) as u8)) {
                    return true;
                }
            }
        }
        false
    }

    /// The first condition in the file that holds decides, tried for each seat from the one that is playing.
    #[inline(never)]
    pub(super) fn apply_endings(&self, state: &mut State, work: &mut Work) {
        let (first, count) = (state.seat(), self.rules.seats.count);
        'endings: for ending in &self.core.endings {
            let parts = ending.condition.conjuncts();
            let thrower = usize::from(state.turn.thrower);
            let seats =
                if ending.is_throwers { thrower..thrower + 1 } else { first..first + count };
            for seat in seats.map(|seat| if seat < count { seat } else { seat - count }) {
                if state.is_over() {
                    break 'endings;
                }
                let holds = |part: &Expr| {
                    at_a_glance(part, state, self.rota.owner(seat))
                        .unwrap_or_else(|| self.holds_at_end(part, seat, state, work))
                };
                spend(parts.len());
                if parts.iter().all(holds) {
                    self.meet_fate(ending, seat, state, work);
                }
            }
        }
        if let Some(fated) = self.rules.variables.fated {
            (0..count).for_each(|seat| *self.cell(state, fated, seat) = 0);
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
        let (seats, all) = (&self.rules.seats, &self.rules.variables.all);
        let ranks = self.of_each_seat(state, Variables::RANK);
        if ranks[seat] != 0 {
            return;
        }
        work.note(|| Happening::Fired(ending.rule));
        let score = ending
            .score
            .as_ref()
            .map_or(1, |score| self.number(score, state, &Context::of_seat(self, seat)));
        let score = score.clamp(0, limits::COUNTER as i32) as u16;
        let is_plain_win =
            ending.result == Fate::Win && !ending.play_on && self.core.rank_by.is_none();
        if is_plain_win && ranks.iter().all(|&rank| rank == 0) {
            for (other, &side) in seats.side.iter().enumerate() {
                let has_won = side == seats.side[seat];
                state.cells[all[Variables::RANK].cell + other] = 2 - u16::from(has_won);
                state.cells[all[Variables::SCORE].cell + other] = score * u16::from(has_won);
            }
            state.turn.phase = Phase::Over;
        } else {
            self.rank_sides(ending, seat, score, state);
            let thrower = usize::from(state.turn.thrower);
            work.flags.turn_ended |=
                !state.is_over() && self.read(state, Variables::RANK, thrower) != 0;
        }
    }

    #[inline(never)]
    fn rank_sides(&self, ending: &Ending, seat: usize, score: u16, state: &mut State) {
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
