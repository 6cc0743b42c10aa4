//! Reads a language's file of words. `english.txt` explains its lines.

use crate::evidence::{Sense, fold::fold};
use serde::{Deserialize, de::DeserializeOwned};

/// What a word says of a number beside it, under the name that it has in the lists.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Cue {
    Common,
    And,
    Reference,
    References,
    Suffix,
    Each,
    Worth,
    Upward,
    Zero,
    Measure,
    Dice,
    Dozen,
    Half,
}

/// How a listed word states its number.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Entry {
    Firm,
    Loose,
    Cardinal,
    Ordinal,
}

/// A word, or the beginning of one.
pub struct Pattern {
    letters: String,
    is_open: bool,
}

#[derive(Default)]
pub struct Lexicon {
    pub phrases: Vec<(Sense, Vec<Pattern>)>,
    pub numbers: Vec<(Pattern, Entry, u32)>,
    /// An older spelling, with its stars, and today's.
    pub spellings: Vec<(String, &'static str)>,
    /// The conjunction between numbers, as it is spelt today.
    pub and: &'static str,
    /// What reads its modern numbers.
    pub interpreter: Option<text2num::Language>,
    cues: Vec<(Cue, Vec<String>)>,
}

/// Older printers set u and v, and i, j and y, by their place in the word.
pub fn plain_spelling(key: &str) -> String {
    let plain = |c| match c {
        'v' => 'u',
        'j' | 'y' => 'i',
        other => other,
    };
    key.chars().map(plain).collect()
}

impl Pattern {
    fn new(word: &str) -> Pattern {
        Pattern { letters: plain_spelling(&fold(word)), is_open: word.ends_with(['*', '_']) }
    }

    /// Takes a key in its [`plain_spelling`].
    pub fn fits(&self, key: &str) -> bool {
        key == self.letters || self.is_open && key.starts_with(&self.letters)
    }
}

impl Lexicon {
    pub fn read(list: &'static str, code: &str) -> Lexicon {
        let mut lexicon =
            Lexicon { interpreter: text2num::get_interpreter_for(code), ..Self::default() };
        lexicon.and =
            lines(list).find(|it| it.0 == "and").and_then(|mut it| it.1.next()).unwrap_or("");
        for (name, items) in lines(list) {
            if name == "spelling" {
                let stars = |old: &str| Vec::from_iter(old.split('*').map(fold)).join("*");
                let pairs = items.filter_map(|it| it.split_once('='));
                lexicon.spellings.extend(pairs.map(|(old, new)| (stars(old), new.trim())));
            } else if let Some((entry, value)) = name.split_once(' ') {
                let (entry, value) =
                    named(entry).zip(value.parse().ok()).expect("the lists are tested");
                lexicon.numbers.extend(items.map(|it| (Pattern::new(it), entry, value)));
            } else if let Some(cue) = named(name) {
                let words = items.map(|it| plain_spelling(&fold(it)));
                match lexicon.cues.iter_mut().find(|it| it.0 == cue) {
                    Some((_, known)) => known.extend(words),
                    None => lexicon.cues.push((cue, words.collect())),
                }
            } else {
                let sense = named(name).expect("the lists are tested");
                let words = |it: &str| it.split_whitespace().map(Pattern::new).collect();
                lexicon.phrases.extend(items.map(|it| (sense, words(it))));
            }
        }
        lexicon
    }

    /// Each in its [`plain_spelling`].
    pub fn cues(&self, cue: Cue) -> &[String] {
        self.cues.iter().find(|it| it.0 == cue).map_or(&[], |it| &it.1)
    }
}

/// The name of each line, and its items.
pub(super) fn lines(list: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
    let lines = list.lines().filter(|it| !it.starts_with('#')).filter_map(|it| it.split_once(':'));
    lines.map(|(name, items)| (name, items.split(',').map(str::trim).filter(|it| !it.is_empty())))
}

fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}

#[cfg(test)]
mod tests {
    use super::{super::LANGUAGES, lines};
    use std::collections::BTreeSet;

    #[test]
    fn every_language_has_every_sense_and_cue() {
        let names = |list| BTreeSet::from_iter(lines(list).map(|it| it.0));
        for language in &LANGUAGES {
            assert!(language.lexicon().phrases.len() > 100, "{language:?}");
            let missing = &names(LANGUAGES[0].list) - &names(language.list);
            assert!(missing.is_empty(), "{language:?} lacks {missing:?}");
        }
    }
}
