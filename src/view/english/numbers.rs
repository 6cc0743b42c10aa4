//! Quantities.

use super::{
    parties::Party,
    wording::{Wording, as_written, quoted},
};
use crate::{
    rules::{
        Op,
        resolve::{Area, Quantity, Reference},
    },
    syntax::{
        ast::{Expr, ExprKind, Name, Operator, Property, Region, Target},
        built_in::{QuantityWord, RegionWord},
    },
};

impl Wording<'_> {
    pub fn number(&self, number: &Expr) -> String {
        use ExprKind::*;
        match &number.kind {
            Number(number) => number.value.to_string(),
            Arithmetic(first, rest) => self.arithmetic(first, rest),
            Pieces(pieces) => match self.names.renamed(pieces) {
                Some(name) => self.named_number(name),
                None => format!("the number of {}", self.pieces(pieces)),
            },
            Holding { in_a_row, region, crowd } => {
                format!(
                    "the {}{} that hold {}",
                    if *in_a_row {
                        "greatest number of spaces in a row"
                    } else {
                        "number of spaces"
                    },
                    self.among(region.as_ref()),
                    self.crowd(crowd)
                )
            }
            Passing(Target::Crowd(crowd)) => {
                format!("the number of spaces passed over that hold {}", self.crowd(crowd))
            }
            Property(property) => self.property(property),
            Or(_)
            | And(_)
            | Prefixed(..)
            | Comparison(..)
            | Membership { .. }
            | Landing { .. }
            | Passing(Target::Region(_))
            | Leaving(_)
            | Taking(_)
            | First { .. }
            | CanMove { .. } => as_written(&number.span),
        }
    }

    /// The region of a `holding`.
    pub fn among(&self, region: Option<&Region>) -> String {
        let Some(region) = region else { return String::new() };
        let places = Wording { track: "the counted pieces' own track", ..*self }.region(region);
        let is_board = matches!(self.lone_area(region), Some(Area::BuiltIn(RegionWord::Board)));
        match is_board || self.is_track(region) {
            true => format!(" on {places}"),
            false => format!(" among {}", places.trim_start_matches("one of ")),
        }
    }

    /// `your "credits" count`, `the "age" count of the piece taken`
    pub fn counter(&self, property: &Property) -> String {
        let name = format!("{} count", quoted(&property.name.word));
        match self.keeper(&property.name, property.of.as_ref().map(|it| self.holder(it))) {
            Party::You => format!("your {name}"),
            Party::YourSide => format!("your side's {name}"),
            Party::Period(_) => format!("the {name}"),
            keeper @ (Party::YourPartner
            | Party::EachOpponent
            | Party::MovingPiece
            | Party::Victim
            | Party::EachPiece
            | Party::Other(_)) => format!("the {name} of {keeper}"),
        }
    }

    fn arithmetic(&self, first: &Expr, rest: &[(Operator, Expr)]) -> String {
        let operand = |part: &Expr| match self.number(part) {
            words if is_long(part, &words) => format!("({words})"),
            words => words,
        };
        rest.iter().fold(operand(first), |left, (operator, right)| {
            let right = operand(right);
            if let Some((left, right)) = left.parse().ok().zip(right.parse().ok()) {
                return Op::from(*operator).apply(left, right).to_string();
            }
            match operator {
                Operator::Plus => format!("{left} plus {right}"),
                Operator::Minus => format!("{left} minus {right}"),
                Operator::Times => format!("{left} times {right}"),
                Operator::Divide => format!("{left} divided by {right} (rounding down)"),
                Operator::Remainder => format!("the remainder of {left} divided by {right}"),
            }
        })
    }

    pub fn named_number(&self, name: &Name) -> String {
        match name.number() {
            Some(_) => name.word.clone(),
            None => self.property(&Property { name: name.clone(), of: None }),
        }
    }

    fn property(&self, property: &Property) -> String {
        let word = &property.name.word;
        let by_name = || format!("the {} number", quoted(word));
        let quantity = match self.names.property(property) {
            Some(Reference::StepOf(holder)) => {
                return format!("the step number of {}", self.holder(holder));
            }
            Some(Reference::Quantity(quantity)) => quantity,
            None => return by_name(),
        };
        match quantity {
            // An effect changes each one's counter, but a condition reads their sum.
            Quantity::Variable(_) => self
                .counter(property)
                .replace("of each opponent", "of all your opponents together")
                .replace("of everyone", "of all the players together"),
            Quantity::Number(number) => number.to_string(),
            Quantity::Definition(define) => {
                let words = self.is_spelt_out(define).then(|| self.number(&define.meaning));
                words.filter(|words| !is_long(&define.meaning, words)).unwrap_or_else(by_name)
            }
            Quantity::Face(face) => format!("the number of dice showing {}", quoted(face)),
            Quantity::Pips(number) => format!("the number of dice showing {number}"),
            Quantity::Die => format!("what the {word} shows"),
            Quantity::BuiltIn(word) => built_in_number(word).map_or_else(by_name, String::from),
            Quantity::Action => by_name(),
        }
    }
}

/// Whether it is a sum or a product that could not be worked out.
fn is_long(number: &Expr, words: &str) -> bool {
    matches!(number.kind, ExprKind::Arithmetic(..)) && words.parse::<i32>().is_err()
}

fn built_in_number(word: QuantityWord) -> Option<&'static str> {
    use QuantityWord::*;
    Some(match word {
        Value => "the value played",
        Distance => "the length of the move",
        Step => "the step number of the moving piece",
        Target => "the step number reached",
        Stack => "the number of pieces moving",
        Playable => "the number of values that can be played by beginning with the move",
        Throws => "the number of throws made this turn",
        Repeats => "the number of equal throws in a row",
        Hand => "the number of values left to play",
        Total => "the total thrown",
        Highest => "the highest die",
        Lowest => "the lowest die",
        Players => "the number of players",
        Player => "the number of your seat",
        Thrower => "the number of the thrower's seat",
        Alike => "the greatest number of dice that are alike",
        Paired => "the number on the dice that are alike",
        Unpaired => "the total of the dice that are not alike",
        Pair | Triple | Run | Move | Entering | Finishing | Capturing | Overshooting | Backward
        | Forward | Doubles | Opening => return None,
    })
}
