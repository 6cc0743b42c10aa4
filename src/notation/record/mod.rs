//! A game in progress, and its record as text.
//!
//! A record holds the falls and the moves, and not only a seed, so that it outlives any change to the
//! players or the engine. It is read without the rules, and then held against them line by line.

mod follow;
mod read;
mod session;
pub mod snapshot;
mod write;

pub use read::{Deed, Line, Record};
pub use session::{Act, Entry, Session};
pub use write::game_result;

/// The first line of a record, less its version.
const HEADING: &str = "astragal record";
const VERSION: &str = "1";
