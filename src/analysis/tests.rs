//! Holds the margins to their word, over many small runs of one game.

use super::*;
use crate::{
    engine::Engine,
    rules::{Choices, Document},
    syntax::File,
};

const RUNS: u64 = 1000;

fn dash() -> Engine {
    let text = "players 2\nboard line of 6\ntrack path = 1 to 6, off\npieces 2\ndice 1: 1 to 3\n\
        finish by passing\ncapture by landing: send victim to start\nwin when all own pieces finished";
    Document::read(File::new("dash.game", text), &|_| None).engine(&Choices::default()).unwrap()
}

fn tally(engine: &Engine, games: u64, first_game: u64) -> Tally {
    let plan = Plan { games, first_game, threads: 1, ..Plan::default() };
    simulate(engine, &plan, &Job::default()).unwrap()
}

#[test]
fn intervals_cover_the_truth_in_small_samples() {
    let engine = dash();
    let estimates = |it: Tally| {
        [it.mean(it.throws), it.mean(it.captures), it.choices_a_turn(), it.share(it.wins[0])]
            .map(Option::unwrap)
    };
    let truths = estimates(tally(&engine, 200_000, 1_000_000)).map(|it| it.mean);
    for games in [2, 3, 5, 10, 30] {
        let mut covered = [0; 4];
        for run in 0..RUNS {
            for (at, it) in estimates(tally(&engine, games, run * games)).iter().enumerate() {
                covered[at] += u64::from((it.low..=it.high).contains(&truths[at]));
            }
        }
        println!("{games} games: {covered:?} of {RUNS}");
        // The counts are whole and skewed, which costs t a few points; an interval that never misses is too wide.
        assert!(covered.iter().all(|&it| it >= 900), "{games} games: {covered:?}");
        assert!(covered[0] <= 985, "{games} games: {covered:?}");
    }
}

#[test]
fn a_game_seldom_differs_from_itself() {
    let engine = dash();
    let length = |games, first_game| {
        let tally = tally(&engine, games, first_game);
        tally.throws.sample(tally.ended()).unwrap()
    };
    for (few, more) in [(2, 2), (3, 3), (10, 10), (3, 100)] {
        let differs = |run: &u64| {
            let first = run * (few + more);
            length(few, first).stands_out_from(length(more, first + few))
        };
        let alarms = (0..RUNS).filter(differs).count();
        println!("{few} games against {more}: {alarms} of {RUNS}");
        assert!(alarms <= 10, "{few} games against {more}: {alarms}");
    }
}
