//! Plays a game to its end.

use super::{clock::Clock, method::Method};
use crate::{
    budgets,
    engine::{
        play::{Meter, Move, Referee, Streams, Unsettled, Work},
        state::{Phase, State},
        table::Tables,
    },
    limits,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ended {
    Over,
    Stalled,
    CutOff,
}

/// Plays on from a state until the game ends, stalls or has had `max_throws`, and returns the number of throws too.
/// `choose` picks among the legal moves; with any method but the general one, it must be one [`Streams::pick`].
/// With the general one, `watch` is shown the first state, and that after each throw and each move.
#[inline(always)]
pub fn play_out(
    referee: &Referee<Tables>,
    method: &Method,
    state: &mut State,
    streams: &mut Streams,
    max_throws: u64,
    work: &mut Work,
    (mut choose, mut watch): (
        impl FnMut(&State, &[Move], &mut Streams) -> usize,
        impl FnMut(&State, Option<Move>, &Work),
    ),
) -> Result<(Ended, u64), Unsettled> {
    // What a player spends on thinking is not the rules' doing.
    let mut meter = Meter::start();
    let is_too_slow = |meter: Meter, clock: &Clock| {
        meter.read() > budgets::LOOKAHEAD_EFFORT + budgets::MEAN_THROW_EFFORT * clock.throws
    };
    let mut clock = Clock::new(max_throws);
    work.flags = Default::default();
    referee.list_moves(state, work)?;
    meter.without(|| watch(state, None, work));
    loop {
        let mut decisions = 0;
        while work.legal > 0 {
            work.choices += u64::from(work.legal > 1);
            let chosen = work.buffer[meter.without(|| choose(state, work.moves(), streams))];
            referee.apply(state, chosen, work)?;
            meter.without(|| watch(state, Some(chosen), work));
            (clock.last_move, decisions) = (clock.throws, decisions + 1);
            if decisions > limits::CHAIN {
                return Err(referee.endless_turn());
            } else if is_too_slow(meter, &clock) {
                return Err(referee.too_slow());
            }
        }
        if state.phase() != Phase::Throw {
            return Ok((Ended::Over, clock.throws));
        }
        if clock.is_due() {
            if referee.is_stalled(state) {
                return Ok((Ended::Stalled, clock.throws));
            } else if clock.throws == max_throws {
                return Ok((Ended::CutOff, clock.throws));
            }
            clock.wait_longer();
        }
        if is_too_slow(meter, &clock) {
            return Err(referee.too_slow());
        }
        if !referee.play_quickly(method, state, streams, &mut clock, work)? {
            referee.throw(state, referee.random_fall(state, streams), work)?;
            meter.without(|| watch(state, None, work));
            clock.throws += 1;
        }
    }
}
