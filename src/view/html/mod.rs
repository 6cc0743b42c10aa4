//! The report, and the parts of it that the workbench shows one by one.
//!
//! Every part is a `maud` template that returns markup, so an author's words cannot reach a page
//! unescaped; it becomes a string only here and in [`Report::page`]. The parts have no scripts, and no
//! styles of their own but for [`STYLES`], so that the report and the workbench can share them. What stands
//! for a line of the game has `data-line`, and each run of a source's text has its byte offset in `data-start`.

mod account;
mod audit;
mod comparison;
mod excerpt;
mod falls;
mod links;
mod page;
mod player;
mod questions;
mod readings;
mod report;
mod sheet;
mod simulation;
mod source;
mod worklist;

pub use links::Links;
pub use player::Kit;
pub use questions::page as questions_page;
pub use report::Report;
pub use simulation::Simulated;
pub use worklist::is_work_to_do;

use super::{english::Sheet, figures::Account, markup::written};
use crate::{
    analysis::Comparison,
    check::{
        Audit, MarkedSource,
        review::{Question, Survey},
    },
    rules::{Document, Rules},
};
use maud::{Markup, html};

pub const STYLES: &str = include_str!("fragments.css");

/// The findings as a writer works through them. `fix` gives the words for the button of one that can be carried out.
pub fn worklist(audit: &Audit, fix: impl Fn(usize) -> Option<String>) -> String {
    written(worklist::findings(audit, &fix))
}

pub fn summary(audit: &Audit) -> String {
    written(audit::summary(audit))
}

pub fn account(account: &Account) -> String {
    written(account::tables(account))
}

pub fn simulation(simulated: &Simulated) -> String {
    written(simulated.charts())
}

pub fn comparison(comparison: &Comparison) -> String {
    written(comparison::charts(comparison))
}

pub fn question(survey: &Survey, question: &Question) -> String {
    written(questions::question(survey, question, "answer"))
}

pub fn falls(rules: &Rules) -> String {
    written(falls::tables_of_falls(rules))
}

/// With a sheet, each option is also put in words.
pub fn verdicts(
    document: &Document,
    audit: &Audit,
    sheet: Option<&Sheet>,
    links: &Links,
) -> String {
    written(readings::verdicts(document, audit, sheet, links))
}

pub fn rule_sheet(sheet: &Sheet, links: &Links) -> String {
    written(sheet::rule_sheet(sheet, links))
}

/// The whole text, word for word, with a link from each passage to the lines that cite it.
pub fn source(source: &MarkedSource) -> String {
    written(source::whole(source))
}

/// A message, with its names in backticks set as code.
fn prose(text: &str) -> Markup {
    let count = text.split('`').count();
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 0 { (part) }
            @else if index + 1 == count { "`" (part) }
            @else { code { (part) } }
        }
    }
}

/// A line of small print, unless there is nothing to say.
fn note(words: Markup) -> Markup {
    html! { @if !words.0.trim().is_empty() { p.a-note { (words) } } }
}
