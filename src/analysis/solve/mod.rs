//! Exact values, for any game whose states fit in memory.
//!
//! The states that can be reached are listed as keys of eight bytes (`packing`, `explore`), with the two
//! seats as one where the rules are the same from both (`mirror`). What can never be undone cuts them into
//! layers (`levels`, `listing`). From the end of the game backwards, each layer's moves are worked out again
//! (`graph`) and swept until its values are known (`sweep`, `values`). Then its graph is dropped, and so are
//! the values that no later layer needs.

mod answer;
mod archive;
mod expand;
mod explore;
mod graph;
mod levels;
mod limits;
mod listing;
mod mirror;
mod packing;
mod ranking;
mod room;
mod rows;
mod sample;
mod size;
mod strategy;
mod sweep;
#[cfg(test)]
mod tests;
mod values;

use super::{Job, Stopped, crew::Crew};
use crate::{
    engine::{Engine, State},
    remedy::Remedy,
};
pub use archive::Archive;
use archive::Question;
use explore::explore;
pub use limits::Limits;
use listing::{Layer, Listing};
pub use strategy::Strategy;
pub use values::Prospect;
use values::Values;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Random,
    Best,
}

impl Play {
    pub fn name(self) -> &'static str {
        match self {
            Play::Random => "random",
            Play::Best => "best",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub play: Play,
    pub prospect: Prospect,
    /// What follows each legal move, in their order, if someone is to choose.
    pub moves: Vec<MoveValue>,
    /// Where the dice are to fall, and where a turn goes on after its first move.
    pub states: u64,
    /// No chance is further than this from the truth.
    pub precision: f64,
    /// The part of that by which a side wins less than it can make sure of, as it prefers to wait.
    pub shortfall: f64,
    /// The same as the precision, for the expected number of throws.
    pub throws_precision: f64,
    /// A hand, a value or a counter reaches its cap in some state.
    pub capped: bool,
    /// The precision that was asked for, of this run or of the one that was saved.
    pub asked: Option<f64>,
    /// How many layers were taken from a file, and how many there are.
    pub layers_read: (usize, usize),
}

#[derive(Clone, Debug)]
pub struct MoveValue {
    pub text: String,
    pub prospect: Prospect,
}

/// What every part of the solver works with.
struct Task<'a> {
    engine: &'a Engine,
    play: Play,
    limits: Limits,
    job: &'a Job,
    crew: Crew,
}

/// What an `archive` holds is read and not worked out again.
pub fn solve(
    engine: &Engine,
    from: &State,
    play: Play,
    mut limits: Limits,
    mut archive: Option<&mut Archive>,
    job: &Job,
) -> Result<Solution, Stopped> {
    if play == Play::Best {
        require_two_sides(engine)?;
    }
    let mut question =
        Question { play, precision: limits.precision, position: engine.position(from) };
    if let Some(archive) = &archive {
        archive.adapt(&mut question)?;
        limits.precision = question.precision;
    }
    let task = Task { engine, play, limits, job, crew: Crew::new(limits.threads) };
    task.crew.lead(|| {
        let saved = archive.as_mut().map(|it| it.listing(engine)).transpose()?.flatten();
        let is_saved = saved.is_some();
        let mut listing = saved.map_or_else(|| explore(&task, from, false), Ok)?;
        if let Some(archive) = archive.as_mut().filter(|_| !is_saved) {
            archive.keep_listing(engine, &question, &listing)?;
        }
        task.answer(from, &mut listing, archive)
    })
}

impl Task<'_> {
    /// Returns whether it was read, and not worked out.
    fn add_layer(
        &self,
        listing: &mut Listing,
        layer: &Layer,
        values: &mut Values,
        mut archive: Option<&mut Archive>,
    ) -> Result<bool, Stopped> {
        self.job.go_on()?;
        let saved = archive.as_mut().map(|it| it.layer()).transpose()?.flatten();
        let (is_saved, nodes) = (saved.is_some(), &layer.nodes);
        let report =
            |share: f64| self.job.reach(nodes.start as u64 + (share * nodes.len() as f64) as u64);
        match saved {
            Some(saved) => values.take(layer, saved)?,
            None => {
                values.settle(listing, layer, &report)?;
                archive.map(|it| values.save(layer, it)).transpose()?;
            }
        }
        report(1.0);
        Ok(is_saved)
    }
}

fn require_two_sides(engine: &Engine) -> Result<(), Stopped> {
    match engine.rules.seats.sides() {
        ..=2 => Ok(()),
        sides => Err(Stopped::refused(
            format!("best play is defined for two sides, and this game has {sides}"),
            Remedy::TwoSidesOrRandom,
        )),
    }
}
