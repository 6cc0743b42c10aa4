//! Who plays after whom, and with whose pieces.

use super::{layout::Layout, position::State};
use crate::{
    limits::PLAYERS,
    rules::{Seats, Variables},
};

/// The order of play, in tables that need no bounds checks.
#[derive(Debug)]
pub struct TurnOrder {
    owners: [u8; PLAYERS],
    /// Who throws next, without and with another throw owed.
    next: [[u8; 2]; PLAYERS],
}

impl TurnOrder {
    pub fn new(seats: &Seats) -> TurnOrder {
        TurnOrder {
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

impl Layout {
    /// The next seat that is still playing.
    #[inline]
    pub(in crate::engine) fn next_seat(&self, state: &State, seat: usize) -> usize {
        let mut next = self.rules.seats.next[seat];
        while next != seat && self.read(state, Variables::RANK, next) != 0 {
            next = self.rules.seats.next[next];
        }
        next
    }
}
