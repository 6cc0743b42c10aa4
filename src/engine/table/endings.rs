//! Rules out most states without trying the endings, and ranks the commonest ending at once.

use super::tables::Tables;
use crate::{
    engine::{
        play::Referee,
        state::{Phase, State},
    },
    rules::{Bounds, Ending, Expr, Fate, Variables, Whose},
};

/// Bounds on an owner's tallies, one of which some owner must be within for the game to end; none if that cannot be said.
pub fn gates(endings: &[Ending]) -> Option<Vec<(u8, Bounds)>> {
    let gate = |part: &Expr| match *part {
        Expr::TallyIn { whose: Whose::Own, lane, bounds } => Some((lane, bounds)),
        _ => None,
    };
    let of_ending = |ending: &Ending| ending.condition.conjuncts().iter().find_map(gate);
    let mut gates: Vec<_> = endings.iter().map(of_ending).collect::<Option<_>>()?;
    gates.dedup();
    Some(gates)
}

impl Referee<Tables> {
    /// A quick test that rules out most states, given each owner's tallies.
    #[inline(always)]
    pub(in crate::engine) fn passes_a_gate(&self, tallies: impl Iterator<Item = u64>) -> bool {
        let Some(gates) = &self.shortcuts.gates else { return true };
        for tally in tallies {
            for &(lane, bounds) in gates {
                if bounds.hold(u32::from((tally >> (8 * lane)) as u8)) {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    pub(super) fn rank_quickly(&self, ending: &Ending, seat: usize, score: u16, state: &mut State) {
        let (seats, all) = (&self.rules.seats, &self.rules.variables.all);
        let is_plain_win =
            ending.result == Fate::Win && !ending.play_on && self.core.rank_by.is_none();
        if !is_plain_win || self.of_each_seat(state, Variables::RANK).iter().any(|&rank| rank != 0)
        {
            return self.rank_sides(ending, seat, score, state);
        }
        for (other, &side) in seats.side.iter().enumerate() {
            let has_won = side == seats.side[seat];
            state.cells[all[Variables::RANK].cell + other] = 2 - u16::from(has_won);
            state.cells[all[Variables::SCORE].cell + other] = score * u16::from(has_won);
        }
        state.turn.phase = Phase::Over;
    }
}
