//! Dice, and every way that they can fall.

use crate::{
    rules::{Expr, RuleId, Rules},
    syntax::built_in::FaceWord,
};
use std::ops::Range;

/// Dice that are thrown together.
#[derive(Clone, Debug)]
pub struct DiceSet {
    pub rule: RuleId,
    pub lots: Vec<Lot>,
    /// When these are thrown instead of the usual dice, which come last.
    pub when: Expr,
    /// Its share of [`Rules::falls`].
    pub falls: Range<usize>,
    /// The weights of those falls, added up.
    pub ways: u128,
}

/// Some dice that are alike.
#[derive(Clone, Debug)]
pub struct Lot {
    pub name: String,
    pub count: usize,
    pub faces: Vec<Face>,
}

#[derive(Clone, Debug)]
pub struct Face {
    pub name: String,
    pub number: Option<i32>,
    pub weight: u128,
}

/// How the dice lie. Dice that are alike are not told apart.
#[derive(Clone, Debug)]
pub struct Fall {
    pub set: usize,
    /// For each lot, the face that each of its dice shows.
    pub faces: Vec<Vec<u8>>,
    pub ways: u128,
    /// The rows of the table that claim it: one, in a sound table.
    pub rows: Vec<RuleId>,
    /// An index into [`Rules::throws`].
    pub throw: Option<usize>,
    /// It is no set's own, but what this one counts as at times.
    pub in_place_of: Option<usize>,
}

impl DiceSet {
    /// Each die of a fall, with its face.
    pub fn showing<'a>(&'a self, fall: &'a Fall) -> impl Iterator<Item = (&'a Lot, &'a Face)> {
        self.lots.iter().zip(&fall.faces).flat_map(|(lot, faces)| {
            faces.iter().map(move |&face| (lot, &lot.faces[face as usize]))
        })
    }

    /// The numbers that are up, highest first.
    pub fn numbers(&self, fall: &Fall) -> Vec<i32> {
        let mut numbers: Vec<i32> =
            self.showing(fall).filter_map(|(_, face)| face.number).collect();
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers
    }

    /// How many dice show the commonest face, and its number; of two such faces, the higher.
    pub fn alike(&self, fall: &Fall) -> (usize, i32) {
        let count = |face: &Face| self.showing(fall).filter(|it| it.1.name == face.name).count();
        let each = self.showing(fall).map(|(_, face)| (count(face), face.number.unwrap_or(0)));
        each.max().unwrap_or_default()
    }

    pub fn shows(&self, pattern: FaceWord, fall: &Fall) -> bool {
        let dice = self.showing(fall).count();
        match pattern {
            FaceWord::Any => true,
            FaceWord::Other => fall.rows.is_empty(),
            FaceWord::Doubles => {
                let first = self.showing(fall).next().map(|it| &it.1.name);
                dice > 1 && self.showing(fall).all(|it| Some(&it.1.name) == first)
            }
            FaceWord::Pair => self.alike(fall).0 == 2,
            FaceWord::Triple => self.alike(fall).0 == 3,
            FaceWord::Run => {
                dice > 1
                    && self.is_numbered()
                    && self.numbers(fall).is_sorted_by(|a, b| a - 1 == *b)
            }
        }
    }

    pub fn is_numbered(&self) -> bool {
        self.lots.iter().flat_map(|lot| &lot.faces).all(|face| face.number.is_some())
    }
}

impl Rules {
    /// A fall in the words of a row of the table: `6, 2`, or `2 plain flat, notched round`.
    pub fn fall_text(&self, fall: usize) -> String {
        let (fall, mut parts) = (&self.falls[fall], vec![]);
        let lots = &self.dice[fall.set].lots;
        for (lot, faces) in lots.iter().zip(&fall.faces) {
            let name = if lots.len() > 1 { format!("{} ", lot.name) } else { String::new() };
            if lot.faces.iter().all(|face| face.number.is_some()) {
                parts.extend(
                    faces
                        .iter()
                        .rev()
                        .map(|&face| format!("{name}{}", lot.faces[face as usize].name)),
                );
                continue;
            }
            for same in faces.chunk_by(|a, b| a == b) {
                let count = if lot.count > 1 { format!("{} ", same.len()) } else { String::new() };
                parts.push(format!("{count}{name}{}", lot.faces[same[0] as usize].name));
            }
        }
        parts.join(", ")
    }

    /// The fall that [`Rules::fall_text`] writes so, with its parts in any order; of the usual dice, if several sets have it.
    pub fn find_fall(&self, text: &str) -> Option<usize> {
        let wanted = Rules::fall_parts(text);
        (0..self.falls.len()).rfind(|&fall| Rules::fall_parts(&self.counted_text(fall)) == wanted)
    }

    /// As [`Rules::fall_text`], with what tells a fall that counts differently from the usual one.
    pub fn counted_text(&self, fall: usize) -> String {
        let Some(usual) = self.falls[fall].in_place_of else { return self.fall_text(fall) };
        let before = self.falls[..fall].iter().filter(|it| it.in_place_of == Some(usual));
        format!("{}, recounted {}", self.fall_text(fall), before.count() + 1)
    }

    /// The same for every way of writing one fall.
    pub fn fall_parts(text: &str) -> Vec<String> {
        let tidy = |part: &str| part.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut parts: Vec<String> = text.split(',').map(tidy).collect();
        parts.sort();
        parts
    }
}
