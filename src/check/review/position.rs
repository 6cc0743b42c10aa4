//! A position as `given` writes it, which can be read under any rival and can lose pieces.

use crate::{
    engine::{Engine, State, Streams, Work},
    notation::Unlisted,
    syntax::File,
};
use std::fmt;

/// A side that is cut down keeps no more pieces than this. One that has no more is left whole.
pub const FEW: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// For each owner, the text of each piece or stack that is not captured.
    pub sides: Vec<Vec<String>>,
    /// Marks, counters and the turn.
    rest: Vec<String>,
}

impl Position {
    pub fn of(engine: &Engine, state: &State) -> Position {
        let side = |owner: usize| {
            let is_listed = |&piece: &usize| {
                !engine.is_carried(state, piece)
                    && state.step(piece) != engine.rules.tracks.captured(owner)
            };
            let listed = engine.piece_ranges[owner].clone().filter(is_listed);
            listed.map(|piece| engine.piece_text(state, piece)).collect()
        };
        let (owners, whole) = (engine.piece_ranges.len(), engine.position(state));
        let rest = whole.split("; ").skip(owners).map(String::from).collect();
        Position { sides: (0..owners).map(side).collect(), rest }
    }

    /// Leaves each side a few pieces, picked at random.
    pub fn cut_down(&mut self, streams: &mut Streams) {
        for side in &mut self.sides {
            let kept = 1 + streams.pick(FEW);
            while side.len() > kept {
                side.remove(streams.pick(side.len()));
            }
        }
    }

    pub fn size(&self) -> usize {
        self.sides.iter().map(Vec::len).sum::<usize>() + self.rest.len()
    }

    pub fn read(&self, engine: &Engine, work: &mut Work) -> Option<State> {
        read(&self.to_string(), engine, work)
    }
}

/// None if the pieces cannot stand so under these rules.
pub fn read(text: &str, engine: &Engine, work: &mut Work) -> Option<State> {
    engine.read_position(&File::new("", text).span(0..text.len()), Unlisted::Captured, work).ok()
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let run = |run: &[String]| match run.len() {
            1 => format!(" {}", run[0]),
            count => format!(" {}*{count}", run[0]),
        };
        let side = |(owner, pieces): (usize, &Vec<String>)| {
            format!(
                "P{}:{}",
                owner + 1,
                pieces.chunk_by(|a, b| a == b).map(run).collect::<String>()
            )
        };
        let parts: Vec<String> =
            self.sides.iter().enumerate().map(side).chain(self.rest.clone()).collect();
        f.write_str(&parts.join("; "))
    }
}
