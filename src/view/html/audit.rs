//! What the audit counted, and what it found.

use super::{note, prose};
use crate::{
    check::Audit,
    syntax::{Diagnostic, Severity, Span},
    view::{audit::severity_name, standings},
};
use maud::{Markup, html};
use std::{
    collections::BTreeSet,
    path::{Path, is_separator},
};

/// The counts that are not zero, but for errors, which are always given.
pub fn summary(audit: &Audit) -> Markup {
    let (citations, examples) = (audit.citations, audit.examples);
    let unaccounted = audit.sources.iter().map(|source| source.unaccounted_words).sum();
    let checks = [
        (audit.count(Severity::Error), "error", "", "a-error"),
        (audit.count(Severity::Warning), "warning", "", "a-warning"),
        (citations.verified, "citation", "verified", ""),
        (citations.pages_unchecked, "page", "not checked", ""),
        (citations.unverified, "citation", "not verified", "a-warning"),
        (citations.broken, "citation", "broken", "a-error"),
        (citations.pages, "citation", "by page only", ""),
        (unaccounted, "word", "unaccounted for", "a-warning"),
        (examples.passed, "example", "passed", ""),
        (examples.failed, "example", "failed", "a-error"),
        (examples.waived, "example", "waived", ""),
    ];
    let [errors, others @ ..] = checks;
    let shown = [errors].into_iter().chain(others.into_iter().filter(|(count, ..)| *count > 0));
    html! {
        dl.a-summary {
            @for (count, noun, state, class) in shown {
                div class=(if count == 0 { "" } else { class }) {
                    dt { (noun) @if count != 1 { "s" } " " (state) }
                    dd { (count) }
                }
            }
        }
        @if let Some(origins) = standings::in_a_line(audit) {
            p.a-note { "The rules that the file states: " (origins) "." }
        }
    }
}

pub fn findings(audit: &Audit) -> Markup {
    // A published page should not tell where its author keeps their files.
    let folders = absolute_folders(audit);
    let prose =
        |text: &str| prose(&folders.iter().fold(text.to_owned(), |it, f| it.replace(f, "")));
    html! {
        @if !audit.findings.is_empty() {
            ul.a-findings {
                @for it in &audit.findings { (finding(audit, &it.diagnostic, &prose, &|_| html! {}, html! {})) }
            }
        }
    }
}

pub fn place(span: &Span) -> String {
    let file = span.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let place = span.pages().map_or_else(|| format!("line {}", span.line()), |it| it.described());
    format!("{file}, {place}")
}

/// `quote` shows what stands at a place that it points to, and `last` goes at its end.
pub fn finding(
    audit: &Audit,
    finding: &Diagnostic,
    prose: &dyn Fn(&str) -> Markup,
    quote: &dyn Fn(&Span) -> Markup,
    last: Markup,
) -> Markup {
    let severity = severity_name(finding.severity);
    let line = (finding.span.file.name == audit.file).then(|| finding.span.line());
    html! {
        li class={ "a-is-" (severity) } data-line=[line] {
            span.a-tag { (severity) } " "
            span.a-where { (finding.code) " · " (place(&finding.span)) }
            p { (prose(&finding.message)) }
            (quote(&finding.span))
            @for (span, caption) in &finding.related {
                p.a-note { (place(span)) ": " (prose(caption)) }
                (quote(span))
            }
            @for text in finding.notes.iter().chain([&finding.hint]) { (note(prose(text))) }
            (last)
        }
    }
}

/// Those of the game and its texts, each with its last separator, and before any that holds it.
fn absolute_folders(audit: &Audit) -> Vec<&str> {
    let files = audit.texts.iter().chain([&audit.file]).filter(|it| Path::new(it).is_absolute());
    let folders = files.map(|file| file.trim_end_matches(|c| !is_separator(c)));
    folders.filter(|it| it.len() > 1).collect::<BTreeSet<_>>().into_iter().rev().collect()
}
