//! A game that is ready to be played.

use super::{GameFile, State};
use crate::{
    Error,
    analysis::{Start, obstacle},
    check::explained,
    engine::{self, Engine, Unsettled, Work},
    notation::Unlisted,
    remedy::Adviser,
    rules::{Choices, Document, bundled},
    syntax::{File, Span},
    view::figures::heading,
};
use std::{fmt, sync::Arc};

/// A game with its readings and players chosen, compiled for play. Cheap to clone.
#[derive(Clone)]
pub struct Game(pub(super) Arc<Loaded>);

pub(super) struct Loaded {
    engine: Engine,
    /// The title, with what was chosen.
    pub heading: String,
    pub file_name: String,
    /// As in [`GameFile`].
    pub label: String,
    pub adviser: Adviser,
    /// What it was made from, to say for which choices it cannot be played.
    pub origin: (Arc<Document>, Choices),
}

impl Game {
    /// Loads a game from its text. `file_name` is only for messages and records.
    pub fn load(file_name: &str, text: &str, choices: &Choices) -> Result<Game, Error> {
        GameFile::new(file_name, text).game(choices)
    }

    /// As [`Game::load`], for a game that may be `based on "another.game"`: `read` gives that file's text.
    pub fn load_with(
        file_name: &str,
        text: &str,
        choices: &Choices,
        read: impl Fn(&str) -> Option<String>,
    ) -> Result<Game, Error> {
        GameFile::new_with(file_name, text, read).game(choices)
    }

    /// Loads one of the games that are built in.
    pub fn bundled(name: &str, choices: &Choices) -> Result<Game, Error> {
        GameFile::bundled(name)?.game(choices)
    }

    /// The names of the games that are built in.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        bundled::names()
    }

    pub(super) fn new(engine: Engine, file: &GameFile, choices: &Choices) -> Game {
        Game(Arc::new(Loaded {
            heading: heading(&engine.rules, &choices.readings),
            engine,
            file_name: file.document.tree.file.name.clone(),
            label: file.label.clone(),
            adviser: file.adviser,
            origin: (file.document.clone(), choices.clone()),
        }))
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.0.engine
    }

    /// The name that the file gives the game.
    pub fn title(&self) -> &str {
        &self.engine().rules.title
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.engine().rules.seats.count
    }

    /// Each reading and variant of the game, with the value in force.
    pub fn readings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.engine().rules.chosen.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The state before the first throw.
    pub fn start(&self) -> State {
        self.state(self.engine().start().clone()).expect("no hand is played before the first throw")
    }

    /// Reads a position, such as `P1: 3 reserve; P2: 5 finished; turn P2`.
    pub fn position(&self, text: &str) -> Result<State, Error> {
        self.position_at(&File::new("position", text).span(0..text.len()))
    }

    pub(crate) fn position_at(&self, text: &Span) -> Result<State, Error> {
        let mut work = Work::default();
        let state = self.engine().read_position(text, Unlisted::Refused, &mut work);
        Ok(State::new(self, state.map_err(|error| vec![error])?, &work))
    }

    pub(crate) fn state(&self, state: engine::State) -> Result<State, Error> {
        let mut work = Work::default();
        self.engine().list_moves(&state, &mut work).map_err(|error| self.unsettled(&error))?;
        Ok(State::new(self, state, &work))
    }

    pub(crate) fn require_playable(&self, start: Start) -> Result<(), Error> {
        let ((document, choices), fault) = (&self.0.origin, obstacle(self.engine(), start));
        fault.map_or(Ok(()), |fault| Err(explained(document, choices, vec![fault]).into()))
    }

    pub(super) fn unsettled(&self, error: &Unsettled) -> Error {
        vec![error.diagnostic(self.engine())].into()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Game").field(&self.title()).finish()
    }
}
