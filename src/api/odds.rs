//! The exact chance of each throw.

use super::Game;
use crate::view::odds;
use std::fmt;

/// The exact chance of each throw. It displays and serialises as the command `odds` prints it.
#[derive(Clone, Debug)]
pub struct Odds(Game);

impl Game {
    /// The chance of each throw. [`State::falls`](crate::State::falls) gives that of each fall.
    pub fn odds(&self) -> Odds {
        Odds(self.clone())
    }
}

impl Odds {
    /// Each throw of the usual dice, by its name or else its worth, with its chance.
    pub fn throws(&self) -> Vec<(String, f64)> {
        odds::chances(&self.0.engine().rules)
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        odds::json(&self.0.engine().rules)
    }
}

serialize_as_json!(Odds);

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&odds::text(&self.0.engine().rules))
    }
}
