//! Astragal reads `.game` files, which describe dice-and-track games. It checks them against their
//! sources, plays them, measures them, and puts them into English and pictures.
//!
//! ```
//! use astragal::{Choices, Game, SimulateOptions};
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
//!
//! // It pays to go first.
//! let found = game.simulate(&SimulateOptions::default().games(2000).seed(7))?;
//! assert!(found.win_share(0).unwrap().low() > 0.5);
//! # Ok::<(), astragal::Error>(())
//! ```
//!
//! # Where things are
//!
//! | Type | What it is | What it can do |
//! |---|---|---|
//! | [`GameFile`] | A game's text, mistakes and all, with its sources | [check](GameFile::check), [explain](GameFile::explain), [draw](GameFile::draw), [compare](GameFile::compare), [report](GameFile::report) |
//! | [`Game`] | That file under some [`Choices`], ready to play | [start](Game::start), [odds](Game::odds), [simulate](Game::simulate), [playthrough](Game::playthrough), [snapshot](Game::snapshot) |
//! | [`State`] | A moment in a game | [pieces](State::pieces), [falls](State::falls), [moves](State::moves), [draw](State::draw), [solve](State::solve) |
//!
//! A result displays as the text of the matching command, and serialises as its JSON; only the hints differ,
//! since the library's name no flag. Long work can be watched and cancelled through a [`Job`].
//!
//! # Testing a game of your own
//!
//! A seed always gives the same game, so a snapshot shows just what an edit has changed. This test uses
//! [insta](https://insta.rs); yours would read the rules with `include_str!`.
//!
//! ```
//! use astragal::{CheckOptions, Choices, Error, GameFile};
//!
//! const RULES: &str = "
//!     players 2
//!     board line of 6
//!     track path = 1 to 6, off
//!     pieces 1
//!     dice 1: 1 to 4
//!     capture by landing: send victim to start
//!     finish by passing
//!     win when all own pieces finished
//! ";
//!
//! # /*
//! #[test]
//! # */
//! fn dash_is_sound_and_plays_as_it_did() -> Result<(), Error> {
//!     let (file, choices) = (GameFile::new("dash.game", RULES), Choices::default());
//!     let audit = file.check(&choices, &CheckOptions::default().strict(true))?;
//!     assert!(audit.is_ok(), "{audit}");
//!
//!     insta::assert_snapshot!(file.game(&choices)?.playthrough(2)?, @"
//!     astragal record 1
//!     game dash.game
//!     players 2
//!     rules 51975e85b9ecc086
//!
//!     P1 throws 1
//!     P1 moves reserve to 1
//!     P2 throws 3
//!     P2 moves reserve to 3
//!     P1 throws 2
//!     P1 moves 1 to 3                # P2: 3 -> reserve
//!     P2 throws 4
//!     P2 moves reserve to 4
//!     P1 throws 3
//!     P1 moves 3 to 6
//!     P2 throws 3
//!     P2 moves 4 to finished         # P1 ranked=2; P2 ranked=1 scored=1
//!     result P2 wins
//!     ");
//!     Ok(())
//! }
//! # dash_is_sound_and_plays_as_it_did().unwrap();
//! ```
//!
//! # What is stable
//!
//! Everything documented here keeps working in later releases, as do the keys of the JSON, the codes of
//! findings, and the random games of a seed. Methods, options, keys, findings and the variants of enums may
//! be added. The wording of messages, the look of pictures and the choices of [`Agent::SEARCH`] may change,
//! and so may a result that was wrong.
//!
//! The library reads no file and no clock, and works without threads. With `default-features = false` it
//! leaves out the program and the feature `pdf`, and builds for `wasm32-unknown-unknown`.
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Only the program calls some of the library. The default build finds what nothing calls.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod budgets;
mod check;
mod cookbook;
mod editor;
mod engine;
mod error;
mod evidence;
mod files;
mod hints;
mod kinship;
mod limits;
mod load;
mod notation;
mod remedy;
mod rules;
mod syntax;
mod view;
mod workbench;

#[cfg(feature = "cli")]
mod cli;
/// What the site's programs call; not part of the library's promise.
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

#[cfg(all(any(test, fuzzing), feature = "cli"))]
mod properties;
#[cfg(all(fuzzing, feature = "cli"))]
#[doc(hidden)]
pub use properties::fuzz;

pub use api::*;
pub use engine::Outcome;
pub use error::{Error, Mistake, Refusal};
pub use rules::{ChoiceError, Choices};

/// The program's entry point; not part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_program;
