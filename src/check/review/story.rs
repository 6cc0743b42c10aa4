//! The throws and moves of a question, in words.

use super::{
    changes,
    position::Position,
    probe::{Deed, Outcome, Probe},
};
use crate::{
    engine::{Engine, Work},
    rules::Rules,
    syntax::list,
};

/// Its name, or else its value.
pub fn throw_label(rules: &Rules, fall: usize) -> String {
    rules.throw_of(fall).map_or_else(|| rules.fall_text(fall), |it| it.label())
}

/// "6 and 5", "5", "siki (worth 1)"
fn throw_words(rules: &Rules, fall: usize) -> String {
    let (set, shown) =
        (&rules.dice[rules.falls[fall].set], rules.fall_text(fall).replace(", ", " and "));
    let Some(throw) = rules.throw_of(fall) else { return shown };
    let (mut faces, mut values) = (set.numbers(&rules.falls[fall]), throw.values.clone());
    faces.sort_unstable();
    values.sort_unstable();
    let worth = values_words(&values);
    match &throw.name {
        Some(name) => format!("{} (worth {worth})", name.replace('_', " ")),
        None if !set.is_numbered() => worth,
        None if faces.into_iter().eq(values.into_iter().map(i32::from)) => shown,
        None => format!("{shown} (worth {worth})"),
    }
}

/// "3 and 5", "4 times 6"
pub fn values_words(values: &[u8]) -> String {
    let run = |run: &[u8]| match run.len() {
        0..=2 => run.iter().map(u8::to_string).collect(),
        count => vec![format!("{count} times {}", run[0])],
    };
    if values.is_empty() {
        "nothing".into()
    } else {
        list(values.chunk_by(|a, b| a == b).flat_map(run), "and")
    }
}

/// The question itself.
pub fn asks(engine: &Engine, probe: &Probe) -> String {
    match probe {
        Probe::Play(_, deeds) if deeds.is_empty() => "What happens now?".into(),
        Probe::Play(position, deeds) => story(engine, position, deeds) + " What happens?",
        Probe::Throws(position) => {
            let seat = position.read(engine, &mut Work::default()).map_or(0, |it| it.seat());
            format!("P{} is to throw. What comes of each throw?", seat + 1)
        }
        Probe::Worth(fall) => {
            format!("The throw shows {}. What is it worth?", engine.rules.fall_text(*fall))
        }
        Probe::Setup => "How does the game begin?".into(),
    }
}

/// With what each deed but the last did to other pieces.
fn story(engine: &Engine, position: &Position, deeds: &[Deed]) -> String {
    let told = |at: usize| {
        let played = match Probe::Play(position.clone(), deeds[..=at].into()).outcome(engine) {
            Some(Outcome::Play(played)) => Some(played),
            _ => None,
        };
        let words = match (&deeds[at], played.as_ref().and_then(|it| it.made.as_ref())) {
            (Deed::Throw { fall, .. }, _) => {
                format!("throws {}", throw_words(&engine.rules, *fall))
            }
            (Deed::Move { .. }, Some(made)) => {
                format!("chooses to {}", made.words()).replace("chooses to move", "moves")
            }
            (Deed::Move { text, .. }, None) => format!("moves {text}"),
        };
        let aside = played
            .filter(|_| at + 1 < deeds.len())
            .map(|it| changes::displaced(&it.before, &it.scene));
        aside.into_iter().flatten().fold(words, |words, aside| format!("{words} (and so {aside})"))
    };
    let places: Vec<usize> = (0..deeds.len()).collect();
    let turns = places.chunk_by(|&a, &b| deeds[a].seat() == deeds[b].seat());
    let turn = |turn: &[usize]| {
        format!("P{} {}.", deeds[turn[0]].seat() + 1, list(turn.iter().map(|&it| told(it)), "and"))
    };
    turns.map(turn).collect::<Vec<_>>().join(" ")
}
