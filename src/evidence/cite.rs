//! Writes the locator for a passage.

use super::fold::{is_hyphen, is_invisible};
use super::locator::Locator;
use super::phrase::Phrase;
use super::scan::is_emphasis;
use super::witness::{Passage, Witness};
use std::ops::Range;

const USUAL_WORDS: usize = 4;
/// An ordinal is better than more first words than this.
const MOST_FIRST_WORDS: usize = 10;
/// A passage that repeats itself for longer than this is quoted whole.
const MOST_LAST_WORDS: usize = 200;

impl Witness<'_> {
    /// A locator that finds precisely this passage: four words at each end, or more where they
    /// are needed. Its words hold no double quotation mark, backslash or line break. Returns
    /// `None` only for a passage of some other witness.
    pub fn locator_for(&self, passage: &Passage) -> Option<Locator> {
        let words = self.passage_at(passage.bytes.clone()).filter(|ours| ours == passage)?.words;
        let words =
            self.clip(&(words.start - usize::from(self.is_weak_start(words.start))..words.end));
        let opening = self.spell(&(words.start..words.end.min(words.start + USUAL_WORDS)));
        let starts = Phrase::new(&opening)?.beginnings(&self.words, &self.range);
        Some(self.shortest_locator(&words, USUAL_WORDS, USUAL_WORDS, &starts))
    }

    /// So many of its own words, after any credits, as an author would type them.
    pub fn first_words(&self, count: usize) -> String {
        let is_own =
            |&at: &usize| !self.credits.iter().any(|it| it.contains(&self.words.bytes(at).start));
        let first = self.range.clone().find(is_own).unwrap_or(self.range.start);
        self.spell(&self.clip(&(first..first + count)))
    }

    /// A locator with at least `first` and `last` words at its ends. `starts` are the
    /// [`beginnings`](Phrase::beginnings) of the `first` words, so no trial searches the whole book.
    pub(super) fn shortest_locator(
        &self,
        words: &Range<usize>,
        first: usize,
        last: usize,
        starts: &[usize],
    ) -> Locator {
        let opening = |count: usize| words.start..words.end.min(words.start + count);
        let rivals = |opening: &Range<usize>| {
            let phrase = Phrase::new(&self.spell(opening));
            let others = starts.iter().copied().filter(|&it| it != words.start);
            let others =
                others.filter(|&it| !self.is_weak_start(it) || self.is_weak_start(words.start));
            others.filter(move |&start| {
                let found = |it: &Phrase| it.match_at(&self.words, start..self.range.end);
                phrase.as_ref().and_then(found).is_some()
            })
        };
        let unique = (first..=MOST_FIRST_WORDS).map(opening).find(|it| rivals(it).next().is_none());
        let opening = unique.unwrap_or_else(|| opening(first));
        let (text, opening) = match self.closing(&(opening.end..words.end), last) {
            Some(end) => (format!("{} ... {}", self.spell(&opening), self.spell(&end)), opening),
            None => (self.spell(words), words.clone()),
        };
        let mut rivals = rivals(&opening).peekable();
        let is_repeated = rivals.peek().is_some();
        let ordinal = is_repeated.then(|| 1 + rivals.take_while(|&it| it < words.start).count());
        Locator { words: text, ordinal, clauses: self.words.clauses_in(words) }
    }

    /// The last words of `rest`, enough of them not to occur sooner. There are none if they would
    /// leave nothing out.
    fn closing(&self, rest: &Range<usize>, least: usize) -> Option<Range<usize>> {
        // The steps lengthen, so that a text which repeats itself takes few of them.
        let counts = std::iter::successors(Some(least), |count| Some(count + 1 + count / 8));
        let closings = counts.take_while(|&count| count < rest.len().min(MOST_LAST_WORDS));
        closings.map(|count| rest.end - count..rest.end).find(|closing| {
            let phrase = Phrase::new(&self.spell(closing));
            let found = phrase.and_then(|phrase| phrase.first_in(&self.words, rest));
            found.is_some_and(|found| found.end == rest.end)
        })
    }

    /// The words as an author would type them: no markup, and only the plainest punctuation.
    fn spell(&self, words: &Range<usize>) -> String {
        let mut text = String::new();
        for index in words.clone() {
            if index > words.start && self.is_elided(index - 1) {
                text.push('\'');
            } else if index > words.start {
                let gap = self.gap_before(index).trim_start_matches(|c| c == ' ' || is_emphasis(c));
                let is_plain = |mark: &char| matches!(mark, ',' | ';' | ':' | '.');
                text.extend(gap.chars().next().filter(is_plain).filter(|_| !gap.starts_with("..")));
                text.push(' ');
            }
            let pieces = self.spelling(index).split_whitespace();
            let pieces = pieces.map(|piece| piece.trim_matches(|c| is_hyphen(c) || c == '>'));
            text.extend(
                pieces.flat_map(str::chars).filter(|&c| !is_invisible(c) && !is_emphasis(c)),
            );
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use crate::evidence::Locator;
    use crate::evidence::witness::sample;

    fn cite(text: &str, selection: &str) -> Locator {
        let witness = sample(text);
        let start = text.rfind(selection).unwrap();
        witness.locator_for(&witness.passage_at(start..start + selection.len()).unwrap()).unwrap()
    }

    #[test]
    fn four_words_stand_at_each_end() {
        let text = "Each _peb-\nble_, when “cast”, is left alone; nobody may lift it again";
        let expected = Locator::new("Each pebble, when cast ... may lift it again");
        assert_eq!(cite(text, text), Locator { clauses: 2, ..expected });
    }

    #[test]
    fn a_short_passage_is_quoted_whole() {
        assert_eq!(cite("Cast the reeds. Move.", "the reeds"), Locator::new("the reeds"));
    }

    #[test]
    fn a_repeated_passage_takes_an_ordinal() {
        let expected = Locator { ordinal: Some(2), ..Locator::new("cast again") };
        assert_eq!(cite("cast again; cast again", "cast again"), expected);
    }

    #[test]
    fn every_passage_is_found_by_its_locator() {
        let text = "1. Go on and on and on and on and on, go on and on and on and on and on and \
                    on... Dr. Vole's 1,000 [4] half-\nway **c**ups; 1, 2 or 12 in to into 3×7.";
        let witness = sample(text);
        for end in 1..=witness.word_count() {
            for passage in (0..end).map(|start| witness.passage(start..end)) {
                let locator = witness.locator_for(&passage).unwrap();
                assert_eq!(witness.find(&locator), Ok(passage), "{locator:?}");
            }
        }
    }
}
