//! A game being played, a throw or a move at a time.

use super::{
    keeper::Keeper,
    person::{self, Wish},
};
use crate::{
    analysis::{Effort, Overtime, Plan, Player},
    cli::Failure,
    engine::Ended,
    notation::record::Session,
    view::text,
};
use std::io::Write;

pub struct Table<'a> {
    pub session: Session<'a>,
    /// None for a person.
    pub players: Vec<Option<Player>>,
    pub keeper: Option<Keeper>,
    /// Gives the patience, and where the game is cut off.
    pub plan: Plan,
}

impl Table<'_> {
    pub fn save(&mut self) -> Result<(), Failure> {
        self.keeper.as_mut().map_or(Ok(()), |keeper| keeper.save(&self.session))
    }

    pub fn play(&mut self, out: &mut impl Write) -> Result<(), Failure> {
        let engine = self.session.engine;
        // The entries that people chose, to which an undo goes back.
        let mut choices: Vec<usize> = vec![];
        let (overtime, max_throws) = (Overtime::new(&self.plan), self.plan.max_throws);
        let allowance = Overtime::allowance(self.players.iter().flatten());
        // Since a person last chose: the work of thinking, and where the session's own work stood.
        let (mut thinking, mut before) = (0, self.session.effort());
        while self.session.ended().is_none()
            && overtime
                .could_pay((thinking + self.session.effort() - before).saturating_sub(allowance))
        {
            let (index, is_to_throw) =
                (self.session.history().len(), self.session.moves().is_empty());
            let played = match self.players[self.session.state().seat()].clone() {
                _ if is_to_throw && self.session.throws() >= max_throws => break,
                _ if is_to_throw => self.session.roll(),
                Some(player) => self.session.advance(|state, moves, streams| {
                    let mut effort = Effort::start();
                    effort.add(player.unmetered_effort(engine, moves));
                    let choice = player.choose(engine, state, moves, streams);
                    thinking += effort.read();
                    choice
                }),
                None => {
                    self.save()?;
                    let wish = person::choose(out, &self.session, choices.last().copied())?;
                    (thinking, before) = (0, self.session.effort());
                    match wish {
                        Wish::Quit => return Ok(()),
                        Wish::Undo => {
                            self.session.rewind(choices.pop().unwrap_or(index));
                            before = self.session.effort();
                            self.save()?;
                            writeln!(out, "Taken back.")?;
                            continue;
                        }
                        Wish::Play(chosen) => {
                            choices.push(index);
                            self.session.play(chosen)
                        }
                    }
                }
            };
            played.map_err(|error| error.diagnostic(engine))?;
            if let Some(keeper) = &mut self.keeper {
                keeper.add(&self.session, index)?;
            }
            writeln!(out, "{}", text::sentence(&self.session, index))?;
        }
        writeln!(out, "\n{}", text::coloured_board(engine, self.session.state()))?;
        let throws = self.session.throws();
        match self.session.ended() {
            Some(Ended::Over | Ended::Stalled) => writeln!(out, "{}", text::ending(&self.session))?,
            _ if throws >= max_throws => {
                writeln!(out, "The game is cut off after {throws} throws.")?
            }
            _ => writeln!(
                out,
                "The game is cut off after {throws} throws, as it takes so long to work out."
            )?,
        }
        Ok(())
    }
}
