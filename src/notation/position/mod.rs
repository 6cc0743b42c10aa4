//! A state as one line of text, which reads back as the same state.

mod read;
mod read_pieces;
mod write;

pub use read::Unlisted;
