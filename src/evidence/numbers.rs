//! Reads the quantities in a passage.

use super::clauses::starts_with_digit;
use super::fold::{fold, is_hyphen};
use super::numerals::{Form, Numeral, digits, numeral};
use super::scan::is_emphasis;
use super::witness::{Passage, Witness};
use std::ops::{Range, RangeInclusive};

/// Digits after these words point to a part of a book.
const REFERENCES: &[&str] = &[
    "ch", "chap", "chapter", "fig", "figure", "fol", "footnote", "p", "page", "pl", "plate",
    "sect", "vol", "volume",
];
/// After these, so do the next few numbers.
const PLURAL_REFERENCES: &[&str] = &["chapters", "figs", "figures", "pages", "plates", "pp"];
const LONGEST_REFERENCE: usize = 6;
const YEARS: RangeInclusive<u32> = 1500..=2099;
/// As in `five-and-twen-` and `ty` on the next line.
const MOST_PIECES: usize = 5;

/// A quantity that a passage states.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    /// Its value.
    pub value: u32,
    /// Where it stands. Two passages that share a number give it the same bytes.
    pub bytes: Range<usize>,
    /// It may support a number in a rule, but no rule need use it: "both", "twice", "second", a
    /// year, a label such as "No. 5", or part of a compound such as "four-sided".
    pub soft: bool,
}

/// The words next to a number, in lower case and without accents.
#[derive(Clone, Debug, Default)]
pub struct Setting<'w> {
    /// The word before it in its clause, or `=`.
    pub before: Option<&'w str>,
    /// The next two words, as far as no punctuation comes first.
    pub after: [Option<&'w str>; 2],
}

impl Witness<'_> {
    /// What stands on either side of one of its numbers.
    pub fn setting(&self, number: &Number) -> Setting<'_> {
        let Range { start, end } = self.words.touching(&number.bytes);
        let is_equated = start > 0 && self.gap_before(start).trim() == "=";
        let next = self.key_after(end - 1);
        Setting {
            before: if is_equated { Some("=") } else { self.key_before(start) },
            after: [next, next.and_then(|_| self.key_after(end))],
        }
    }

    /// Whether a passage has this word, however it is spelt.
    pub fn has_word(&self, passage: &Passage, word: &str) -> bool {
        !self.words.places(&fold(word), &passage.words).is_empty()
    }

    /// The whole numbers in the passage, in order. Those that number a section, a figure, a page
    /// or a footnote are left out, and so are decimals.
    pub fn numbers(&self, passage: &Passage) -> Vec<Number> {
        let mut numbers = Vec::new();
        let Range { start: mut index, end } = self.clip(&passage.words);
        while index < end {
            if starts_with_digit(self.words.key(index)) {
                numbers.extend(self.in_digits(index).unwrap_or_default());
            } else if let Some((numeral, last)) = self.in_words(index) {
                let bytes = self.passage(index..last + 1).bytes;
                numbers.push(Number { value: numeral.value, bytes, soft: numeral.soft });
                index = last;
            } else {
                numbers.extend(self.in_compound(index));
            }
            index += 1;
        }
        numbers
    }

    /// One number, or the two of `3x7`.
    fn in_digits(&self, index: usize) -> Option<Vec<Number>> {
        if self.words.is_label(index) || self.is_reference(index) {
            return None;
        }
        let is_named = self.key_before(index).is_some_and(|key| key == "no")
            && self.gap_before(index).starts_with('.');
        let pieces = self.pieces(index, |c| matches!(c, 'x' | 'X' | '×'));
        let number = |(key, bytes): (String, _)| {
            let value = digits(&key)?;
            let is_loose_ordinal = key == "1st" || key == "2nd";
            Some(Number {
                value,
                bytes,
                soft: is_named || is_loose_ordinal || YEARS.contains(&value),
            })
        };
        pieces.into_iter().map(number).collect()
    }

    fn key_before(&self, index: usize) -> Option<&str> {
        let before = index.checked_sub(1)?;
        (self.words.clause(before) == self.words.clause(index)).then(|| self.words.key(before))
    }

    fn is_reference(&self, index: usize) -> bool {
        let follows = |index, words: &[&str]| {
            self.key_before(index).is_some_and(|key| words.contains(&key))
                && !self.gap_before(index).contains([',', ':'])
        };
        let is_listed = |&index: &usize| {
            let key = self.words.key(index);
            starts_with_digit(key) || key == "and"
        };
        let mut list = (0..=index).rev().take(LONGEST_REFERENCE).take_while(is_listed);
        follows(index, REFERENCES)
            || (index > 0 && self.gap_before(index).contains('§'))
            || list.any(|first| {
                follows(first, PLURAL_REFERENCES) && self.words.clauses_in(&(first..index + 1)) == 1
            })
    }

    /// The key of the next word, if no punctuation parts it from this one.
    fn key_after(&self, index: usize) -> Option<&str> {
        let next = Some(index + 1).filter(|&next| next < self.range.end)?;
        self.key_before(next)?;
        let gap = self.gap_before(next);
        // A wide gap parts the columns of a table.
        let is_narrow = gap.contains('\n') || gap.matches(char::is_whitespace).count() <= 2;
        let is_joining = |c: char| c.is_whitespace() || is_hyphen(c) || is_emphasis(c) || c == '–';
        let is_plain = gap.chars().all(is_joining) && !gap.contains("--") && !gap.contains(" = ");
        (is_narrow && is_plain).then(|| self.words.key(next))
    }

    /// The number that begins at this word, and the index of its last word.
    fn in_words(&self, index: usize) -> Option<(Numeral, usize)> {
        let alone = |value| Numeral { value, form: Form::Alone, soft: false };
        let is_before = |second, third| {
            self.key_after(index) == Some(second) && self.key_after(index + 1) == Some(third)
        };
        match self.words.key(index) {
            "half" if is_before("a", "dozen") => Some((alone(6), index + 2)),
            "halfadozen" => Some((alone(6), index)),
            "third" if matches!(self.key_before(index), Some("a" | "the")) => {
                Some((Numeral { soft: true, ..alone(3) }, index))
            }
            "score" if self.is_score_of_things(index) => Some((alone(20), index)),
            key => {
                let mut number = (numeral(key)?, index);
                while let Some(longer) = self.lengthen(number.0, number.1) {
                    number = longer;
                }
                Some(number)
            }
        }
    }

    /// "A score of pebbles" is twenty of them, but "a score of ten" is ten.
    fn is_score_of_things(&self, index: usize) -> bool {
        let is_number = |key: &str| starts_with_digit(key) || numeral(key).is_some();
        self.key_before(index) == Some("a")
            && self.key_after(index) == Some("of")
            && !self.key_after(index + 1).is_some_and(is_number)
    }

    /// Takes in the word after `last`, if it belongs to the same number.
    fn lengthen(&self, so_far: Numeral, last: usize) -> Option<(Numeral, usize)> {
        let value = so_far.value;
        if !matches!(so_far.form, Form::Cardinal | Form::Multiplier) || value == 0 {
            return None;
        }
        let has_and = value.is_multiple_of(100) && self.key_after(last) == Some("and");
        let next_index = last + 1 + usize::from(has_and);
        let next = numeral(self.key_after(next_index - 1)?)?;
        let room = match value {
            _ if value.is_multiple_of(100) => 100,
            _ if value.is_multiple_of(10) && value % 100 >= 20 => 10,
            _ => 0,
        };
        let value = match next.form {
            Form::Multiplier if !has_and && value < 100 => value * next.value,
            Form::Cardinal | Form::Ordinal if (1..room).contains(&next.value) => value + next.value,
            Form::Multiplier | Form::Cardinal | Form::Ordinal | Form::Alone => return None,
        };
        Some((Numeral { value, form: next.form, soft: false }, next_index))
    }

    /// The numbers that a compound begins with. They are soft, because `ten-` at the end of a line
    /// may begin "ten-sided" or "tender".
    fn in_compound(&self, index: usize) -> Vec<Number> {
        let pieces = self.pieces(index, |c| is_hyphen(c) && c != '\u{AD}');
        let mut numbers = Vec::new();
        let mut rest = &pieces[..];
        while let Some((count, value)) = leading_number(rest) {
            let bytes = rest[0].1.start..rest[count - 1].1.end;
            numbers.push(Number { value, bytes, soft: true });
            rest = &rest[count..];
        }
        numbers
    }

    /// The key and the bytes of each piece of a word.
    fn pieces(&self, index: usize, is_joint: impl Fn(char) -> bool) -> Vec<(String, Range<usize>)> {
        let mut start = self.words.bytes(index).start;
        let piece = |with_joint: &str| {
            let piece = with_joint.strip_suffix(&is_joint).unwrap_or(with_joint);
            let bytes = start + piece.len() - piece.trim_start().len()..start + piece.len();
            start += with_joint.len();
            (fold(piece), bytes)
        };
        self.spelling(index).split_inclusive(&is_joint).map(piece).collect()
    }
}

/// How many pieces make the longest number at the start, and its value.
fn leading_number(pieces: &[(String, Range<usize>)]) -> Option<(usize, u32)> {
    (1..=pieces.len().min(MOST_PIECES)).rev().find_map(|count| {
        let key: String = pieces[..count].iter().map(|(key, _)| key.as_str()).collect();
        Some((count, numeral(&key)?.value))
    })
}

#[cfg(test)]
mod tests {
    use crate::evidence::witness::sample;

    /// The values, with `?` after each that is soft.
    fn read(text: &str) -> String {
        let witness = sample(text);
        let numbers = witness.numbers(&witness.passage_at(0..text.len()).unwrap());
        let shown =
            numbers.iter().map(|it| format!("{}{}", it.value, if it.soft { "?" } else { "" }));
        shown.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn digits_and_words_are_read_in_order() {
        for (text, values) in [
            ("a 3x7 or 4×9 board, 1,000 cups, the 10th, 5-6", "3 7 4 9 1000 10 5 6"),
            ("Forty, twenty-four, thirty one, five-and-twenty", "40 24 31 25"),
            ("tenth, twelfth, twenty-first, fortieth", "10 12 21 40"),
            ("ace, deuce, trey, cater, cinque, sice, two sixes", "1 2 3 4 5 6 2 6"),
            ("a dozen, two dozen, half a dozen", "12 24 6"),
            ("a hundred and five, two hundred sixty-one", "105 261"),
            ("twenty, four; ten two; six and twenty", "20 4 10 2 6 20"),
            ("a score of cups, his score of cups, a score of 9", "20 9"),
            ("twen-\nty-four, four-\nteen, sixty-\ntwo, of-\nten", "24 14 62"),
        ] {
            assert_eq!(read(text), values, "{text}");
        }
    }

    #[test]
    fn turns_of_speech_are_soft() {
        assert_eq!(read("both, a pair, twice, second, single, triple"), "2? 2? 2? 2? 1? 3?");
        assert_eq!(read("a third man on every third point"), "3? 3");
        assert_eq!(read("a four-sided die at No. 9 in 1880"), "4? 9? 1880?");
    }

    #[test]
    fn references_are_not_quantities() {
        assert_eq!(read("7.1.3. Cast 2[14] (Fig. 8, figure\n9, pp. 20, 21) of 1.5 spans"), "2");
        assert_eq!(read("_=7.=_ It counts\n5. On a plate, 6 more"), "5 6");
    }

    #[test]
    fn each_number_has_its_own_place() {
        let text = "a 3×12 board and twenty\none cups";
        let witness = sample(text);
        let numbers = witness.numbers(&witness.passage_at(0..text.len()).unwrap());
        let places: Vec<_> = numbers.into_iter().map(|number| &text[number.bytes]).collect();
        assert_eq!(places, ["3", "12", "twenty\none"]);
    }
}
