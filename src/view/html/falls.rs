//! The falls of the dice, drawn, with their odds and any gap or clash.

use crate::{
    rules::Rules,
    view::{
        odds::{Row, Table, tables},
        svg,
    },
};
use maud::{Markup, html};

const MOST_ROWS: usize = 120;
const MOST_DRAWN_IN_A_ROW: usize = 6;

pub fn tables_of_falls(rules: &Rules) -> Markup {
    html! {
        @for Table { condition, rows } in tables(rules) {
            @let likeliest = rows.iter().map(|row| row.probability).fold(0.0, f64::max);
            table.a-table.a-falls {
                @if let Some(condition) = condition { caption { "Thrown instead " (condition) } }
                thead { tr { th { "Fall" } th { "Worth" } th.a-number colspan="2" { "Chance" } td {} } }
                tbody {
                    @for it in rows.iter().take(MOST_ROWS) { (row(rules, it, likeliest)) }
                    @if rows.len() > MOST_ROWS {
                        tr { td colspan="5" { "and " (rows.len() - MOST_ROWS) " more" } }
                    }
                }
            }
        }
    }
}

fn row(rules: &Rules, row: &Row, likeliest: f64) -> Markup {
    let claims = &rules.falls[row.falls[0]].rows;
    let is_clash = claims.len() > 1;
    html! {
        tr class=[(row.throw.is_none() || is_clash).then_some("a-fault")] {
            td {
                div.a-dice {
                    @for &fall in row.falls.iter().take(MOST_DRAWN_IN_A_ROW) { (svg::draw_fall(rules, fall)) }
                    @if row.falls.len() > MOST_DRAWN_IN_A_ROW {
                        span { "and " (row.falls.len() - MOST_DRAWN_IN_A_ROW) " more" }
                    }
                }
            }
            td {
                @match row.throw {
                    None => { b { "Gap" } ": no row gives a value" }
                    Some(_) if is_clash => {
                        b { "Clash" } ": " (claims.len()) " rows claim it"
                        @for &rule in claims {
                            @let span = &rules.statements[rule].body().span;
                            br; code data-line=(span.line()) { (span.text()) }
                        }
                    }
                    Some(throw) => {
                        b { (throw.worth().replace(',', ", ")) }
                        @if let Some(name) = &throw.name { " " i { (name) } }
                    }
                }
            }
            td.a-number { (row.fraction) }
            td.a-number { (format!("{:.1}%", 100.0 * row.probability)) }
            @let share = row.probability / likeliest;
            td { (svg::bar(share, 90.0, &format!("{:.0}% of the likeliest", 100.0 * share))) }
        }
    }
}
