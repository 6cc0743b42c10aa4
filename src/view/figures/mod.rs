//! What was measured, as text, JSON and CSV.
//!
//! Text and JSON of one result stand in one file, so that neither gains a figure that the other lacks.
//! The text is rounded to what the sample bears out; the keys of the JSON are promised.

pub mod comparison;
mod costs;
pub mod disagreement;
pub mod measures;
mod numbers;
pub mod simulation;
pub mod solution;
mod table;

pub use costs::Marks;
pub use table::Account;
pub(super) use table::aligned;

use crate::{analysis::counted, rules::Rules};

/// The game's title, with whatever was chosen that the defaults would not give.
pub fn heading(rules: &Rules, chosen: &[(String, String)]) -> String {
    let seats = &rules.seats;
    let players = (seats.least != seats.most).then(|| counted(seats.count, "player"));
    let readings = chosen.iter().map(|(name, value)| format!("{name}={value}"));
    let parts: Vec<String> = players.into_iter().chain(readings).collect();
    match parts.is_empty() {
        true => rules.title.clone(),
        false => format!("{} ({})", rules.title, parts.join(", ")),
    }
}

/// Every reading and variant with its value, as a JSON object.
pub fn readings_json(chosen: &[(String, String)]) -> serde_json::Value {
    chosen.iter().map(|(name, value)| (name.clone(), value.clone())).collect()
}
