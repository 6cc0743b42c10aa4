//! Matches each declared source to a text, by what the text contains.

use super::{
    Audit, copies,
    matched::{Match, Matched},
};
use crate::{
    evidence::{Identity, Selector, Text, WitnessError},
    rules::{Document, Source},
    syntax::{Code, Diagnostic, File, ast::Detail, list_of},
};
use std::{ops::Range, sync::Arc};
use unicode_normalization::UnicodeNormalization;

/// A file that may be the text of a source. Its clones share its index.
#[derive(Clone, Debug)]
pub struct SourceText {
    pub(super) file: Arc<File>,
    pub(super) origin: Origin,
    /// Or why the file could not be read.
    pub(super) text: Result<Arc<Text>, String>,
}

/// How a text came to hand. A match among the earlier kinds hides any among the later.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The reader says that it is the source of this name.
    Named(String),
    Given,
    InGivenFolder,
    BesideGame,
    BuiltIn,
}

impl SourceText {
    pub fn new(text: Text, origin: Origin) -> SourceText {
        SourceText { file: text.file().clone(), text: Ok(Arc::new(text)), origin }
    }

    /// Whether the source names this file, with or without the folders that it is in.
    pub(super) fn is_named_by(&self, source: &Source) -> bool {
        let plain = |path: &str| format!("/{}", path.nfc()).to_lowercase().replace('\\', "/");
        let named = source.details.get(Detail::File);
        named.is_some_and(|name| plain(&self.file.name).ends_with(&plain(name)))
    }

    /// A file that is mentioned only if a source has no text, in case it was meant.
    pub fn unreadable(name: String, why: String, origin: Origin) -> SourceText {
        SourceText { file: File::new(name, ""), origin, text: Err(why) }
    }
}

/// A match for each of the document's sources.
pub fn identify<'a>(
    document: &Document,
    texts: &'a [SourceText],
    audit: &mut Audit,
) -> Vec<Match<'a>> {
    let identify = |source| {
        let (found, remark) = text_of(document, source, texts);
        audit.extend(remark);
        found
    };
    document.sources.iter().map(identify).collect()
}

/// Whichever text is a source, if one is and can be used.
pub fn text_matching<'a>(
    document: &Document,
    source: &Source,
    texts: &'a [SourceText],
) -> Option<Matched<'a>> {
    if let Match::Found(found) = text_of(document, source, texts).0 { Some(*found) } else { None }
}

/// With the error if it is faulty, or a note if there was a choice.
fn text_of<'a>(
    document: &Document,
    source: &Source,
    texts: &'a [SourceText],
) -> (Match<'a>, Option<Diagnostic>) {
    let selector = selector(source);
    let rank = |candidate: &'a SourceText| {
        let (text, is_named) = (candidate.text.as_ref().ok()?, candidate.is_named_by(source));
        let origin = match &candidate.origin {
            Origin::Named(name) if *name == source.name => &candidate.origin,
            _ if !(is_named && selector.identity == Identity::Unknown || text.holds(&selector)) => {
                return None;
            }
            Origin::Named(_) => &Origin::Given,
            origin @ (Origin::Given
            | Origin::InGivenFolder
            | Origin::BesideGame
            | Origin::BuiltIn) => origin,
        };
        // A text given by itself is meant more surely than one that the source names, and that more than any other.
        Some(((origin.min(&Origin::InGivenFolder), !is_named, origin), text))
    };
    let mut candidates: Vec<_> = texts.iter().filter_map(rank).collect();
    candidates.sort_by_key(|it| it.0);
    let (mut partial, mut fault) = (vec![], None);
    for equals in candidates.chunk_by(|a, b| a.0 == b.0) {
        let mut whole = vec![];
        for (_, text) in equals {
            match text.witness(&selector) {
                Ok(witness) => whole.push(Matched { file: text.file(), witness }),
                Err(error) => {
                    partial.push(text.name());
                    fault.get_or_insert_with(|| unusable(source, text.file(), &error));
                }
            }
        }
        if !whole.is_empty() {
            let (chosen, remark) = copies::choose(document, source, whole, &partial);
            let named = source.details.get(Detail::File).filter(|_| equals[0].0.1);
            let instead =
                named.map(|it| copies::instead_of_the_named(source, it, &chosen.file.name));
            return (Match::Found(Box::new(chosen)), instead.or(remark));
        }
        // No other copy may stand in for one that was asked for.
        if equals[0].0.0 < &Origin::InGivenFolder || !equals[0].0.1 {
            break;
        }
    }
    (if fault.is_some() { Match::Faulty } else { Match::Missing }, fault)
}

fn selector(source: &Source) -> Selector {
    let identity = match (&source.record, &source.containing) {
        (Some(id), _) => Identity::Record(id.clone()),
        (_, Some(phrase)) => Identity::Phrase(phrase.clone()),
        _ => Identity::Unknown,
    };
    let (from, to) = source.stretch.clone().unzip();
    let language = source.details.get(Detail::Language).map(String::from);
    Selector { identity, field: source.field.clone(), from, to, language }
}

fn unusable(source: &Source, file: &Arc<File>, error: &WitnessError) -> Diagnostic {
    let message = format!("in `{}`, {error}", file.name);
    let bad = |hint: &str| Diagnostic::error(Code::BadSource, &source.span, &message, hint);
    let show = |found: Diagnostic, bytes: &Range<usize>| {
        found.with_related(&file.span(bytes.clone()), "one of them")
    };
    match error {
        WitnessError::NoRecord { ids } => bad(&format!("add `record` and {}", list_of(ids, "or"))),
        WitnessError::NoField { fields, .. } => {
            bad(&format!("after `field`, write {}", list_of(fields, "or")))
        }
        WitnessError::DifferingRecords { first, second } => {
            let found = Diagnostic::error(
                Code::AmbiguousSource,
                &source.span,
                &message,
                "remove one from the file",
            );
            [first, second].into_iter().fold(found, show)
        }
        WitnessError::AmbiguousStart { places, .. } => {
            places.iter().take(3).fold(bad("give more words after `from`"), show)
        }
        WitnessError::NoStart(_) | WitnessError::NoEnd(_) => {
            bad("copy the words from the text, in its own spelling")
        }
    }
}
