//! What play needs besides a state: room for the legal moves, and notes of what happened.

use super::lookahead::Trial;
use crate::{
    engine::state::Hand,
    rules::{RuleId, StepId},
};

/// A decision. It has meaning only in the state whose legal moves it is among.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    pub(in crate::engine) edge: u32,
    /// An index into [`State::pieces`].
    pub piece: u16,
    /// The value that it takes from the hand, as the hand holds it; or 0.
    pub value: u8,
    /// How many pieces move together by choice; otherwise 1.
    pub count: u8,
}

/// Reused from move to move, so that play allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Work {
    /// The first `legal` are the legal moves; the rest is room.
    pub(in crate::engine) buffer: Vec<Move>,
    pub(in crate::engine) legal: usize,
    pub(in crate::engine) scores: Vec<Option<i32>>,
    /// For each legal move, how much of the hand it lets be played; empty if that is not asked.
    pub(in crate::engine) playable: Vec<u8>,
    pub(super) selected: Vec<usize>,
    /// Those that last went together with a moving piece.
    pub(in crate::engine) companions: Vec<usize>,
    pub(super) deeper: Option<Trial>,
    pub(in crate::engine) is_trying: bool,
    /// The next game of a match is being set out.
    pub(super) is_setting_out: bool,
    pub(in crate::engine) flags: Flags,
    /// Counts since the caller last cleared them.
    pub captures: u64,
    pub turns: u64,
    /// Decisions with more than one legal move, in playouts.
    pub choices: u64,
    /// A hand, a value or a counter reached its cap.
    pub capped: bool,
    pub(in crate::engine) mode: Mode,
    /// When present, it is told what the rules that run have done. It changes nothing else.
    pub trace: Option<Vec<Happening>>,
}

/// How a throw or a move is worked out. The game is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// What is known at load stands in for rules, which then leave no trace.
    #[default]
    Fastest,
    /// Every rule of the throw or the move is run. Conditions and looks ahead keep their shortcuts.
    RuleByRule,
}

/// What effects leave for the turn to act on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    /// The owners whose pieces are out of order.
    pub unsorted: u32,
    /// Something changed that an end condition may read.
    pub changed: bool,
    pub throw_now: bool,
    pub turn_ended: bool,
    pub next_seat: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// A rule's effects ran, or it ended the game for a side.
    Fired(RuleId),
    /// A rule put a piece somewhere.
    Sent {
        rule: RuleId,
        owner: usize,
        from: StepId,
        to: StepId,
    },
    /// Nothing could play these values.
    Lost {
        seat: usize,
        hand: Hand,
    },
    Missed {
        seat: usize,
    },
    /// A seat took control of the pieces of a kind that belongs to nobody.
    Controls {
        seat: usize,
        kind: usize,
    },
    TakenBack,
    /// A game of a match ended. The winner is the first seat of its side.
    GameOver {
        winner: Option<usize>,
        score: u16,
    },
}

impl Work {
    pub fn new(mode: Mode) -> Work {
        Work { mode, ..Work::default() }
    }

    pub fn with_trace(self) -> Work {
        Work { trace: Some(vec![]), ..self }
    }

    /// The legal moves: by rising value, then from the hindmost piece on; then loose actions, then passing.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.buffer[..self.legal]
    }

    #[inline]
    pub(in crate::engine) fn make_room(&mut self, moves: usize) {
        if self.buffer.len() < self.legal + moves {
            self.buffer.resize(2 * (self.legal + moves), Move::default());
        }
    }

    #[inline]
    pub(in crate::engine) fn push(&mut self, new: Move) {
        self.make_room(1);
        self.buffer[self.legal] = new;
        self.legal += 1;
    }

    #[inline]
    pub(super) fn note(&mut self, happening: impl FnOnce() -> Happening) {
        if let Some(trace) = &mut self.trace {
            trace.push(happening());
        }
    }
}
