//! Tells a hopelessly large game from a sample, without filling the memory first.
//!
//! Among `n` states, two independent draws agree at least once in `n`, however they are drawn. So if the states
//! of different random games hardly ever agree, there are very many.

use crate::{
    analysis::{Effort, Job},
    budgets,
    engine::{Engine, Phase, State, Streams, Work},
};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

/// The sample is large enough for this many agreements, if the game just fits; far fewer show that it does not.
const EXPECTED: f64 = 60.0;
const FAR_FEWER: usize = 5;
const DRAWS_A_GAME: usize = 16;
const STEPS_A_GAME: usize = 1000;

/// Whether there are surely more states than `room`.
pub fn is_far_above(
    room: u64,
    engine: &Engine,
    from: &State,
    effort: &mut Effort,
    job: &Job,
) -> bool {
    let (wanted, most_effort) = (
        (2.0 * EXPECTED * room as f64).sqrt() as usize,
        effort.read() + budgets::SIZE_SAMPLE_EFFORT,
    );
    let (mut seen, mut agreements) = (FxHashSet::default(), 0);
    for game in 0..wanted as u64 {
        let Some(course) = course(engine, from, Streams::new(0, game), effort, most_effort) else {
            return false;
        };
        // Games differ most in their middles.
        let middle = &course[course.len() / 4..course.len() - course.len() / 4];
        let draws: FxHashSet<u64> =
            middle.iter().copied().step_by(middle.len() / DRAWS_A_GAME + 1).collect();
        agreements += draws.into_iter().filter(|&draw| !seen.insert(draw)).count();
        if agreements >= FAR_FEWER || job.is_cancelled() {
            return false;
        } else if seen.len() >= wanted {
            return true;
        }
    }
    false
}

/// A hash of each state where the dice fall in one random game. None if the work runs out, or the rules never settle.
fn course(
    engine: &Engine,
    from: &State,
    mut streams: Streams,
    effort: &mut Effort,
    most_effort: u64,
) -> Option<Vec<u64>> {
    let (mut state, mut work, mut hashes) = (from.clone(), Work::default(), vec![]);
    engine.list_moves(&state, &mut work).ok()?;
    for _ in 0..STEPS_A_GAME {
        effort.add(Effort::to_step(engine));
        if effort.read() > most_effort {
            return None;
        } else if state.phase() == Phase::Throw {
            hashes.push(FxBuildHasher.hash_one(&state));
            let fall = engine.random_fall(&state, &mut streams);
            engine.throw(&mut state, fall, &mut work).ok()?;
        } else if !work.moves().is_empty() {
            let chosen = work.moves()[streams.pick(work.moves().len())];
            engine.apply(&mut state, chosen, &mut work).ok()?;
        } else {
            break;
        }
    }
    Some(hashes)
}
