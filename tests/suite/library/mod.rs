//! The library, as a Rust user calls it.

mod commands;
mod parts;
mod refusals;

use astragal::{Choices, Game, GameFile};

const REEDS: &str = include_str!("../check/reeds.game");
const NOTES: &str = include_str!("../check/reeds.txt");

const DASH: &str = "game \"Dash\"
board line of 6
track path = 1 to 6, off
pieces 2
dice 1: 1 to 3
finish by passing
win when all own pieces finished
";

fn reeds() -> GameFile {
    GameFile::new("reeds.game", REEDS).with_text("reeds.txt", NOTES)
}

fn dash_with(rules: &str) -> Game {
    Game::load("dash.game", &format!("{DASH}{rules}"), &Choices::default())
        .unwrap_or_else(|error| panic!("{error}"))
}
