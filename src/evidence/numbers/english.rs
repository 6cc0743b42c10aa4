//! Numbers in English words, which may be several.

use super::{
    Number,
    english_words::{Form, Numeral, numeral},
};
use crate::evidence::{Witness, clauses::starts_with_digit, fold::is_hyphen};
use std::ops::Range;

/// As in `five-and-twen-` and `ty` on the next line.
const MOST_PIECES: usize = 5;

impl Witness<'_> {
    /// The number that begins at this word, and the index of its last word.
    pub(super) fn in_english(&self, index: usize) -> Option<(Numeral, usize)> {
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
    pub(super) fn in_compound(&self, index: usize) -> Vec<Number> {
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
}

/// How many pieces make the longest number at the start, and its value.
fn leading_number(pieces: &[(String, Range<usize>)]) -> Option<(usize, u32)> {
    (1..=pieces.len().min(MOST_PIECES)).rev().find_map(|count| {
        let key: String = pieces[..count].iter().map(|(key, _)| key.as_str()).collect();
        Some((count, numeral(&key)?.value))
    })
}
