//! Matches each declared source to a text, by what the text contains.

use super::Audit;
use crate::{
    evidence::{Identity, Selector, Text, Witness, WitnessError},
    remedy::{Adviser, Remedy},
    rules::{Document, Source},
    syntax::{Code, Diagnostic, File, list_of},
};
use std::{ops::Range, sync::Arc};

/// A file that may be the text of a source.
#[derive(Clone, Debug)]
pub struct SourceText {
    pub(super) file: Arc<File>,
    pub(super) origin: Origin,
    /// Or why the file could not be read.
    pub(super) text: Result<Text, String>,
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
    pub fn new(file: Arc<File>, origin: Origin) -> SourceText {
        SourceText { text: Ok(Text::of(file.clone())), file, origin }
    }

    /// A file that is mentioned only if a source has no text, in case it was meant.
    pub fn unreadable(name: String, why: String, origin: Origin) -> SourceText {
        SourceText { file: File::new(name, ""), origin, text: Err(why) }
    }
}

pub enum Match<'a> {
    Missing,
    /// A text was found but cannot be used, and an error says why.
    Faulty,
    Found(Box<Matched<'a>>),
}

pub struct Matched<'a> {
    pub file: &'a Arc<File>,
    pub witness: Witness<'a>,
}

/// A match for each of the document's sources.
pub fn identify<'a>(
    document: &Document,
    texts: &'a [SourceText],
    audit: &mut Audit,
) -> Vec<Match<'a>> {
    let identify = |source| {
        text_of(source, texts, audit.adviser).unwrap_or_else(|error| {
            audit.extend([error]);
            Match::Faulty
        })
    };
    document.sources.iter().map(identify).collect()
}

/// The part of whichever text is a source, if one is and can be used.
pub fn witness_of<'a>(source: &Source, texts: &'a [SourceText]) -> Option<Witness<'a>> {
    if let Ok(Match::Found(found)) = text_of(source, texts, Adviser::default()) {
        Some(found.witness)
    } else {
        None
    }
}

fn text_of<'a>(
    source: &Source,
    texts: &'a [SourceText],
    adviser: Adviser,
) -> Result<Match<'a>, Diagnostic> {
    let selector = selector(source);
    let rank = |candidate: &'a SourceText| {
        let text = candidate.text.as_ref().ok()?;
        let origin = match &candidate.origin {
            Origin::Named(name) if *name == source.name => &candidate.origin,
            _ if !text.holds(&selector) => return None,
            Origin::Named(_) => &Origin::Given,
            origin @ (Origin::Given
            | Origin::InGivenFolder
            | Origin::BesideGame
            | Origin::BuiltIn) => origin,
        };
        Some((origin, &candidate.file, text))
    };
    let candidates: Vec<_> = texts.iter().filter_map(rank).collect();
    let best = candidates.iter().map(|it| it.0).min();
    let mut found: Option<Matched> = None;
    for &(_, file, text) in candidates.iter().filter(|it| Some(it.0) == best) {
        let witness = text.witness(&selector).map_err(|error| unusable(source, file, &error))?;
        match &found {
            None => found = Some(Matched { file, witness }),
            Some(first) if first.witness.has_same_words(&witness) => {}
            Some(first) => {
                let (name, one, other) = (&source.name, &first.file.name, &file.name);
                return Err(Diagnostic::error(
                    Code::AmbiguousSource,
                    &source.span,
                    format!("`{one}` and `{other}` both match `{name}`, and their words differ"),
                    adviser.say(Remedy::PickText { source: name, file: one }),
                ));
            }
        }
    }
    Ok(found.map_or(Match::Missing, |found| Match::Found(Box::new(found))))
}

fn selector(source: &Source) -> Selector {
    let identity = match (&source.record, &source.containing) {
        (Some(id), _) => Identity::Record(id.clone()),
        (_, Some(phrase)) => Identity::Phrase(phrase.clone()),
        _ => Identity::Unknown,
    };
    let (from, to) = source.stretch.clone().unzip();
    Selector { identity, field: source.field.clone(), from, to }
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
