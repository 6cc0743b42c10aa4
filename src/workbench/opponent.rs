//! The computer's player, which is kept from move to move because it takes a while to learn a game.

use crate::{
    analysis::{Agent, Job, Player, Stopped},
    engine::Engine,
};
use std::sync::{Mutex, PoisonError};

/// The rules' fingerprint, the number of players and the readings.
type Learnt = (u64, usize, Vec<(String, String)>);

#[derive(Default)]
pub struct Opponent(Mutex<Option<(Learnt, Player)>>);

impl Opponent {
    pub fn ready(&self, engine: &Engine) -> Result<Player, Stopped> {
        let rules = &engine.rules;
        let wanted = (rules.fingerprint, rules.seats.count, rules.chosen.clone());
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let player = match kept.take() {
            Some((learnt, player)) if learnt == wanted => player,
            _ => Agent::SEARCH.ready(engine, engine.start(), &Job::default())?,
        };
        *kept = Some((wanted, player.clone()));
        Ok(player)
    }
}
