//! Each reading and variant, with its options and their verdicts.

use super::{
    links::{Links, choice},
    note, prose,
};
use crate::{
    check::{Audit, Judgement},
    rules::{Document, Reading},
    view::english::Sheet,
};
use maud::{Markup, html};

pub fn verdicts(
    document: &Document,
    audit: &Audit,
    sheet: Option<&Sheet>,
    links: &Links,
) -> Markup {
    html! {
        @for (index, reading) in document.readings.iter().enumerate() {
            @let (id, label) = choice(index, None);
            h3.a-question id=(id) data-line=(reading.span.line()) {
                (label) ". " (reading.question.as_deref().unwrap_or_default()) " "
                small {
                    @if reading.is_variant { "variant " } @else { "reading " }
                    code { (reading.name) }
                    (links.to_passages(&id))
                }
            }
            table.a-table.a-options { tbody { (options(index, reading, audit, sheet, links)) } }
        }
        @if !audit.pairs.is_empty() {
            h3.a-question { "Options that fail only together" }
            table.a-table.a-options {
                tbody {
                    @for pair in &audit.pairs {
                        @let [first, second] = &pair.options;
                        tr {
                            td { (setting(&first.0, &first.1)) " with " (setting(&second.0, &second.1)) }
                            td { (tag(&pair.judgement)) }
                            td { (prose(&pair.judgement.reason)) }
                        }
                    }
                }
            }
        }
    }
}

pub fn setting(reading: &str, option: &str) -> Markup {
    html! { code { (reading) "=" (option) } }
}

fn options(
    index: usize,
    reading: &Reading,
    audit: &Audit,
    sheet: Option<&Sheet>,
    links: &Links,
) -> Markup {
    let judged = audit.readings.iter().find(|it| it.name == reading.name);
    let question = sheet.and_then(|it| it.questions.iter().find(|it| it.name == reading.name));
    let answers = question.map_or(&[][..], |question| &question.answers);
    // A number may be chosen that is none of those judged.
    let declared = || reading.options.iter().map(|option| &option.name);
    let others = answers.iter().map(|it| &it.name).filter(|name| declared().all(|it| it != *name));
    let row = |at: usize, name: &String| {
        let (id, label) = choice(index, Some(at));
        let judged = judged.and_then(|it| it.options.iter().find(|it| it.name == *name));
        let answer = answers.iter().find(|it| it.name == *name);
        let state = match answer.map(|it| it.is_chosen).or(judged.map(|it| it.is_chosen)) {
            Some(true) => "in force",
            _ if *name == reading.default => "the default",
            _ => "",
        };
        let judgement = judged.and_then(|it| it.judgement.as_ref());
        let meaning = html! { @if let Some(it) = answer { (it.meaning) } };
        let reason = judgement.map(|it| prose(&it.reason)).unwrap_or_default();
        let (first, second) =
            if meaning.0.is_empty() { (reason, meaning) } else { (meaning, reason) };
        html! {
            tr id=(id) {
                td { span.a-where { (label) } " " b { (name) } (note(html! { (state) })) }
                td { @if let Some(it) = judgement { (tag(it)) } }
                td { (first) (note(html! { (second) (links.to_passages(&id)) })) }
            }
        }
    };
    html! { @for (at, name) in declared().chain(others).enumerate() { (row(at, name)) } }
}

fn tag(judgement: &Judgement) -> Markup {
    let verdict = judgement.verdict.name();
    html! { span class={ "a-tag a-" (verdict) } { (verdict) } }
}
