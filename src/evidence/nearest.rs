//! Guesses what a locator that finds nothing was meant to find.

use super::phrase::{Phrase, letters};
use super::witness::{Passage, Witness};
use crate::budgets;
use std::cmp::Reverse;
use std::ops::Range;

/// A witness of no more words than this is compared at every place, in case all are misspelt.
const SHORT_WITNESS: usize = 1500;

const LEAST_LIKENESS: f64 = 0.5;
/// What it adds to a place's likeness that the locator's last words follow.
const END_BONUS: f64 = 0.25;

impl Witness<'_> {
    /// The passage that begins most like `first`, taken on through `rest` if that follows.
    pub(super) fn nearest(
        &self,
        first: &Phrase,
        rest: &[Phrase],
        clauses: usize,
    ) -> Option<Passage> {
        let keys = &first.keys[..first.keys.len().min(budgets::NEAREST_WORDS_COMPARED)];
        let wanted = keys.concat();
        let mut best = (LEAST_LIKENESS, None);
        for start in self.likely_starts(keys) {
            // A word may have been added or dropped.
            for length in [keys.len(), keys.len() + 1, keys.len() - usize::from(keys.len() > 2)] {
                let window = self.clip(&(start..start + length));
                let likeness = likeness(&wanted, &letters(&self.words, window.clone()));
                if likeness + END_BONUS <= best.0 {
                    continue;
                }
                let opening = self.clip(&(start..window.end + first.keys.len() - keys.len()));
                let (bonus, words) = self.follow(opening, rest, clauses);
                if likeness + bonus > best.0 {
                    best = (likeness + bonus, Some(words));
                }
            }
        }
        best.1.map(|words| self.passage(words))
    }

    fn follow(&self, start: Range<usize>, rest: &[Phrase], clauses: usize) -> (f64, Range<usize>) {
        match self.extend(&start, rest, self.reach(&start, clauses).end) {
            Some(words) if !rest.is_empty() => (END_BONUS, words),
            _ => (0.0, start),
        }
    }

    /// Places that have the most of the keys, looked for around the rarest.
    fn likely_starts(&self, keys: &[String]) -> Vec<usize> {
        if self.range.len() <= SHORT_WITNESS {
            return self.range.clone().collect();
        }
        let mut anchors: Vec<_> =
            keys.iter().map(|key| self.words.places(key, &self.range)).enumerate().collect();
        anchors.sort_by_key(|(_, places)| places.len());
        let starts = anchors.iter().flat_map(|&(offset, places)| {
            places.iter().map(move |&place| (place as usize).saturating_sub(offset))
        });
        let mut starts: Vec<_> = starts
            .take(budgets::NEAREST_PLACES_VISITED)
            .map(|start| start.max(self.range.start))
            .collect();
        starts.sort_by_cached_key(|&start| {
            let aligned = keys.iter().zip(start..self.range.end);
            let shared = aligned.filter(|&(key, index)| key == self.words.key(index));
            Reverse(shared.map(|(key, _)| key.len()).sum::<usize>())
        });
        starts.truncate(budgets::NEAREST_PLACES_COMPARED);
        starts
    }
}

fn likeness(wanted: &str, found: &str) -> f64 {
    let wanted = &wanted[..wanted.floor_char_boundary(budgets::NEAREST_LETTERS_COMPARED)];
    let found = &found[..found.floor_char_boundary(budgets::NEAREST_LETTERS_COMPARED)];
    strsim::normalized_levenshtein(wanted, found)
}

#[cfg(test)]
mod tests {
    use crate::evidence::witness::sample;
    use crate::evidence::{LocateError, Locator};

    const TEXT: &str = "Two reeds count 2; five reeds count 9. The heron flies home.";

    fn nearest(text: &str, words: &str) -> Option<String> {
        let witness = sample(text);
        match witness.find(&Locator::new(words)) {
            Err(LocateError::NotFound { nearest }) => nearest.map(|it| witness.quote(&it)),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_slip_shows_the_passage_that_was_meant() {
        assert_eq!(nearest(TEXT, "herron flys").unwrap(), "heron flies");
        assert_eq!(nearest(TEXT, "the grey heron flies").unwrap(), "The heron flies");
        assert_eq!(nearest(TEXT, "ten reeds ... 9").unwrap(), "five reeds count 9");
        assert_eq!(nearest(TEXT, "quantum physics"), None);
    }

    #[test]
    fn a_long_book_is_searched_by_its_rare_words() {
        let book = "The eel swims home. ".repeat(10_000) + TEXT;
        assert_eq!(nearest(&book, "the heron flew home").unwrap(), "The heron flies home");
    }
}
