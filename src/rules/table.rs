//! The table of throws: what each fall is worth.

use super::{
    Expr, RuleId, Rules,
    scope::{Moment, Scope},
};
use crate::{
    budgets, limits,
    syntax::{Code, Diagnostic, Node, Rule, list_of},
};

/// What the table makes of a fall.
#[derive(Clone, Debug, PartialEq)]
pub struct Throw {
    pub set: usize,
    pub name: Option<String>,
    /// What it puts in the hand.
    pub values: Vec<u8>,
}

impl Throw {
    /// Its values, as in `6,2`.
    pub fn worth(&self) -> String {
        if self.values.is_empty() {
            "0".into()
        } else {
            self.values.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
        }
    }

    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.worth())
    }

    fn has_value(&self, value: i32) -> bool {
        self.values.iter().any(|&own| i32::from(own) == value)
            || self.values.is_empty() && value == 0
    }
}

impl Rules {
    /// Returns the mistakes in the rows. Gaps and clashes between well-written rows go to `faults`.
    pub(super) fn add_table(&mut self) -> Vec<Diagnostic> {
        let mut rows: Vec<(RuleId, Node)> =
            self.bodies(Rule::throw).map(|(rule, body)| (rule, body.clone())).collect();
        if let Some((_, extra)) = rows.get(limits::ROWS) {
            return vec![Diagnostic::limit(
                &extra.span,
                "rows in the table of throws",
                limits::ROWS,
            )];
        }
        if self.table_size() > budgets::THROW_TABLE_FACES {
            let hint = "use fewer dice or faces, or let one row say more: `throw any = mouths`";
            return vec![Diagnostic::error(
                Code::Limit,
                &rows[0].1.span,
                "this table is too long for so many falls",
                hint,
            )];
        }
        rows.sort_by_key(|(_, body)| self.is_other(body));
        let mut index = rustc_hash::FxHashMap::default();
        let mut assign = |rules: &mut Rules, fall: usize, name: Option<String>, values: Vec<u8>| {
            let set = rules.falls[fall].set;
            let throw = *index.entry((set, name.clone(), values.clone())).or_insert_with(|| {
                rules.throws.push(Throw { set, name, values });
                rules.throws.len() - 1
            });
            rules.falls[fall].throw.get_or_insert(throw);
        };
        let mut errors = vec![];
        for (rule, body) in rows {
            for (fall, values) in self.row(&body).unwrap_or_else(|error| {
                errors.push(error);
                vec![]
            }) {
                assign(self, fall, body.name(), values);
                self.falls[fall].rows.push(rule);
            }
        }
        // Numbered dice with no table are added up.
        for set in self.dice.clone().iter().filter(|set| set.is_numbered()) {
            if self.falls[set.falls.clone()].iter().all(|fall| fall.rows.is_empty()) {
                for fall in set.falls.clone() {
                    let total =
                        set.numbers(&self.falls[fall]).into_iter().fold(0, i32::saturating_add);
                    match values(&[(1, total)], &self.statements[set.rule].line.node) {
                        Ok(values) => assign(self, fall, None, values),
                        Err(error) => return vec![error],
                    }
                }
            }
        }
        self.faults = self.table_faults();
        errors
    }

    /// About how many faces must be looked at to read the table.
    pub(super) fn table_size(&self) -> usize {
        let words: usize = self.bodies(Rule::throw).map(|(_, body)| body.descendants().len()).sum();
        words
            * self
                .falls
                .iter()
                .map(|fall| fall.faces.iter().map(Vec::len).sum::<usize>())
                .sum::<usize>()
    }

    fn is_other(&self, row: &Node) -> bool {
        row.all(Rule::fall).any(|fall| fall.word().eq_ignore_ascii_case("other"))
    }

    /// The falls that a row claims, each with its values.
    fn row(&self, body: &Node) -> Result<Vec<(usize, Vec<u8>)>, Diagnostic> {
        let mut falls = vec![];
        for pattern in body.all(Rule::fall) {
            falls.extend(self.falls_showing(pattern)?);
            self.refuse_lone_number(pattern)?;
        }
        falls.sort_unstable();
        falls.dedup();
        let scope = Scope::new(self, Moment::Table);
        let mut worths = vec![];
        for worth in body.all(Rule::worth) {
            let times = if worth.has(Rule::k_times) {
                scope.number(&worth.children[0])?
            } else {
                Expr::Const(1)
            };
            worths.push(if worth.has(Rule::k_die) {
                None
            } else {
                Some((times, scope.number(worth.last())?))
            });
        }
        let worth_of = |fall: usize| {
            let mut known = |expr: &Expr| {
                if let Expr::OfFall(table) = expr { Some(Expr::Const(table[fall])) } else { None }
            };
            let mut number = |expr: &Expr| {
                if let Expr::Const(number) = expr.reduce(&mut known) { number } else { 0 }
            };
            let mut parts = vec![];
            for worth in &worths {
                match worth {
                    Some((times, value)) => parts.push((number(times), number(value))),
                    None => parts.extend(
                        self.dice[self.falls[fall].set]
                            .numbers(&self.falls[fall])
                            .into_iter()
                            .map(|die| (1, die)),
                    ),
                }
            }
            Ok((fall, values(&parts, body)?))
        };
        falls.into_iter().map(worth_of).collect()
    }

    pub fn throw_of(&self, fall: usize) -> Option<&Throw> {
        Some(&self.throws[self.falls[fall].throw?])
    }

    /// Whether the last throw has this name or value.
    pub(super) fn throw_is(&self, item: &Node) -> Option<Expr> {
        let word = item.word();
        let table = |test: &dyn Fn(&Throw) -> bool| {
            let table: Vec<i32> = (0..self.falls.len())
                .map(|fall| i32::from(self.throw_of(fall).is_some_and(test)))
                .collect();
            self.throws.iter().any(test).then(|| Expr::OfFall(table.into()))
        };
        table(&|throw| throw.name.as_ref() == Some(&word)).or_else(|| {
            let value = word.parse().ok().or(self.constant(&word))?;
            table(&|throw| throw.has_value(value))
        })
    }

    pub fn no_such_throw(&self, item: &Node) -> Diagnostic {
        let mut throws: Vec<&Throw> = self.throws.iter().collect();
        throws.sort_by_key(|throw| &throw.values);
        let values = throws.iter().flat_map(|throw| throw.values.first()).map(u8::to_string);
        let mut known: Vec<String> =
            throws.iter().filter_map(|throw| throw.name.clone()).chain(values).collect();
        known.dedup();
        match item.word().parse::<u32>() {
            Ok(value) => {
                let hint = format!("write {}, or add it to the table", list_of(&known, "or"));
                Diagnostic::error(
                    Code::BadValue,
                    &item.span,
                    format!("no throw is worth {value}"),
                    hint,
                )
            }
            Err(_) => Diagnostic::unknown(&item.span, "throw", known),
        }
    }
}

/// `parts` are each a number of times and a value. A 0 puts nothing in the hand.
fn values(parts: &[(i32, i32)], row: &Node) -> Result<Vec<u8>, Diagnostic> {
    let mut values = vec![];
    for &(times, value) in parts.iter().filter(|(_, value)| *value != 0) {
        if !(1..=limits::VALUE as i32).contains(&value) {
            let hint = format!(
                "a value is from 0 to {}; to move backward, see `allow move back`",
                limits::VALUE
            );
            return Err(Diagnostic::error(
                Code::Limit,
                &row.span,
                format!("a throw cannot be worth {value}"),
                hint,
            ));
        } else if values.len() + times.max(0) as usize > limits::HAND {
            return Err(Diagnostic::limit(&row.span, "values in one throw", limits::HAND));
        }
        values.extend(std::iter::repeat_n(value as u8, times.max(0) as usize));
    }
    Ok(values)
}
