//! The part of a text that a game cites, and its passages.

use super::fold::is_apostrophe;
use super::phrase::{Phrase, letters};
use super::text::Text;
use super::words::Words;
use std::ops::Range;
use std::sync::Arc;

/// A field of a record, a plain text, or a stretch of either. Its methods take only the passages
/// that it gave.
#[derive(Clone, Debug)]
pub struct Witness<'t> {
    pub(super) text: &'t Text,
    pub(super) words: Arc<Words>,
    /// Which of `words` belong to it.
    pub(super) range: Range<usize>,
    pub(super) bytes: Range<usize>,
    /// The bytes that nothing need cite.
    pub(super) credits: Vec<Range<usize>>,
    /// As its source names it.
    pub(super) language: Option<String>,
}

/// One or more consecutive words of a witness.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Passage {
    /// From the start of its first word to the end of its last.
    pub bytes: Range<usize>,
    pub(super) words: Range<usize>,
}

impl Passage {
    /// How many words it has.
    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// Whether at least half of the shorter of two passages of one witness is in the other.
    pub fn is_much_of(&self, other: &Self) -> bool {
        let shared = self.words.start.max(other.words.start)..self.words.end.min(other.words.end);
        2 * shared.len() >= self.word_count().min(other.word_count())
    }

    /// Whether it shares a word with another passage of the same text.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end
    }
}

impl<'t> Witness<'t> {
    pub(super) fn new(text: &'t Text, words: Arc<Words>, bytes: Range<usize>) -> Self {
        Self { text, range: 0..words.len(), words, bytes, credits: vec![], language: None }
    }

    /// Where it lies in the text.
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// How many words it has.
    pub fn word_count(&self) -> usize {
        self.range.len()
    }

    /// Whether the two differ only in ways that matching sees through.
    pub fn has_same_words(&self, other: &Witness<'_>) -> bool {
        letters(&self.words, self.range.clone()) == letters(&other.words, other.range.clone())
    }

    /// The passage as the text has it, but on one line.
    #[cfg(test)]
    pub fn quote(&self, passage: &Passage) -> String {
        super::fold::one_line(self.text.as_str().get(passage.bytes.clone()).unwrap_or_default())
    }

    /// The words that a selection touches, if it touches any.
    pub fn passage_at(&self, bytes: Range<usize>) -> Option<Passage> {
        let words = self.clip(&self.words.touching(&bytes));
        (!bytes.is_empty() && !words.is_empty()).then(|| self.passage(words))
    }

    /// The passage with the clauses around it, as far as it takes to have some words on each side.
    pub fn around(&self, passage: &Passage, words: usize) -> Passage {
        let Range { start, end } = passage.words;
        let near = self.clip(&(start.saturating_sub(words)..end + words));
        let far = self.clip(&(start.saturating_sub(3 * words)..end + 3 * words));
        let is_with = |at: &usize, other: usize| self.words.clause(*at) == self.words.clause(other);
        let first = (far.start..near.start).find(|at| is_with(at, near.start));
        let last = (near.end..far.end).rfind(|at| is_with(at, near.end - 1));
        self.passage(first.unwrap_or(near.start)..last.map_or(near.end, |it| it + 1))
    }

    /// Whether the word is cut short before the next, as `qu` is in `qu'il`.
    pub(super) fn is_elided(&self, index: usize) -> bool {
        let gap = (index + 1 < self.words.len()).then(|| self.gap_before(index + 1));
        gap.is_some_and(|gap| gap.strip_prefix(is_apostrophe) == Some(""))
    }

    /// Whether a phrase that begins here gives way to one that begins with a whole word. Where no language
    /// is named it does, since such a game may have been written when `qu'il` was one word.
    pub(super) fn is_weak_start(&self, index: usize) -> bool {
        self.language.is_none() && index > 0 && self.is_elided(index - 1)
    }

    /// Where a phrase occurs, in order.
    pub(super) fn occurrences(&self, phrase: &Phrase) -> Vec<Range<usize>> {
        let mut all = phrase.all_in(&self.words, &self.range);
        if all.iter().any(|it| !self.is_weak_start(it.start)) {
            all.retain(|it| !self.is_weak_start(it.start));
        }
        all
    }

    /// `words` must not be empty.
    pub(super) fn passage(&self, words: Range<usize>) -> Passage {
        let bytes = self.words.bytes(words.start).start..self.words.bytes(words.end - 1).end;
        Passage { bytes, words }
    }

    /// Those of `words` that are in the witness.
    pub(super) fn clip(&self, words: &Range<usize>) -> Range<usize> {
        words.start.max(self.range.start)..words.end.min(self.range.end)
    }

    /// A word as the text has it.
    pub(super) fn spelling(&self, index: usize) -> &'t str {
        &self.text.as_str()[self.words.bytes(index)]
    }

    /// What stands between a word and the one before it, which must exist.
    pub(super) fn gap_before(&self, index: usize) -> &'t str {
        &self.text.as_str()[self.words.bytes(index - 1).end..self.words.bytes(index).start]
    }
}

/// All of a plain text, which lives as long as the test.
#[cfg(test)]
pub(super) fn sample(content: &str) -> Witness<'static> {
    sample_in(None, content)
}

#[cfg(test)]
pub(super) fn sample_in(language: Option<&str>, content: &str) -> Witness<'static> {
    let text = Box::leak(Box::new(Text::new("sample", content)));
    text.witness(&super::Selector { language: language.map(String::from), ..Default::default() })
        .unwrap()
}

#[cfg(test)]
mod tests {
    use super::sample;

    #[test]
    fn witnesses_differ_only_by_their_words() {
        let witness = sample("The first pebble counts 12.");
        assert!(witness.has_same_words(&sample("Found: here\n\nTHE _ﬁrſt_ peb-\nble counts 12")));
        assert!(!witness.has_same_words(&sample("The first pebble counts 1, 2.")));
    }

    #[test]
    fn a_selection_grows_to_whole_words() {
        let witness = sample("cast the\nreeds, then move");
        assert_eq!(witness.quote(&witness.passage_at(6..11).unwrap()), "the reeds");
        assert_eq!(witness.passage_at(14..16), None);
        assert_eq!(witness.passage_at(90..99), None);
    }
}
