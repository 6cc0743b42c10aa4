//! What play needs besides a state: room for the legal moves, and notes of what happened.

use super::{Engine, Hand, lookahead::Trial};
use crate::{
    rules::{RuleId, StepId},
    syntax::{Code, Diagnostic},
};

/// A decision. It has meaning only in the state whose legal moves it is among.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) edge: u32,
    /// An index into [`State::pieces`].
    pub piece: u16,
    /// The value that it takes from the hand, or 0.
    pub value: u8,
    /// How many pieces move together by choice; otherwise 1.
    pub count: u8,
}

/// Reused from move to move, so that play allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Work {
    /// The first `legal` are the legal moves; the rest is room.
    pub(super) buffer: Vec<Move>,
    pub(super) legal: usize,
    pub(super) scores: Vec<Option<i32>>,
    /// For each legal move, how much of the hand it lets be played; empty if that is not asked.
    pub(super) playable: Vec<u8>,
    pub(super) selected: Vec<usize>,
    /// Those that last went together with a moving piece.
    pub(super) companions: Vec<usize>,
    pub(super) deeper: Option<Trial>,
    pub(super) field: Option<Box<super::sprint::Field>>,
    pub(super) is_trying: bool,
    pub(super) flags: Flags,
    /// Counts since the caller last cleared them.
    pub captures: u64,
    pub turns: u64,
    /// Decisions with more than one legal move, in playouts.
    pub choices: u64,
    /// A hand, a value or a counter reached its cap.
    pub capped: bool,
    /// When present, play goes by the rules as written and not by the tables, and tells here what happened.
    pub trace: Option<Vec<Happening>>,
}

/// What effects leave for the turn to act on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flags {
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
}

/// Rules that set each other off without end, or take too long. Boxed, so that results stay small.
#[derive(Clone, Debug)]
pub struct Unsettled(Box<Fault>);

#[derive(Clone, Debug)]
struct Fault {
    what: &'static str,
    hint: &'static str,
    rules: Vec<RuleId>,
}

impl Work {
    pub fn tracing() -> Work {
        Work { trace: Some(vec![]), ..Work::default() }
    }

    /// The legal moves: by rising value, then from the hindmost piece on; then loose actions, then passing.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.buffer[..self.legal]
    }

    #[inline]
    pub(super) fn make_room(&mut self, moves: usize) {
        if self.buffer.len() < self.legal + moves {
            self.buffer.resize(2 * (self.legal + moves), Move::default());
        }
    }

    #[inline]
    pub(super) fn push(&mut self, new: Move) {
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

impl Unsettled {
    pub(super) fn new(what: &'static str, rules: impl IntoIterator<Item = RuleId>) -> Unsettled {
        let mut rules: Vec<RuleId> = rules.into_iter().collect();
        rules.sort_unstable();
        rules.dedup();
        Unsettled(Box::new(Fault {
            what,
            hint: "add a `when` or an `unless` that stops it",
            rules,
        }))
    }

    pub(super) fn with_hint(mut self, hint: &'static str) -> Unsettled {
        self.0.hint = hint;
        self
    }

    pub fn diagnostic(&self, engine: &Engine) -> Diagnostic {
        let Fault { what, hint, rules } = &*self.0;
        let span = |rule: &RuleId| &engine.rules.statements[*rule].body().span;
        let error =
            Diagnostic::error(Code::NeverSettles, span(rules.first().unwrap_or(&0)), *what, *hint);
        rules
            .iter()
            .skip(1)
            .take(5)
            .fold(error, |error, rule| error.with_related(span(rule), "this rule takes part"))
    }
}
