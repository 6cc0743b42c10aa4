//! The dice, and the rows of their table.

use super::wording::{Wording, quoted, so_many};
use crate::{
    rules::resolve::{Shown, Time},
    syntax::{
        ast::{Bound, Dice, Face, FaceKind, Fall, Lot, Showing, ThrowName, ThrowRow, Worth},
        built_in::{FaceWord, FeatWord},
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

    pub fn throw_again(&self, some: &[ThrowName]) -> String {
        let feat = |it: &ThrowName| {
            self.names.feat(&it.name()).map(|feat| match feat {
                FeatWord::Capture | FeatWord::Capturing => "a capture".to_owned(),
                FeatWord::Entering => "bringing a piece in".into(),
                FeatWord::Finishing => "bringing a piece to the finish".into(),
            })
        };
        let thrown = Vec::from_iter(some.iter().filter(|it| feat(it).is_none()).cloned());
        let thrown = (!thrown.is_empty()).then(|| format!("a throw of {}", throws(&thrown)));
        format!(
            "{} earns another throw",
            list(thrown.into_iter().chain(some.iter().filter_map(feat)), "or")
        )
    }

    pub fn row(&self, row: &ThrowRow) -> String {
        let (ThrowRow { name, falls, worths, others, manner, after, guard }, table) =
            (row, self.at(Time::Table));
        let worth = |worth: &Worth| match worth {
            Worth::EachDie => "the number on each die".into(),
            Worth::Value { times: Some(times), value } => {
                format!(
                    "{}, each of {}",
                    so_many(&table.number(times), "separate value"),
                    table.number(value)
                )
            }
            Worth::Value { times: None, value } => Some(table.number(value))
                .filter(|it| it.parse() != Ok(0))
                .unwrap_or("nothing".into()),
        };
        let called = name
            .as_ref()
            .map_or(String::new(), |it| format!("is called {}, and ", quoted(&it.word)));
        let values = |worths: &Vec<Worth>| {
            let is_several = worths.len() > 1 || matches!(worths[..], [Worth::EachDie]);
            list(worths.iter().map(worth), "and")
                + if is_several { ", as separate values" } else { "" }
        };
        let choices = Vec::from_iter([worths].into_iter().chain(others).map(values))
            .join("; or, if you choose, ");
        let after = after.as_ref().map_or(String::new(), |it| {
            format!("straight after a throw of {} in the same turn, ", throws(it))
        });
        let instead = if row.is_conditional() { "instead " } else { "" };
        let manners = [
            (
                manner.in_order,
                ". The values must be played in that order, and when one cannot be, the rest are lost",
            ),
            (manner.backward, ". Such a throw moves a piece backward"),
            (manner.on_different_pieces, ". No piece may play two values of such a throw"),
        ];
        let manners: String = manners.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let falls = list(falls.iter().map(|fall| self.fall(fall)), "or");
        format!("{after}{falls} {called}{instead}counts {choices}{}{manners}", self.guard(guard))
    }

    fn fall(&self, fall: &Fall) -> String {
        match fall.lone_name().and_then(|_| self.names.shown(&fall.showings[0])) {
            Some(Shown::BuiltIn(FaceWord::Other)) => "any other fall".into(),
            Some(Shown::BuiltIn(FaceWord::Any)) => "any fall".into(),
            Some(
                Shown::BuiltIn(
                    FaceWord::Doubles | FaceWord::Pair | FaceWord::Triple | FaceWord::Run,
                )
                | Shown::Face(_)
                | Shown::Pips(_)
                | Shown::Alike,
            )
            | None => {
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
        let is_one = part.number.as_ref().is_some_and(|it| it.value == 1);
        let dice = part.die.as_ref().map_or(if is_one { "die" } else { "dice" }, |it| &it.word);
        let face = match self.names.shown(part) {
            Some(Shown::Pips(number)) => format!("{dice} showing {number}"),
            Some(Shown::Alike) => format!("{dice} alike"),
            Some(Shown::Face(_) | Shown::BuiltIn(_)) | None => names.join(" "),
        };
        match (self.names.shown(part), part.number.as_ref().map(|it| it.value), part.bound) {
            (Some(Shown::BuiltIn(FaceWord::Any)), ..) => "anything else".into(),
            (Some(Shown::BuiltIn(FaceWord::Other)), ..) => "no other row".into(),
            (Some(Shown::BuiltIn(FaceWord::Doubles)), ..) => "all the dice alike".into(),
            (Some(Shown::BuiltIn(FaceWord::Pair)), ..) => "a pair (two alike, and no more)".into(),
            (Some(Shown::BuiltIn(FaceWord::Triple)), ..) => {
                "a triple (three alike, and no more)".into()
            }
            (Some(Shown::BuiltIn(FaceWord::Run)), ..) => "a run of numbers".into(),
            (_, Some(count), Some(Bound::AtLeast)) => format!("at least {count} {face}"),
            (_, Some(count), Some(Bound::AtMost)) => format!("at most {count} {face}"),
            (_, Some(number), None) if names.is_empty() => format!("a {number}"),
            (_, Some(0), None) => format!("no {face}"),
            (_, Some(count), None) => format!("exactly {count} {face}"),
            (_, None, _) if part.die.is_some() => format!("the {}", names.join(" one ")),
            (_, None, _) if self.rules.dice.len() > 1 => format!("{face} on every die that has it"),
            (_, None, _) => format!("every die {face}"),
        }
    }
}

/// "6 or doubles"
pub fn throws(some: &[ThrowName]) -> String {
    list(some.iter().map(|it| it.name().word), "or")
}
