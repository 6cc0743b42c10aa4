//! A moment in a game, and the ways on from it.

use super::{Fall, Game, Move, Piece};
use crate::{
    Error,
    engine::{self, Engine, Outcome, Phase, Unsettled, Work},
};
use std::{fmt, hash};

/// A moment in a game. It displays as a position that [`Game::position`] reads back.
#[derive(Clone)]
pub struct State {
    pub(crate) game: Game,
    pub(crate) inner: engine::State,
    legal: Vec<engine::Move>,
}

impl State {
    /// `work` holds its legal moves.
    pub(super) fn new(game: &Game, inner: engine::State, work: &Work) -> State {
        State { game: game.clone(), inner, legal: work.moves().to_vec() }
    }

    /// The seat that is to throw or to choose, counted from 0.
    pub fn seat(&self) -> usize {
        self.inner.seat()
    }

    /// Every piece, on the board or off it, owner by owner.
    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |index| Piece::new(self.game.engine(), &self.inner, index);
        (0..self.inner.pieces.len())
            .filter(|&it| !self.game.engine().is_dormant(&self.inner, it))
            .map(piece)
            .collect()
    }

    /// The values that have been thrown and not yet played.
    pub fn hand(&self) -> impl Iterator<Item = u32> {
        self.game.engine().numbers_of(&self.inner.turn.hand).into_iter().map(u32::from)
    }

    /// Every way that the dice can fall now; none if someone is to choose, or the game is over.
    pub fn falls(&self) -> Vec<Fall> {
        let engine = self.game.engine();
        let falls = engine.falls(&self.inner).filter(|_| self.inner.phase() == Phase::Throw);
        falls.map(|index| Fall::new(engine, &self.inner, index)).collect()
    }

    /// The legal moves, in the manual's order; none if the dice are to fall, or the game is over.
    pub fn moves(&self) -> Vec<Move> {
        let engine = self.game.engine();
        self.legal.iter().map(|&it| Move::new(engine, &self.inner, it, &self.legal)).collect()
    }

    /// Lets the dice fall, and goes on to the next throw or choice. On an error the state is unchanged.
    pub fn throw(&mut self, fall: &Fall) -> Result<(), Error> {
        let is_legal = self.inner.phase() == Phase::Throw
            && self.game.engine().falls(&self.inner).contains(&fall.index);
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
        let (mut next, mut work) = (self.inner.clone(), Work::default());
        step(self.game.engine(), &mut next, &mut work).map_err(|it| self.game.unsettled(&it))?;
        *self = State::new(&self.game, next, &work);
        Ok(())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.engine().outcome(&self.inner)
    }

    /// Whether no run of falls can ever lead to a move or an ending.
    pub fn is_stalled(&self) -> bool {
        self.game.engine().is_stalled(&self.inner)
    }
}

/// Only states of one game can be compared with any meaning.
impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.inner == other.inner
    }
}

impl Eq for State {}

impl hash::Hash for State {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        self.inner.hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("State").field(&self.to_string()).finish()
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.game.engine().position(&self.inner))
    }
}
