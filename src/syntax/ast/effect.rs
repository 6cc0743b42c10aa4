//! What a rule does.

use super::{Expr, Holder, Name, Number, Place, Property, Scoring};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Effect {
    pub span: Span,
    pub kind: EffectKind,
}

#[derive(Clone, Debug)]
pub enum EffectKind {
    /// With no pieces named: the victim, or else the moving piece.
    Send {
        pieces: Option<Holder>,
        to: Place,
    },
    /// `move piece ...`, with the word `piece`.
    Move {
        piece: Span,
        shift: Shift,
    },
    Carry(Holder),
    Split(Holder),
    /// Of the pieces of a kind that belongs to nobody.
    TakeControl(Name),
    TakeBack,
    Mark {
        holder: Holder,
        negated: bool,
        mark: Name,
    },
    Set {
        counter: Property,
        value: Expr,
    },
    /// `add TIMES times AMOUNT to TO`, where `TO` is a counter or the hand.
    Add {
        times: Option<Box<Expr>>,
        amount: Expr,
        to: Property,
    },
    Subtract {
        amount: Expr,
        from: Property,
    },
    /// With no amount, all that there is.
    Pay {
        amount: Option<Expr>,
        from: Property,
        to: Property,
    },
    ThrowAgain,
    ThrowNow,
    /// `cancel throw`, or `cancel 3 throws`.
    Cancel(Option<Number>),
    ClearHand,
    EndTurn,
    GiveHand(Holder),
    GiveTurn(Holder),
    Miss {
        who: Option<Holder>,
        turns: Expr,
    },
    Win(Option<Scoring>),
    Lose(Option<Scoring>),
}

#[derive(Clone, Debug)]
pub enum Shift {
    To(Place),
    By(Heading, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// The way that the piece was last going.
    Onward,
    Forward,
    Back,
}

impl Effect {
    /// Whether it ends the game for a player.
    pub fn is_fate(&self) -> bool {
        matches!(self.kind, EffectKind::Win(_) | EffectKind::Lose(_))
    }
}
