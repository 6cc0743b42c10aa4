//! What the citations leave out of a source, and rules that take in too much of it.

use super::{
    Mark, MarkedSource, Stretch, at_most,
    ledger::{Entry, Ledger, Role},
    locators::suggestions_in,
    note, warning,
};
use crate::{
    evidence::{Passage, SegmentKind},
    syntax::{Code, Diagnostic},
};

const MOST_WORDS_FOR_A_RULE: usize = 60;
/// For each source. More than this is a book that needs limiting to a stretch.
const MOST_GAPS: usize = 50;
/// And so is a gap that is longer than this.
const MOST_WORDS_TO_CITE: usize = 5000;
const LIMIT_IT: &str = "limit the source with `from \"first words\" to \"last words\"`";

/// Each source's text, marked by what cites it.
pub fn mark(ledger: &Ledger) -> Vec<MarkedSource> {
    let mark = |index| mark_source(ledger, index);
    (0..ledger.matches.len()).map(mark).collect()
}

fn mark_source(ledger: &Ledger, index: usize) -> MarkedSource {
    let (source, text) = (&ledger.document.sources[index], ledger.text(index));
    let mut marked = MarkedSource {
        name: source.name.clone(),
        file: text.map(|text| text.file.clone()),
        stretches: vec![],
        words: text.map_or(0, |text| text.witness.word_count()),
        unaccounted_words: 0,
    };
    let Some(text) = text else { return marked };
    let cites =
        ledger.entries.iter().flat_map(|entry| entry.cites.iter().map(move |it| (entry, it)));
    let (entries, passages): (Vec<&Entry>, Vec<Passage>) = cites
        .filter(|(_, cite)| cite.source == Some(index))
        .filter_map(|(entry, cite)| Some((entry, cite.passage.clone()?)))
        .unzip();
    for segment in text.witness.segments(&passages) {
        let (mark, citing) = match segment.kind {
            SegmentKind::Cited(by) if by.iter().all(|&at| entries[at].role == Role::SetAside) => {
                (Mark::SetAside, by)
            }
            SegmentKind::Cited(by) => (Mark::Cited, by),
            SegmentKind::Uncited if !source.supporting => {
                let passage = text.witness.passage_at(segment.bytes.clone());
                marked.unaccounted_words += passage.map_or(0, |it| it.word_count());
                (Mark::Unaccounted, vec![])
            }
            SegmentKind::Uncited | SegmentKind::Plain => (Mark::Plain, vec![]),
        };
        let mut lines: Vec<_> = citing.iter().map(|&at| entries[at].span().clone()).collect();
        lines.dedup();
        marked.stretches.push(Stretch { span: text.file.span(segment.bytes), mark, lines });
    }
    marked
}

pub fn find_gaps(ledger: &Ledger) -> Vec<Diagnostic> {
    let gaps = (0..ledger.matches.len()).flat_map(|index| gaps_in(ledger, index));
    let rules = ledger.entries.iter().filter(|it| matches!(it.role, Role::Rule | Role::Option));
    gaps.chain(at_most(rules.filter_map(too_long))).collect()
}

fn gaps_in(ledger: &Ledger, index: usize) -> Vec<Diagnostic> {
    let source = &ledger.document.sources[index];
    let Some(text) = ledger.text(index).filter(|_| !source.supporting) else { return vec![] };
    let cites = ledger.entries.iter().flat_map(|entry| &entry.cites);
    let cited: Vec<Passage> = cites
        .filter(|cite| cite.source == Some(index))
        .filter_map(|cite| cite.passage.clone().or(cite.guess.clone()))
        .collect();
    let (gaps, name) = (text.witness.uncited(&cited), &source.name);
    let at = |gap: &Passage| text.file.span(gap.bytes.clone());
    let affordable = suggestions_in(text);
    let uncited = |(at_gap, gap): (usize, &Passage)| {
        let locator = (at_gap < affordable && gap.word_count() <= MOST_WORDS_TO_CITE)
            .then(|| text.witness.locator_for(gap));
        let hint = locator.flatten().map_or(LIMIT_IT.into(), |it| {
            format!("put `[{name} {it}]` after a rule, an example or `set aside \"why\"`")
        });
        warning(
            Code::UncitedPassage,
            &at(gap),
            format!("nothing accounts for these {} words of `{name}`", gap.word_count()),
            hint,
        )
    };
    let rest = gaps.get(MOST_GAPS).map(|next| {
        note(
            Code::CutShort,
            &at(next),
            format!("{} more passages of `{name}` are unaccounted for", gaps.len() - MOST_GAPS),
            LIMIT_IT,
        )
    });
    gaps.iter().take(MOST_GAPS).enumerate().map(uncited).chain(rest).collect()
}

fn too_long(entry: &Entry) -> Option<Diagnostic> {
    let passages = entry.cites.iter().filter_map(|cite| cite.passage.as_ref());
    let words: usize = passages.map(Passage::word_count).sum();
    (words > MOST_WORDS_FOR_A_RULE).then(|| {
        warning(
            Code::LongCitation,
            &entry.cites[0].citation.span,
            format!("this rule cites {words} words, and another rule could hide among them"),
            format!("cite only what states the rule, in {MOST_WORDS_FOR_A_RULE} words or fewer"),
        )
    })
}
