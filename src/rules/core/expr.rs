//! Conditions and numbers, with their names resolved. A condition is 1 or 0.

use super::{Field, RuleId, SpaceId, VarId};
use std::sync::Arc;

/// A plain tag is quicker to match on than one that is packed into a field.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Expr {
    Const(i32),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    Fact(Fact),
    /// A number for each fall of the dice; 0 when none has been thrown.
    OfFall(Arc<[i32]>),
    /// For each fall, whether the value that is played came from one like it.
    OfValue(Arc<[i32]>),
    In(Spot, Region),
    StepOf(Spot),
    /// A mark or counter, added up over its holders.
    Var(VarId, Holder),
    /// The kind of a piece.
    KindOf(Holder),
    Count(Box<Selector>),
    /// How many spaces of the region hold at least so many of the pieces.
    Holding(Region, i32, Box<Selector>),
    /// As `Holding`, of the longest run of such spaces along one of the player's tracks.
    InARow(Region, i32, Box<Selector>),
    Passing(Region),
    CanMove(Who, Box<Expr>, With),
    Afterwards(Box<Expr>),
    /// A count that the engine keeps up as pieces move, by its number.
    Tally(Whose, u8),
    /// The engine's short forms for the commonest tests: a tally, the bits of the moving piece,
    /// or a cell (with `per_owner`, the first of one for each owner) is within bounds.
    TallyIn {
        whose: Whose,
        lane: u8,
        bounds: Bounds,
    },
    FieldIn {
        field: Field,
        bounds: Bounds,
    },
    CellIn {
        cell: u32,
        per_owner: bool,
        bounds: Bounds,
    },
}

/// What a player is to move with, in a look ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct With {
    pub values: Values,
    /// The move may come after others of the same hand.
    pub is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Values {
    OfAnyThrow,
    /// Or of any throw, for a player who holds none.
    InHand,
    /// Likewise, but the thrower has just thrown, and a blank throw allows no move.
    JustThrown,
    OfFall(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    Less,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Value,
    Distance,
    Overshooting,
    Backward,
    /// The move goes round the end of a track that repeats.
    Lapping,
    /// The move is of this kind: the rule that allows it, or none for the ordinary move.
    Way(Option<RuleId>),
    Taking(usize),
    /// The move ends short, by this one of the stops.
    Stopped(usize),
    /// The value is what is left of one that may be split only once.
    Divided,
    /// The value stands for a throw whose player has yet to choose what it is worth.
    Unchosen,
    /// Another value of the hand is to be played before this one.
    OutOfOrder,
    /// How many values of the hand are equal to this one.
    Equals,
    /// No value of the hand is higher than this one.
    IsHighest,
    /// Among the rules of a throw: none has taken its values away.
    ThrowInHand,
    Stack,
    Playable,
    Throws,
    Repeats,
    Hand,
    Player,
    Thrower,
    /// The move just made took a piece.
    HasCaptured,
    /// The move is only being tried, in a look ahead.
    Trying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    From,
    To,
    /// The space being passed.
    Passed,
    It,
    Victim,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Region {
    /// A flag for every step.
    Fixed(Arc<[bool]>),
    /// Step numbers, each piece on its own track.
    Steps(Box<[Expr; 2]>),
    /// The spaces of these steps, on the tracks of the player or of an enemy.
    TheirSteps(Whose, Box<[Expr; 2]>),
    At(Spot),
    Passed,
    Stack,
    Union(Vec<Region>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Whose {
    Own,
    Enemy,
    Partner,
    Team,
    Anyone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    Relative(Whose),
    Next,
    Seat(usize),
    OwnerOf(Spot),
}

/// What a mark or counter belongs to, or what an effect acts on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Piece,
    It,
    Victim,
    Pieces(Box<Selector>),
    Player(Who),
    SpaceAt(Spot),
    Space(SpaceId),
    Game,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Selector {
    pub whose: Whose,
    /// Of those, only this owner.
    pub only: Option<usize>,
    /// Each with whether a piece must be in it or out of it.
    pub regions: Vec<(Region, bool)>,
    /// Kinds and marks: each field with a value, and whether the piece must have it or lack it.
    pub fields: Vec<(Field, u32, bool)>,
    pub without: Without,
    /// Tested on each piece, as `it`; or as `victim` when it selects the victims of a capture.
    pub test: Option<(Spot, Expr)>,
    pub pick: Pick,
}

/// Whether the moving piece is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Without {
    Nothing,
    Piece,
    Stack,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pick {
    All,
    /// The one with the highest score; of equals, the first in the position.
    Best(Expr),
}

/// The numbers from `least` to `least + width`, wrapping, so that the numbers outside a range are a range too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    least: u32,
    width: u32,
}

impl Bounds {
    #[inline]
    pub const fn new(least: i32, most: i32) -> Bounds {
        Bounds { least: least as u32, width: most.wrapping_sub(least) as u32 }
    }

    #[inline(always)]
    pub fn hold(self, number: u32) -> bool {
        number.wrapping_sub(self.least) <= self.width
    }

    pub fn opposite(self) -> Bounds {
        Bounds {
            least: self.least.wrapping_add(self.width).wrapping_add(1),
            width: (!self.width).wrapping_sub(1),
        }
    }
}

impl Op {
    #[inline]
    pub fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Op::Equal => i32::from(left == right),
            Op::Less => i32::from(left < right),
            Op::Add => left.saturating_add(right),
            Op::Subtract => left.saturating_sub(right),
            Op::Multiply => left.saturating_mul(right),
            Op::Divide => left.checked_div_euclid(right).unwrap_or(0),
            Op::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
        }
    }
}

/// The constructors fold constants, so that what cannot matter is gone before play.
#[expect(clippy::wildcard_enum_match_arm, reason = "what is not folded is kept as it is")]
impl Expr {
    pub const TRUE: Expr = Expr::Const(1);
    pub const FALSE: Expr = Expr::Const(0);

    pub fn binary(op: Op, left: Expr, right: Expr) -> Expr {
        match (left, right) {
            (Expr::Const(left), Expr::Const(right)) => Expr::Const(op.apply(left, right)),
            (left, right) => Expr::Binary(op, Box::new([left, right])),
        }
    }

    pub fn equal_to(self, number: i32) -> Expr {
        Expr::binary(Op::Equal, self, Expr::Const(number))
    }

    pub fn at_least(self, least: i32) -> Expr {
        Expr::binary(Op::Less, Expr::Const(least - 1), self)
    }

    pub fn negated(self) -> Expr {
        match self {
            Expr::Const(truth) => Expr::Const(i32::from(truth == 0)),
            Expr::Not(inner) => *inner,
            Expr::Or(parts) => Expr::and(parts.into_iter().map(Expr::negated)),
            Expr::TallyIn { whose, lane, bounds } => {
                Expr::TallyIn { whose, lane, bounds: bounds.opposite() }
            }
            Expr::FieldIn { field, bounds } => Expr::FieldIn { field, bounds: bounds.opposite() },
            Expr::CellIn { cell, per_owner, bounds } => {
                Expr::CellIn { cell, per_owner, bounds: bounds.opposite() }
            }
            other => Expr::Not(Box::new(other)),
        }
    }

    pub fn and(parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::joined(parts, Expr::TRUE, Expr::And)
    }

    pub fn or(parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::joined(parts, Expr::FALSE, Expr::Or)
    }

    fn joined(
        parts: impl IntoIterator<Item = Expr>,
        neutral: Expr,
        join: fn(Vec<Expr>) -> Expr,
    ) -> Expr {
        let flatten = |part| match part {
            Expr::And(inner) if neutral == Expr::TRUE => inner,
            Expr::Or(inner) if neutral == Expr::FALSE => inner,
            other => vec![other],
        };
        let mut parts: Vec<Expr> =
            parts.into_iter().filter(|part| *part != neutral).flat_map(flatten).collect();
        match parts.len() {
            _ if parts.iter().any(|part| matches!(part, Expr::Const(_))) => neutral.negated(),
            0 => neutral,
            1 => parts.remove(0),
            _ => join(parts),
        }
    }

    /// Puts in what `known` knows, from the top down, and folds the result.
    /// It stops at selectors and lookaheads, inside which the same words mean other things.
    pub fn reduce(&self, known: &mut impl FnMut(&Expr) -> Option<Expr>) -> Expr {
        known(self).unwrap_or_else(|| match self {
            Expr::Not(inner) => inner.reduce(known).negated(),
            Expr::And(parts) => Expr::and(parts.iter().map(|part| part.reduce(known))),
            Expr::Or(parts) => Expr::or(parts.iter().map(|part| part.reduce(known))),
            Expr::Binary(op, sides) => {
                Expr::binary(*op, sides[0].reduce(known), sides[1].reduce(known))
            }
            other => other.clone(),
        })
    }

    /// What is left of it once the dice have fallen so.
    pub fn for_fall(&self, fall: usize) -> Expr {
        self.reduce(&mut |part| match part {
            Expr::OfFall(table) => Some(Expr::Const(table[fall])),
            _ => None,
        })
    }

    /// Asks of the value that is played what it asks of the last throw.
    pub fn of_value(&self) -> Expr {
        self.reduce(&mut |part| match part {
            Expr::OfFall(table) => Some(Expr::OfValue(table.clone())),
            _ => None,
        })
    }

    /// The other way round from [`Expr::of_value`].
    pub fn of_last_throw(&self) -> Expr {
        self.reduce(&mut |part| match part {
            Expr::OfValue(table) => Some(Expr::OfFall(table.clone())),
            _ => None,
        })
    }

    /// Lookaheads do not nest: a rule that needs one is passed over during another.
    pub fn unless_nested(self) -> Expr {
        let looks_ahead = |part: &Expr| matches!(part, Expr::CanMove(..) | Expr::Afterwards(_));
        match self.when_nested().contains(looks_ahead) {
            true => Expr::and([Expr::Fact(Fact::Trying).negated(), self]),
            false => self,
        }
    }

    /// What is left of it during a look ahead.
    pub fn when_nested(&self) -> Expr {
        self.reduce(&mut |part| match part {
            Expr::Fact(Fact::Trying) => Some(Expr::TRUE),
            Expr::CanMove(who, how, with) => {
                Some(Expr::CanMove(*who, Box::new(how.when_nested()), *with))
            }
            _ => None,
        })
    }

    /// The parts that must all hold.
    #[inline]
    pub fn conjuncts(&self) -> &[Expr] {
        if let Expr::And(parts) = self { parts } else { std::slice::from_ref(self) }
    }
}

impl Selector {
    pub fn new(whose: Whose) -> Selector {
        Selector {
            whose,
            only: None,
            regions: vec![],
            fields: vec![],
            without: Without::Nothing,
            test: None,
            pick: Pick::All,
        }
    }

    /// Narrows it to a region, or to all but a region. Fixed regions are merged into one.
    pub fn within(mut self, region: Region, inside: bool) -> Selector {
        if matches!(region, Region::At(_) | Region::Passed) {
            self.without = Without::Stack;
        }
        match (region, self.regions.first_mut()) {
            (Region::Fixed(steps), Some((Region::Fixed(known), _))) => {
                *known = known
                    .iter()
                    .zip(steps.iter())
                    .map(|(&known, &step)| known && step == inside)
                    .collect();
            }
            (Region::Fixed(steps), _) => {
                self.regions.insert(
                    0,
                    (Region::Fixed(steps.iter().map(|&step| step == inside).collect()), true),
                );
            }
            (region, _) => self.regions.push((region, inside)),
        }
        self
    }

    pub fn without_mover(self) -> Selector {
        Selector { without: Without::Stack, ..self }
    }

    pub fn count(self) -> Expr {
        Expr::Count(Box::new(self))
    }

    /// Whether only its regions and whose they are decide which pieces it takes.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.only.is_none()
            && self.fields.is_empty()
            && self.test.is_none()
            && self.pick == Pick::All
    }
}
