//! A game in progress, and its record as text.

mod follow;
mod read;
mod session;
pub mod snapshot;
mod write;

pub use read::{Deed, Line, Record};
pub use session::{Act, Session};

/// The first line of a record, less its version.
const HEADING: &str = "astragal record";
const VERSION: &str = "1";
