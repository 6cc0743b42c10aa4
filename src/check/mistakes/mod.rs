//! Adds to a mistake what only loading the game again can show: the `circumstances` in which it is made,
//! and whether another way of `turning` the tracks would cure it. A sound game pays nothing for this.

mod circumstances;
mod turning;

use crate::{
    analysis::find_faults,
    engine::Engine,
    rules::{Choices, Document, Rules, Selection},
    syntax::Diagnostic,
};

/// How many other choices are loaded to answer one question. Each may be slow in a monstrous file.
const MOST_TRIED: usize = 24;

/// The mistakes that were found in loading a game under some choices, each with what more can be said of it.
pub fn explained(
    document: &Document,
    choices: &Choices,
    found: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    if found.is_empty() {
        return found;
    }
    let remarks = circumstances::of(document, choices, &found);
    let explain = |(mut mistake, remark): (Diagnostic, Option<String>)| {
        if let Some(line) = turning::cure(document, choices, &mistake) {
            mistake.hint = format!("write `{line}`; or {}", mistake.hint);
            mistake = mistake.respelt(Some(&line));
        }
        mistake.message.extend(remark.map(|it| format!(" (with {it})")));
        mistake
    };
    found.into_iter().zip(remarks).map(explain).collect()
}

/// One thing that can be chosen, with a value.
#[derive(Clone, PartialEq)]
enum Setting {
    Players(usize),
    Reading(String, String),
}

impl Setting {
    fn on(&self, choices: &Choices) -> Choices {
        match self {
            Setting::Players(count) => choices.clone().players(*count),
            Setting::Reading(name, value) => choices.clone().with(name, value),
        }
    }
}

/// Each way to change one thing that is chosen: what it is now, and what it could be.
fn changes(document: &Document, choices: &Choices) -> Vec<(Setting, Setting)> {
    let Ok(Selection { seats, chosen, .. }) = document.select(choices) else { return vec![] };
    let counts = (seats.least..seats.most).take(5).chain([seats.most]);
    let players = counts.map(|count| (Setting::Players(seats.count), Setting::Players(count)));
    let options = document.readings.iter().zip(&chosen).flat_map(|(reading, (name, value))| {
        let setting = move |value: &String| Setting::Reading(name.clone(), value.clone());
        reading.options.iter().map(move |option| (setting(value), setting(&option.name)))
    });
    players.chain(options).filter(|(now, other)| now != other).collect()
}

/// What keeps some statements from being lowered.
fn miswritten(document: &Document, selection: Selection) -> Vec<Diagnostic> {
    Rules::lower(document, selection).err().unwrap_or_default()
}

/// What keeps them from being played.
fn unplayable(document: &Document, selection: Selection) -> Vec<Diagnostic> {
    let engine = Rules::lower(document, selection).and_then(Engine::compile_without_masks);
    engine.map_or_else(|faults| faults, |engine| find_faults(&engine))
}
