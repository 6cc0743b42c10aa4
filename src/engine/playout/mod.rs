//! Plays whole games, and the simplest without the general engine.
//!
//! Simulation spends nearly all its time in random play. Where pieces are all alike and throws are
//! played as they fall, a position fits a mask of steps; with one piece a player, it is just a step.
//! Both draw the same numbers and make the same moves as the general engine, and hand back to it for
//! any throw or move that needs more, so neither has to know the whole language.

#![expect(clippy::wildcard_enum_match_arm, reason = "the rest is handed back")]

mod clock;
mod fill_masks;
mod masks;
mod method;
mod occupancy;
mod on_masks;
mod one_piece;
mod run;

pub use method::Method;
pub use run::{Ended, play_out};
