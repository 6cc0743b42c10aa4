//! Finds a run of words. Spaces are not compared, since no rule can say whether a word that was
//! broken at the end of a line is one word or two.

use super::clauses::starts_with_digit;
use super::fold::fold_into;
use super::scan::Scanner;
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

    /// Whether it may occur in a text that has these [`letters_of`]. If not, no index is needed.
    pub fn may_be_in(&self, letters: &str) -> bool {
        letters.contains(&self.letters)
    }

    /// Every occurrence within `range`, in order.
    pub fn all_in(&self, words: &Words, range: &Range<usize>) -> Vec<Range<usize>> {
        let places = self.possible_starts(words, range).flatten();
        let mut found: Vec<_> =
            places.filter_map(|&place| self.match_at(words, place as usize..range.end)).collect();
        found.sort_by_key(|found| found.start);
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
        lengths.filter_map(|length| self.letters.get(..length)).map(|key| words.places(key, range))
    }

    /// The occurrence that begins where `range` does, if there is one.
    pub fn match_at(&self, words: &Words, range: Range<usize>) -> Option<Range<usize>> {
        let mut rest = self.letters.as_str();
        let mut previous = "";
        for index in range.clone() {
            let key = words.key(index);
            rest = rest.strip_prefix(separator(previous, key))?.strip_prefix(key)?;
            if rest.is_empty() {
                return Some(range.start..index + 1);
            }
            previous = key;
        }
        None
    }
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
    fn only_whole_words_match() {
        assert_eq!(count("ten", "often tenth ten-\nder"), 0);
        assert_eq!(count("four cups", "twenty-four cups"), 0);
        assert_eq!(count("counts 12", "counts 1, 2 or counts 120 or counts 1.2"), 0);
        assert_eq!(count("1 2", "12"), 0);
    }
}
