//! The findings as a writer works through them: each with its passage, and what is merely not done yet in a line.

use super::{
    audit::{finding, place},
    note, prose,
};
use crate::{
    analysis::counted,
    check::{Audit, Mark, MarkedSource},
    syntax::{Code, Diagnostic, Span},
};
use maud::{Markup, html};

/// Of the text on either side of the words that a finding points to, and of those words.
const CONTEXT_BYTES: usize = 70;
const LONGEST_BYTES: usize = 280;

/// Whether it says only that the citing is not finished.
pub fn is_work_to_do(audit: &Audit, finding: &Diagnostic) -> bool {
    let is_fresh = |it: &MarkedSource| it.name == finding.span.text() && it.unaccounted_words > 0;
    matches!(finding.code, Code::UncitedPassage | Code::NoProvenance)
        || finding.code == Code::UnusedName && audit.sources.iter().any(is_fresh)
        || finding.code == Code::CutShort && source_of(audit, &finding.span).is_some()
}

pub fn findings(audit: &Audit, fix: &dyn Fn(usize) -> Option<String>) -> Markup {
    let all = audit.findings.iter().map(|it| &it.diagnostic).enumerate();
    let (to_do, others): (Vec<_>, Vec<_>) = all.partition(|it| is_work_to_do(audit, it.1));
    let buttons = |index: usize, it: &Diagnostic| {
        html! {
            div.a-actions {
                @if let Some(words) = fix(index) { button data-fix=(index) { (prose(&words)) } }
                @if it.span.file.name == audit.file { button.a-go data-line=(it.span.line()) { "Go to line " (it.span.line()) } }
                button.a-go data-manual={ "findings#" (it.code) } { "What does this mean?" }
            }
        }
    };
    html! {
        @if !audit.findings.is_empty() {
            ul.a-findings {
                @for (index, it) in others { (finding(audit, it, &prose, &|span| quotation(audit, span), buttons(index, it))) }
                @if !to_do.is_empty() { (work(audit, &Vec::from_iter(to_do.into_iter().map(|it| it.1)))) }
            }
        }
    }
}

fn work(audit: &Audit, found: &[&Diagnostic]) -> Markup {
    let rules = Vec::from_iter(found.iter().filter(|it| it.code == Code::NoProvenance));
    let texts = Vec::from_iter(audit.sources.iter().filter_map(|source| {
        let is_its = |it: &&&Diagnostic| {
            it.code == Code::UncitedPassage
                && source_of(audit, &it.span).is_some_and(|its| its.name == source.name)
        };
        let first = found.iter().find(is_its)?;
        Some((
            source,
            source
                .stretches
                .iter()
                .find(|it| it.mark == Mark::Unaccounted)
                .map_or(&first.span, |it| &it.span),
        ))
    }));
    html! {
        li.a-is-work {
            p {
                span.a-tag { "to do" } " "
                @for (source, first) in texts {
                    "Account for " (counted(source.unaccounted_words, "more word")) " of " code { (source.name) } " ("
                    button.a-go data-source=(source.name) data-from=(first.start) data-to=(first.end) { "show the first" } "). "
                }
                @if let Some(first) = rules.first() {
                    "Say where each rule comes from ("
                    button.a-go data-line=(first.span.line()) { "begin with line " (first.span.line()) } ")."
                }
            }
            (note(prose("Click on a rule, select its passage under Source, and press Cite. A rule that has none ends with `[assumed]`.")))
        }
    }
}

fn source_of<'a>(audit: &'a Audit, span: &Span) -> Option<&'a MarkedSource> {
    // One file may hold several sources.
    let is_in_file =
        |it: &&MarkedSource| it.file.as_ref().is_some_and(|it| it.name == span.file.name);
    let holds = |it: &&MarkedSource| {
        it.stretches.iter().any(|it| (it.span.start..it.span.end).contains(&span.start))
    };
    audit.sources.iter().filter(is_in_file).find(holds)
}

/// Nothing, unless the place is in a source.
fn quotation(audit: &Audit, span: &Span) -> Markup {
    let Some(source) = source_of(audit, span) else { return html! {} };
    let text = &span.file.text;
    let bound = |end: fn(&[crate::check::Stretch]) -> Option<usize>| {
        end(&source.stretches).unwrap_or(span.start)
    };
    let (first, last) =
        (bound(|it| Some(it.first()?.span.start)), bound(|it| Some(it.last()?.span.end)));
    let end = text.floor_char_boundary(span.end.min(span.start + LONGEST_BYTES));
    let start = text.ceil_char_boundary(span.start.saturating_sub(CONTEXT_BYTES).max(first));
    let stop = text.floor_char_boundary((end + CONTEXT_BYTES).min(last)).max(end);
    let (before, after) = (&text[start..span.start], &text[end..stop]);
    // A word that is cut in two is left out.
    let before =
        if start > first { before.find(' ').map_or("", |at| &before[at..]) } else { before };
    let after = if stop < last { after.rfind(' ').map_or("", |at| &after[..at]) } else { after };
    html! {
        button.a-quote data-source=(source.name) data-from=(span.start) data-to=(span.end) title={ "Show this in " (place(span)) } {
            @if start > first { "…" } (before) mark { (text[span.start..end]) } (after) @if stop < last { " …" }
        }
    }
}
