//! A number that is off by one, and two that are swapped.

use super::{Rival, Slips, bytes, rewritten};
use crate::{
    check::trial::Change,
    rules::Rules,
    syntax::ast::{Name, Number, Statement, StatementKind, Worth},
};

/// In a rule with more numbers than this, they are a table, and no two are swapped.
const MOST_TO_SWAP: usize = 3;

pub fn miscount(slips: &mut Slips) {
    let rule = slips.rule;
    let is_open = |word: &&Name| {
        if let StatementKind::Throw(row) = &rule.kind {
            // A row with another fall leaves one with no value.
            row.falls.iter().all(|fall| fall.span.end <= word.span.start)
        } else if let StatementKind::Variable(counter) = &rule.kind {
            counter.up_to.iter().all(|bound| !bytes(&bound.span).contains(&word.span.start))
        } else {
            true
        }
    };
    let numbers =
        slips.words.iter().filter(is_open).filter_map(|it| Some((it.number()?, bytes(&it.span))));
    let numbers: Vec<_> = numbers.collect();
    for (value, bytes) in &numbers {
        for other in [value - 1, value + 1].into_iter().filter(|it| *it >= 0) {
            slips.put(bytes.clone(), &other.to_string());
        }
    }
    let mut values: Vec<i32> = numbers.iter().map(|it| it.0).collect();
    values.sort_unstable();
    values.dedup();
    for (at, a) in values.iter().enumerate().filter(|_| values.len() <= MOST_TO_SWAP) {
        for b in &values[..at] {
            let texts = [a.to_string(), b.to_string()];
            let swapped = numbers.iter().filter(|it| [a, b].contains(&&it.0));
            let edits = swapped.map(|it| (it.1.clone(), &*texts[usize::from(it.0 == *a)]));
            slips.texts.push(rewritten(rule, &edits.collect::<Vec<_>>()));
        }
    }
}

pub fn swap_with_other_rows(rule: &Statement, rules: &Rules) -> Vec<Rival> {
    let Some(own) = value_of(rule) else { return vec![] };
    let given = |row: &Statement, old: &Number, new: &Number| {
        let body = row.rewritten(&rewritten(row, &[(bytes(&old.span), new.span.text())]))?;
        Some(Change { rule: row.span.clone(), body: Some(body) })
    };
    let swap = |other: &Statement| {
        let theirs = value_of(other).filter(|it| it.value != own.value)?;
        Some(vec![given(rule, own, theirs)?, given(other, theirs, own)?])
    };
    let rows = rules.statements.iter().filter(|it| it.borrowed_from.is_none());
    rows.filter_map(|it| swap(it.body())).collect()
}

/// The value of a row of the table of throws, if it is one plain number.
fn value_of(rule: &Statement) -> Option<&Number> {
    let StatementKind::Throw(row) = &rule.kind else { return None };
    let [Worth::Value { times: None, value }] = &row.worths[..] else { return None };
    value.number()
}
