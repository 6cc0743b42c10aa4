//! Makes the dice, and lists every way that they can fall.

use super::sorted::Said;
use crate::{
    limits,
    rules::{DiceSet, Expr, Fall, Lot, Rules, model::dice::Face},
    syntax::{
        Code, Diagnostic,
        ast::{self, FaceKind},
    },
};

impl Rules {
    /// Lines of `dice` with the same condition, or with none, are one set.
    pub(super) fn add_dice(&mut self, dice: &[Said<ast::Dice>]) -> Result<(), Diagnostic> {
        let mut sets: Vec<(String, DiceSet)> = vec![];
        for said in dice {
            let (rule, condition) = (said.rule, said.statement.plain_guard().concat());
            let at = sets.iter().position(|(known, _)| *known == condition).unwrap_or(sets.len());
            if at == sets.len() {
                sets.push((
                    condition,
                    DiceSet { rule, lots: vec![], when: Expr::TRUE, falls: 0..0, ways: 0 },
                ));
            }
            let faces = faces(&said.faces)?;
            for lot in &said.lots {
                let count = self.number_in(&lot.count, 1..=limits::DICE, "the number of dice")?;
                sets[at].1.lots.push(Lot { name: lot.kind().into(), count, faces: faces.clone() });
            }
            if sets[at].1.lots.iter().map(|lot| lot.count).sum::<usize>() > limits::DICE {
                return Err(Diagnostic::limit(said.span(), "dice in one throw", limits::DICE));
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
        let mut falls = vec![Fall {
            set: self.dice.len(),
            faces: vec![],
            ways: 1,
            rows: vec![],
            throw: None,
            in_place_of: None,
        }];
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
fn faces(written: &[ast::Face]) -> Result<Vec<Face>, Diagnostic> {
    let mut faces: Vec<Face> = vec![];
    for face in written {
        let weight = face.weight.as_ref().map_or(1, |weight| weight.value) as u128;
        let named: Vec<(String, Option<i32>)> = match &face.kind {
            FaceKind::Numbers { least, most } => {
                let numbers = least.value..=most.as_ref().unwrap_or(least).value;
                numbers
                    .take(limits::FACES + 1)
                    .map(|number| (number.to_string(), Some(number)))
                    .collect()
            }
            FaceKind::Named(name) => vec![(name.word.clone(), None)],
        };
        if weight == 0 || named.is_empty() {
            let hint =
                "give it a weight of 1 or more, and write the smaller number first: `1 to 6`";
            return Err(Diagnostic::error(
                Code::BadValue,
                &face.span,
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
            return Err(Diagnostic::limit(&face.span, "faces on a die", limits::FACES));
        }
    }
    Ok(faces)
}
