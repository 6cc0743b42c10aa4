//! The figures of a simulation or a solution.

use super::prose;
use crate::view::{figures::Account, svg};
use maud::{Markup, html};

/// What the text draws its bars with, and how many the longest has.
const BAR: (char, f64) = ('█', 40.0);

pub fn tables(account: &Account) -> Markup {
    html! {
        @for line in account.title.lines() { p.a-title { (line) } }
        @for (rows, alignment, has_heading) in &account.tables { (table(rows, alignment, *has_heading)) }
        p.a-note { (prose(&account.notes)) }
    }
}

pub fn table(rows: &[Vec<String>], alignment: &str, has_heading: bool) -> Markup {
    let cell = |text: &str| {
        html! {
            @if text.starts_with(BAR.0) {
                span.a-bar aria-hidden="true" { (svg::bar(text.chars().count() as f64 / BAR.1, 240.0, "")) }
            } @else { (text) }
        }
    };
    let (heading, rows) = rows.split_at(usize::from(has_heading));
    let is_number = |at: usize| alignment.as_bytes().get(at) == Some(&b'>');
    html! {
        table.a-table.a-account {
            @for row in heading {
                thead { tr { @for (at, text) in row.iter().enumerate() { th.a-number[is_number(at)] { (text) } } } }
            }
            tbody {
                @for row in rows {
                    tr { @for (at, text) in row.iter().enumerate() { td.a-number[is_number(at)] { (cell(text)) } } }
                }
            }
        }
    }
}
