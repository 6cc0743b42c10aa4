//! What each measure is called, and how its figure is written.

use super::numbers::{amount, percent};
use crate::analysis::{Estimate, Measure, PACE, Tally};

/// Its key in JSON, its heading in a table, and its name in a list.
fn words(measure: Measure) -> [&'static str; 3] {
    match measure {
        Measure::Length => ["throws", "Throws", "throws"],
        Measure::FirstPlayer => ["first_player", "P1 wins", "P1 wins"],
        Measure::Unfinished => ["unfinished", "Unfinished", "unfinished"],
        Measure::Draws => ["drawn", "Drawn", "drawn"],
        Measure::Skill => ["skill", "Skill wins", "skill wins"],
        Measure::LeadChanges => ["lead_changes", "Lead changes", "changes of lead"],
        Measure::Comebacks => ["comebacks", "Comebacks", "won from behind at half-way"],
        Measure::RealChoice => ["real_choice", "Real choice", "turns with a real choice"],
        Measure::Points => ["winning_points", "Points", "points for the winner"],
        Measure::Minutes => ["minutes", "Minutes", "minutes to play"],
    }
}

pub fn key(measure: Measure) -> &'static str {
    words(measure)[0]
}

pub fn title(measure: Measure) -> &'static str {
    words(measure)[1]
}

pub fn name(measure: Measure) -> &'static str {
    words(measure)[2]
}

/// A figure with its margin. A playing time has none, as its pace is far less sure than its sample.
pub fn cell(measure: Measure, figure: Option<Estimate>) -> String {
    let is_mishap = matches!(measure, Measure::Unfinished | Measure::Draws);
    match figure {
        Some(Estimate { mean, .. }) if measure == Measure::Minutes => {
            format!("about {mean:.0$}", usize::from(mean < 9.5))
        }
        Some(share) if is_mishap && share.mean == 0.0 => "none".into(),
        _ if measure.is_share() => percent(figure),
        _ => amount(figure),
    }
}

/// What a reader must know of the games that were watched.
pub fn watching_notes<'a>(mut tallies: impl Iterator<Item = &'a Tally> + Clone) -> String {
    let mut notes = String::new();
    if tallies.clone().any(|it| it.watched.ended > 0) {
        notes += &format!(
            "Minutes assume {} seconds a throw, {} a move, and {} more for a turn with a real choice.\n",
            PACE.throw, PACE.a_move, PACE.choice
        );
    }
    if tallies.any(|it| it.watched.is_no_race()) {
        notes += "No lead is given where the side that has gone furthest often loses.\n";
    }
    notes
}
