//! Tests of the whole crate on the bundled games, and on games, positions, records and texts that no person wrote.
//!
//! What must hold is said once, in `invariants` and `agreement`, as functions of any input. The
//! tests feed them the same inputs on every run, and the harness in `tests/fuzz` feeds them new
//! ones. They live in `src/` because they need what the library does not export.

mod agreement;
#[cfg(test)]
mod battery;
#[cfg(test)]
mod every_form;
#[cfg(fuzzing)]
pub mod fuzz;
#[cfg(test)]
mod games_page;
pub mod generate;
pub mod invariants;
#[cfg(test)]
mod names;
#[cfg(test)]
mod pairs;
#[cfg(test)]
pub mod seeded;
