//! Seats the players in teams.

use crate::{
    rules::Seats,
    syntax::{Code, Diagnostic, ast::Teams},
};

impl Seats {
    pub(super) fn form_teams(&mut self, said: &Teams) -> Result<(), Diagnostic> {
        let teams = said.count.value as usize;
        if teams < 2 || !self.count.is_multiple_of(teams) {
            let message = format!("{} players do not make {teams} equal teams", self.count);
            let hint = "give the number of teams, 2 or more; if only some games have teams, put it in `with 4 players { ... }`";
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
}
