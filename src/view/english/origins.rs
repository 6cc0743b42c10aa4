//! Where a rule comes from, and how far that has been checked.

use super::wording::quoted;
use crate::{
    check::{RuleStanding, Standing},
    rules::{Citation, Provenance, Source},
    syntax::{
        ast::{Detail, Witness},
        list, pages_cited,
    },
};

/// A sentence for each citation, and one for the standing unless those have said it.
pub fn of(
    citations: &[Citation],
    checked: Option<&RuleStanding>,
    sources: &[Source],
) -> Vec<String> {
    let standing = checked.and_then(|it| it.standing);
    let is_attested = citations.iter().any(|it| it.provenance == Provenance::Attested);
    let verdict = match (standing, checked.map_or(&[][..], |it| &it.readers)) {
        (None, _) => None,
        (Some(Standing::Quoted | Standing::PageOnly), _) if is_attested => None,
        (Some(Standing::Quoted), _) => Some("its passage is quoted truly".into()),
        (Some(Standing::NotCompared), _) => {
            Some("its words are in the text, but its numbers and wording were not compared".into())
        }
        (Some(Standing::Reviewed), readers @ [_, ..]) => {
            Some(format!("reviewed by {}", list(readers.to_vec(), "and")))
        }
        (Some(standing), _) => Some(standing.name().into()),
    };
    let origin = |it: &Citation| {
        origin(
            it,
            standing,
            it.witness.as_ref().and_then(|witness| page(it, witness, checked, sources)),
        )
    };
    citations.iter().map(origin).chain(verdict).collect()
}

/// Where the passage was found, or the citation's own page, or else its source's.
fn page(
    citation: &Citation,
    witness: &Witness,
    checked: Option<&RuleStanding>,
    sources: &[Source],
) -> Option<String> {
    let words = witness.locator.as_ref().or(citation.words_after_colon());
    let found = words
        .zip(checked)
        .and_then(|(words, rule)| rule.pages.iter().find(|it| it.0 == words.span));
    let source = sources.iter().find(|it| it.name == witness.source.word);
    let of_source = || source?.details.get(Detail::Pages).map(pages_cited);
    found.map(|it| it.1.clone()).or(witness.page.clone()).or_else(of_source)
}

fn origin(citation: &Citation, standing: Option<Standing>, page: Option<String>) -> String {
    let is_page = citation.witness.as_ref().is_some_and(|it| it.locator.is_none());
    let (verb, preposition) = match citation.provenance {
        // Words after a colon are a quotation, if the text has them.
        Provenance::Attested
            if is_page && (citation.reason.is_none() || standing == Some(Standing::PageOnly)) =>
        {
            ("cited by page only", "from")
        }
        Provenance::Attested if standing == Some(Standing::Reviewed) => ("attested", "in"),
        Provenance::Attested if standing == Some(Standing::Quoted) => ("quoted", "from"),
        Provenance::Attested => ("cited", "from"),
        Provenance::Inferred => ("inferred", "from"),
        Provenance::Emended => ("emended", "from"),
        Provenance::Borrowed => ("borrowed", "from"),
        Provenance::Assumed => ("assumed", "beside"),
        Provenance::Mistaken => ("a mistake", "in"),
    };
    let mut text = verb.to_string();
    if let Some(witness) = &citation.witness {
        text += &format!(" {preposition} {}", witness.source.word);
        let places = page.into_iter().chain(witness.locator.as_ref().map(|it| quoted(&it.text)));
        text.extend(places.map(|place| format!(", {place}")));
    }
    text.extend(
        citation
            .translation
            .iter()
            .map(|it| format!(" (in the author's translation, {})", quoted(it))),
    );
    let reason = citation.reason.as_ref().map(|it| &it.text);
    for derived in &citation.derived {
        let own = derived.reason.as_ref().filter(|it| Some(*it) != reason);
        text += &format!("; {} is derived", derived.number.value);
        text.extend(own.map(|reason| format!(" ({reason})")));
    }
    text.extend(reason.map(|reason| format!(": {reason}")));
    text.extend(
        citation
            .despite
            .iter()
            .map(|it| format!("; despite {}: {}", quoted(&it.word.text), it.reason)),
    );
    text
}
