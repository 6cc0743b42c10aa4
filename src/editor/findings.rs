//! Findings for an editor that can show them only at a place of the game, and only as plain words.

use super::{definition::based_on, passages::excerpt};
use crate::{
    check::{Audit, MarkedSource},
    rules::Document,
    syntax::{Diagnostic, Span},
};

const MOST_QUOTED: usize = 160;

/// Its own place; or for one in a text or a base, the line of the game that brings that in.
pub fn place_in_game(document: &Document, audit: &Audit, finding: &Diagnostic) -> Span {
    let (file, span) = (&document.tree.file, &finding.span);
    let sources = || document.sources.iter().zip(&audit.sources);
    // One file may hold several sources.
    let is_in_file = |it: &MarkedSource| it.file.as_ref() == Some(&span.file);
    let is_in_stretch = |it: &MarkedSource| {
        is_in_file(it)
            && it.stretches.iter().any(|it| (it.span.start..it.span.end).contains(&span.start))
    };
    let source = sources().find(|it| is_in_stretch(it.1)).or(sources().find(|it| is_in_file(it.1)));
    let places = [span].into_iter().chain(source.map(|it| &it.0.span));
    let mut places = places.chain(finding.related.iter().map(|it| &it.0)).chain(based_on(document));
    places.find(|it| it.file == *file).cloned().unwrap_or_else(|| file.span(0..0))
}

/// Its message, what it points to in other files, its notes and its hint, on a line each.
pub fn in_words(document: &Document, finding: &Diagnostic) -> String {
    let elsewhere = |span: &Span, lead: &str| {
        let name = span.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let place = match span.pages() {
            Some(pages) => format!(", {}", pages.described()),
            None if span.file.is_converted => String::new(),
            None => format!(", line {}", span.line()),
        };
        let quoted = || format!("{lead}in {name}{place}: “{}”", excerpt(span, MOST_QUOTED));
        (span.file != document.tree.file).then(quoted)
    };
    let mut lines = vec![finding.message.clone()];
    lines.extend(elsewhere(&finding.span, ""));
    let related = finding.related.iter();
    lines.extend(related.filter_map(|(span, caption)| elsewhere(span, &format!("{caption}, "))));
    lines.extend(finding.notes.iter().map(|it| format!("note: {it}")));
    lines.extend((!finding.hint.is_empty()).then(|| format!("hint: {}", finding.hint)));
    lines.join("\n")
}
