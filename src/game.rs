//! The library's public face: a loaded game, and a state of play.

use crate::{
    engine::{self, Engine, Outcome, Phase, Unsettled, Work},
    notation::Unlisted,
    rules::{ChoiceError, Choices, Document, Rules, bundled},
    syntax::{Diagnostic, File},
};
use std::{fmt, hash, sync::Arc};

/// Why a game could not be loaded or played.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game or the position has mistakes, or its rules never settle.
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n\n"))]
    Mistakes(Vec<Mistake>),
    /// The game does not offer what was chosen.
    #[error(transparent)]
    Choice(#[from] ChoiceError),
    /// No bundled game has this name.
    #[error("there is no bundled game called `{0}`")]
    UnknownGame(String),
    /// The fall or the move is not one of those that the state offers.
    #[error("that cannot happen in this state")]
    Illegal,
}

/// A mistake at a place in a text. It displays with its line and a hint.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.render(false))]
pub struct Mistake(pub(crate) Diagnostic);

/// A game with its readings and players chosen, compiled for play. Cheap to clone.
#[derive(Clone)]
pub struct Game(Arc<Engine>);

/// A moment in a game. It displays as a position that [`Game::position`] reads back.
#[derive(Clone)]
pub struct State {
    game: Game,
    state: engine::State,
    legal: Vec<engine::Move>,
}

/// One way for the dice to lie. It displays as their faces.
#[derive(Clone, Debug, PartialEq)]
pub struct Fall {
    index: usize,
    text: String,
    probability: f64,
    values: Vec<u8>,
}

/// A decision that is legal in some state. It displays as in a record: `7 to 10`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    inner: engine::Move,
    text: String,
}

impl From<Vec<Diagnostic>> for Error {
    fn from(diagnostics: Vec<Diagnostic>) -> Error {
        Error::Mistakes(diagnostics.into_iter().map(Mistake).collect())
    }
}

impl Document {
    /// The rules under some choices, which may be unplayable. If they have a mistake, every mistake in the file is given.
    pub(crate) fn rules(&self, choices: &Choices) -> Result<Rules, Error> {
        let selection = self.select(choices).map_err(|error| {
            if self.errors.is_empty() { error.into() } else { Error::from(self.mistakes()) }
        })?;
        Rules::lower(self, selection).map_err(|errors| {
            let mut all = self.mistakes();
            let more: Vec<Diagnostic> = errors
                .into_iter()
                .filter(|error| all.iter().all(|known| known.span != error.span))
                .collect();
            all.extend(more);
            all.into()
        })
    }

    pub(crate) fn engine(&self, choices: &Choices) -> Result<Engine, Error> {
        Ok(Engine::compile(self.rules(choices)?)?)
    }
}

impl Game {
    /// Loads a game from its text. `file_name` is only for messages.
    pub fn load(file_name: &str, text: &str, choices: &Choices) -> Result<Game, Error> {
        Game::load_with(file_name, text, choices, |_| None)
    }

    /// As [`Game::load`], for a game that may be `based on "another.game"`: `read` gives that file's text.
    pub fn load_with(
        file_name: &str,
        text: &str,
        choices: &Choices,
        read: impl Fn(&str) -> Option<String>,
    ) -> Result<Game, Error> {
        let file = |name: &str, text: &str| {
            File::new(name, text.replace("\r\n", "\n").replace('\r', "\n"))
        };
        Game::of(
            &Document::read(file(file_name, text), &|name| Some(file(name, &read(name)?))),
            choices,
        )
    }

    /// Loads one of the games that are built in.
    pub fn bundled(name: &str, choices: &Choices) -> Result<Game, Error> {
        let file = bundled::file(name).ok_or_else(|| Error::UnknownGame(name.into()))?;
        Game::of(&Document::read(file, &|_| None), choices)
    }

    /// The names of the games that are built in.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        bundled::names()
    }

    fn of(document: &Document, choices: &Choices) -> Result<Game, Error> {
        Ok(Game(Arc::new(document.engine(choices)?)))
    }

    /// The name that the file gives the game.
    pub fn title(&self) -> &str {
        &self.0.rules.title
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.0.rules.seats.count
    }

    /// Each reading and variant of the game, with the value in force.
    pub fn readings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.rules.chosen.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The state before the first throw.
    pub fn start(&self) -> State {
        let mut work = Work::default();
        self.0
            .list_moves(self.0.start(), &mut work)
            .expect("no hand is played before the first throw");
        State { game: self.clone(), state: self.0.start().clone(), legal: work.moves().to_vec() }
    }

    /// Reads a position, such as `P1: 3 reserve; P2: 5 finished; turn P2`.
    pub fn position(&self, text: &str) -> Result<State, Error> {
        let (span, mut work) = (File::new("position", text).span(0..text.len()), Work::default());
        let state = self
            .0
            .read_position(&span, Unlisted::Refused, &mut work)
            .map_err(|error| vec![error])?;
        Ok(State { game: self.clone(), state, legal: work.moves().to_vec() })
    }
}

impl State {
    /// The seat that is to throw or to choose, counted from 0.
    pub fn seat(&self) -> usize {
        self.state.seat()
    }

    /// Every way that the dice can fall now; none if someone is to choose, or the game is over.
    pub fn falls(&self) -> Vec<Fall> {
        let engine = &self.game.0;
        let values = |index| {
            engine.rules.throw_of(index).map(|throw| throw.values.clone()).unwrap_or_default()
        };
        let fall = |index| Fall {
            index,
            text: engine.rules.fall_text(index),
            probability: engine.chance_of(index),
            values: values(index),
        };
        engine.falls(&self.state).filter(|_| self.state.phase() == Phase::Throw).map(fall).collect()
    }

    /// The legal moves, in the manual's order; none if the dice are to fall, or the game is over.
    pub fn moves(&self) -> Vec<Move> {
        self.legal
            .iter()
            .map(|&inner| Move {
                inner,
                text: self.game.0.move_text(&self.state, inner, &self.legal),
            })
            .collect()
    }

    /// Lets the dice fall, and goes on to the next throw or choice. On an error the state is unchanged.
    pub fn throw(&mut self, fall: &Fall) -> Result<(), Error> {
        let is_legal = self.state.phase() == Phase::Throw
            && self.game.0.falls(&self.state).contains(&fall.index);
        self.advance(is_legal, |engine, state, work| engine.throw(state, fall.index, work))
    }

    /// Makes a move, and goes on to the next throw or choice. On an error the state is unchanged.
    pub fn play(&mut self, chosen: &Move) -> Result<(), Error> {
        self.advance(self.legal.contains(&chosen.inner), |engine, state, work| {
            engine.apply(state, chosen.inner, work)
        })
    }

    fn advance(
        &mut self,
        is_legal: bool,
        step: impl FnOnce(&Engine, &mut engine::State, &mut Work) -> Result<(), Unsettled>,
    ) -> Result<(), Error> {
        if !is_legal {
            return Err(Error::Illegal);
        }
        let (engine, mut next, mut work) = (&self.game.0, self.state.clone(), Work::default());
        step(engine, &mut next, &mut work).map_err(|error| vec![error.diagnostic(engine)])?;
        (self.state, self.legal) = (next, work.moves().to_vec());
        Ok(())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.0.outcome(&self.state)
    }

    /// Whether no run of falls can ever lead to a move or an ending.
    pub fn is_stalled(&self) -> bool {
        self.game.0.is_stalled(&self.state)
    }
}

impl Fall {
    /// The chance of this fall, from 0 to 1.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// The values that it puts in the hand.
    pub fn values(&self) -> impl Iterator<Item = u32> {
        self.values.iter().map(|&value| u32::from(value))
    }
}

impl Mistake {
    /// The kind of mistake, as listed in the manual.
    pub fn code(&self) -> &str {
        self.0.code.name()
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.0.hint
    }

    /// The name of the file that it is in.
    pub fn file(&self) -> &str {
        &self.0.span.file.name
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.0.span.line()
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.span.column()
    }
}

impl ChoiceError {
    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}

/// Only states of one game can be compared with any meaning.
impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.state == other.state
    }
}

impl Eq for State {}

impl hash::Hash for State {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Game").field(&self.title()).finish()
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("State").field(&self.to_string()).finish()
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.game.0.position(&self.state))
    }
}

impl fmt::Display for Fall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
