//! What follows the typing: colours, findings, the board, the rules and the sources.

use super::{Workbench, draft::Draft, edit::units_before, problem::Answer};
use crate::{
    CheckOptions, DrawOptions, GameFile,
    check::Audit,
    limits,
    rules::{Choices, Document, Reading},
    syntax::{self, Severity},
    view::{
        audit::severity_name,
        english,
        html::{self, Links},
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Typed {
    text: String,
}

pub fn highlight(Typed { text }: Typed) -> Value {
    if text.len() > limits::FILE_BYTES {
        return json!([]);
    }
    let units = units_before(&text);
    let tokens = syntax::highlight(&text).into_iter();
    tokens.map(|(bytes, kind)| json!([units[bytes.start], units[bytes.end], kind.name()])).collect()
}

pub fn inspect(bench: &Workbench, draft: Draft) -> Answer {
    let file = draft.file(&bench.folder).with_only(bench.texts.of(&bench.folder));
    let (document, chosen) = (&file.document, draft.chosen_in(&file));
    let audit = file.check(&chosen.choices(), &CheckOptions::default().quick(true))?.inner;
    let usual = Choices { players: None, ..chosen.choices() };
    let players = document.select(&usual).ok().map(|it| it.seats);
    Ok(json!({
        "title": document.title,
        "tally": {
            "errors": audit.count(Severity::Error),
            "warnings": audit.count(Severity::Warning),
            "verified": audit.citations.verified,
            "unverified": audit.citations.unverified,
        },
        "findings": html::findings(&audit),
        "places": places(&audit, &draft),
        "views": views(&file, &chosen.choices(), &audit),
        "sources": sources(document, &audit),
        "readings": document.readings.iter().map(|it| reading(it, &audit)).collect::<Vec<_>>(),
        "players": players.map(|it| json!({ "least": it.least, "most": it.most, "usual": it.count })),
        "choices": chosen,
        "verdicts": html::verdicts(document, &audit, None, &Links::default()),
    }))
}

/// None while the rules have a mistake.
fn views(file: &GameFile, choices: &Choices, audit: &Audit) -> Option<Value> {
    let rules = file.document.rules(choices).ok()?;
    Some(json!({
        "picture": file.draw(choices, &DrawOptions::default().empty()).ok()?,
        "falls": html::falls(&rules),
        "rules": html::rule_sheet(&english::sheet(&file.document, &rules, &audit.rules), &Links::default()),
    }))
}

/// What to underline in the editor.
fn places(audit: &Audit, draft: &Draft) -> Value {
    let units = units_before(&draft.text);
    let places = audit.findings.iter().map(|it| &it.diagnostic).filter_map(|finding| {
        let span = Some(&finding.span).filter(|span| span.file.name == draft.name)?;
        let kind = (finding.severity != Severity::Note).then(|| severity_name(finding.severity))?;
        Some(json!([units.get(span.start)?, units.get(span.end)?, kind]))
    });
    places.collect()
}

fn sources(document: &Document, audit: &Audit) -> Value {
    let sources = document.sources.iter().zip(&audit.sources).map(|(source, marked)| {
        json!({
            "name": source.name,
            "reference": source.reference,
            "record": source.record,
            "marked": marked.file.as_ref().map(|_| html::source(marked)),
        })
    });
    sources.collect()
}

fn reading(reading: &Reading, audit: &Audit) -> Value {
    let judged = audit.readings.iter().find(|it| it.name == reading.name);
    let options = reading.options.iter().map(|option| {
        let judged = judged.and_then(|it| it.options.iter().find(|it| it.name == option.name));
        let verdict = judged.and_then(|it| it.judgement.as_ref()).map(|it| it.verdict.name());
        json!({ "name": option.name, "verdict": verdict })
    });
    json!({
        "name": reading.name,
        "question": reading.question,
        "usual": reading.default,
        "bounds": reading.bounds,
        "options": options.collect::<Vec<_>>(),
    })
}
