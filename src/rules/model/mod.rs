//! What a game is played with: seats, board, tracks, pieces, dice, marks and counters.
//!
//! These are plain tables, indexed by number, that the engine and the pictures read. They hold no
//! syntax: `lower` fills them from the statements, and reports what is wrong with those.

pub mod board;
pub mod dice;
pub mod pieces;
mod regions;
pub mod seats;
pub mod shapes;
pub mod throws;
pub mod tracks;
pub mod variables;
