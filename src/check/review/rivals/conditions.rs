//! A condition that is reversed or dropped.

use super::{Slips, bytes};
use crate::syntax::ast::{Expr, ExprKind, Filter, FilterKind, Part, StatementKind, Walk};
use std::ops::Range;

pub fn reverse(slips: &mut Slips) {
    let (rule, guards) = (slips.rule, guards(slips));
    let mut conditions: Vec<&Expr> = rule.exprs().flat_map(joined).collect();
    // A lone `when` is reversed by writing `unless`.
    conditions.extend(guards.iter().filter(|_| guards.len() > 1).map(|it| it.1));
    if let StatementKind::Define(define) = &rule.kind {
        conditions.push(&define.meaning);
    }
    for condition in conditions.into_iter().filter(|it| !matches!(it.kind, ExprKind::Prefixed(..)))
    {
        let text = condition.span.text();
        let new = match joined(condition) {
            [] => format!("not {text}"),
            _ => format!("not ({text})"),
        };
        slips.put(bytes(&condition.span), &new);
    }
    for filter in filters(slips).into_iter().filter(|it| !it.negated) {
        slips.put(filter.word.start..filter.word.start, "not ");
    }
}

pub fn drop(slips: &mut Slips) {
    for (word, condition) in guards(slips) {
        slips.put(word..bracketed(condition).end, "");
    }
    for parts in slips.rule.exprs().map(joined) {
        slips.leave_out_each(&parts.iter().map(bracketed).collect::<Vec<_>>());
    }
    for filter in filters(slips) {
        let not = slips.word_before(filter.word.start).filter(|_| filter.negated);
        let end = match &filter.kind {
            FilterKind::In(region) => region.span.end,
            FilterKind::Is(_, name) | FilterKind::Marked(name) => name.span.end,
            FilterKind::Where(it) | FilterKind::With(_, it) => bracketed(it).end,
            FilterKind::Behind | FilterKind::Ahead | FilterKind::Carried => filter.word.end,
        };
        slips.put(not.map_or(filter.word.start, |it| it.span.start)..end, "");
    }
}

/// What `and` or `or` joins in it.
fn joined(expr: &Expr) -> &[Expr] {
    if let ExprKind::And(parts) | ExprKind::Or(parts) = &expr.kind { parts } else { &[] }
}

/// Where each `when` or `unless` begins, with its condition.
fn guards<'a>(slips: &Slips<'a>) -> Vec<(usize, &'a Expr)> {
    let guard = |expr: &'a Expr| {
        let word = slips.word_before(expr.span.start)?;
        matches!(word.word.as_str(), "when" | "unless").then_some((word.span.start, expr))
    };
    let mut guards: Vec<_> = slips.rule.exprs().filter_map(guard).collect();
    // The first part of a condition follows the same word.
    guards.dedup_by_key(|it| it.0);
    guards
}

fn filters<'a>(slips: &Slips<'a>) -> Vec<&'a Filter> {
    let parts = slips.rule.parts().into_iter();
    parts.filter_map(|it| if let Part::Filter(it) = it { Some(it) } else { None }).collect()
}

/// With any brackets around it.
fn bracketed(expr: &Expr) -> Range<usize> {
    let text = &expr.span.file.text;
    let (mut before, mut after) = (&text[..expr.span.start], &text[expr.span.end..]);
    while let (Some(left), Some(right)) =
        (before.trim_end().strip_suffix('('), after.trim_start().strip_prefix(')'))
    {
        (before, after) = (left, right);
    }
    before.len()..text.len() - after.len()
}
