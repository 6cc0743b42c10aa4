//! Carries out a hint.

use super::{placing::with_statements, spliced};
use crate::{
    rules::Document,
    syntax::{Diagnostic, Fix},
};

/// The game's text with the change that a finding's hint spells out, if it spells one out for this file.
pub fn fixed(document: &Document, finding: &Diagnostic) -> Option<String> {
    let file = &document.tree.file;
    match finding.fix()? {
        Fix::Replace(span, words) => {
            (span.file == *file).then(|| spliced(&file.text, span.start..span.end, words))
        }
        Fix::Add(lines) => Some(with_statements(document, lines, &[], None).text),
    }
}

/// What a button that does so should say.
pub fn fix_label(finding: &Diagnostic) -> Option<String> {
    const LONGEST: usize = 32;
    let quoted = |verb: &str, words: &str, or_else: &str| match words.chars().count() {
        ..=LONGEST if !words.contains('\n') => format!("{verb} `{words}`"),
        _ => format!("{verb} {or_else}"),
    };
    Some(match finding.fix()? {
        Fix::Replace(_, words) if words.is_empty() => "Remove it".into(),
        Fix::Replace(_, words) => quoted("Write", words, "this line"),
        Fix::Add(lines) if lines.len() == 1 => quoted("Add", &lines[0], "this line"),
        Fix::Add(_) => "Add these lines".into(),
    })
}
