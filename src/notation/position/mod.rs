//! A state as one line of text, which reads back as the same state.
//!
//! What is written reads back as the same state. The reader also takes the looser forms that people type.

mod read;
mod read_pieces;
mod write;

pub use read::Unlisted;
