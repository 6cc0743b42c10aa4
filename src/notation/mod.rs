//! Positions, moves and records as text.
//!
//! Whatever is written here reads back as the same thing, and people may write less than is
//! printed so long as only one thing fits. The text names spaces and pieces, never the engine's
//! numbers, so a record outlives any change to how play is worked out. The engine knows nothing of
//! it: these methods are added to [`Engine`](crate::engine::Engine) from outside, and see only what
//! any other folder sees.

mod falls;
mod moves;
mod pieces;
mod position;
pub mod record;
mod runs;
mod steps;
mod values;
mod words;

pub use position::Unlisted;
pub use words::words;
