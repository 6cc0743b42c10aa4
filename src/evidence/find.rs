//! Finds the passage that a locator points at, or says why there is none.

use super::locator::Locator;
use super::phrase::Phrase;
use super::witness::{Passage, Witness};
use std::ops::Range;
use thiserror::Error;

/// A common word has thousands of places in a book, and nobody would read them all.
const MOST_CANDIDATES: usize = 20;

/// Why a locator is broken.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum LocateError {
    /// The locator has no words.
    #[error("the locator has no words")]
    Empty,
    /// Its first words are not in the witness.
    #[error("these words are not in the text")]
    NotFound {
        /// The passage most like it, if any is like it at all.
        nearest: Option<Passage>,
    },
    /// Its last words do not follow its first.
    #[error("the first words are in the text, but the last words do not follow them")]
    NoEnd {
        /// From its first words to the end of the clauses that it may span.
        reach: Passage,
    },
    /// Its last words come too late.
    #[error("the passage spans {needed} clauses, not {declared}")]
    TooManyClauses {
        /// From its first words to the end of the clauses that it may span.
        reach: Passage,
        /// The count that it declares.
        declared: usize,
        /// The count that would work.
        needed: usize,
    },
    /// Its first words occur more than once, and it has no ordinal.
    #[error("the first words occur {count} times in the text")]
    Ambiguous {
        /// How often they occur.
        count: usize,
        /// The places in order, as far as the twentieth.
        candidates: Vec<Candidate>,
    },
    /// Its first words do not occur as often as its ordinal says.
    #[error("there is no occurrence {ordinal} of the first words: the text has {count}")]
    OrdinalOutOfRange {
        /// The ordinal.
        ordinal: usize,
        /// How often they occur.
        count: usize,
        /// The places in order, as far as the twentieth.
        candidates: Vec<Candidate>,
    },
}

/// A place that a locator may have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Up to the locator's last words if they are in reach, and otherwise all that is in reach.
    pub passage: Passage,
    /// Whether the last words are in reach, which makes this the likelier meaning.
    pub has_end: bool,
    /// The shortest locator that finds just this passage.
    pub locator: Locator,
}

impl Witness<'_> {
    /// Finds the passage. Its start must be unique or have an ordinal, its end is the nearest, and
    /// it may span no more clauses than the locator declares.
    ///
    /// # Errors
    ///
    /// If the locator is broken.
    pub fn find(&self, locator: &Locator) -> Result<Passage, LocateError> {
        let phrases = locator.phrases();
        let (first, rest) = phrases.split_first().ok_or(LocateError::Empty)?;
        let declared = locator.clauses.max(1);
        let starts = self.occurrences(first);
        let count = starts.len();
        let candidates = || self.candidates(&starts, first, rest, declared);
        let start = match (locator.ordinal, count) {
            (_, 0) => {
                return Err(LocateError::NotFound { nearest: self.nearest(first, rest, declared) });
            }
            (None, 1) => &starts[0],
            (None, _) => return Err(LocateError::Ambiguous { count, candidates: candidates() }),
            (Some(ordinal), _) => starts.get(ordinal.wrapping_sub(1)).ok_or_else(|| {
                LocateError::OrdinalOutOfRange { ordinal, count, candidates: candidates() }
            })?,
        };
        let reach = || self.passage(self.reach(start, declared));
        let words = self.extend(start, rest, self.range.end);
        let passage = self.passage(words.ok_or_else(|| LocateError::NoEnd { reach: reach() })?);
        let needed = self.words.clauses_in(&passage.words);
        if needed > declared {
            return Err(LocateError::TooManyClauses { reach: reach(), declared, needed });
        }
        Ok(passage)
    }

    /// As [`find`](Self::find), without the work of saying why not.
    pub fn passage_of(&self, locator: &Locator) -> Option<Passage> {
        let phrases = locator.phrases();
        let (first, rest) = phrases.split_first()?;
        let starts = self.occurrences(first);
        let start =
            starts.get(locator.ordinal.or((starts.len() == 1).then_some(1))?.wrapping_sub(1))?;
        Some(self.passage(self.extend(
            start,
            rest,
            self.reach(start, locator.clauses.max(1)).end,
        )?))
    }

    /// Extends `start` through the nearest occurrence of each phrase in turn, stopping at `limit`.
    pub(super) fn extend(
        &self,
        start: &Range<usize>,
        phrases: &[Phrase],
        limit: usize,
    ) -> Option<Range<usize>> {
        let next = |end, phrase: &Phrase| Some(phrase.first_in(&self.words, &(end..limit))?.end);
        Some(start.start..phrases.iter().try_fold(start.end, next)?)
    }

    /// From `start` to the end of so many clauses.
    pub(super) fn reach(&self, start: &Range<usize>, clauses: usize) -> Range<usize> {
        self.clip(&(start.start..self.words.end_of_clauses(start.start, clauses).max(start.end)))
    }

    fn candidates(
        &self,
        starts: &[Range<usize>],
        first: &Phrase,
        rest: &[Phrase],
        clauses: usize,
    ) -> Vec<Candidate> {
        let last_words = rest.last().map_or(1, |last| last.keys.len());
        let beginnings = first.beginnings(&self.words, &self.range);
        let candidate = |start| {
            let reach = self.reach(start, clauses);
            let found = self.extend(start, rest, reach.end);
            let has_end = found.is_some();
            let words = found.unwrap_or(reach);
            let locator = self.shortest_locator(&words, start.len(), last_words, &beginnings);
            Candidate { passage: self.passage(words), has_end, locator }
        };
        starts.iter().take(MOST_CANDIDATES).map(candidate).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::witness::sample;

    const TEXT: &str = "Two reeds up count 2; two reeds down count 8. A cast of 8 or 10 earns a \
                        cup. The “heron” flies home.";

    fn find(locator: &Locator) -> Result<String, LocateError> {
        sample(TEXT).find(locator).map(|passage| quote(&passage))
    }

    fn quote(passage: &Passage) -> String {
        sample(TEXT).quote(passage)
    }

    #[test]
    fn the_end_is_the_nearest() {
        for words in
            ["reeds down ... 8", "REEDS DOWN…8", "reeds down . . . 8", "reeds down count 8"]
        {
            assert_eq!(find(&Locator::new(words)).unwrap(), "reeds down count 8");
        }
    }

    #[test]
    fn a_passage_keeps_to_the_clauses_that_it_declares() {
        let locator = Locator::new("reeds down ... 10");
        let Err(LocateError::TooManyClauses { reach, needed: 2, .. }) = find(&locator) else {
            panic!("it should need two clauses");
        };
        assert_eq!(quote(&reach), "reeds down count 8");
        assert!(find(&Locator { clauses: 2, ..locator }).unwrap().ends_with("or 10"));
    }

    #[test]
    fn a_missing_end_shows_what_is_there() {
        let Err(LocateError::NoEnd { reach }) = find(&Locator::new("a cast ... jar")) else {
            panic!("it should have no end");
        };
        assert_eq!(quote(&reach), "A cast of 8 or 10 earns a cup");
        assert_eq!(find(&Locator::new(" ... ")), Err(LocateError::Empty));
    }

    #[test]
    fn a_repeated_start_is_ambiguous_even_if_one_place_has_the_end() {
        let Err(LocateError::Ambiguous { count: 2, candidates }) = find(&Locator::new("two ... 8"))
        else {
            panic!("it should be ambiguous");
        };
        let offered: Vec<_> =
            candidates.iter().map(|it| (&*it.locator.words, it.has_end)).collect();
        assert_eq!(offered, [("Two reeds up ... 2", false), ("two reeds down ... 8", true)]);
    }

    #[test]
    fn a_quotation_may_begin_after_an_elision() {
        let text = "On dit qu'il faut jouer ; il faut battre ; s'il perd, il paie.";
        let find = |language, words| {
            let witness = crate::evidence::witness::sample_in(language, text);
            witness.find(&Locator::new(words)).map(|it| it.bytes.start).ok()
        };
        assert_eq!(find(None, "il perd"), text.find("il perd"));
        assert_eq!(find(None, "qu’il faut jouer"), text.find("qu'il"));
        assert_eq!(find(None, "il faut"), text.find("il faut battre"));
        assert_eq!(find(Some("french"), "il faut"), None);
    }

    #[test]
    fn an_ordinal_picks_a_start() {
        let nth = |ordinal| find(&Locator { ordinal: Some(ordinal), ..Locator::new("two ... 8") });
        assert_eq!(nth(2).unwrap(), "two reeds down count 8");
        for ordinal in [0, 3] {
            assert!(matches!(nth(ordinal), Err(LocateError::OrdinalOutOfRange { count: 2, .. })));
        }
    }
}
