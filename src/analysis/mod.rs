//! Players, simulation, comparison and exact solution.
//!
//! A historian must be able to get a published figure again, on any computer. So a game depends only on the
//! seed and its number, tallies are whole numbers that add up in any order, and work is counted against
//! the [budgets](crate::budgets) and never timed: threads change nothing but the wait. Nothing here does
//! I/O. Every long task takes a [`Job`], through which another thread can watch or cancel it.

mod agent;
mod compare;
mod costs;
mod counts;
mod crew;
mod effort;
mod estimate;
mod giving_up;
mod hopeless;
mod job;
mod overtime;
mod pilot;
pub mod reach;
mod search;
mod simulate;
mod solve;
mod tally;
#[cfg(test)]
mod tests;
mod watch;

pub use agent::{Agent, Player};
pub use compare::{
    Candidate, Change, Comparison, Disagreement, Figures, Group, Measure, Method, SKILLED,
    Unplayed, Weight, compare,
};
pub use costs::{Cost, choices, costs};
pub use counts::{counted, grouped};
pub use effort::Effort;
pub use estimate::Estimate;
pub use giving_up::{GivingUp, giving_up};
pub use hopeless::hopeless_sides;
pub use job::{Job, Stopped};
pub use overtime::Overtime;
pub use reach::{Start, find_faults, obstacle};
pub use simulate::{MAX_THROWS, Plan, simulate, simulate_affordable};
pub use solve::{Archive, Limits, MoveValue, Play, Prospect, Solution, Strategy, solve};
pub use tally::{Bar, Sum, Tally};
pub use watch::{PACE, Watched, Wear};
