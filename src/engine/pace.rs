//! The faster ways to play at random, and what they share. They draw the same numbers and make the same
//! moves as the general engine, and hand back to that for anything that `masks` could not express.

use super::{
    Engine, Hand, State, Streams, Unsettled, Work, eval::Context, masks::Masks, random::Clock,
    state::Turn, stride::Strides,
};
use crate::{
    limits::PLAYERS,
    rules::{Event, Expr, Seats},
};

#[derive(Debug, Default)]
pub enum Pace {
    /// The general engine plays every throw.
    #[default]
    Walk,
    Sprint(Box<Masks>),
    Stride(Box<Masks>, Strides),
}

/// Why a faster pace stopped, and so what the general engine is to do.
pub enum Stop {
    /// The clock may ask for a look at the game.
    Due,
    Throw(usize),
    List,
    /// The legal move that was picked.
    Apply(usize),
    End,
}

/// The order of play, in tables that need no bounds checks.
#[derive(Debug)]
pub struct Rota {
    owners: [u8; PLAYERS],
    /// Who throws next, without and with another throw owed.
    next: [[u8; 2]; PLAYERS],
}

impl Rota {
    pub fn new(seats: &Seats) -> Rota {
        Rota {
            owners: std::array::from_fn(|seat| seats.owner[seat % seats.count] as u8),
            next: std::array::from_fn(|seat| [seats.next[seat % seats.count] as u8, seat as u8]),
        }
    }

    #[inline(always)]
    pub fn owner(&self, seat: usize) -> usize {
        usize::from(self.owners[seat % PLAYERS]) % PLAYERS
    }

    #[inline(always)]
    pub fn after(&self, seat: usize, again: bool) -> usize {
        usize::from(self.next[seat % PLAYERS][usize::from(again)]) % PLAYERS
    }
}

impl Engine {
    pub(super) fn fastest_pace(&self) -> Pace {
        let Some(masks) = self.masks().map(Box::new) else { return Pace::Walk };
        match self.strides(&masks) {
            Some(strides) => Pace::Stride(masks, strides),
            None => Pace::Sprint(masks),
        }
    }

    /// Plays at least one throw, and returns true; or false if that is for the general engine to do.
    #[inline(always)]
    pub(super) fn hurry(
        &self,
        pace: &Pace,
        state: &mut State,
        streams: &mut Streams,
        clock: &mut Clock,
        work: &mut Work,
    ) -> Result<bool, Unsettled> {
        let stop = match pace {
            Pace::Walk => return Ok(false),
            _ if !self.is_between_plain_throws(state) => return Ok(false),
            Pace::Sprint(masks) => self.sprint(masks, state, streams, clock, work),
            Pace::Stride(masks, strides) if self.table.facts.all.is_empty() => {
                self.run_by_strides::<false>((masks, strides), state, streams, clock, work)
            }
            Pace::Stride(masks, strides) => {
                self.run_by_strides::<true>((masks, strides), state, streams, clock, work)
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
        self.core.triggers[Event::Throw].iter().map(|it| &it.guard).chain(&self.table.facts.all)
    }

    #[inline(never)]
    pub(super) fn sets_off_a_rule(&self, fall: usize, seat: usize, state: &State) -> bool {
        let context = Context::of_seat(self, seat);
        self.falls[fall].rules.iter().any(|rule| self.holds(&rule.guard, state, &context))
    }

    /// The situation once a seat has thrown. The state's turn is left in disorder.
    #[inline(never)]
    pub(super) fn situation_at(&self, fall: usize, seat: usize, state: &mut State) -> usize {
        (state.turn.fall, state.turn.decider) = (Some(fall as u16), seat as u8);
        self.situation(state)
    }
}
