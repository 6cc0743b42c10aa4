//! The exact chance of each throw: its tables, and those as text and JSON.

use super::figures::{aligned, readings_json};
use crate::{
    rules::{DiceSet, Recount, Rules, Throw},
    syntax::{
        ast::{StatementKind, ThrowRow},
        printable,
    },
};
use num_integer::Integer;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// The falls of one throw that the text spells out.
const MOST_FALLS_SHOWN: usize = 3;

/// The throws of one set of dice.
pub(super) struct Table<'a> {
    /// When these dice are thrown instead of the usual ones.
    pub condition: Option<String>,
    /// Clashes, then gaps, then throws by rising worth.
    pub rows: Vec<Row<'a>>,
}

/// Falls that the rules treat alike.
pub(super) struct Row<'a> {
    pub falls: Vec<usize>,
    /// None where the rules give them no value.
    pub throw: Option<&'a Throw>,
    pub probability: f64,
    pub fraction: String,
}

/// That of the usual dice, and then the others.
pub(super) fn tables(rules: &Rules) -> Vec<Table<'_>> {
    let of_set = |set: &DiceSet| {
        let condition = rules.statements[set.rule].body().plain_guard().join(" ");
        table(rules, set, set.falls.clone().collect(), condition)
    };
    let mut tables: Vec<Table> = rules.dice.iter().map(of_set).collect();
    tables.sort_by_key(|table| table.condition.is_some());
    tables.extend(recounted(rules));
    tables
}

/// A table for each condition under which some falls count differently.
fn recounted(rules: &Rules) -> Vec<Table<'_>> {
    let condition = |row: &Recount| {
        let body = rules.statements[row.rule].body();
        let StatementKind::Throw(ThrowRow { after: Some(after), .. }) = &body.kind else {
            return body.plain_guard().join(" ");
        };
        let after = Vec::from_iter(after.iter().map(|it| it.name().word)).join(", ");
        [vec![format!("after {after}")], body.plain_guard()].concat().join(" ")
    };
    let mut groups: Vec<(String, FxHashMap<usize, usize>)> = vec![];
    for row in &rules.core.recounts {
        let condition = condition(row);
        let at = groups.iter().position(|it| it.0 == condition).unwrap_or(groups.len());
        groups.extend((at == groups.len()).then(|| (condition, FxHashMap::default())));
        row.falls.iter().for_each(|&(usual, other)| _ = groups[at].1.entry(usual).or_insert(other));
    }
    let mut tables = vec![];
    for (condition, others) in groups {
        for set in
            rules.dice.iter().filter(|set| set.falls.clone().any(|it| others.contains_key(&it)))
        {
            let falls = set.falls.clone().map(|it| others.get(&it).copied().unwrap_or(it));
            tables.push(table(rules, set, falls.collect(), condition.clone()));
        }
    }
    tables
}

fn table<'a>(
    rules: &'a Rules,
    set: &DiceSet,
    mut falls: Vec<usize>,
    condition: String,
) -> Table<'a> {
    let key = |&index: &usize| {
        let fall = &rules.falls[index];
        let clash = Some(&fall.rows).filter(|rows| rows.len() > 1);
        let worth = rules.throw_of(index).map(|throw| (throw.values.len(), &throw.values));
        (clash.is_none(), clash, worth, fall.throw)
    };
    falls.sort_by_key(key);
    let row = |falls: &[usize]| {
        let ways: u128 = falls
            .iter()
            .map(|&fall| rules.falls[rules.falls[fall].in_place_of.unwrap_or(fall)].ways)
            .sum();
        let common = ways.gcd(&set.ways);
        Row {
            falls: falls.to_vec(),
            throw: rules.throw_of(falls[0]),
            probability: ways as f64 / set.ways as f64,
            fraction: format!("{}/{}", ways / common, set.ways / common),
        }
    };
    Table {
        condition: (!condition.is_empty()).then_some(condition),
        rows: falls.chunk_by(|a, b| key(a) == key(b)).map(row).collect(),
    }
}

impl Table<'_> {
    fn throws(&self) -> impl Iterator<Item = (&Throw, &Row<'_>)> {
        self.rows.iter().filter_map(|row| Some((row.throw?, row)))
    }

    fn text(&self, rules: &Rules) -> String {
        let cells = |(throw, row): (&Throw, &Row)| {
            let shown = row.falls.iter().take(MOST_FALLS_SHOWN).map(|&it| rules.fall_text(it));
            let more = row.falls.len().saturating_sub(MOST_FALLS_SHOWN);
            let falls: Vec<_> = shown.chain((more > 0).then(|| format!("{more} more"))).collect();
            [
                throw.name.clone().unwrap_or_default(),
                throw.worth() + if throw.manner.backward { " backward" } else { "" },
                row.fraction.clone(),
                format!("{:6.2}%", 100.0 * row.probability),
                falls.join(" | "),
            ]
        };
        let heading = ["Throw", "Worth", "Chance", "", "Falls"].map(String::from);
        let first = usize::from(self.throws().all(|(throw, _)| throw.name.is_none()));
        let lines = [heading].into_iter().chain(self.throws().map(cells));
        let lines: Vec<_> = lines.map(|cells| cells[first..].to_vec()).collect();
        let caption = self.condition.as_ref().map(|it| format!("\nThe dice thrown {it}:\n"));
        printable(&caption.unwrap_or_default()) + &aligned(&lines, "<<<<<")
    }

    fn json(&self, rules: &Rules) -> Value {
        let json = |(throw, row): (&Throw, &Row)| {
            json!({
                "name": throw.label(),
                "values": throw.values,
                "probability": row.probability,
                "fraction": row.fraction,
                "falls": row.falls.iter().map(|&fall| rules.fall_text(fall)).collect::<Value>(),
            })
        };
        self.throws().map(json).collect()
    }
}

/// Each throw of the usual dice by its label, with its chance.
pub fn chances(rules: &Rules) -> Vec<(String, f64)> {
    tables(rules)[0].throws().map(|(throw, row)| (throw.label(), row.probability)).collect()
}

pub fn text(rules: &Rules) -> String {
    tables(rules).iter().map(|table| table.text(rules)).collect()
}

pub fn json(rules: &Rules) -> Value {
    let tables = tables(rules);
    let other =
        |table: &Table| json!({ "condition": table.condition, "throws": table.json(rules) });
    json!({
        "game": rules.title,
        "chosen": readings_json(&rules.chosen),
        "throws": tables[0].json(rules),
        "other_dice": tables[1..].iter().map(other).collect::<Value>(),
    })
}
