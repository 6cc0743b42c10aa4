//! Seats the players in teams.

use crate::{
    rules::Seats,
    syntax::{
        Code, Diagnostic, Span,
        ast::{Name, Teams},
    },
};

impl Seats {
    pub(super) fn form_teams(&mut self, said: &Teams) -> Result<(), Diagnostic> {
        let teams = said.count.value as usize;
        if teams < 2 || !self.count.is_multiple_of(teams) {
            let message = format!("{} players do not make {teams} equal teams", self.count);
            let hint = "give the number of teams, 2 or more; if only some games have teams, put it in `with 4 players { ... }`; for unequal teams, write `teams P1 against P2, P3`";
            return Err(Diagnostic::error(Code::BadValue, &said.count.span, message, hint));
        }
        self.side = (0..self.count).map(|seat| seat % teams).collect();
        if said.in_a_row {
            self.next = (0..self.count)
                .map(
                    |seat| {
                        if seat + teams < self.count { seat + teams } else { (seat + 1) % teams }
                    },
                )
                .collect();
        }
        if said.share_pieces {
            (self.owner, self.owners) = (self.side.clone(), teams);
        }
        Ok(())
    }

    /// The sides are numbered by their first seats.
    pub(super) fn form_sides(
        &mut self,
        span: &Span,
        sides: &[Vec<Name>],
    ) -> Result<(), Diagnostic> {
        let mut listed = vec![None; self.count];
        for (side, name) in
            sides.iter().enumerate().flat_map(|(at, it)| it.iter().map(move |name| (at, name)))
        {
            let seat = Seats::parse(&name.word, self.count);
            let seat = seat.ok_or_else(|| {
                Diagnostic::unknown(&name.span, "player", Seats::names(self.count))
            })?;
            if listed[seat].replace(side).is_some() {
                let message = format!("{} is in the teams twice", name.word);
                return Err(Diagnostic::error(
                    Code::Duplicate,
                    &name.span,
                    message,
                    "name each player once",
                ));
            }
        }
        if let Some(seat) = listed.iter().position(Option::is_none) {
            let message = format!("P{} is in no team", seat + 1);
            let hint = format!(
                "name all {} players; for one number of players only, put this inside `with`",
                self.count
            );
            return Err(Diagnostic::error(Code::BadValue, span, message, hint));
        }
        let mut order = vec![];
        for (seat, side) in listed.into_iter().enumerate() {
            order.extend((!order.contains(&side)).then_some(side));
            self.side[seat] = order.iter().position(|it| *it == side).unwrap_or(0);
        }
        Ok(())
    }
}
