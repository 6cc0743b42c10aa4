//! The table of throws: what each fall is worth.

use super::{
    misspelt::unknown_or_built_in,
    scope::{Moment, Scope},
    sorted::Said,
};
use crate::{
    budgets, limits,
    rules::{Expr, Fall, Manner, Rules, Throw, resolve::Shown},
    syntax::{
        Code, Diagnostic, Span,
        ast::{StatementKind, ThrowRow, Worth},
        built_in::{FACES, FEATS, FaceWord},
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
        let mut assign = |rules: &mut Rules, fall: usize, throw: Throw| {
            let throw = *index.entry(throw.clone()).or_insert_with(|| {
                rules.throws.push(throw);
                rules.throws.len() - 1
            });
            rules.falls[fall].throw.get_or_insert(throw);
        };
        let mut errors = vec![];
        for row in rows {
            for (mut fall, throw) in self.row(row).unwrap_or_else(|error| {
                errors.push(error);
                vec![]
            }) {
                if row.is_conditional() && self.falls.len() == limits::FALLS {
                    let what = "different ways for the dice to fall";
                    return vec![Diagnostic::limit(row.span(), what, limits::FALLS)];
                } else if row.is_conditional() {
                    let (in_place_of, usual) = (Some(fall), self.falls[fall].clone());
                    fall = self.falls.len();
                    self.falls.push(Fall {
                        ways: 0,
                        rows: vec![],
                        throw: None,
                        in_place_of,
                        ..usual
                    });
                }
                assign(self, fall, throw);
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
                        Ok(values) => {
                            let (set, manner) = (self.falls[fall].set, Manner::default());
                            assign(
                                self,
                                fall,
                                Throw { set, name: None, values, others: vec![], manner },
                            )
                        }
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

    /// The falls that a row claims, each with what it makes of it.
    fn row(&self, row: &Said<ThrowRow>) -> Result<Vec<(usize, Throw)>, Diagnostic> {
        let mut falls = vec![];
        for pattern in &row.falls {
            // Of the rows that hold at times, the first counts, and this one comes last.
            match row.is_conditional() && Shown::is_other(pattern) {
                true => falls.extend(self.dice.iter().flat_map(|set| set.falls.clone())),
                false => falls.extend(self.falls_showing(pattern)?),
            }
            self.refuse_lone_number(pattern)?;
        }
        falls.sort_unstable();
        falls.dedup();
        let mut choices = vec![];
        for worths in [&row.worths].into_iter().chain(&row.others) {
            choices.push(self.values_of(worths, &falls, row.span())?);
        }
        let throw = |(at, &fall): (usize, &usize)| {
            let mut others: Vec<Vec<u8>> = vec![];
            for values in choices.iter().map(|it| &it[at]) {
                others.extend((!others.contains(values)).then(|| values.clone()));
            }
            let (set, name) = (self.falls[fall].set, row.name.as_ref().map(|it| it.word.clone()));
            (fall, Throw { set, name, values: others.remove(0), others, manner: row.manner })
        };
        Ok(falls.iter().enumerate().map(throw).collect())
    }

    /// What a list of worths puts in the hand, for each of some falls.
    fn values_of(
        &self,
        written: &[Worth],
        falls: &[usize],
        row: &Span,
    ) -> Result<Vec<Vec<u8>>, Diagnostic> {
        let scope = Scope::new(self, Moment::Table);
        let mut worths = vec![];
        for worth in written {
            worths.push(match worth {
                Worth::EachDie => None,
                Worth::Value { times, value } => {
                    let times = times.as_ref().map_or(Ok(Expr::Const(1)), |it| scope.number(it))?;
                    Some((times, scope.number(value)?))
                }
            });
        }
        let worth_of = |&fall: &usize| {
            let number = |expr: &Expr| {
                if let Expr::Const(number) = expr.for_fall(fall) { number } else { 0 }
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
            values(&parts, row)
        };
        falls.iter().map(worth_of).collect()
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
            Err(_) => {
                let lies = FACES.into_iter().filter(|it| {
                    !matches!(FaceWord::of(it), Some(FaceWord::Any | FaceWord::Other))
                });
                unknown_or_built_in(span, "throw", known, &Vec::from_iter(lies.chain(FEATS)))
            }
        }
    }
}

/// `parts` are each a number of times and a value. A 0 puts nothing in the hand.
fn values(parts: &[(i32, i32)], row: &Span) -> Result<Vec<u8>, Diagnostic> {
    let mut values = vec![];
    for &(times, value) in parts.iter().filter(|(_, value)| *value != 0) {
        if !(1..=limits::VALUE as i32).contains(&value) {
            let hint = format!(
                "a value is from 0 to {}; for a throw that moves back, write `backward` after its value",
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
