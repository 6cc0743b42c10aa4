//! A piece, and where it is.

use crate::{
    engine::{self, Engine},
    rules::{self, Per, StepId},
};
use std::fmt;

/// A piece as it is in one state. Pieces that are alike in every way are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    owner: usize,
    kind: String,
    place: Place,
    marks: Vec<String>,
    counters: Vec<(String, u32)>,
    is_carried: bool,
}

/// Where a piece is. It displays as in a position: `7`, `reserve`, or `7@2` for a track's second visit to `7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    zone: Zone,
    space: Option<String>,
    name: String,
}

/// The board, and the places off it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zone {
    /// Waiting to enter.
    Reserve,
    /// On a space.
    Board,
    /// At the end of its track.
    Finished,
    /// Taken out of play.
    Captured,
}

impl Piece {
    pub(super) fn new(engine: &Engine, state: &engine::State, index: usize) -> Piece {
        let (rules, bits) = (&engine.rules, state.pieces[index]);
        let own = rules.variables.all.iter().filter(|it| it.per == Per::Piece);
        let (marks, counters): (Vec<_>, Vec<_>) = own.partition(|it| it.is_mark);
        let marks = marks.iter().filter(|it| it.field.get(bits) > 0);
        Piece {
            owner: engine.owner_of(index),
            kind: rules.kinds[rules.variables.kind.get(bits) as usize].name.clone(),
            place: Place::new(engine, state.step(index)),
            marks: marks.map(|it| it.name.clone()).collect(),
            counters: counters.iter().map(|it| (it.name.clone(), it.field.get(bits))).collect(),
            is_carried: engine.is_carried(state, index),
        }
    }

    /// Its owner, counted from 0: a seat, or a team where team-mates share their pieces.
    pub fn owner(&self) -> usize {
        self.owner
    }

    /// The name that the `pieces` line gives it, or `pieces` if that gives none.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Where it is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The marks that it bears.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().map(String::as_str)
    }

    /// Each counter that the game keeps on pieces, with this piece's count.
    pub fn counters(&self) -> impl Iterator<Item = (&str, u32)> {
        self.counters.iter().map(|(name, count)| (name.as_str(), *count))
    }

    /// Whether it is in a stack that another piece leads.
    pub fn is_carried(&self) -> bool {
        self.is_carried
    }
}

impl Place {
    pub(super) fn new(engine: &Engine, step: StepId) -> Place {
        let (zone, space) = match engine.rules.tracks.steps[step].zone {
            rules::Zone::Reserve => (Zone::Reserve, None),
            rules::Zone::Board(space) => (Zone::Board, Some(engine.rules.board.name(space).into())),
            rules::Zone::Finished => (Zone::Finished, None),
            rules::Zone::Captured => (Zone::Captured, None),
        };
        Place { zone, space, name: engine.step_name(step).into() }
    }

    /// On the board, or where off it.
    pub fn zone(&self) -> Zone {
        self.zone
    }

    /// The name of the space, if it is on the board.
    pub fn space(&self) -> Option<&str> {
        self.space.as_deref()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
