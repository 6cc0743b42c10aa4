//! Numbers in words, in the languages other than English.
//!
//! `text2num` reads today's spelling, so a word is first respelt by its language's list. That list also
//! has the names of a die's faces, and all the numbers of Latin.

use super::Number;
use crate::evidence::{
    Cue, Language, Witness,
    fold::{fold, is_hyphen, is_invisible},
    language::{Entry, Lexicon, plain_spelling},
};
use text2num::{LangInterpreter, error::Error};
use unicode_normalization::UnicodeNormalization;

/// As in "deux cent quatre vingt dix sept".
const MOST_WORDS: usize = 7;
const LONGEST_WORD: usize = 60;

/// What some words come to.
enum Sum {
    Number {
        value: u32,
        is_ordinal: bool,
    },
    /// They may yet go on to be one.
    Unfinished,
    None,
}

impl Witness<'_> {
    /// The number that begins at this word, and the index of its last word.
    pub(super) fn in_language(&self, index: usize, language: &Language) -> Option<(Number, usize)> {
        let lexicon = language.lexicon();
        let number = |value, soft, last: usize| {
            (Number { value, bytes: self.passage(index..last + 1).bytes, soft }, last)
        };
        let is_before_dozen =
            |at| self.key_after(at).is_some_and(|it| language.has(Cue::Dozen, it));
        if language.has(Cue::Half, self.words.key(index)) && is_before_dozen(index) {
            return Some(number(6, false, index + 1));
        }
        let (mut words, mut found) = (vec![], None);
        for at in (index..self.range.end).take(MOST_WORDS) {
            let is_ampersand = at > index && matches!(self.gap_before(at).trim(), "&" | "⁊");
            if at > index && !is_ampersand && self.key_after(at - 1).is_none() {
                break;
            }
            let is_and = is_ampersand || at > index && language.has(Cue::And, self.words.key(at));
            words.extend(is_and.then(|| AND.to_owned()));
            words.extend((is_ampersand || !is_and).then(|| self.modern_word(at, lexicon)));
            match sum(&words, language) {
                Sum::Number { value, is_ordinal: false } if is_before_dozen(at) => {
                    return Some(number(12 * value, false, at + 1));
                }
                // "One" is also the article, and "second" mostly means "other".
                Sum::Number { value, is_ordinal } => {
                    found = Some(number(value, value <= 1 + u32::from(is_ordinal), at))
                }
                Sum::Unfinished if at > index => {}
                Sum::Unfinished | Sum::None => break,
            }
        }
        let alone = listed(self.words.key(index), lexicon, &[Entry::Firm, Entry::Loose]);
        let alone = alone.map(|(entry, value)| number(value, entry == Entry::Loose, index));
        found.clone().filter(|it| it.1 > index).or(alone).or(found)
    }

    fn modern_word(&self, index: usize, lexicon: &Lexicon) -> String {
        let letters = self.spelling(index).nfkc().take(LONGEST_WORD).flat_map(char::to_lowercase);
        let word: String = letters.filter(|&c| !c.is_whitespace() && !is_invisible(c)).collect();
        let parts = Vec::from_iter(word.split(is_hyphen));
        let is_word = |word: &String| {
            lexicon
                .interpreter
                .as_ref()
                .is_some_and(|it| it.exec_group([&**word].into_iter()).is_ok())
        };
        // A hyphen may be the word's own, or only the end of a line.
        let apart = Vec::from_iter(parts.iter().map(|it| respelt(it, lexicon))).join("-");
        let mut forms = [parts.join("-"), apart].into_iter();
        forms.find(is_word).unwrap_or_else(|| respelt(&parts.concat(), lexicon))
    }
}

/// Stands for the conjunction, however it is spelt.
const AND: &str = "&";

fn respelt(word: &str, lexicon: &Lexicon) -> String {
    let key = fold(word);
    let whole = lexicon.spellings.iter().find(|it| plain_spelling(&it.0) == plain_spelling(&key));
    let in_part = |word: String, (old, new): &(String, &str)| {
        let (letters, new) = (old.trim_matches('*'), new.trim_matches('*'));
        match word.strip_suffix(letters) {
            _ if !old.starts_with('*') => word,
            _ if old.ends_with('*') => word.replace(letters, new),
            Some(stem) => format!("{stem}{new}"),
            None => word,
        }
    };
    whole.map_or_else(|| lexicon.spellings.iter().fold(word.into(), in_part), |it| it.1.into())
}

fn listed(key: &str, lexicon: &Lexicon, entries: &[Entry]) -> Option<(Entry, u32)> {
    let key = plain_spelling(key);
    let found = lexicon.numbers.iter().find(|it| entries.contains(&it.1) && it.0.fits(&key));
    found.map(|it| (it.1, it.2))
}

fn sum(words: &[String], language: &Language) -> Sum {
    let lexicon = language.lexicon();
    let Some(interpreter) = &lexicon.interpreter else { return listed_sum(words, lexicon) };
    // Once any language could say "twenty and four".
    if let [tens, and, units] = words
        && and == AND
        && let [
            Sum::Number { value: tens, is_ordinal: false },
            Sum::Number { value: units, is_ordinal },
        ] = [tens, units].map(|it| sum(std::slice::from_ref(it), language))
        && tens % 10 == 0
        && (10..100).contains(&tens)
        && units < 10
    {
        return Sum::Number { value: tens + units, is_ordinal };
    }
    let parts = words.iter().flat_map(|it| it.split(' '));
    match interpreter.exec_group(parts.map(|it| if it == AND { lexicon.and } else { it })) {
        Ok(digits) if digits.is_empty() => Sum::Unfinished,
        Ok(digits) if digits.len() <= 6 => {
            let value = interpreter.format_and_value(&digits).1;
            let number = Sum::Number { value: value as u32, is_ordinal: digits.is_ordinal() };
            if value.fract() == 0.0 { number } else { Sum::None }
        }
        Err(Error::Incomplete) => Sum::Unfinished,
        Err(_) if words.last().is_some_and(|it| it == AND) => Sum::Unfinished,
        Ok(_) | Err(_) => Sum::None,
    }
}

/// Tens and units, either way round.
fn listed_sum(words: &[String], lexicon: &Lexicon) -> Sum {
    let number = |it: &String| listed(&fold(it), lexicon, &[Entry::Cardinal, Entry::Ordinal]);
    let numbers: Option<Vec<_>> = words.iter().filter(|it| *it != AND).map(number).collect();
    match numbers.as_deref() {
        _ if words.last().is_some_and(|it| it == AND) => Sum::Unfinished,
        Some(&[(entry, value)]) => Sum::Number { value, is_ordinal: entry == Entry::Ordinal },
        Some(&[(entry, a), (other, b)])
            if entry == other && a.max(b) % 10 == 0 && a.min(b) < 10 =>
        {
            Sum::Number { value: a + b, is_ordinal: entry == Entry::Ordinal }
        }
        Some(_) | None => Sum::None,
    }
}
