//! The dice, and the rows of their table.

use super::wording::{Wording, quoted, so_many};
use crate::{
    rules::resolve::{Shown, Time},
    syntax::{
        ast::{Bound, Dice, Face, FaceKind, Fall, Lot, Showing, ThrowName, ThrowRow, Worth},
        built_in::FaceWord,
        list, plural,
    },
};

impl Wording<'_> {
    pub fn dice(&self, Dice { lots, faces, guard }: &Dice) -> String {
        let count = |lot: &Lot| self.at(Time::Setup).number(&lot.count);
        let is_one = lots.len() == 1 && count(&lots[0]).parse() == Ok(1);
        let lot = |lot: &Lot| match lot.name.as_ref().map(|name| &name.word) {
            Some(name) if plural(name) == *name || is_one => format!("{} {name}", count(lot)),
            Some(name) => format!("{} called {}", so_many(&count(lot), "die"), quoted(name)),
            None => so_many(&count(lot), "die"),
        };
        let face = |face: &Face| match &face.kind {
            FaceKind::Numbers { least, most: Some(most) } => {
                format!("{} to {}", least.value, most.value)
            }
            FaceKind::Numbers { least, most: None } => least.value.to_string(),
            FaceKind::Named(name) => name.word.clone(),
        };
        let weight = |face: &Face| face.weight.as_ref().map_or(1, |it| it.value).to_string();
        let odds = match faces.iter().any(|face| face.weight.is_some()) {
            true => {
                format!(", with odds of {}", Vec::from_iter(faces.iter().map(weight)).join(" : "))
            }
            false => String::new(),
        };
        format!(
            "throw {}{}{}. {} shows {}{odds}",
            list(lots.iter().map(lot), "and"),
            if guard.is_empty() { "" } else { " instead" },
            self.guard(guard),
            if is_one { "It" } else { "Each" },
            list(faces.iter().map(face), "or")
        )
    }

    pub fn row(&self, ThrowRow { name, falls, worths }: &ThrowRow) -> String {
        let worth = |worth: &Worth| match worth {
            Worth::EachDie => "the number on each die, as separate values".into(),
            Worth::Value { times: Some(times), value } => {
                format!(
                    "{}, each of {}",
                    so_many(&self.number(times), "separate value"),
                    self.number(value)
                )
            }
            Worth::Value { times: None, value } => Some(self.number(value))
                .filter(|it| it.parse() != Ok(0))
                .unwrap_or("nothing".into()),
        };
        let called = name
            .as_ref()
            .map_or(String::new(), |it| format!("is called {}, and ", quoted(&it.word)));
        let apart = if worths.len() > 1 { ", as separate values" } else { "" };
        let falls = list(falls.iter().map(|fall| self.fall(fall)), "or");
        format!("{falls} {called}counts {}{apart}", list(worths.iter().map(worth), "and"))
    }

    fn fall(&self, fall: &Fall) -> String {
        match fall.lone_name().and_then(|_| self.names.shown(&fall.showings[0])) {
            Some(Shown::BuiltIn(FaceWord::Other)) => "any other fall".into(),
            Some(Shown::BuiltIn(FaceWord::Any)) => "any fall".into(),
            Some(Shown::BuiltIn(FaceWord::Doubles) | Shown::Face(_)) | None => {
                format!(
                    "a fall with {}",
                    list(fall.showings.iter().map(|it| self.showing(it)), "and")
                )
            }
        }
    }

    /// "exactly 2 flat", "the notched one round", "a 6"
    fn showing(&self, part: &Showing) -> String {
        let names = Vec::from_iter(part.die.iter().chain(&part.face).map(|it| it.word.as_str()));
        let face = names.join(" ");
        match (self.names.shown(part), part.number.as_ref().map(|it| it.value), part.bound) {
            (Some(Shown::BuiltIn(FaceWord::Any)), ..) => "anything else".into(),
            (Some(Shown::BuiltIn(FaceWord::Other)), ..) => "no other row".into(),
            (Some(Shown::BuiltIn(FaceWord::Doubles)), ..) => "all the dice alike".into(),
            (_, Some(count), Some(Bound::AtLeast)) => format!("at least {count} {face}"),
            (_, Some(count), Some(Bound::AtMost)) => format!("at most {count} {face}"),
            (_, Some(number), None) if names.is_empty() => format!("a {number}"),
            (_, Some(0), None) => format!("no {face}"),
            (_, Some(count), None) => format!("exactly {count} {face}"),
            (_, None, _) if part.die.is_some() => format!("the {}", names.join(" one ")),
            (_, None, _) => format!("every die {face}"),
        }
    }
}

/// "6 or doubles"
pub fn throws(some: &[ThrowName]) -> String {
    list(some.iter().map(|it| it.name().word), "or")
}
