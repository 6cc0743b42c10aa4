//! One seeded random game, on a budget.

use super::{sitting::effort, trial::Budget};
use crate::engine::{Ended, Engine, State, Streams, Unsettled, Work};

/// Game number 0 of each seed below this, which is the game that a player gets from that seed.
pub const GAMES: u64 = 200;
pub const MOST_THROWS: u64 = 20_000;
/// The budget is looked at after this many throws.
pub const SPELL: u64 = 250;
/// Play by the tables is about this many times faster than by the rules as written.
const SPEED_OF_TABLES: usize = 8;

/// None if the budget runs out.
pub fn play_by_tables(
    engine: &Engine,
    seed: u64,
    budget: &Budget,
) -> Result<Option<(Ended, State)>, Unsettled> {
    let (mut state, mut streams, mut work) =
        (engine.start().clone(), Streams::new(seed, 0), Work::default());
    for _ in 0..MOST_THROWS / SPELL {
        if budget.is_spent() {
            return Ok(None);
        }
        let (end, throws) = engine.play_out(
            &mut state,
            &mut streams,
            SPELL,
            &mut work,
            |state, moves, streams| {
                budget.spend(effort(engine, state, moves.len()) / SPEED_OF_TABLES);
                streams.pick(moves.len())
            },
            |_, _, _| {},
        )?;
        budget.spend(
            (throws as usize).saturating_mul(1 + effort(engine, &state, 0) / SPEED_OF_TABLES),
        );
        if end != Ended::CutOff {
            return Ok(Some((end, state)));
        }
    }
    Ok(Some((Ended::CutOff, state)))
}
