//! Doubts a rule when a telling word of its passage points the other way.
//!
//! This is no understanding of the passage. A rule makes some `claims`, and a claim is doubted only
//! if the passage has no word for it, and either has one against it or would surely have had one. So a
//! sentence that says both things raises nothing. Silence vouches for nothing: that is the review's job.

mod claims;
mod unnamed;

use super::{
    ledger::{Cite, Entry, Ledger, Role},
    note,
};
use crate::{
    evidence::{Sense, Telling, fold, one_line},
    rules::Provenance,
    syntax::{Code, Diagnostic, Span, ast::Statement, in_quotes},
};
use claims::{Claim, Test};

/// A word that tells against a rule, or that the passage lacks.
struct Doubt {
    word: String,
    /// What the rule does. One answer serves for every word that tells against that.
    about: String,
    message: String,
    /// Where the text has it; or else the passage.
    place: Span,
}

/// At most one for a rule, in any option.
pub fn find_doubts(ledger: &Ledger) -> Vec<Diagnostic> {
    let doubt = |entry: &Entry| {
        let (rule, all) = (entry.statement()?, ledger.cites_of(entry));
        let cites: Vec<&Cite> =
            all.iter().filter(|it| it.is_claim() && it.passage.is_some()).collect();
        if cites.is_empty()
            || all.iter().any(|it| it.is(Provenance::Emended) || it.unread.is_some())
        {
            return None;
        }
        let doubts = against(ledger, entry, rule, &cites).into_iter();
        let (answered, open): (Vec<Doubt>, Vec<Doubt>) = doubts
            .chain(unnamed::find(ledger, rule, &cites))
            .partition(|it| is_answered(&it.word, all));
        let is_new = |doubt: &Doubt| answered.iter().all(|it| it.about != doubt.about);
        let Doubt { word, message, place, .. } = open.into_iter().find(is_new)?;
        let hint = format!(
            "correct the rule; if it is right, end the citation with `, despite {}: \"why\"`",
            in_quotes(&word)
        );
        Some(
            note(Code::DoubtfulWording, &rule.span, message, hint)
                .with_related(&place, "the passage"),
        )
    };
    ledger.with_role(Role::Rule).filter_map(doubt).collect()
}

/// How many words of a rule's passages would tell against this in its place.
pub fn count_doubts(ledger: &Ledger, entry: &Entry, rule: &Statement) -> usize {
    let cites = Vec::from_iter(ledger.cites_of(entry).iter().filter(|it| it.passage.is_some()));
    let is_read = !cites.is_empty() && cites.iter().all(|it| it.unread.is_none());
    if !is_read { 0 } else { against(ledger, entry, rule, &cites).len() }
}

fn is_answered(word: &str, cites: &[Cite]) -> bool {
    let mut answers = cites.iter().flat_map(|it| &it.citation.despite);
    answers.any(|it| fold(&it.word.text) == fold(word) && !it.reason.trim().is_empty())
}

fn against(ledger: &Ledger, entry: &Entry, rule: &Statement, cites: &[&Cite]) -> Vec<Doubt> {
    let mut words: Vec<(Sense, Span)> = vec![];
    for (text, passage) in cites.iter().filter_map(|cite| ledger.found(cite)) {
        let found = text.witness.telling_words(passage).into_iter();
        words.extend(found.map(|Telling { sense, bytes }| (sense, text.file.span(bytes))));
    }
    let has = |senses: &[Sense]| words.iter().find(|it| senses.contains(&it.0)).map(|it| &it.1);
    let doubt = |Claim { does, test, unless }: Claim| {
        let place = match test {
            _ if has(unless).is_some() => return None,
            Test::Against(senses) => has(senses)?,
            Test::Lacks(senses) => {
                has(senses).filter(|it| !is_cited_by_another(ledger, entry, it))?
            }
            Test::Unusual(word) => {
                let message =
                    format!("this rule {does} (`{word}`), but no word of the passage says so");
                return Some(Doubt {
                    word: word.into(),
                    about: does.to_string(),
                    message,
                    place: ledger.passage_span(cites[0])?,
                });
            }
        };
        let word = one_line(&place.text().replace('_', ""));
        let message = format!("the passage says {}, but this rule {does}", in_quotes(&word));
        Some(Doubt { word, about: does.to_string(), message, place: place.clone() })
    };
    let speaks_of_direction = has(&[Sense::Same, Sense::Opposite]).is_some();
    let direction =
        speaks_of_direction.then(|| claims::of_direction(ledger, entry, rule)).flatten();
    claims::of(rule).into_iter().chain(direction).filter_map(doubt).collect()
}

fn is_cited_by_another(ledger: &Ledger, entry: &Entry, word: &Span) -> bool {
    let others = ledger.with_role(Role::Rule).filter(|it| it.span() != entry.span());
    let mut passages =
        others.flat_map(|it| ledger.cites_of(it)).filter_map(|it| ledger.passage_span(it));
    passages.any(|it| it.file.name == word.file.name && (it.start..it.end).contains(&word.start))
}
