//! The best moves in every state that can follow from one.

use super::{
    Archive, Limits, Listing, Play, Task, Values,
    archive::{Question, unfinished},
    explore,
    listing::unreached,
    require_two_sides,
    sweep::{best_of, sure_after},
    values::endings,
};
use crate::{
    analysis::{Job, Stopped, crew::Crew},
    engine::{Engine, Move, State, Work},
    remedy::Remedy,
};
use std::fmt;

pub struct Strategy {
    listing: Listing,
    /// For every node, the chance of winning that each side can make sure of.
    sure: Vec<[f64; 2]>,
    pub precision: f64,
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Strategy of {} states", self.listing.counts.states)
    }
}

impl Strategy {
    pub fn new(
        engine: &Engine,
        from: &State,
        threads: usize,
        job: &Job,
    ) -> Result<Strategy, Stopped> {
        require_two_sides(engine)?;
        let limits = Limits::default();
        let task = Task { engine, play: Play::Best, limits, job, crew: Crew::new(threads) };
        let solved = task.crew.lead(|| Strategy::of(&task, explore(&task, from, true)?, None));
        solved.map_err(|stopped| match stopped {
            Stopped::Refused { message, .. } => Stopped::refused(message, Remedy::SearchInstead),
            Stopped::Cancelled | Stopped::Mistake(_) => stopped,
        })
    }

    pub fn read(engine: &Engine, archive: &mut Archive, job: &Job) -> Result<Strategy, Stopped> {
        let mut question = Question { play: Play::Best, precision: None, position: String::new() };
        archive.adapt(&mut question)?;
        let task =
            Task { engine, play: Play::Best, limits: Limits::default(), job, crew: Crew::new(1) };
        Strategy::of(&task, archive.listing(engine)?.ok_or_else(unfinished)?, Some(archive))
    }

    fn of(
        task: &Task,
        mut listing: Listing,
        mut archive: Option<&mut Archive>,
    ) -> Result<Strategy, Stopped> {
        let mut values = Values::new(task, &listing, true);
        task.job.begin(Some(listing.nodes() as u64));
        for layer in listing.layers.clone() {
            task.add_layer(&mut listing, &layer, &mut values, archive.as_deref_mut())?;
        }
        Ok(Strategy { listing, precision: values.slack(), sure: values.sure })
    }

    /// Refuses a state that cannot follow from the first.
    pub fn require(&self, engine: &Engine, state: &State) -> Result<(), Stopped> {
        let mut work = Work::default();
        _ = engine.list_moves(state, &mut work);
        let is_known = match work.moves() {
            [] => self.listing.find(engine, state).is_some(),
            moves => self.chances(engine, state, moves).is_some(),
        };
        is_known.then_some(()).ok_or_else(unreached)
    }

    /// For each of the legal `moves`, the chance of winning that each side can then make sure of.
    /// None in a state that cannot follow from the first.
    pub fn chances(&self, engine: &Engine, state: &State, moves: &[Move]) -> Option<Vec<[f64; 2]>> {
        let (mut after, mut work) = (state.clone(), Work::default());
        let value = |&tried: &Move| {
            after.clone_from(state);
            engine.apply(&mut after, tried, &mut work).ok()?;
            let edge = self.listing.find(engine, &after)?.edge(|number| number + endings(engine));
            Some(sure_after(edge, &self.sure))
        };
        moves.iter().map(value).collect()
    }

    /// Their indices among the legal `moves`. In a state that cannot follow from the first, none is better than another.
    pub fn best_moves(&self, engine: &Engine, state: &State, moves: &[Move]) -> Vec<usize> {
        match self.chances(engine, state, moves) {
            Some(chances) => {
                best_of(chances.iter().copied(), engine.rules.seats.side[state.seat()]).collect()
            }
            None => (0..moves.len()).collect(),
        }
    }
}
