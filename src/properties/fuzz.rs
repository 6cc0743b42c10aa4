//! What the harness in `tests/fuzz` calls. Each panics if an invariant fails.

use super::{generate, invariants};
use crate::{
    engine::Engine,
    rules::{Choices, Document, bundled},
};
use std::sync::LazyLock;

/// The bundled game that the first byte picks, and the other bytes.
fn with_engine(bytes: &[u8]) -> Option<(&'static Engine, &[u8])> {
    static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
        let read = |name| Document::read(bundled::file(name).unwrap(), &|_| None);
        bundled::names().map(|name| read(name).engine(&Choices::default()).unwrap()).collect()
    });
    let (&first, rest) = bytes.split_first()?;
    Some((&ENGINES[usize::from(first) % ENGINES.len()], rest))
}

/// The bytes are a `.game` file.
pub fn game(bytes: &[u8]) {
    invariants::reads_as_game(bytes);
}

/// The bytes steer the generator of games. `ASTRAGAL_SHOW_GAME` prints what it writes.
pub fn generated_game(tape: &[u8]) {
    let game = generate::game(tape);
    if std::env::var_os("ASTRAGAL_SHOW_GAME").is_some() {
        eprintln!("{game}");
    }
    invariants::reads_as_game(game.as_bytes());
}

/// The first byte picks a bundled game, and the rest are a position of it.
pub fn position(bytes: &[u8]) {
    if let Some((engine, text)) = with_engine(bytes) {
        invariants::reads_as_position(engine, &String::from_utf8_lossy(text));
    }
}

/// The first byte picks a bundled game, and the rest are records of it.
pub fn record(bytes: &[u8]) {
    if let Some((engine, text)) = with_engine(bytes) {
        invariants::reads_as_record(engine, text);
    }
}

/// The bytes are the text that a bundled game cites.
pub fn source(bytes: &[u8]) {
    invariants::reads_as_source(invariants::game_with_text().0, bytes);
}
