//! Quantities.

use super::wording::{Wording, lower, quoted};
use crate::{
    rules::{Op, Per},
    syntax::{Node, Rule, same_noun},
};

impl Wording<'_> {
    pub fn number(&self, node: &Node) -> String {
        match node.rule {
            Rule::number => node.number().to_string(),
            Rule::sum | Rule::product => self.arithmetic(node),
            Rule::selector if self.numeric_reading(&node.word()).is_some() => {
                self.named_number(node)
            }
            Rule::selector => format!("the number of {}", self.pieces(node)),
            Rule::holding => format!(
                "the number of spaces{} that hold {}",
                self.among(node),
                self.crowd(node.last())
            ),
            Rule::passing if node.has(Rule::crowd) => {
                format!("the number of spaces passed over that hold {}", self.crowd(node.last()))
            }
            Rule::property
                if node.has(Rule::holder) && self.variable(&node.children[0].word()).is_none() =>
            {
                format!("the step number of {}", self.holder(node.last()))
            }
            Rule::property if self.variable(&node.children[0].word()).is_some() => {
                // An effect changes each one's counter, but a condition reads their sum.
                self.counter(node)
                    .replace("of each opponent", "of all your opponents together")
                    .replace("of everyone", "of all the players together")
            }
            _ => self.named_number(node),
        }
    }

    /// The region of a `holding`.
    pub fn among(&self, holding: &Node) -> String {
        let Some(region) = holding.child(Rule::region) else { return String::new() };
        match (Wording { track: "the counted pieces' own track", ..*self }).region(region) {
            whole if whole == "the board" || self.is_track(region) => format!(" on {whole}"),
            some => format!(" among {}", some.trim_start_matches("one of ")),
        }
    }

    /// `your "credits"`, `the "age" of the piece taken`
    pub fn counter(&self, property: &Node) -> String {
        let word = property.children[0].word();
        let name = format!("{} count", quoted(&word));
        match self.keeper(&word, property.child(Rule::holder)).as_str() {
            "you" => format!("your {name}"),
            "your side" => format!("your side's {name}"),
            "the game" | "this turn" => format!("the {name}"),
            keeper => format!("the {name} of {keeper}"),
        }
    }

    /// Who or what has a mark or counter.
    pub fn keeper(&self, variable: &str, holder: Option<&Node>) -> String {
        match (self.variable(variable).map(|it| it.per), holder) {
            (Some(Per::Player | Per::Seat), _) => self.player(holder),
            (Some(Per::Team), _) => match self.player(holder).as_str() {
                "you" | "your side" | "your partner" => "your side".into(),
                player => format!("the side of {player}"),
            },
            (Some(Per::Space), Some(piece)) if matches!(lower(piece).as_str(), "piece" | "it") => {
                format!("the space of {}", self.holder(piece))
            }
            (_, Some(holder)) => self.holder(holder),
            (Some(Per::Piece), None) => "the moving piece".into(),
            (Some(Per::Space), None) => self.here.into(),
            (Some(Per::Turn), None) => "this turn".into(),
            (_, None) => "the game".into(),
        }
    }

    fn arithmetic(&self, node: &Node) -> String {
        let operand = |part: &Node| match (part.rule, self.number(part)) {
            (Rule::sum | Rule::product, words) if words.parse::<i32>().is_err() => {
                format!("({words})")
            }
            (_, words) => words,
        };
        node.children[1..].chunks(2).fold(operand(&node.children[0]), |left, pair| {
            let right = operand(&pair[1]);
            let (op, words) = match pair[0].rule {
                Rule::p_plus => (Op::Add, format!("{left} plus {right}")),
                Rule::p_minus => (Op::Subtract, format!("{left} minus {right}")),
                Rule::p_times => (Op::Multiply, format!("{left} times {right}")),
                Rule::p_divide => {
                    (Op::Divide, format!("{left} divided by {right} (rounding down)"))
                }
                _ => (Op::Remainder, format!("the remainder of {left} divided by {right}")),
            };
            let known = left.parse().ok().zip(right.parse().ok());
            known.map_or(words, |(left, right)| op.apply(left, right).to_string())
        })
    }

    fn named_number(&self, node: &Node) -> String {
        let word = node.word();
        let mut lots = self.rules.dice.iter().flat_map(|set| &set.lots);
        let face =
            lots.clone().flat_map(|lot| &lot.faces).find(|face| same_noun(&face.name, &word));
        if let Some(number) = self.numeric_reading(&word) {
            return number.into();
        } else if word.parse::<i32>().is_ok() {
            return word;
        } else if let Some(meaning) = self.definition(&word) {
            let is_short = |words: &String| {
                !matches!(meaning.rule, Rule::sum | Rule::product) || words.parse::<i32>().is_ok()
            };
            let words = self.is_spelt_out(meaning).then(|| self.number(meaning)).filter(is_short);
            return words.unwrap_or_else(|| format!("the {} number", quoted(&word)));
        } else if let Some(face) = face {
            return format!("the number of dice showing {}", quoted(&face.name));
        } else if lots.any(|lot| same_noun(&lot.name, &word)) {
            return format!("what the {word} shows");
        }
        let meaning = match lower(node).as_str() {
            "value" => "the value played",
            "distance" => "the length of the move",
            "step" => "the step number of the moving piece",
            "target" => "the step number reached",
            "stack" => "the number of pieces moving",
            "playable" => "the number of values that can be played by beginning with the move",
            "throws" => "the number of throws made this turn",
            "repeats" => "the number of equal throws in a row",
            "hand" => "the number of values left to play",
            "total" => "the total thrown",
            "highest" => "the highest die",
            "lowest" => "the lowest die",
            "players" => "the number of players",
            "player" => "the number of your seat",
            _ => return format!("the {} number", quoted(&word)),
        };
        meaning.into()
    }

    fn numeric_reading(&self, word: &str) -> Option<&str> {
        let reading = self.reading(word).filter(|it| it.bounds.is_some())?;
        Some(self.chosen(word).unwrap_or(&reading.default))
    }
}
