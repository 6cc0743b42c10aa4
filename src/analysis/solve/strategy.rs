//! The best moves in every state that can follow from one.

use super::{
    Components, Explored, Guarantees, Limits, Node, best_of, explore, require_two_sides,
    states::States,
};
use crate::{
    analysis::{Job, Stopped},
    engine::{Engine, Move, State, Work},
    remedy::Remedy,
};

pub struct Strategy {
    states: States,
    /// Where each state's node went when they were put in order.
    places: Vec<Node>,
    guarantees: Guarantees,
}

impl Strategy {
    pub fn new(engine: &Engine, from: &State, job: &Job) -> Result<Strategy, Stopped> {
        require_two_sides(engine)?;
        let solved = || {
            let limits = Limits::default();
            let Explored { graph, states, root, .. } = explore(engine, from, limits, true, job)?;
            let (components, places) = Components::new(graph, &mut [root], job)?;
            let guarantees = Guarantees::new(&components, limits, job)?;
            Ok(Strategy { states, places, guarantees })
        };
        solved().map_err(|stopped| match stopped {
            Stopped::Refused { message, .. } => Stopped::refused(message, Remedy::SearchInstead),
            Stopped::Cancelled | Stopped::Mistake(_) => stopped,
        })
    }

    /// Their indices among the legal `moves`. In a state that cannot follow from the first, none is better than another.
    pub fn best_moves(&self, engine: &Engine, state: &State, moves: &[Move]) -> Vec<usize> {
        let (mut after, mut work) = (state.clone(), Work::default());
        let value = |&tried: &Move| {
            after.clone_from(state);
            engine.apply(&mut after, tried, &mut work).ok()?;
            let node = self.states.find(engine, &after)?;
            Some(self.guarantees.of(self.places[node as usize]))
        };
        let side = engine.rules.seats.side[state.seat()];
        match moves.iter().map(value).collect::<Option<Vec<_>>>() {
            Some(values) => best_of(values.iter().copied(), side).collect(),
            None => (0..moves.len()).collect(),
        }
    }
}
