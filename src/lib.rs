//! Astragal reads `.game` files, which describe dice-and-track games, and plays by them.
//!
//! ```
//! use astragal::{Choices, Game};
//!
//! let rules = "
//!     players 2
//!     board line of 12
//!     track path = 1 to 12, off
//!     pieces 2
//!     dice 1: 1 to 6
//!     finish by passing
//!     win when all own pieces finished
//! ";
//! let game = Game::load("dash.game", rules, &Choices::default())?;
//!
//! // Always the highest fall, and always the first legal move.
//! let mut state = game.start();
//! while state.outcome().is_none() {
//!     match state.falls().last() {
//!         Some(fall) => state.throw(fall)?,
//!         None => state.play(&state.moves()[0])?,
//!     }
//! }
//! assert_eq!(state.outcome().unwrap().ranks(), [1, 2]);
//! assert_eq!(state.to_string(), "P1: finished*2; P2: 12 finished; P1 ranked=1 scored=1; P2 ranked=2; over");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library does no I/O. Everything documented here keeps working in later releases; the wording of
//! messages may improve. With `default-features = false` it builds without the program's dependencies.
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Without the program, parts of the core that only its commands use are left idle.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod budgets;
mod check;
mod engine;
mod error;
mod evidence;
mod limits;
mod load;
mod notation;
mod remedy;
mod rules;
mod syntax;
mod view;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod workbench;

#[cfg(all(test, feature = "cli"))]
mod properties;

pub use api::*;
pub use engine::Outcome;
pub use error::{Error, Mistake, Refusal};
pub use rules::{ChoiceError, Choices};

/// The program's entry point; not part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_program;
