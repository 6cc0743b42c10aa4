//! What can happen next: a fall of the dice, or a move.

use super::{Piece, Place};
use crate::engine::{self, Engine, Sort};
use std::{fmt, hash};

/// One way for the dice to lie. It displays as their faces.
#[derive(Clone, Debug, PartialEq)]
pub struct Fall {
    pub(super) index: usize,
    text: String,
    probability: f64,
    values: Vec<u8>,
}

/// A decision that is legal in some state. It displays as in a record: `7 to 10`.
#[derive(Clone, Debug)]
pub struct Move {
    pub(super) inner: engine::Move,
    text: String,
    value: u8,
    kind: MoveKind,
    piece: Option<Piece>,
    to: Option<Place>,
    action: Option<String>,
}

/// What sort of decision a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// A piece goes somewhere, alone or with others.
    Travel,
    /// One of the game's own actions.
    Action,
    /// The rest of the hand is given up.
    Pass,
    /// The player throws, rather than take an action.
    Throw,
}

impl Fall {
    pub(super) fn new(engine: &Engine, state: &engine::State, index: usize) -> Fall {
        let values =
            engine.rules.throw_of(engine.counted(state, index)).map(|throw| throw.values.clone());
        let (text, probability) = (engine.rules.fall_text(index), engine.chance_of(index));
        Fall { index, text, probability, values: values.unwrap_or_default() }
    }

    /// The chance of this fall, from 0 to 1.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// The values that it puts in the hand.
    pub fn values(&self) -> impl Iterator<Item = u32> {
        self.values.iter().map(|&value| u32::from(value))
    }
}

impl Move {
    pub(super) fn new(
        engine: &Engine,
        state: &engine::State,
        inner: engine::Move,
        legal: &[engine::Move],
    ) -> Move {
        let edge = engine.edge(inner);
        let kind = match edge.sort {
            Sort::Travel | Sort::Together => MoveKind::Travel,
            Sort::Action => MoveKind::Action,
            Sort::Pass => MoveKind::Pass,
            Sort::Throw => MoveKind::Throw,
        };
        Move {
            inner,
            value: engine.codes.number(inner.value),
            text: engine.move_text(state, inner, legal),
            kind,
            piece: engine.has_piece(inner).then(|| Piece::new(engine, state, inner.piece.into())),
            to: (kind == MoveKind::Travel).then(|| Place::new(engine, edge.to.into())),
            action: engine.action_of(edge).map(|action| action.name.clone()),
        }
    }

    /// What sort of decision it is.
    pub fn kind(&self) -> MoveKind {
        self.kind
    }

    /// The piece that travels or acts, as it is before the move.
    pub fn piece(&self) -> Option<&Piece> {
        self.piece.as_ref()
    }

    /// Where that piece is.
    pub fn from(&self) -> Option<&Place> {
        self.piece().map(Piece::place)
    }

    /// Where a piece that travels lands. Rules that the landing sets off may send it on.
    pub fn to(&self) -> Option<&Place> {
        self.to.as_ref()
    }

    /// The value that it takes from the hand, if it takes one.
    pub fn value(&self) -> Option<u32> {
        Some(self.value.into()).filter(|&value| value > 0)
    }

    /// How many pieces are chosen to go or to act: 2 in `5*2 to 8`, and 0 for a pass. A stack counts as one.
    pub fn count(&self) -> usize {
        if self.piece.is_some() { self.inner.count.into() } else { 0 }
    }

    /// The name of the action, if it is one.
    pub fn action(&self) -> Option<&str> {
        self.action.as_deref()
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Move) -> bool {
        (self.inner, &self.text) == (other.inner, &other.text)
    }
}

impl Eq for Move {}

impl hash::Hash for Move {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        (self.inner, &self.text).hash(hasher);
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
