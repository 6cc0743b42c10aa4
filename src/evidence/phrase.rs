//! Finds a run of words. Spaces are not compared, since no rule can say whether a word that was
//! broken at the end of a line is one word or two.

use super::clauses::starts_with_digit;
use super::fold::{ILLEGIBLE, fold_into};
use super::scan::Scanner;
use super::sieve::Sieve;
use super::words::Words;
use std::ops::Range;

/// Words to look for.
#[derive(Debug)]
pub struct Phrase {
    pub keys: Vec<String>,
    letters: String,
}

impl Phrase {
    /// Returns `None` if the text holds no word.
    pub fn new(text: &str) -> Option<Self> {
        let words = Words::read(text, 0..text.len());
        let keys: Vec<_> = (0..words.len()).map(|index| words.key(index).to_owned()).collect();
        (!keys.is_empty()).then(|| Self { keys, letters: letters(&words, 0..words.len()) })
    }

    /// Whether it may occur in a text. If not, no index is needed.
    pub fn may_be_in(&self, sieve: &Sieve) -> bool {
        sieve.may_have(&self.letters)
    }

    /// Every occurrence within `range`, in order.
    pub fn all_in(&self, words: &Words, range: &Range<usize>) -> Vec<Range<usize>> {
        let places = self.possible_starts(words, range).flatten();
        let mut found: Vec<_> =
            places.filter_map(|&place| self.match_at(words, place as usize..range.end)).collect();
        found.sort_by_key(|found| found.start);
        found.dedup();
        found
    }

    /// The first occurrence within `range`.
    pub fn first_in(&self, words: &Words, range: &Range<usize>) -> Option<Range<usize>> {
        let first = |places: &[u32]| {
            places.iter().find_map(|&place| self.match_at(words, place as usize..range.end))
        };
        self.possible_starts(words, range).filter_map(first).min_by_key(|found| found.start)
    }

    /// Every place, in order, where this phrase or a longer one that begins with it might occur.
    pub fn beginnings(&self, words: &Words, range: &Range<usize>) -> Vec<usize> {
        let longer = words.keys().filter(|key| key.starts_with(&self.letters));
        let places = longer.map(|key| words.places(key, range));
        let places = places.chain(self.possible_starts(words, range)).flatten();
        let mut found: Vec<_> = places.map(|&place| place as usize).collect();
        found.retain(|&place| {
            let wanted = self.letters.bytes().filter(|&byte| byte != b' ');
            let there = (place..range.end).flat_map(|index| words.key(index).bytes());
            wanted.zip(there).all(|(wanted, there)| wanted == there)
                || !words.illegible(&(place..place + self.letters.len())).is_empty()
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The places of each word that the phrase's letters begin with.
    fn possible_starts<'a>(
        &'a self,
        words: &'a Words,
        range: &'a Range<usize>,
    ) -> impl Iterator<Item = &'a [u32]> {
        let lengths = words.key_lengths(self.letters.len());
        let keys = lengths.filter_map(|length| self.letters.get(..length));
        keys.map(|key| words.places(key, range)).chain([words.illegible(range)])
    }

    /// The occurrence that begins where `range` does, if there is one.
    pub fn match_at(&self, words: &Words, range: Range<usize>) -> Option<Range<usize>> {
        let mut rest = self.letters.as_str();
        let mut previous = "";
        for index in range.clone() {
            let key = words.key(index);
            rest = rest.strip_prefix(separator(previous, key))?;
            let Some(after) = rest.strip_prefix(key) else {
                let is_illegible = key.contains(ILLEGIBLE);
                return Some(
                    range.start..is_illegible.then(|| end_of(rest, words, index..range.end))??,
                );
            };
            rest = after;
            if rest.is_empty() {
                return Some(range.start..index + 1);
            }
            previous = key;
        }
        None
    }
}

/// Where these letters end, if they begin where `range` does. A transcriber can only guess how many
/// letters are lost, so each illegible one stands for one or for none.
fn end_of(letters: &str, words: &Words, range: Range<usize>) -> Option<usize> {
    let (mut rests, mut previous) = (vec![letters], "");
    for index in range {
        let key = words.key(index);
        for c in separator(previous, key).chars().chain(key.chars()) {
            let fits = |own: char| own == c || c == ILLEGIBLE && own.is_alphabetic();
            let shorter = Vec::from_iter(rests.iter().filter_map(|it| it.strip_prefix(fits)));
            rests.retain(|_| c == ILLEGIBLE);
            rests.extend(shorter);
            rests.sort_by_key(|it| it.len());
            rests.dedup_by_key(|it| it.len());
            rests.first()?;
        }
        if rests[0].is_empty() {
            return Some(index + 1);
        }
        previous = key;
    }
    None
}

/// The keys of these words, run together.
pub fn letters(words: &Words, range: Range<usize>) -> String {
    let mut letters = String::new();
    for key in range.map(|index| words.key(index)) {
        letters.push_str(separator(&letters, key));
        letters.push_str(key);
    }
    letters
}

/// The same for all the words of a text that has not been indexed.
pub fn letters_of(text: &str) -> String {
    let (mut letters, mut key) = (String::new(), String::new());
    for word in Scanner::new(text) {
        key.clear();
        fold_into(&text[word], &mut key);
        letters.push_str(separator(&letters, &key));
        letters.push_str(&key);
    }
    letters
}

/// The one space that matters: "1, 2" is not "12".
fn separator(before: &str, after: &str) -> &'static str {
    if starts_with_digit(after) && before.ends_with(|c: char| c.is_ascii_digit()) {
        " "
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(phrase: &str, text: &str) -> usize {
        let words = Words::read(text, 0..text.len());
        Phrase::new(phrase).unwrap().all_in(&words, &(0..words.len())).len()
    }

    #[test]
    fn hyphens_and_spaces_make_no_difference() {
        let text = "half-\nway, half-way, halfway, half way, half–way, half- way";
        for phrase in ["half-way", "halfway", "Half way"] {
            assert_eq!(count(phrase, text), 6);
        }
    }

    #[test]
    fn the_letters_are_the_same_with_or_without_an_index() {
        let text = "Cast 1, 2 or 12 _peb-\nbles_[3], ﬁrſt; 2.5 times.";
        let words = Words::read(text, 0..text.len());
        assert_eq!(letters_of(text), "cast1 2or12pebblesfirst2.5times");
        assert_eq!(letters_of(text), letters(&words, 0..words.len()));
    }

    #[test]
    fn an_illegible_letter_matches_any() {
        for phrase in ["Dubblets drink", "and Dubbl••s", "dubbles", "dubblets drink ten"] {
            assert_eq!(count(phrase, "and Dubbl••s drink •en"), 1, "{phrase}");
        }
        assert_eq!(count("Dubbletts", "Dubbl••s") + count("Dubbl••s", "Dubblets"), 0);
    }

    #[test]
    fn only_whole_words_match() {
        assert_eq!(count("ten", "often tenth ten-\nder"), 0);
        assert_eq!(count("four cups", "twenty-four cups"), 0);
        assert_eq!(count("counts 12", "counts 1, 2 or counts 120 or counts 1.2"), 0);
        assert_eq!(count("1 2", "12"), 0);
    }
}
