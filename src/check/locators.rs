//! Finds the passage that each locator points at.

use super::{
    Audit, Origin, SourceText, at_most, counted,
    ledger::Ledger,
    matched::{Match, Matched},
    note,
};
use crate::{
    budgets,
    evidence::{Candidate, LocateError, Passage},
    limits,
    remedy::{Adviser, Remedy},
    rules::Source,
    syntax::{Code, Diagnostic, Span, ast::Detail},
};

const CANDIDATES_SHOWN: usize = 4;
const REMARKS: &str = "these words are read as a quotation; a remark of your own goes after a `#`";

/// How many locators are worth suggesting in a text: at worst, each costs a pass over all of it.
pub fn suggestions_in(text: &Matched) -> usize {
    (budgets::LOCATOR_SEARCH_WORDS / text.witness.word_count().max(1)).clamp(1, limits::ERRORS)
}

pub fn find(ledger: &mut Ledger, texts: &[SourceText], audit: &mut Audit) {
    let (counts, mut broken) = (&mut audit.citations, vec![]);
    let mut unseen = vec![0; ledger.matches.len()];
    for cite in ledger.entries.iter_mut().flat_map(|entry| &mut entry.cites) {
        let Some(source) = cite.source else { continue };
        let Some((locator, span)) = &cite.locator else {
            counts.pages += 1;
            continue;
        };
        match &ledger.matches[source] {
            _ if locator.is_empty() => broken.push(wordless(span)),
            // Looking for the nearest passage is slow, and the audit has failed already.
            Match::Found(text) if broken.len() > suggestions_in(text) => counts.unverified += 1,
            Match::Found(text) => match text.witness.find(locator) {
                Ok(passage) => {
                    counts.verified += 1;
                    cite.unread = text.witness.language_of(&passage).err();
                    cite.passage = Some(passage);
                }
                Err(error) => {
                    cite.guess = guess(&error).cloned();
                    let mut found = explain(span, text, &error);
                    let is_after_colon =
                        cite.citation.reason.as_ref().is_some_and(|it| it.span == *span);
                    found.notes.extend(is_after_colon.then(|| REMARKS.into()));
                    broken.push(found);
                }
            },
            Match::Missing | Match::Faulty => {
                counts.unverified += 1;
                unseen[source] += 1;
            }
        }
    }
    counts.broken = broken.len();
    audit.extend(at_most(broken.into_iter()));
    let sources = ledger.document.sources.iter().zip(&ledger.matches).zip(unseen);
    let missing = sources.filter(|((_, it), count)| matches!(it, Match::Missing) && *count > 0);
    let note = |((source, _), count)| unverified(source, count, texts, audit.adviser);
    audit.extend(at_most(missing.map(note)));
}

fn wordless(span: &Span) -> Diagnostic {
    let hint = "quote the first and last few words of the passage, with `...` between them";
    Diagnostic::error(Code::BrokenLocator, span, LocateError::Empty.to_string(), hint)
}

fn guess(error: &LocateError) -> Option<&Passage> {
    match error {
        LocateError::Empty => None,
        LocateError::NotFound { nearest } => nearest.as_ref(),
        LocateError::NoEnd { reach } | LocateError::TooManyClauses { reach, .. } => Some(reach),
        LocateError::Ambiguous { candidates, .. }
        | LocateError::OrdinalOutOfRange { candidates, .. } => {
            likeliest(candidates).first().map(|it| &it.passage)
        }
    }
}

fn likeliest(candidates: &[Candidate]) -> Vec<&Candidate> {
    let mut likeliest: Vec<&Candidate> = candidates.iter().collect();
    likeliest.sort_by_key(|candidate| !candidate.has_end);
    likeliest.truncate(CANDIDATES_SHOWN);
    likeliest
}

fn explain(span: &Span, text: &Matched, error: &LocateError) -> Diagnostic {
    let at = |passage: &Passage| text.file.span(passage.bytes.clone());
    let broken =
        |hint: String| Diagnostic::error(Code::BrokenLocator, span, error.to_string(), hint);
    let if_meant = |passage: &Passage| {
        let locator =
            text.witness.locator_for(passage).map(|it| it.to_string()).unwrap_or_default();
        // A count of clauses, or an ordinal, would have to be changed too.
        let is_alone = locator.ends_with('"') && span.file.text[span.end..].starts_with(']');
        broken(format!("if the rule agrees with this passage, cite it as {locator}"))
            .respelt(Some(&*locator).filter(|_| is_alone && span.text().starts_with(['"', '“'])))
    };
    match error {
        LocateError::Empty => wordless(span),
        LocateError::NotFound { nearest: None } => {
            broken(format!("copy the words from `{}`, in its own spelling", text.file.name))
        }
        LocateError::NotFound { nearest: Some(nearest) } => {
            if_meant(nearest).with_related(&at(nearest), "the nearest passage")
        }
        LocateError::NoEnd { reach } => {
            if_meant(reach).with_related(&at(reach), "the text has this")
        }
        LocateError::TooManyClauses { reach, needed, .. } => broken(format!(
            "see whether the last words should be in this part; if the passage does run on, write `, {needed} clauses` after it"
        ))
        .with_related(&at(reach), "the last words are not in this"),
        LocateError::Ambiguous { candidates, .. }
        | LocateError::OrdinalOutOfRange { candidates, .. } => {
            let hint = "write the locator that stands beside the passage that you mean";
            let found = Diagnostic::error(Code::AmbiguousLocator, span, error.to_string(), hint);
            likeliest(candidates)
                .iter()
                .fold(found, |found, it| found.with_related(&at(&it.passage), it.locator.to_string()))
        }
    }
}

fn unverified(source: &Source, count: usize, texts: &[SourceText], adviser: Adviser) -> Diagnostic {
    let name = &source.name;
    let place = adviser.say(Remedy::PutText);
    let (file, address) = (source.details.get(Detail::File), source.details.get(Detail::Address));
    let from = address.map(|it| format!(" from {it}")).unwrap_or_default();
    let (reference, called) = (&source.reference, file.map(|it| format!(" as `{it}`")));
    let hint = match (&source.record, &source.containing, called) {
        (Some(id), ..) => {
            let from = address.unwrap_or("the game's evidence at ludii.games");
            format!(
                "copy the Digital Ludeme Project's record {id} from {from}, and save it {place}"
            )
        }
        (_, Some(phrase), _) => {
            format!(
                "get {reference}{from}, and save it {place}; it is known by the words \"{phrase}\""
            )
        }
        (_, _, Some(called)) => format!("get {reference}{from}, and save it{called} {place}"),
        _ => format!(
            "get {reference}{from} and {}; or add `containing \"a phrase of it\"` to this line, so that it can be recognised",
            adviser.say(Remedy::NameText { source: name })
        ),
    };
    let message =
        format!("the text of `{name}` is not at hand: {} unverified", counted(count, "locator"));
    let mut texts = Vec::from_iter(texts);
    texts.sort_by_key(|it| {
        (!it.is_named_by(source), it.origin > Origin::Given, is_picture(&it.file.name))
    });
    let remarks = texts.iter().filter_map(|text| match &text.text {
        Err(why) => Some(why.clone()),
        Ok(_) if text.origin == Origin::Given || text.is_named_by(source) => {
            let file = &text.file.name;
            let remedy = adviser.say(Remedy::InsistOnText { source: name, file });
            Some(format!("`{file}` was not recognised as it; {remedy}"))
        }
        Ok(_) => None,
    });
    remarks.take(3).fold(note(Code::Unverified, &source.span, message, hint), Diagnostic::with_note)
}

/// A folder may have many, and none was meant for a text.
fn is_picture(name: &str) -> bool {
    [".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff"]
        .iter()
        .any(|it| name.to_lowercase().ends_with(it))
}
