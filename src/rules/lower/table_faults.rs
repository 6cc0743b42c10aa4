//! The proof that the table gives every fall exactly one value.

use crate::{
    limits,
    rules::{DiceSet, Fall, Rules},
    syntax::{Code, Diagnostic},
};

impl Rules {
    pub(super) fn table_faults(&self) -> Vec<Diagnostic> {
        self.clashes().into_iter().chain(self.dice.iter().filter_map(|set| self.gap(set))).collect()
    }

    fn clashes(&self) -> Vec<Diagnostic> {
        let mut seen = vec![];
        let mut clashes = vec![];
        for (index, fall) in self.falls.iter().enumerate() {
            if let [first, second, ..] = fall.rows[..]
                && !seen.contains(&(first, second))
                && seen.len() < limits::ERRORS
            {
                seen.push((first, second));
                let message = format!("two rows claim the fall `{}`", self.fall_text(index));
                let hint =
                    "a fall has one value; change one of the rows, or make the choice a `reading`";
                let error = Diagnostic::error(
                    Code::FallWithTwoValues,
                    &self.statements[second].body().span,
                    message,
                    hint,
                );
                clashes.push(
                    error.with_related(
                        &self.statements[first].body().span,
                        "this row claims it too",
                    ),
                );
            }
        }
        clashes
    }

    fn gap(&self, set: &DiceSet) -> Option<Diagnostic> {
        const LISTED: usize = 12;
        let missing: Vec<usize> =
            set.falls.clone().filter(|&fall| self.falls[fall].throw.is_none()).collect();
        let ways: u128 = missing.iter().map(|&fall| self.falls[fall].ways).sum();
        let hint = format!(
            "add a row such as `throw {} = 1`; a fall that scores nothing is `= 0`",
            self.fall_text(*missing.first()?)
        );
        let is_fair = set.lots.iter().flat_map(|lot| &lot.faces).all(|face| face.weight == 1);
        let (message, notes): (String, Vec<String>) = if is_fair && ways <= LISTED as u128 {
            let verb = if ways == 1 { "has" } else { "have" };
            let lies = missing.iter().flat_map(|&fall| arrangements(set, &self.falls[fall]));
            (
                format!("{ways} of the {} falls {verb} no value", set.ways),
                lies.map(|lie| format!("no value: {lie}")).collect(),
            )
        } else {
            let note = |&fall: &usize| {
                format!(
                    "no value: {} ({} in {})",
                    self.fall_text(fall),
                    self.falls[fall].ways,
                    set.ways
                )
            };
            (
                format!("falls with no value come up {ways} times in {}", set.ways),
                missing.iter().take(LISTED).map(note).collect(),
            )
        };
        Some(Diagnostic {
            notes,
            ..Diagnostic::error(
                Code::FallWithoutValue,
                &self.statements[set.rule].body().span,
                message,
                hint,
            )
        })
    }
}

/// A fall die by die, once for each order in which its like dice could lie.
fn arrangements(set: &DiceSet, fall: &Fall) -> Vec<String> {
    let mut lies: Vec<Vec<String>> = vec![vec![]];
    for (lot, faces) in set.lots.iter().zip(&fall.faces) {
        let mut orders = std::collections::BTreeSet::from([vec![]]);
        for &face in faces {
            let inserted = |order: Vec<u8>| {
                (0..=order.len()).map(move |at| [&order[..at], &[face], &order[at..]].concat())
            };
            orders = orders.into_iter().flat_map(inserted).collect();
        }
        let name = if set.lots.len() > 1 { format!("{} ", lot.name) } else { String::new() };
        let words = |order: &Vec<u8>| {
            order.iter().map(|&face| format!("{name}{}", lot.faces[face as usize].name)).collect()
        };
        lies = lies
            .iter()
            .flat_map(|lie| orders.iter().map(|order| [lie.clone(), words(order)].concat()))
            .collect();
    }
    lies.iter().map(|lie| lie.join(", ")).collect()
}
