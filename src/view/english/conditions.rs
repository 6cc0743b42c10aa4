//! Conditions, as clauses that can follow "if".

use super::{
    parties::Party,
    pieces::Amount,
    wording::{Wording, as_written, is, quoted},
};
use crate::{
    limits,
    rules::resolve::{self, Quantity, Reference, Variable},
    syntax::{
        ast::{
            Comparator, Define, Expr, ExprKind, Mover, Name, Prefix, Property, Quantifier,
            Selector, Target, Walk,
        },
        built_in::{MoverWord, QuantityWord},
    },
};

/// A definition of more parts than this is referred to by its name.
const LONGEST_SPELT_OUT: usize = 14;

impl<'a> Wording<'a> {
    /// That a condition holds, or that it does not.
    pub fn truth(&self, condition: &Expr, holds: bool) -> String {
        let joined = |parts: &[Expr], is_either| {
            let parts = Vec::from_iter(parts.iter().map(|part| self.bracketed(part, holds)));
            parts.join(if is_either { ", or " } else { " and " })
        };
        match &condition.kind {
            ExprKind::Or(parts) => joined(parts, holds),
            ExprKind::And(parts) => joined(parts, !holds),
            ExprKind::Prefixed(prefixes, inner) => {
                let nots = prefixes.iter().filter(|it| matches!(it, Prefix::Not)).count();
                let holds = holds == nots.is_multiple_of(2);
                match nots < prefixes.len() {
                    true => format!("after the move {}", self.bracketed(inner, holds)),
                    false => self.truth(inner, holds),
                }
            }
            ExprKind::Comparison(left, comparator, right) => self.comparison(
                left,
                if holds { *comparator } else { opposite(*comparator) },
                right,
            ),
            ExprKind::Membership { subject, negated, region } => {
                self.membership(subject, region, holds != *negated)
            }
            ExprKind::Pieces(pieces) => match self.names.renamed(pieces) {
                Some(name) => self.named_truth(&Property { name: name.clone(), of: None }, holds),
                None => self.how_many(amount(pieces, holds), pieces),
            },
            ExprKind::Landing { negated, target: Target::Crowd(crowd) } => {
                the_move("lands", "land", holds != *negated, &format!("on {}", self.crowd(crowd)))
            }
            ExprKind::Landing { negated, target: Target::Region(region) } => {
                the_move("ends", "end", holds != *negated, &self.on(region))
            }
            ExprKind::Leaving(region) => the_move("starts", "start", holds, &self.on(region)),
            ExprKind::Passing(Target::Crowd(crowd)) => the_move(
                "passes",
                "pass",
                holds,
                &format!("a space that holds {}", self.crowd(crowd)),
            ),
            ExprKind::Passing(Target::Region(region)) => {
                the_move("passes", "pass", holds, &format!("over {}", self.region(region)))
            }
            ExprKind::Taking(branch) => {
                the_move("takes", "take", holds, &format!("the {} branch", quoted(&branch.word)))
            }
            ExprKind::Holding { in_a_row, region, crowd } => {
                let (some, space) = (
                    if holds { "some" } else { "no" },
                    if *in_a_row { "space of your track" } else { "space" },
                );
                format!("{some} {space}{} holds {}", self.among(region.as_ref()), self.crowd(crowd))
            }
            ExprKind::CanMove { who, by, with_whole_hand } => {
                let when = if *with_whole_hand {
                    ", at once or after playing other values of the throw"
                } else {
                    ""
                };
                self.can_move(who, by.as_deref(), holds) + when
            }
            ExprKind::First { is_throw, of_game } => {
                let (what, whose) = (
                    if *is_throw { "throw" } else { "turn" },
                    if *of_game { "the game's" } else { "your" },
                );
                format!("this {} {whose} first {what}", is(holds))
            }
            ExprKind::Property(property) => self.named_truth(property, holds),
            ExprKind::Number(_) | ExprKind::Arithmetic(..) => as_written(&condition.span),
        }
    }

    /// A part of a longer condition, in brackets if it has an "and" or "or" of its own.
    pub fn bracketed(&self, condition: &Expr, holds: bool) -> String {
        let mut inner = condition;
        if let ExprKind::Prefixed(prefixes, negated) = &inner.kind
            && prefixes.iter().all(|it| matches!(it, Prefix::Not))
        {
            inner = negated;
        }
        let define = self.definition(inner).filter(|it| self.is_spelt_out(it));
        match matches!(
            define.map_or(inner, |it| &it.meaning).kind,
            ExprKind::Or(_) | ExprKind::And(_)
        ) {
            true => format!("({})", self.truth(condition, holds)),
            false => self.truth(condition, holds),
        }
    }

    fn definition(&self, word: &Expr) -> Option<&'a Define> {
        let Quantity::Definition(define) = self.names.quantity(word.name()?)? else { return None };
        Some(define)
    }

    /// Whether a definition is given in full where it is used. One that uses another never is, which bounds the work.
    pub fn is_spelt_out(&self, define: &Define) -> bool {
        let is_defined = |name| matches!(self.names.quantity(name), Some(Quantity::Definition(_)));
        define.size <= LONGEST_SPELT_OUT && !define.meaning.names().any(is_defined)
    }

    fn comparison(&self, left: &Expr, comparator: Comparator, right: &Expr) -> String {
        use Comparator::*;
        let right = self.number(right);
        if let ExprKind::Pieces(pieces) = &left.kind
            && self.names.renamed(pieces).is_none()
            && let Ok(number) = right.parse()
            && (comparator != Unequal || number == 0)
        {
            let amount = match (comparator, number) {
                (Equal, 0) => Amount::None,
                (More, 0) | (Unequal, _) => Amount::AtLeastOne,
                (Equal, _) => Amount::Compared("exactly", number),
                (Less, _) => Amount::Compared("fewer than", number),
                (AtLeast, _) => Amount::Compared("at least", number),
                (More, _) => Amount::Compared("more than", number),
                (AtMost, _) => Amount::Compared("at most", number),
            };
            return self.how_many(amount, pieces);
        }
        let relation = match comparator {
            Equal => "is",
            Unequal => "is not",
            Less => "is less than",
            AtLeast => "is at least",
            More => "is more than",
            AtMost => "is at most",
        };
        format!("{} {relation} {right}", self.number(left))
    }

    pub fn marked(
        &self,
        mark: &Name,
        variable: Variable,
        named: Option<Party>,
        holds: bool,
    ) -> String {
        let keeper = self.keeper(mark, named);
        let verb =
            if keeper == Party::You { is(holds).replace("is", "are") } else { is(holds).into() };
        match variable {
            Variable::Waiting => format!("{keeper} {verb} still waiting to begin"),
            Variable::Authors { .. } => format!("{keeper} {verb} marked {}", quoted(&mark.word)),
        }
    }

    fn can_move(&self, mover: &Mover, by: Option<&Expr>, mut holds: bool) -> String {
        let party = match mover {
            Mover::Unsaid => Some(Party::You),
            Mover::NextPlayer => Some(Party::next_player()),
            Mover::Named(name) => match self.names.mover(name) {
                Some(resolve::Mover::Any(word)) => {
                    holds ^= word == MoverWord::Nobody;
                    None
                }
                Some(resolve::Mover::Person(person)) => Some(self.person(person)),
                None => Some(Party::Other(as_written(&name.span))),
            },
        };
        let can = match (&party, holds) {
            (None, true) => "some player can".into(),
            (None, false) => "no player can".into(),
            (Some(Party::EachOpponent), true) => "an opponent can".into(),
            (Some(Party::EachOpponent), false) => "no opponent can".into(),
            (Some(party), true) => format!("{party} can"),
            (Some(party), false) => format!("{party} cannot"),
        };
        let Some(how) = by.map(|how| self.bracketed(how, true)) else {
            return format!("{can} move");
        };
        // It is read from the side of whoever would make that move.
        let theirs = |word: &str| match word.trim_end_matches([' ', '(']) {
            "you" if party != Some(Party::You) => word.replace("you", "they"),
            "your" if party != Some(Party::You) => word.replace("your", "their"),
            _ => word.into(),
        };
        let how: String = how.split_inclusive([' ', '(']).map(theirs).collect();
        match how.strip_prefix("the move ") {
            Some(does) => format!("{can} make a move that {does}"),
            None => format!("{can} make a move in which {how}"),
        }
    }

    fn named_truth(&self, property: &Property, holds: bool) -> String {
        let Property { name, of } = property;
        let by_name = || format!("the {} condition {} met", quoted(&name.word), is(holds));
        let Some(Reference::Quantity(quantity)) = self.names.property(property) else {
            return by_name();
        };
        match quantity {
            Quantity::Variable(variable) => {
                self.marked(name, variable, of.as_ref().map(|it| self.holder(it)), holds)
            }
            Quantity::Definition(define) if self.is_spelt_out(define) => {
                self.truth(&define.meaning, holds)
            }
            Quantity::Action => format!("the move {} the action {}", is(holds), quoted(&name.word)),
            Quantity::BuiltIn(word) => built_in_truth(word, holds).unwrap_or_else(by_name),
            Quantity::Definition(_)
            | Quantity::Number(_)
            | Quantity::Face(_)
            | Quantity::Pips(_)
            | Quantity::Die => by_name(),
        }
    }

    /// Whether a definition names a number, and not a condition.
    pub fn is_number(&self, meaning: &Expr) -> bool {
        use ExprKind::*;
        let meanings =
            std::iter::successors(Some(meaning), |it| Some(&self.definition(it)?.meaning));
        let is_number = |reference| match reference {
            Some(Reference::Quantity(Quantity::Variable(variable))) => !variable.is_mark(),
            Some(Reference::Quantity(Quantity::BuiltIn(word))) => {
                built_in_truth(word, true).is_none()
            }
            Some(Reference::Quantity(Quantity::Action | Quantity::Definition(_))) => false,
            Some(
                Reference::Quantity(
                    Quantity::Number(_) | Quantity::Face(_) | Quantity::Pips(_) | Quantity::Die,
                )
                | Reference::StepOf(_),
            )
            | None => true,
        };
        match &meanings.take(limits::DEFINE_DEPTH).last().unwrap_or(meaning).kind {
            Number(_) | Arithmetic(..) | Holding { .. } => true,
            Pieces(pieces) => matches!(pieces.quantifier, None | Some((Quantifier::One, _))),
            Property(property) => is_number(self.names.property(property)),
            Or(_)
            | And(_)
            | Prefixed(..)
            | Comparison(..)
            | Membership { .. }
            | Landing { .. }
            | Passing(_)
            | Leaving(_)
            | Taking(_)
            | First { .. }
            | CanMove { .. } => false,
        }
    }
}

fn amount(pieces: &Selector, holds: bool) -> Amount {
    use Quantifier::{All, Any, No, One};
    match (pieces.quantifier.as_ref().map(|(word, _)| word), holds) {
        (Some(All), true) => Amount::All,
        (Some(All), false) => Amount::NotAll,
        (Some(No), false) | (Some(Any | One) | None, true) => Amount::AtLeastOne,
        (Some(No), true) | (Some(Any | One) | None, false) => Amount::None,
    }
}

fn opposite(comparator: Comparator) -> Comparator {
    use Comparator::*;
    match comparator {
        Equal => Unequal,
        Unequal => Equal,
        Less => AtLeast,
        AtLeast => Less,
        More => AtMost,
        AtMost => More,
    }
}

/// None for a word that is only a number.
fn built_in_truth(word: QuantityWord, holds: bool) -> Option<String> {
    use QuantityWord::*;
    Some(match word {
        Move => format!("a move {} made", is(holds)),
        Entering => the_move("brings", "bring", holds, "a piece in from the reserve"),
        Finishing => the_move("takes", "take", holds, "a piece to the finish"),
        Overshooting => the_move("uses", "use", holds, "a value larger than is needed to finish"),
        Capturing => the_move("captures", "capture", holds, "a piece"),
        Forward => the_move("goes", "go", holds, "forward"),
        Backward => the_move("goes", "go", holds, "backward"),
        Doubles => format!("the dice {}all show the same", if holds { "" } else { "do not " }),
        Pair => format!(
            "the dice {}show a pair (two alike, and no more)",
            if holds { "" } else { "do not " }
        ),
        Triple => format!(
            "the dice {}show a triple (three alike, and no more)",
            if holds { "" } else { "do not " }
        ),
        Run => format!("the dice {}show a run of numbers", if holds { "" } else { "do not " }),
        Hand => format!("you have {} value left to play", if holds { "a" } else { "no" }),
        Opening => format!("this {} a throw to decide who starts", is(holds)),
        Value | Distance | Step | Target | Stack | Playable | Throws | Repeats | Total
        | Highest | Lowest | Players | Player | Thrower | Alike | Paired | Unpaired => return None,
    })
}

pub fn the_move(does: &str, to_do: &str, holds: bool, rest: &str) -> String {
    if holds {
        format!("the move {does} {rest}")
    } else {
        format!("the move does not {to_do} {rest}")
    }
}
