//! The same few hundred generated and damaged inputs on every run.

use super::{generate, invariants};
use crate::{
    engine::{Engine, Streams},
    notation::record::Session,
    rules::{Choices, Document, bundled},
};
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use std::cell::Cell;

/// How many times longer than usual the tests are to run.
pub fn longer() -> u32 {
    std::env::var("ASTRAGAL_CASES").map_or(1, |times| times.parse().unwrap())
}

/// Runs a test on some cases, the same ones each time, and returns for how many it said true.
fn count<T: std::fmt::Debug>(
    cases: u32,
    strategy: impl Strategy<Value = T>,
    test: impl Fn(T) -> bool,
) -> u32 {
    let times = longer();
    let config = Config {
        cases: cases * times,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let passed = Cell::new(0);
    let result = TestRunner::new(config).run(&strategy, |case| {
        passed.set(passed.get() + u32::from(test(case)));
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    passed.get() / times
}

/// A text with a few stretches cut out, repeated, or written over.
fn damaged(texts: Vec<String>) -> impl Strategy<Value = (usize, Vec<u8>)> {
    (0..texts.len(), vec((any::<usize>(), 0..12usize, any::<u8>()), 0..3)).prop_map(
        move |(which, edits)| {
            let mut bytes = texts[which].clone().into_bytes();
            for (at, length, byte) in edits {
                let (start, end) =
                    (at % (bytes.len() + 1), (at % (bytes.len() + 1) + length).min(bytes.len()));
                let new = [vec![], bytes[start..end].repeat(2), vec![byte]][usize::from(byte % 3)]
                    .clone();
                bytes.splice(start..end, new);
            }
            (which, bytes)
        },
    )
}

/// Each bundled game, with a position and a record from some way into it.
fn samples() -> (Vec<Engine>, Vec<String>, Vec<String>) {
    let engine = |name| {
        Document::read(bundled::file(name).unwrap(), &|_| None).engine(&Choices::default()).unwrap()
    };
    let engines: Vec<Engine> = bundled::names().map(engine).collect();
    let played = |engine: &Engine| {
        let mut session = Session::new(engine, engine.start().clone(), Streams::new(1, 1)).unwrap();
        session.play_out(30).unwrap();
        (engine.position(session.state()), session.record("any.game"))
    };
    let (positions, records) = engines.iter().map(played).unzip();
    (engines, positions, records)
}

#[test]
fn generated_games_format_play_and_round_trip() {
    let games = vec(any::<u8>(), 10..120).prop_map(|tape| generate::game(&tape));
    let played = count(150, games, |game| invariants::reads_as_game(game.as_bytes()));
    assert!(played > 90, "only {played} could be played");
}

/// Play alone is quick, so it is given more games.
#[test]
fn generated_games_play_as_the_reference_does() {
    let games = vec(any::<u8>(), 30..120).prop_map(|tape| generate::game(&tape));
    let ended = count(600, games, |game| {
        let (read, choices) = (invariants::document(&game), Choices::default());
        let engine = read.engine(&choices);
        engine.is_ok_and(|engine| invariants::plays_as_defined(&engine, &read, &choices, 3) > 0)
    });
    assert!(ended > 200, "only {ended} were compared to an end");
}

#[test]
fn damaged_games_are_refused_or_played() {
    let games = bundled::names().map(|name| bundled::file(name).unwrap().text.clone()).collect();
    let played = count(60, damaged(games), |(_, bytes)| invariants::reads_as_game(&bytes));
    assert!((1..60).contains(&played), "{played} could be played");
}

#[test]
fn damaged_positions_and_records_are_refused_or_read() {
    let (engines, positions, records) = samples();
    let position = |(game, bytes): (usize, Vec<u8>)| {
        invariants::reads_as_position(&engines[game], &String::from_utf8_lossy(&bytes))
    };
    assert!((50..450).contains(&count(500, damaged(positions), position)));
    assert!((20..180).contains(&count(200, damaged(records), |(game, bytes)| {
        invariants::reads_as_record(&engines[game], &bytes)
    })));
}

#[test]
fn damaged_source_texts_are_read() {
    let (game, note) = invariants::game_with_text();
    assert!(
        count(60, damaged(vec![note]), |(_, bytes)| invariants::reads_as_source(game, &bytes) > 0)
            > 40
    );
}
