//! Random games, from which the solver guesses what it goes on to prove or to count.

use crate::{
    analysis::Effort,
    engine::{Engine, Phase, State, Streams, Work},
};

const STEPS_A_GAME: usize = 1000;

pub struct Sample<'a> {
    engine: &'a Engine,
    from: &'a State,
    games: u64,
    effort: Effort,
    most_effort: u64,
}

impl<'a> Sample<'a> {
    pub fn new(engine: &'a Engine, from: &'a State, most_effort: u64) -> Sample<'a> {
        Sample { engine, from, games: 0, effort: Effort::start(), most_effort }
    }

    /// Shows each state of one more game that the solver would list, with the one before it.
    /// None if the work runs out, or the rules never settle.
    pub fn play(&mut self, mut see: impl FnMut(&State, &State)) -> Option<()> {
        let (engine, mut streams) = (self.engine, Streams::new(0, self.games));
        let (mut before, mut state, mut work) =
            (State::default(), self.from.clone(), Work::default());
        self.games += 1;
        engine.list_moves(&state, &mut work).ok()?;
        for _ in 0..STEPS_A_GAME {
            self.effort.add(2 * Effort::to_step(engine) + engine.rules.variables.cells as u64);
            (self.effort.read() <= self.most_effort).then_some(())?;
            before.clone_from(&state);
            if state.phase() == Phase::Throw {
                let fall = engine.random_fall(&state, &mut streams);
                engine.throw(&mut state, fall, &mut work).ok()?;
            }
            if !work.moves().is_empty() {
                let chosen = work.moves()[streams.pick(work.moves().len())];
                engine.apply(&mut state, chosen, &mut work).ok()?;
            }
            if state.is_over() {
                break;
            }
            see(&before, &state);
        }
        Some(())
    }
}
