//! The dice, and the rows of their table.

use super::wording::{Wording, lower, quoted, so_many};
use crate::syntax::{Node, Rule, list, plural};

impl Wording<'_> {
    pub fn dice(&self, body: &Node) -> String {
        let lot = |lot: &Node| {
            let count = self.number(&lot.children[0]);
            match lot.name() {
                Some(name)
                    if plural(&name) == name
                        || count == "1" && body.all(Rule::lot).count() == 1 =>
                {
                    format!("{count} {name}")
                }
                Some(name) => format!("{} called {}", so_many(&count, "die"), quoted(&name)),
                None => so_many(&count, "die"),
            }
        };
        let weight = |face: &Node| face.child(Rule::weight).map_or(1, |it| it.last().number());
        let face = |face: &Node| match face.after(Rule::k_to) {
            Some(most) => format!("{} to {}", face.children[0].word(), most.word()),
            None => face.children[0].word(),
        };
        let weights: Vec<String> =
            body.all(Rule::face).map(|face| weight(face).to_string()).collect();
        let odds = match body.all(Rule::face).any(|face| face.has(Rule::weight)) {
            true => format!(", with odds of {}", weights.join(" : ")),
            false => String::new(),
        };
        let lots = list(body.all(Rule::lot).map(lot), "and");
        let each =
            if lots.starts_with("1 ") && body.all(Rule::lot).count() == 1 { "It" } else { "Each" };
        let guard = self.guard(body);
        let instead = if guard.is_empty() { "" } else { " instead" };
        format!(
            "throw {lots}{instead}{guard}. {each} shows {}{odds}",
            list(body.all(Rule::face).map(face), "or")
        )
    }

    pub fn row(&self, body: &Node) -> String {
        let fall = |fall: &Node| match lower(fall).as_str() {
            "other" => "any other fall".into(),
            "any" => "any fall".into(),
            "doubles" => "a fall with all the dice alike".into(),
            _ => format!("a fall with {}", list(fall.all(Rule::showing).map(showing), "and")),
        };
        let worth = |worth: &Node| match worth.after(Rule::k_times) {
            _ if worth.has(Rule::k_die) => "the number on each die, as separate values".into(),
            Some(value) => format!(
                "{}, each of {}",
                so_many(&self.number(&worth.children[0]), "separate value"),
                self.number(value)
            ),
            None => Some(self.number(worth.last()))
                .filter(|value| value != "0")
                .unwrap_or("nothing".into()),
        };
        let called =
            body.name().map_or(String::new(), |name| format!("is called {}, and ", quoted(&name)));
        let apart = if body.all(Rule::worth).count() > 1 { ", as separate values" } else { "" };
        let (falls, worths) = (body.all(Rule::fall).map(fall), body.all(Rule::worth).map(worth));
        format!("{} {called}counts {}{apart}", list(falls, "or"), list(worths, "and"))
    }
}

/// "exactly 2 flat", "the notched one round", "a 6"
fn showing(part: &Node) -> String {
    let names: Vec<String> = part.all(Rule::name).map(Node::word).collect();
    let bound = part.after(Rule::k_at).map(lower);
    match (part.child(Rule::number).map(Node::number), &names[..], bound) {
        (Some(count), _, Some(bound)) => format!("at {bound} {count} {}", names.join(" ")),
        (Some(number), [], None) => format!("a {number}"),
        (Some(0), _, None) => format!("no {}", names.join(" ")),
        (Some(count), _, None) => format!("exactly {count} {}", names.join(" ")),
        (None, [die, face], _) => format!("the {die} one {face}"),
        (None, ..) if lower(part) == "any" => "anything else".into(),
        (None, ..) => format!("every die {}", names.concat()),
    }
}
