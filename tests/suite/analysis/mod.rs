//! `simulate`, `solve`, `compare` and the players.

mod compare;
mod players;
mod saving;
mod simulate;
mod solve;
mod watching;

use crate::run::{Folder, Output};
use serde_json::Value;

/// A race with choices and captures, small enough to solve at once.
const DASH: &str = r#"
game "Dash"
players 2 to 4
board line of 6
track path = 1 to 6, off
pieces 2
dice 1: 1 to 3
finish by passing
capture by landing: send victim to start
win when all own pieces finished
"#;

/// Whoever first throws a 2 wins, so P1 wins two games in three, and a game has two throws on average.
const COIN: &str = r#"
game "Coin"
players 2
board line of 1
track path = 1, off
pieces 1
dice 1: 1 to 2
forbid move when value = 1
win when all own pieces finished
"#;

/// A piece that lands on 1 is stuck there, so each player is, half of the time, and a quarter of games stall.
const PIT: &str = r#"
game "Pit"
players 2
board line of 1
track path = 1, off
pieces 1
dice 1: 1 to 2
forbid leaving 1
win when all own pieces finished
"#;

/// Runs a command, whose words are split at spaces, on a game's text.
fn on(game: &str, command: &str) -> Output {
    on_with(game, command, &[])
}

fn on_with(game: &str, command: &str, more: &[&str]) -> Output {
    let mut args: Vec<&str> = command.split(' ').collect();
    args.insert(1, "my.game");
    args.extend(more);
    Folder::new().with("my.game", game).run(&args)
}

fn bundled(command: &str) -> Output {
    Folder::new().run(&command.split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!(
        (number(found) - expected).abs() <= within,
        "{found} is not within {within} of {expected}"
    );
}

/// An estimate must hold the truth within twice its margin, which is about four standard errors.
#[track_caller]
fn assert_estimates(estimate: &Value, truth: f64) {
    assert_near(&estimate["mean"], truth, number(&estimate["high"]) - number(&estimate["low"]));
}

#[track_caller]
fn assert_refused(output: Output, code: i32, words: &str) {
    assert!(
        output.code == code && output.stdout.is_empty() && output.stderr.contains(words),
        "{output}"
    );
}
