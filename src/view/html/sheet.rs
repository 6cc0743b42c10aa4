//! The rule sheet, each rule with where it comes from.

use super::{
    links::{Links, rule_id},
    note, prose,
};
use crate::{
    rules::Provenance,
    view::english::{Item, Sheet},
};
use maud::{Markup, html};

pub fn rule_sheet(sheet: &Sheet, links: &Links) -> Markup {
    html! {
        div.a-sheet {
            @for section in &sheet.sections {
                h3 aria-level=[links.is_alone().then_some(2)] { (section.heading) }
                ol { @for item in &section.items { (rule(item, links)) } }
            }
        }
    }
}

fn rule(item: &Item, links: &Links) -> Markup {
    let id = rule_id(item);
    // A borrowed rule stands in another file.
    let is_own = item.provenance != Some(Provenance::Borrowed) || !item.citations.is_empty();
    let line = item.span.as_ref().filter(|_| is_own).map(|it| it.line());
    let is_doubtful = matches!(item.provenance, Some(Provenance::Emended | Provenance::Assumed));
    html! {
        li id=(id) value=(item.number) data-line=[line] class=[is_doubtful.then_some("a-doubtful")] {
            (item.sentence)
            @if let Some(standing) = item.standing {
                " " span class={ "a-tag a-" (standing.name().replace(' ', "-")) } { (standing.name()) }
            }
            (note(html! { (prose(&item.origin)) (links.to_passages(&id)) }))
        }
    }
}
