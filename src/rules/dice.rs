//! Dice, and every way that they can fall.

use super::{Expr, RuleId, Rules};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule},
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

    pub fn is_doubles(&self, fall: &Fall) -> bool {
        let faces: Vec<&str> = self.showing(fall).map(|(_, face)| face.name.as_str()).collect();
        faces.len() > 1 && faces.iter().all(|face| *face == faces[0])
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
        (0..self.falls.len()).rfind(|&fall| Rules::fall_parts(&self.fall_text(fall)) == wanted)
    }

    /// The same for every way of writing one fall.
    pub fn fall_parts(text: &str) -> Vec<String> {
        let tidy = |part: &str| part.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut parts: Vec<String> = text.split(',').map(tidy).collect();
        parts.sort();
        parts
    }

    /// Lines of `dice` with the same condition, or with none, are one set.
    pub(super) fn add_dice(&mut self) -> Result<(), Diagnostic> {
        let mut sets: Vec<(String, DiceSet)> = vec![];
        for (rule, body) in self.bodies(Rule::dice) {
            let condition: String =
                body.all(Rule::when).chain(body.all(Rule::unless)).map(Node::plain_text).collect();
            let at = sets.iter().position(|(known, _)| *known == condition).unwrap_or(sets.len());
            if at == sets.len() {
                sets.push((
                    condition,
                    DiceSet { rule, lots: vec![], when: Expr::TRUE, falls: 0..0, ways: 0 },
                ));
            }
            let faces = faces(body)?;
            for lot in body.all(Rule::lot) {
                let count =
                    self.number_in(&lot.children[0], 1..=limits::DICE, "the number of dice")?;
                sets[at].1.lots.push(Lot {
                    name: lot.name().unwrap_or("dice".into()),
                    count,
                    faces: faces.clone(),
                });
            }
            if sets[at].1.lots.iter().map(|lot| lot.count).sum::<usize>() > limits::DICE {
                return Err(Diagnostic::limit(&body.span, "dice in one throw", limits::DICE));
            }
        }
        sets.sort_by_key(|(condition, _)| condition.is_empty());
        if let Some((_, set)) = sets.last().filter(|(condition, _)| !condition.is_empty()) {
            let hint = "add a `dice` line with no `when`, for all other times";
            return Err(Diagnostic::error(
                Code::Missing,
                &self.statements[set.rule].body().span,
                "there are no usual dice",
                hint,
            ));
        }
        sets.into_iter().try_for_each(|(_, set)| self.add_falls(set))
    }

    fn add_falls(&mut self, mut set: DiceSet) -> Result<(), Diagnostic> {
        let span = &self.statements[set.rule].body().span;
        let all_ways = |lot: &Lot| {
            lot.faces.iter().map(|face| face.weight).sum::<u128>().checked_pow(lot.count as u32)
        };
        let ways = set
            .lots
            .iter()
            .try_fold(1u128, |ways, lot| ways.checked_mul(all_ways(lot)?))
            .filter(|ways| ways.leading_zeros() > 0);
        set.ways = ways.ok_or_else(|| {
            Diagnostic::error(
                Code::Limit,
                span,
                "the odds of these dice are too fine to count exactly",
                "use smaller weights, or fewer dice",
            )
        })?;
        let too_many =
            || Diagnostic::limit(span, "different ways for the dice to fall", limits::FALLS);
        let mut falls =
            vec![Fall { set: self.dice.len(), faces: vec![], ways: 1, rows: vec![], throw: None }];
        for lot in &set.lots {
            let lies = lies(lot)
                .filter(|lies| self.falls.len() + lies.len() * falls.len() <= limits::FALLS)
                .ok_or_else(too_many)?;
            let with = |fall: &Fall, (faces, ways): &(Vec<u8>, u128)| Fall {
                faces: fall.faces.iter().chain([faces]).cloned().collect(),
                ways: fall.ways * ways,
                ..fall.clone()
            };
            falls =
                falls.iter().flat_map(|fall| lies.iter().map(move |lie| with(fall, lie))).collect();
        }
        set.falls = self.falls.len()..self.falls.len() + falls.len();
        self.falls.extend(falls);
        self.dice.push(set);
        Ok(())
    }
}

/// Every way for one lot to lie, with its weight; none if there are too many.
fn lies(lot: &Lot) -> Option<Vec<(Vec<u8>, u128)>> {
    let mut lies = std::collections::BTreeMap::from([(vec![], 1u128)]);
    for _ in 0..lot.count {
        for (faces, ways) in std::mem::take(&mut lies) {
            for (index, face) in lot.faces.iter().enumerate() {
                let mut faces: Vec<u8> = faces.clone();
                faces.insert(
                    faces.partition_point(|&known| usize::from(known) < index),
                    index as u8,
                );
                *lies.entry(faces).or_default() += ways * face.weight;
            }
            if lies.len() > limits::FALLS {
                return None;
            }
        }
    }
    Some(lies.into_iter().collect())
}

/// A face that is written twice is one face, twice as likely.
fn faces(body: &Node) -> Result<Vec<Face>, Diagnostic> {
    let mut faces: Vec<Face> = vec![];
    for node in body.all(Rule::face) {
        let weight = node.child(Rule::weight).map_or(1, |weight| weight.last().number()) as u128;
        let named: Vec<(String, Option<i32>)> = match node.child(Rule::number).map(Node::number) {
            Some(least) => {
                let numbers = least..=node.after(Rule::k_to).map_or(least, Node::number);
                numbers
                    .take(limits::FACES + 1)
                    .map(|number| (number.to_string(), Some(number)))
                    .collect()
            }
            None => vec![(node.children[0].word(), None)],
        };
        if weight == 0 || named.is_empty() {
            let hint =
                "give it a weight of 1 or more, and write the smaller number first: `1 to 6`";
            return Err(Diagnostic::error(
                Code::BadValue,
                &node.span,
                "this face could never come up",
                hint,
            ));
        }
        for (name, number) in named {
            match faces.iter_mut().find(|face| face.name == name) {
                Some(face) => face.weight += weight,
                None => faces.push(Face { name, number, weight }),
            }
        }
        if faces.len() > limits::FACES {
            return Err(Diagnostic::limit(&node.span, "faces on a die", limits::FACES));
        }
    }
    Ok(faces)
}
