//! The marks that `replay` gives to moves.

use super::table::{aligned, row};
use crate::{
    analysis::{Agent, Cost, grouped},
    notation::record::Session,
    syntax::printable,
};
use serde_json::{Value, json};

/// The moves of one game that were weighed, and by whom.
pub struct Marks {
    pub judge: Agent,
    /// How far a chance can be from the truth, if that is known.
    pub precision: Option<f64>,
    pub costs: Vec<Cost>,
}

impl Marks {
    /// Of a chance in a hundred: no more than the judge can vouch for.
    fn points(&self, chance: f64) -> String {
        let places = self
            .precision
            .map_or(0, |it| (1..=2).filter(|&places| it * 10f64.powi(places + 2) <= 1.0).count());
        let least = 10f64.powi(-(places as i32));
        match 100.0 * chance {
            tiny if tiny > 0.0 && tiny < least / 2.0 => format!("under {least:.places$}"),
            points => format!("{points:.places$}"),
        }
    }

    /// What follows the sentence of an entry: nothing, unless there was a choice.
    pub fn of(&self, entry: usize) -> String {
        let Ok(at) = self.costs.binary_search_by_key(&entry, |it| it.entry) else {
            return String::new();
        };
        let (cost, points) = (&self.costs[at], self.points(self.costs[at].amount()));
        printable(&match (self.precision, cost.amount() > 0.0) {
            (Some(_), false) => " [best]".into(),
            (Some(_), true) => format!(" [cost {points}; best was {}]", cost.best),
            (None, false) => format!(" [`{}` agrees]", self.judge),
            (None, true) => {
                format!(" [estimated cost {points}; `{}` prefers {}]", self.judge, cost.best)
            }
        })
    }

    pub fn summary(&self, session: &Session) -> String {
        let best = if self.precision.is_some() { "Best" } else { "Agreed" };
        let mut rows = vec![row(["", "Choices", best, "Cost"])];
        for seat in 0..session.engine.rules.seats.count {
            let own =
                || self.costs.iter().filter(move |it| session.history()[it.entry].seat == seat);
            let [all, best] = [own().count(), own().filter(|it| it.amount() == 0.0).count()]
                .map(|it| grouped(it as u64));
            let cost = self.points(own().fold(0.0, |sum, it| sum + it.amount()));
            rows.push(row([&format!("P{}", seat + 1), &all, &best, &cost]));
        }
        let how = match self.precision {
            Some(_) => "if both sides play their best from then on.".into(),
            None => {
                format!("as `{}` guesses it. It can be wrong about which move is best.", self.judge)
            }
        };
        format!(
            "{}\nA cost is the chance of winning that a move gave up, in hundredths,\n{how}\n",
            aligned(&rows, "<>>>")
        )
    }

    pub fn add_to(&self, game: &mut Value, session: &Session) {
        let cost = |it: &Cost| {
            let entry = &session.history()[it.entry];
            json!({
                "number": it.entry + 1,
                "player": format!("P{}", entry.seat + 1),
                "move": entry.text,
                "win_probability": it.chance,
                "best": it.best,
                "cost": it.amount(),
            })
        };
        game["judge"] = json!(self.judge.to_string());
        game["precision"] = json!(self.precision);
        game["costs"] = self.costs.iter().map(cost).collect();
    }
}
