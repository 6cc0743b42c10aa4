//! What the rules mean: turns, legal moves, effects, endings and looking ahead.
//!
//! A [`Referee`] runs the core of the rules, and is the definition of the game. It is generic over
//! [`Shortcuts`], the few questions that something known at load may answer sooner. Each has its plain
//! answer here, so `play` runs alone, and the compiler keeps it from calling what makes it fast.
//!
//! The many small functions marked `#[inline(never)]` are deliberate: in a large function with a loop,
//! the compiler loads everything that the loop might need before it starts.

mod apply;
mod chance;
mod context;
mod control;
mod cost;
mod edges;
mod effects;
mod endings;
mod eval;
mod holders;
mod legal;
mod lookahead;
mod matches;
mod meter;
mod opening;
mod plays;
mod prefer;
mod referee;
mod refusals;
mod select;
mod sending;
mod shortcuts;
mod stacks;
mod stall;
mod throwing;
mod turn;
mod turn_effects;
mod unsettled;
mod uses;
mod values;
mod walk;
mod work;

pub use chance::{Sampler, Streams};
pub use context::Context;
pub use edges::{Edge, FIRST_ALLOW, Sort};
pub use meter::{Meter, spend};
pub use referee::Referee;
pub use refusals::Refusal;
pub use shortcuts::Shortcuts;
pub use unsettled::Unsettled;
pub use uses::Uses;
pub use values::{Codes, Value};
pub use walk::Walk;
pub use work::{Happening, Mode, Move, Work};
