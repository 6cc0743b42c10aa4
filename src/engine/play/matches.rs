//! A match: when a game ends, it is scored, and the next begins.

use super::{
    context::Context,
    referee::Referee,
    shortcuts::Shortcuts,
    unsettled::Unsettled,
    work::{Happening, Work},
};
use crate::{
    engine::state::{Phase, State},
    limits,
    rules::{Match, Starter, Variables},
};

impl<S: Shortcuts> Referee<S> {
    /// Scores a game that is over. Returns whether another has begun; if not, the state has the places of the match.
    #[inline(never)]
    pub(super) fn go_on_with(
        &self,
        series: &Match,
        state: &mut State,
        work: &mut Work,
    ) -> Result<bool, Unsettled> {
        if self.read(state, series.decided, 0) != 0 {
            return Ok(false);
        } else if work.is_setting_out {
            return Err(Unsettled::new(
                "each game of the match is over before a throw is made",
                [series.rule],
            ));
        }
        let seats = &self.rules.seats;
        let winner = (0..seats.count).find(|&seat| self.has_won(state, seat));
        let score = winner.map_or(0, |seat| self.read(state, Variables::SCORE, seat));
        let mut add = |variable, holder, more: u16| {
            let count = self.cell(state, variable, holder);
            *count = count.saturating_add(more).min(limits::COUNTER as u16);
        };
        add(series.games, 0, 1);
        add(series.points, winner.map_or(0, |seat| seats.side[seat]), score);
        work.note(|| Happening::GameOver { winner, score });
        if (0..seats.count).any(|seat| self.holds_for(&series.is_over, state, seat)) {
            self.decide(series, state);
            return Ok(false);
        }
        let first = series.starter.and_then(|starter| match starter {
            Starter::Winner => winner,
            Starter::Loser => winner.and(
                (0..seats.count).rev().max_by_key(|&it| self.read(state, Variables::RANK, it)),
            ),
            Starter::InTurn => {
                // A position need not say who began.
                let began = series.began.and_then(|it| self.read(state, it, 0).checked_sub(1));
                let began = began.unwrap_or(self.read(state, series.games, 0) - 1);
                Some(seats.next[usize::from(began) % seats.count])
            }
        });
        let mut next = self.set_out();
        for (id, variable) in self.rules.variables.all.iter().enumerate().filter(|it| it.1.lasts) {
            let cells = variable.cell..variable.cell + self.holders(id);
            next.cells[cells.clone()].copy_from_slice(&state.cells[cells]);
        }
        *state = next;
        (work.legal, work.turns, work.flags) = (0, work.turns + 1, Default::default());
        work.is_setting_out = true;
        let begun = self.begin_game(state, first, work);
        (work.flags, work.is_setting_out) = Default::default();
        begun.map(|()| true)
    }

    fn decide(&self, series: &Match, state: &mut State) {
        let seats = &self.rules.seats;
        let mut merits = vec![i32::MIN; seats.sides()];
        for (seat, &side) in seats.side.iter().enumerate() {
            merits[side] =
                merits[side].max(self.number(&series.merit, state, &Context::of_seat(self, seat)));
        }
        let rank =
            |side: usize| 1 + merits.iter().filter(|&&other| other > merits[side]).count() as u16;
        let is_drawn = (0..merits.len()).filter(|&side| rank(side) == 1).count() > 1;
        for (seat, &side) in seats.side.iter().enumerate() {
            *self.cell(state, Variables::RANK, seat) = rank(side);
            *self.cell(state, Variables::SCORE, seat) = u16::from(rank(side) == 1 && !is_drawn);
        }
        *self.cell(state, series.decided, 0) = 1;
        state.turn.phase = if is_drawn { Phase::Drawn } else { Phase::Over };
    }
}
