//! Plays by a game's rules, in five rooms. Each may use only those before it.
//!
//! | Room | Job |
//! |---|---|
//! | `state` | What a state of play holds. |
//! | `play` | What the rules mean. With `state`, it is the definition of the game. |
//! | `compile` | Makes from the rules what `play` reads. |
//! | `table` | Works out at load what it can, to answer `play`'s questions sooner. |
//! | `playout` | Plays whole games, the simplest without the general engine. |
//!
//! The split lets speed be added without touching meaning: `reference` builds a referee from the
//! first three rooms alone, and the tests hold an [`Engine`] equal to it. An engine derefs to its
//! referee, and that to its layout, so a caller sees one type and each room sees only its own.
//!
//! A game goes on by `throw` and `apply`, as [`State::phase`] asks. Each leaves the next legal moves
//! in [`Work::moves`].

mod compile;
mod play;
mod playout;
#[cfg(any(test, fuzzing))]
pub mod reference;
mod state;
mod table;

pub use play::{Happening, Meter, Mode, Move, Refusal, Sort, Streams, Unsettled, Value, Work};
pub use playout::Ended;
pub use state::{Hand, Outcome, Phase, Piece, State, Turn, on_step, step_of};

use crate::{rules::Rules, syntax::Diagnostic};
use play::Referee;
use playout::Method;
use std::{ops::Deref, sync::OnceLock};
use table::Tables;

#[derive(Debug)]
pub struct Engine {
    referee: Referee<Tables>,
    /// The fastest way that it can play at random.
    method: Method,
    /// Room for `notation` to keep what it calls each step.
    pub step_names: OnceLock<Vec<String>>,
}

impl Deref for Engine {
    type Target = Referee<Tables>;

    #[inline(always)]
    fn deref(&self) -> &Referee<Tables> {
        &self.referee
    }
}

impl Engine {
    /// Fails if the rules are unplayable, or too large.
    pub fn compile(rules: Rules) -> Result<Engine, Vec<Diagnostic>> {
        let engine = Engine::compile_without_masks(rules)?;
        Ok(Engine { method: Method::fastest(&engine.referee), ..engine })
    }

    /// For rules that are only tried on some examples: filling the masks can be half the work.
    pub fn compile_without_masks(rules: Rules) -> Result<Engine, Vec<Diagnostic>> {
        if !rules.faults.is_empty() {
            return Err(rules.faults);
        }
        let referee = compile::simplified(rules).and_then(|mut referee| {
            table::fill(&mut referee)?;
            compile::begin(referee)
        });
        let referee = referee.map_err(|error| vec![error])?;
        Ok(Engine { method: Method::General, referee, step_names: OnceLock::new() })
    }

    /// The values that a fall gives, and whether it is known always to earn another throw.
    pub fn worth_of(&self, fall: usize) -> (Hand, bool) {
        (self.hands[fall], self.shortcuts.falls[fall].again)
    }

    /// Plays on from a state until the game ends, stalls or has had `max_throws`, and returns the number of throws too.
    /// `choose` picks among the legal moves, and `watch` is shown every state with the move that led to it.
    pub fn play_out(
        &self,
        state: &mut State,
        streams: &mut Streams,
        max_throws: u64,
        work: &mut Work,
        choose: impl FnMut(&State, &[Move], &mut Streams) -> usize,
        watch: impl FnMut(&State, Option<Move>, &Work),
    ) -> Result<(Ended, u64), Unsettled> {
        playout::play_out(self, &Method::General, state, streams, max_throws, work, (choose, watch))
    }

    /// As [`Engine::play_out`] with one [`Streams::pick`] for each decision, but faster.
    pub fn play_out_at_random(
        &self,
        state: &mut State,
        streams: &mut Streams,
        max_throws: u64,
        work: &mut Work,
    ) -> Result<(Ended, u64), Unsettled> {
        let method = match work.mode {
            Mode::Fastest => &self.method,
            Mode::RuleByRule => &Method::General,
        };
        let pick = |_: &State, moves: &[Move], streams: &mut Streams| streams.pick(moves.len());
        playout::play_out(self, method, state, streams, max_throws, work, (pick, |_, _, _| {}))
    }
}
