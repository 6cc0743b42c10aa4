//! What follows the typing: colours, findings, the board, the rules and the sources.

use super::{
    Workbench,
    draft::Draft,
    edit::{self, units_before},
    problem::Answer,
    sources::files_of,
    version::version_of,
};
use crate::{
    CheckOptions, GameFile,
    check::{Audit, SourceText},
    editor, limits,
    rules::{Choices, Document, Reading, Rules},
    syntax::{self, Diagnostic, Severity},
    view::{
        audit::severity_name,
        english,
        html::{self, Links},
        svg::{self, Room},
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Typed {
    text: String,
}

#[derive(Deserialize)]
pub struct Inspect {
    #[serde(flatten)]
    draft: Draft,
    /// For the picture of the board.
    #[serde(default)]
    room: Room,
}

/// More hints than this are not worth carrying out in advance.
const MOST_FIXES: usize = 20;

pub fn highlight(Typed { text }: Typed) -> Value {
    if text.len() > limits::FILE_BYTES {
        return json!([]);
    }
    let units = units_before(&text);
    let tokens = syntax::highlight(&text).into_iter();
    tokens.map(|(bytes, kind)| json!([units[bytes.start], units[bytes.end], kind.name()])).collect()
}

pub fn inspect(bench: &Workbench, Inspect { draft, room }: Inspect) -> Answer {
    let file = draft.with_texts(bench);
    let (document, chosen) = (&file.document, draft.chosen_in(&file));
    let audit = file.check(&chosen.choices(), &CheckOptions::default().quick(true))?.inner;
    let usual = Choices { players: None, ..chosen.choices() };
    let players = document.select(&usual).ok().map(|it| it.seats);
    let findings = || audit.findings.iter().map(|it| &it.diagnostic);
    let is_work = |it: &&Diagnostic| html::is_work_to_do(&audit, it);
    let fixes = findings().take(MOST_FIXES).map(|it| editor::fixed(document, it));
    let fixes = Vec::from_iter(
        fixes.map(|it| Some(edit::answer(&draft.text, &it?, String::new())["edit"].take())),
    );
    let label =
        |at: usize| fixes.get(at)?.as_ref().and(editor::fix_label(&audit.findings[at].diagnostic));
    let views = views(&file, &chosen.choices(), &audit, room);
    Ok(json!({
        "title": document.title,
        "tally": {
            "errors": audit.count(Severity::Error),
            "warnings": findings().filter(|it| it.severity == Severity::Warning && !is_work(it)).count(),
            "hasWork": findings().any(|it| is_work(&it)),
            "verified": audit.citations.verified,
            "unverified": audit.citations.unverified,
        },
        "findings": html::worklist(&audit, label),
        "fixes": fixes,
        "places": places(&audit, &draft),
        "sketch": sketch(document, &chosen.choices(), views.is_none().then_some(room)),
        "views": views,
        "sources": sources(document, &audit, &bench.texts.of(&bench.folder)),
        "readings": document.readings.iter().map(|it| reading(it, &audit)).collect::<Vec<_>>(),
        "players": players.map(|it| json!({ "least": it.least, "most": it.most, "usual": it.count })),
        "choices": chosen,
        "verdicts": html::verdicts(document, &audit, None, &Links::default()),
    }))
}

/// None while the rules have a mistake.
fn views(file: &GameFile, choices: &Choices, audit: &Audit, room: Room) -> Option<Value> {
    let rules = file.document.rules(choices).ok()?;
    let sheet = english::sheet(&file.document, &rules, &audit.rules);
    let meanings = sheet.questions.iter().filter_map(|question| {
        Some((&question.name, &question.answers.iter().find(|it| it.is_chosen)?.stated))
    });
    Some(json!({
        "meanings": Vec::from_iter(meanings),
        "picture": svg::on_screen(&rules, None, room),
        "falls": html::falls(&rules),
        "rules": html::rule_sheet(&sheet, &Links::default()),
    }))
}

/// The board and its tracks, as far as their own lines are right. By these two the page knows whether
/// the last good picture is still a true one.
fn sketch(document: &Document, choices: &Choices, room: Option<Room>) -> Option<Value> {
    let rules = Rules::equipment(document, document.select(choices).ok()?)?;
    let tracks = Vec::from_iter(
        rules.tracks.tracks.iter().map(|it| (&it.spaces, it.goes_off, it.repeats_from)),
    );
    let sets = Vec::from_iter(rules.regions.iter().map(|it| (&it.0, &it.1)));
    Some(json!({
        "board": version_of(&format!("{:?}", (rules.board.shape, &rules.board.spaces))),
        "tracks": (!tracks.is_empty()).then(|| version_of(&format!("{tracks:?}{sets:?}"))),
        "track": rules.tracks.tracks.first().map(|it| &it.name),
        "picture": room.map(|room| svg::on_screen(&rules, None, room)),
    }))
}

/// What to underline in the editor.
fn places(audit: &Audit, draft: &Draft) -> Value {
    let units = units_before(&draft.text);
    let places = audit.findings.iter().map(|it| &it.diagnostic).filter_map(|finding| {
        let span = Some(&finding.span).filter(|span| span.file.name == draft.name)?;
        let is_fault = finding.severity != Severity::Note && !html::is_work_to_do(audit, finding);
        let kind = is_fault.then(|| severity_name(finding.severity))?;
        Some(json!([units.get(span.start)?, units.get(span.end)?, kind]))
    });
    places.collect()
}

fn sources(document: &Document, audit: &Audit, texts: &[SourceText]) -> Value {
    let sources = document.sources.iter().zip(&audit.sources).map(|(source, marked)| {
        json!({
            "name": source.name,
            "reference": source.reference,
            "record": source.record,
            "files": files_of(document, source, texts),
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
