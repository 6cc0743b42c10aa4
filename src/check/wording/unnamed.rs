//! A throw or a place that a rule lists, where the passage names others but not that one.

use super::Doubt;
use crate::{
    check::ledger::{Cite, Ledger},
    syntax::ast::{EffectKind, ExprKind, Name, Part, Place, Statement, StatementKind, Walk, Worth},
};

pub fn find(ledger: &Ledger, rule: &Statement, cites: &[&Cite]) -> Vec<Doubt> {
    let passages = || cites.iter().filter_map(|cite| ledger.found(cite));
    let numbers =
        passages().flat_map(|(text, it)| text.witness.numbers(it)).map(|it| it.value as i32);
    let derived = cites.iter().flat_map(|it| &it.citation.derived).map(|it| it.number.value);
    let numbers: Vec<i32> = numbers.chain(derived).collect();
    let has_word = |name: &str| {
        name.split('_')
            .chain([name])
            .any(|word| passages().any(|(text, it)| text.witness.has_word(it, word)))
    };
    let rows = named_rows(ledger);
    let is_named = |item: &Name| match item.number() {
        Some(number) => numbers.contains(&number),
        None => has_word(&item.word),
    };
    // A throw is named by its name or by its value, and "nothing" or "blank" is not read as a number.
    let names_throw = |item: &Name| {
        let is_it = |row: &&(&Name, Option<i32>)| {
            row.0.word == item.word || row.1.is_some() && row.1 == item.number()
        };
        is_named(item)
            || item.number() == Some(0)
            || rows
                .iter()
                .filter(is_it)
                .any(|row| is_named(row.0) || row.1.is_some_and(|it| numbers.contains(&it)))
    };
    let names_a_throw = !numbers.is_empty() || rows.iter().any(|row| is_named(row.0));
    let throws = throws(rule)
        .into_iter()
        .filter(|it| names_a_throw && !names_throw(it))
        .map(|it| (it, "throw"));
    let places = places(rule)
        .into_iter()
        .filter(|it| !numbers.is_empty() && !is_named(it))
        .map(|it| (it, "space"));
    let doubt = |(Name { word, .. }, noun): (Name, &str)| {
        let message =
            format!("this rule lists the {noun} `{word}`, but the passage never names it");
        Some(Doubt {
            about: word.clone(),
            word,
            message,
            place: ledger.passage_span(cites.first()?)?,
        })
    };
    throws.chain(places).filter_map(doubt).collect()
}

/// Each named row of the table, in any option, with its value if that is one plain number.
fn named_rows<'a>(ledger: &Ledger<'a>) -> Vec<(&'a Name, Option<i32>)> {
    let rows = ledger.entries.iter().filter_map(|entry| entry.row());
    let value = |worths: &[Worth]| match worths {
        [Worth::Value { value, .. }] => value.number().map(|it| it.value),
        _ => None,
    };
    rows.filter_map(|row| Some((row.name.as_ref()?, value(&row.worths)))).collect()
}

fn throws(rule: &Statement) -> Vec<Name> {
    let mut names = vec![];
    for part in rule.parts() {
        if let Part::ThrowName(it) = part {
            names.push(it.name());
        } else if let Part::Expr(expr) = part
            && let ExprKind::Membership { subject, region, .. } = &expr.kind
            && subject.name().is_some_and(|it| it.word == "throw")
        {
            names.extend(region.names().cloned());
        }
    }
    names
}

/// The numbered spaces where something happens, or to which a piece is sent.
fn places(rule: &Statement) -> Vec<Name> {
    let mut names: Vec<&Name> = vec![];
    if let StatementKind::Safe { region, .. } = &rule.kind {
        names.extend(region.items().iter().filter_map(|it| it.name()));
    } else if let StatementKind::Link(_) = &rule.kind {
        names.extend(rule.names());
    } else if let StatementKind::On(on) = &rule.kind {
        names.extend(on.event.names());
    }
    for effect in rule.effects() {
        if let EffectKind::Send { to: Place::Named(place), .. } = &effect.kind {
            names.push(place);
        }
    }
    names.into_iter().filter(|it| it.number().is_some()).cloned().collect()
}
