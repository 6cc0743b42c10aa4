//! The faster ways to play at random, and what they share. They draw the same numbers and make the same
//! moves as the general engine, and hand back to that for anything that `masks` could not express.

use super::{clock::Clock, masks::Masks, one_piece::OnePiece};
use crate::{
    engine::{
        play::{Context, Referee, Streams, Unsettled, Work},
        state::{Hand, State, Turn},
        table::Tables,
    },
    rules::{Event, Expr},
};

#[derive(Debug)]
pub enum Method {
    /// The general engine plays every throw.
    General,
    OnMasks(Box<Masks>),
    OnePiece(Box<Masks>, OnePiece),
}

impl Method {
    pub fn fastest(referee: &Referee<Tables>) -> Method {
        let Some(masks) = referee.masks().map(Box::new) else { return Method::General };
        match referee.one_piece(&masks) {
            Some(table) => Method::OnePiece(masks, table),
            None => Method::OnMasks(masks),
        }
    }
}

/// Why a faster method stopped, and so what the general engine is to do.
pub enum Stop {
    /// The clock may ask for a look at the game.
    Due,
    Throw(usize),
    List,
    /// The legal move that was picked.
    Apply(usize),
    End,
}

impl Referee<Tables> {
    /// Plays at least one throw, and returns true; or false if that is for the general engine to do.
    #[inline(always)]
    pub(super) fn play_quickly(
        &self,
        method: &Method,
        state: &mut State,
        streams: &mut Streams,
        clock: &mut Clock,
        work: &mut Work,
    ) -> Result<bool, Unsettled> {
        let stop = match method {
            Method::General => return Ok(false),
            _ if !self.is_between_plain_throws(state) => return Ok(false),
            Method::OnMasks(masks) => self.play_on_masks(masks, state, streams, clock, work),
            Method::OnePiece(masks, table) if self.shortcuts.moves.facts.all.is_empty() => {
                self.play_one_piece::<false>((masks, table), state, streams, clock, work)
            }
            Method::OnePiece(masks, table) => {
                self.play_one_piece::<true>((masks, table), state, streams, clock, work)
            }
        };
        match stop {
            Stop::Due => {}
            Stop::Throw(fall) => self.throw(state, fall, work)?,
            Stop::List => self.resume(state, work)?,
            Stop::Apply(index) => {
                self.resume(state, work)?;
                self.apply(state, work.moves()[index], work)?
            }
            Stop::End => {
                self.apply_endings(state, work);
                if state.is_over() {
                    self.interrupt(state, work)?
                } else {
                    self.resume(state, work)?
                }
            }
        }
        Ok(true)
    }

    #[inline]
    fn is_between_plain_throws(&self, state: &State) -> bool {
        state.turn.hand.is_empty()
            && !state.turn.again
            && state.turn.decider == state.turn.thrower
            && !self.is_opening(state)
    }

    /// `fall` is the last of the turn, or a number too large to be one; `value` is still to be played, or 0.
    #[inline(always)]
    pub(super) fn plain_turn(&self, seat: usize, fall: usize, value: u8, again: bool) -> Turn {
        let fall = u16::try_from(fall).ok().filter(|_| self.uses.fall);
        let hand = if value > 0 { Hand::from_iter([value]) } else { Hand::default() };
        Turn { hand, fall, again, thrower: seat as u8, decider: seat as u8, ..Turn::default() }
    }

    /// The conditions that are tested when the dice have fallen.
    pub(super) fn asked_of_throws(&self) -> impl Iterator<Item = &Expr> {
        self.core.triggers[Event::Throw]
            .iter()
            .map(|it| &it.guard)
            .chain(&self.shortcuts.moves.facts.all)
    }

    #[inline(never)]
    pub(super) fn sets_off_a_rule(&self, fall: usize, seat: usize, state: &State) -> bool {
        let context = Context::of_seat(self, seat);
        self.shortcuts.falls[fall].rules.iter().any(|rule| self.holds(&rule.guard, state, &context))
    }

    /// The situation once a seat has thrown. The state's turn is left in disorder.
    #[inline(never)]
    pub(super) fn situation_at(&self, fall: usize, seat: usize, state: &mut State) -> usize {
        (state.turn.fall, state.turn.decider) = (Some(fall as u16), seat as u8);
        self.situation(state)
    }
}
