//! What the audit counted, and what it found.

use super::{Escaped, each, note, prose};
use crate::{
    check::Audit,
    syntax::{Severity, Span},
    view::audit::{origins, severity_name},
};
use std::{
    collections::BTreeSet,
    path::{Path, is_separator},
};

/// The counts that are not zero, but for errors, which are always given.
pub fn summary(audit: &Audit) -> String {
    let (citations, examples) = (audit.citations, audit.examples);
    let unaccounted = audit.sources.iter().map(|source| source.unaccounted_words).sum();
    let checks = [
        (audit.count(Severity::Error), "error", "", "a-error"),
        (audit.count(Severity::Warning), "warning", "", "a-warning"),
        (citations.verified, "citation", "verified", ""),
        (citations.unverified, "citation", "not verified", "a-warning"),
        (citations.broken, "citation", "broken", "a-error"),
        (citations.pages, "citation", "by page only", ""),
        (unaccounted, "word", "unaccounted for", "a-warning"),
        (examples.passed, "example", "passed", ""),
        (examples.failed, "example", "failed", "a-error"),
        (examples.waived, "example", "waived", ""),
    ];
    let shown = checks.into_iter().filter(|(count, noun, ..)| *count > 0 || *noun == "error");
    let figures = each(shown, |(count, noun, state, class)| {
        let (plural, class) =
            (if count == 1 { "" } else { "s" }, if count == 0 { "" } else { class });
        format!("<div class=\"{class}\"><dt>{noun}{plural} {state}</dt><dd>{count}</dd></div>")
    });
    let origins = each(origins(audit), |it| format!("The rules that the file states: {it}."));
    format!("<dl class=\"a-summary\">{figures}</dl>\n{}", note(&origins))
}

/// Nothing, if there are none.
pub fn findings(audit: &Audit) -> String {
    // A published page should not tell where its author keeps their files.
    let folders = absolute_folders(audit);
    let prose =
        |text: &str| prose(&folders.iter().fold(text.to_owned(), |it, f| it.replace(f, "")));
    let place = |span: &Span| {
        let file = span.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        format!("{}, line {}", Escaped(file), span.line())
    };
    let items = each(audit.findings.iter().map(|it| &it.diagnostic), |finding| {
        let (severity, is_in_game) =
            (severity_name(finding.severity), finding.span.file.name == audit.file);
        let line =
            each(is_in_game.then(|| finding.span.line()), |it| format!(" data-line=\"{it}\""));
        let related = finding
            .related
            .iter()
            .map(|(span, caption)| format!("{}: {}", place(span), prose(caption)));
        let notes = finding.notes.iter().chain([&finding.hint]).map(|text| prose(text));
        format!(
            "<li class=\"a-is-{severity}\"{line}><span class=\"a-tag\">{severity}</span> \
             <span class=\"a-where\">{} · {}</span><p>{}</p>{}</li>\n",
            finding.code,
            place(&finding.span),
            prose(&finding.message),
            each(related.chain(notes), |html| note(&html)),
        )
    });
    if items.is_empty() { items } else { format!("<ul class=\"a-findings\">\n{items}</ul>\n") }
}

/// Those of the game and its texts, each with its last separator, and before any that holds it.
fn absolute_folders(audit: &Audit) -> Vec<&str> {
    let files = audit.texts.iter().chain([&audit.file]).filter(|it| Path::new(it).is_absolute());
    let folders = files.map(|file| file.trim_end_matches(|c| !is_separator(c)));
    folders.filter(|it| it.len() > 1).collect::<BTreeSet<_>>().into_iter().rev().collect()
}
