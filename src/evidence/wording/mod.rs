//! Finds the telling words of a passage: those that a careless reader turns into their opposites.
//!
//! The words are data, one file to a language. This knows only their senses.

use super::{
    fold::fold,
    witness::{Passage, Witness},
};
use serde::Deserialize;
use std::{ops::Range, sync::LazyLock};

/// After "no" or "neither", a "may" within this many words forbids.
const REACH_OF_NONE: usize = 10;

/// What a phrase tells, under the name that it has in the lists.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Sense {
    Plain,
    Not,
    None,
    Cannot,
    Only,
    Except,
    Until,
    If,
    May,
    /// "Need not".
    Free,
    Must,
    Own,
    /// A possessive, which may or may not mean the player's own pieces.
    His,
    Enemy,
    /// Someone who may be the enemy.
    Other,
    /// The piece that is landed on suffers.
    Victim,
    Mover,
    Restart,
    /// Off the board, for good or not.
    Off,
    Removed,
    Landing,
    Passing,
    /// It may mean passing.
    Crossing,
    Win,
    Lose,
    Highest,
    Lowest,
    Same,
    Opposite,
    Clockwise,
    Anticlockwise,
    Exact,
    Inexact,
    Bounce,
    Again,
    Stop,
    Forward,
    Back,
    Ahead,
    Behind,
}

/// A phrase of a passage, in one of its senses.
#[derive(Clone, Debug)]
pub struct Telling {
    pub sense: Sense,
    pub bytes: Range<usize>,
}

struct Phrase {
    sense: Sense,
    /// Each word, and whether any ending may follow it.
    words: Vec<(String, bool)>,
}

static ENGLISH: LazyLock<Vec<Phrase>> = LazyLock::new(|| read(include_str!("english.txt")));

fn read(list: &str) -> Vec<Phrase> {
    let mut phrases = vec![];
    for (sense, all) in
        list.lines().filter(|it| !it.starts_with('#')).filter_map(|it| it.split_once(':'))
    {
        let sense = serde_json::from_value(sense.into()).expect("the lists are tested");
        let word = |word: &str| (modern(&fold(word)), word.ends_with(['*', '_']));
        phrases.extend(
            all.split(',')
                .map(|it| Phrase { sense, words: it.split_whitespace().map(word).collect() }),
        );
    }
    phrases
}

/// Older printers set u and v, and i and j, by their place in the word.
fn modern(key: &str) -> String {
    key.replace('v', "u").replace('j', "i")
}

impl Phrase {
    fn begins(&self, keys: &[String]) -> bool {
        let fits = |((word, is_open), key): (&(String, bool), &String)| {
            key == word || *is_open && key.starts_with(word)
        };
        self.words.len() <= keys.len() && self.words.iter().zip(keys).all(fits)
    }
}

impl Witness<'_> {
    /// In the order of the text.
    pub fn telling_words(&self, passage: &Passage) -> Vec<Telling> {
        let first = passage.words.start;
        let keys: Vec<String> =
            passage.words.clone().map(|it| modern(self.words.key(it))).collect();
        let (mut found, mut read_to, mut denial) = (vec![], 0, Option::<usize>::None);
        for at in 0..keys.len() {
            if at > 0 && self.gap_before(first + at).contains([',', ';', ':', '.']) {
                denial = Option::None;
            }
            let mut fits: Vec<&Phrase> =
                ENGLISH.iter().filter(|it| it.begins(&keys[at..])).collect();
            let length = fits.iter().map(|it| it.words.len()).max().unwrap_or(0);
            fits.retain(|it| it.words.len() == length && at + length > read_to);
            for phrase in fits {
                let denied =
                    denial.filter(|none| phrase.sense == Sense::May && at - none <= REACH_OF_NONE);
                let sense = if denied.is_some() { Sense::Cannot } else { phrase.sense };
                let words = first + denied.unwrap_or(at)..first + at + length;
                found.push(Telling { sense, bytes: self.passage(words).bytes });
                denial = denial.or((sense == Sense::None).then_some(at));
            }
            read_to = read_to.max(at + length);
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::{super::witness::sample, Sense};

    fn senses(text: &str) -> Vec<Sense> {
        let witness = sample(text);
        let found = witness.telling_words(&witness.passage_at(witness.bytes()).unwrap());
        found.into_iter().map(|it| it.sense).collect()
    }

    #[test]
    fn the_longest_phrase_wins() {
        assert_eq!(senses("He need not hop."), [Sense::Free]);
        assert_eq!(senses("He must not hop."), [Sense::Cannot]);
        assert_eq!(senses("Hop at least twice."), [Sense::Plain]);
    }

    #[test]
    fn a_denial_reaches_to_the_end_of_its_phrase() {
        assert_eq!(senses("No two frogs may sit together."), [Sense::None, Sense::Cannot]);
        assert_eq!(senses("With no frog left, he may rest."), [Sense::None, Sense::May]);
    }

    #[test]
    fn older_spellings_are_read() {
        assert_eq!(
            senses("Vnlesse the Aduerſarie winneth."),
            [Sense::Except, Sense::Enemy, Sense::Win]
        );
    }
}
