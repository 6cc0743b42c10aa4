//! The falls of the dice, drawn, with their odds and any gap or clash.

use super::{Escaped, each};
use crate::{
    rules::Rules,
    view::{
        odds::{Row, Table, tables},
        svg,
    },
};

const MOST_ROWS: usize = 120;
const MOST_DRAWN_IN_A_ROW: usize = 6;

pub fn falls(rules: &Rules) -> String {
    each(tables(rules), |Table { condition, rows }| {
        let caption =
            each(condition, |it| format!("<caption>Thrown instead {}</caption>", Escaped(&it)));
        let likeliest = rows.iter().map(|row| row.probability).fold(0.0, f64::max);
        let shown = each(rows.iter().take(MOST_ROWS), |it| row(rules, it, likeliest));
        let rest = match rows.len().saturating_sub(MOST_ROWS) {
            0 => String::new(),
            count => format!("<tr><td colspan=\"5\">and {count} more</td></tr>"),
        };
        format!(
            "<table class=\"a-table a-falls\">{caption}<thead><tr><th>Fall</th><th>Worth</th>\
             <th class=\"a-number\" colspan=\"2\">Chance</th><th></th></tr></thead>\n\
             <tbody>\n{shown}{rest}</tbody></table>\n"
        )
    })
}

fn row(rules: &Rules, row: &Row, likeliest: f64) -> String {
    let mut drawn = each(row.falls.iter().take(MOST_DRAWN_IN_A_ROW), |&it| svg::fall(rules, it));
    if row.falls.len() > MOST_DRAWN_IN_A_ROW {
        drawn += &format!("<span>and {} more</span>", row.falls.len() - MOST_DRAWN_IN_A_ROW);
    }
    let (class, worth) = match (&rules.falls[row.falls[0]].rows[..], row.throw) {
        (_, None) => ("a-fault", "<b>Gap</b>: no row gives a value".into()),
        (rivals @ [_, _, ..], _) => {
            let claims = each(rivals, |&rule| {
                let span = &rules.statements[rule].body().span;
                format!("<br><code data-line=\"{}\">{}</code>", span.line(), Escaped(span.text()))
            });
            ("a-fault", format!("<b>Clash</b>: {} rows claim it{claims}", rivals.len()))
        }
        (_, Some(throw)) => {
            let name = each(&throw.name, |name| format!(" <i>{}</i>", Escaped(name)));
            ("", format!("<b>{}</b>{name}", throw.worth().replace(',', ", ")))
        }
    };
    format!(
        "<tr class=\"{class}\"><td><div class=\"a-dice\">{drawn}</div></td><td>{worth}</td>\
         <td class=\"a-number\">{}</td><td class=\"a-number\">{:.1}%</td><td>{}</td></tr>\n",
        row.fraction,
        100.0 * row.probability,
        svg::bar(row.probability / likeliest),
    )
}
