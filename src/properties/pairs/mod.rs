//! Statements that are plain alone, two at a time over one small game.
//!
//! The reference shares the engine's idea of what a rule means, so it cannot show that two rules
//! meet badly. Here play is held to what the manual says instead: a short form plays as its
//! longhand, and a statement keeps its law, whatever stands beside it.

mod absurd;
mod laws;
mod step;

use super::{generate::sections, invariants, seeded::longer};
use crate::{
    engine::{Engine, Streams},
    notation::record::Session,
    rules::Choices,
};
use laws::{LAWS, Law};
use std::{collections::BTreeMap, sync::LazyLock};
use step::Step;

static STATEMENTS: LazyLock<BTreeMap<&str, Vec<&str>>> =
    LazyLock::new(|| sections("src/properties/pairs/statements.txt"));

const THROWS: u64 = 40;

/// The small game with these statements at its end.
fn game(statements: &[&str]) -> String {
    [&STATEMENTS["game"][..], statements].concat().join("\n").replace(" // ", "\n")
}

fn load(game: &str) -> Option<Engine> {
    let rules = invariants::document(game).rules(&Choices::default()).ok()?;
    Engine::compile_without_masks(rules).ok()
}

fn play(engine: &Engine, seed: usize, number: u32) -> Session<'_> {
    let streams = Streams::new(seed as u64, number.into());
    let mut session = Session::new(engine, engine.start().clone(), streams).unwrap();
    session.play_out(THROWS).unwrap();
    session
}

/// All that a statement is to meet, but for those that have one of some words.
fn partners(except: &str) -> impl Iterator<Item = (usize, &'static str)> {
    let all = STATEMENTS["others"].iter().copied().chain(LAWS.iter().map(|law| law.statement));
    all.enumerate().filter(move |it| !except.split_whitespace().any(|word| it.1.contains(word)))
}

/// Rules run in the order of the file, so they are tried both ways round.
fn pair(own: &str, other: &str, turn: usize) -> String {
    game(&if turn.is_multiple_of(2) { [own, other] } else { [other, own] })
}

/// How often a law had something to say of a game, and the play up to where it was broken.
fn trial(law: &Law, session: &mut Session) -> (usize, Option<String>) {
    let steps = (0..session.history().len()).map(|at| (law.holds)(Step { session, at }));
    let verdicts = Vec::from_iter(steps);
    let broken = verdicts.iter().position(|it| *it == Some(false)).map(|at| {
        session.rewind(at + 1);
        let before = session.engine.position(session.state_at(at));
        format!("{}\nat {before}", session.lines_from(at.saturating_sub(3)))
    });
    (verdicts.iter().flatten().count(), broken)
}

#[test]
fn a_statement_keeps_its_law_beside_any_other() {
    let (mut wrong, mut tried, mut refused) = (vec![], 0, 0);
    for (number, law) in LAWS.iter().enumerate() {
        let mut verdicts = 0;
        for (at, other) in partners(law.except).filter(|it| it.1 != law.statement) {
            for turn in 0..longer().min(2) {
                let Some(engine) = load(&pair(law.statement, other, number + at + turn as usize))
                else {
                    refused += 1;
                    continue;
                };
                tried += 1;
                let trials = (0..2 * longer()).map(|it| trial(law, &mut play(&engine, at, it)));
                let broken = trials.inspect(|it| verdicts += it.0).find_map(|it| it.1);
                wrong.extend(broken.map(|it| format!("{}\nbeside {other}\n{it}", law.statement)));
            }
        }
        assert!(verdicts >= 40, "only {verdicts} steps tried the law of {}", law.statement);
    }
    assert!(wrong.is_empty(), "{} of {tried}:\n\n{}", wrong.len(), wrong.join("\n\n"));
    assert!(refused * 20 < tried, "{refused} pairs were refused, and {tried} played");
}

#[test]
fn each_law_is_broken_by_a_statement_that_is_nearly_its_own() {
    for law in &LAWS {
        let text = game(&[law.near_miss]);
        let engine = invariants::document(&text).engine(&Choices::default()).unwrap();
        let is_broken = |number| trial(law, &mut play(&engine, 0, number)).1.is_some();
        assert!((0..40).any(is_broken), "{}", law.near_miss);
    }
}

/// Who did what, and where the pieces stood after it.
fn story(engine: &Engine, seed: usize) -> Vec<String> {
    let games = (0..longer()).map(|number| play(engine, seed, number));
    let lines = |session: Session| {
        Vec::from_iter(session.history().iter().enumerate().map(|(at, entry)| {
            format!("P{} {}: {:?}", entry.seat + 1, entry.text, session.state_at(at + 1).pieces)
        }))
    };
    games.flat_map(lines).collect()
}

#[test]
fn a_short_form_plays_as_its_longhand_beside_any_statement() {
    let mut wrong = vec![];
    for (number, line) in STATEMENTS["short forms"].iter().enumerate() {
        let parts = Vec::from_iter(line.split(" == "));
        let (mut tried, mut matters) = (0, false);
        for (at, other) in partners(parts.get(2).unwrap_or(&"")) {
            let told = |own| load(&pair(own, other, number + at)).map(|it| story(&it, at));
            let (short, long) = (told(parts[0]), told(parts[1]));
            tried += usize::from(short.is_some());
            matters = matters || short != told("");
            if short != long {
                let lines = short.iter().flatten().zip(long.iter().flatten());
                let first = lines.into_iter().find(|(short, long)| short != long);
                wrong.push(format!("{}\nbeside {other}\n{first:?}", parts[0]));
            }
        }
        assert!(tried > 30 && matters, "{line}: {tried} pairs were played");
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// Each alone; and of the pairs a share, which grows in a longer run.
#[test]
fn pairs_play_as_the_reference_does_and_round_trip() {
    let pairs =
        LAWS.iter().flat_map(|law| partners("").map(|(at, it)| pair(law.statement, it, at)));
    let alone = partners("").map(|it| game(&[it.1]));
    for text in alone.chain(pairs.step_by((23 / longer() as usize).max(1))) {
        let (read, choices) = (invariants::document(&text), Choices::default());
        let Ok(engine) = read.engine(&choices) else { continue };
        let sound = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            invariants::plays_as_defined(&engine, &read, &choices, 1);
            invariants::plays_soundly(&engine, 0, THROWS).unwrap();
        }));
        assert!(sound.is_ok(), "in this game:\n{text}");
    }
}
