//! The table of throws: what each fall is worth.

use super::{
    scope::{Moment, Scope},
    sorted::Said,
};
use crate::{
    budgets, limits,
    rules::{Expr, Rules, Throw, resolve::Shown},
    syntax::{
        Code, Diagnostic, Span,
        ast::{StatementKind, ThrowRow, Worth},
        list_of,
    },
};

impl Rules {
    /// Returns the mistakes in the rows. Gaps and clashes between well-written rows go to `faults`.
    pub(super) fn add_table(&mut self, rows: &[Said<ThrowRow>]) -> Vec<Diagnostic> {
        if let Some(extra) = rows.get(limits::ROWS) {
            return vec![Diagnostic::limit(
                extra.span(),
                "rows in the table of throws",
                limits::ROWS,
            )];
        }
        if self.table_size() > budgets::THROW_TABLE_FACES {
            let hint = "use fewer dice or faces, or let one row say more: `throw any = mouths`";
            return vec![Diagnostic::error(
                Code::Limit,
                rows[0].span(),
                "this table is too long for so many falls",
                hint,
            )];
        }
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|row| Shown::comes_last(row));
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
        for row in rows {
            for (fall, values) in self.row(row).unwrap_or_else(|error| {
                errors.push(error);
                vec![]
            }) {
                assign(self, fall, row.name.as_ref().map(|name| name.word.clone()), values);
                self.falls[fall].rows.push(row.rule);
            }
        }
        // Numbered dice with no table are added up.
        for set in self.dice.clone().iter().filter(|set| set.is_numbered()) {
            if self.falls[set.falls.clone()].iter().all(|fall| fall.rows.is_empty()) {
                for fall in set.falls.clone() {
                    let total =
                        set.numbers(&self.falls[fall]).into_iter().fold(0, i32::saturating_add);
                    match values(&[(1, total)], &self.statements[set.rule].whole) {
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
        let rows =
            self.statements.iter().filter(|it| matches!(it.body().kind, StatementKind::Throw(_)));
        let words: usize = rows.map(|it| it.body().size()).sum();
        words
            * self
                .falls
                .iter()
                .map(|fall| fall.faces.iter().map(Vec::len).sum::<usize>())
                .sum::<usize>()
    }

    /// The falls that a row claims, each with its values.
    fn row(&self, row: &Said<ThrowRow>) -> Result<Vec<(usize, Vec<u8>)>, Diagnostic> {
        let mut falls = vec![];
        for pattern in &row.falls {
            falls.extend(self.falls_showing(pattern)?);
            self.refuse_lone_number(pattern)?;
        }
        falls.sort_unstable();
        falls.dedup();
        let scope = Scope::new(self, Moment::Table);
        let mut worths = vec![];
        for worth in &row.worths {
            worths.push(match worth {
                Worth::EachDie => None,
                Worth::Value { times, value } => {
                    let times = times.as_ref().map_or(Ok(Expr::Const(1)), |it| scope.number(it))?;
                    Some((times, scope.number(value)?))
                }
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
            Ok((fall, values(&parts, row.span())?))
        };
        falls.into_iter().map(worth_of).collect()
    }

    pub fn no_such_throw(&self, span: &Span) -> Diagnostic {
        let mut throws: Vec<&Throw> = self.throws.iter().collect();
        throws.sort_by_key(|throw| &throw.values);
        let values = throws.iter().flat_map(|throw| throw.values.first()).map(u8::to_string);
        let mut known: Vec<String> =
            throws.iter().filter_map(|throw| throw.name.clone()).chain(values).collect();
        known.dedup();
        match span.text().parse::<u32>() {
            Ok(value) => {
                let hint = format!("write {}, or add it to the table", list_of(&known, "or"));
                Diagnostic::error(Code::BadValue, span, format!("no throw is worth {value}"), hint)
            }
            Err(_) => Diagnostic::unknown(span, "throw", known),
        }
    }
}

/// `parts` are each a number of times and a value. A 0 puts nothing in the hand.
fn values(parts: &[(i32, i32)], row: &Span) -> Result<Vec<u8>, Diagnostic> {
    let mut values = vec![];
    for &(times, value) in parts.iter().filter(|(_, value)| *value != 0) {
        if !(1..=limits::VALUE as i32).contains(&value) {
            let hint = format!(
                "a value is from 0 to {}; to move backward, see `allow move back`",
                limits::VALUE
            );
            return Err(Diagnostic::error(
                Code::Limit,
                row,
                format!("a throw cannot be worth {value}"),
                hint,
            ));
        } else if values.len() + times.max(0) as usize > limits::HAND {
            return Err(Diagnostic::limit(row, "values in one throw", limits::HAND));
        }
        values.extend(std::iter::repeat_n(value as u8, times.max(0) as usize));
    }
    Ok(values)
}
