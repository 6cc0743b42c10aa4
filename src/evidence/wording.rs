//! Finds the telling words of a passage: those that a careless reader turns into their opposites.
//!
//! The words are data, one file to a language. This knows only their senses.

use super::{
    language::{Pattern, plain_spelling},
    witness::{Passage, Witness},
};
use serde::Deserialize;
use std::ops::Range;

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

impl Witness<'_> {
    /// In the order of the text. There are none in a language that cannot be read.
    pub fn telling_words(&self, passage: &Passage) -> Vec<Telling> {
        let Ok(language) = self.language_of(passage) else { return vec![] };
        let first = passage.words.start;
        let keys: Vec<String> =
            passage.words.clone().map(|it| plain_spelling(self.words.key(it))).collect();
        let (mut found, mut read_to, mut denial) = (vec![], 0, Option::<usize>::None);
        for at in 0..keys.len() {
            if at > 0 && self.gap_before(first + at).contains([',', ';', ':', '.']) {
                denial = Option::None;
            }
            let phrases = language.lexicon().phrases.iter();
            let mut fits = Vec::from_iter(phrases.filter(|it| begins(&it.1, &keys[at..])));
            let length = fits.iter().map(|it| it.1.len()).max().unwrap_or(0);
            fits.retain(|it| it.1.len() == length && at + length > read_to);
            for &(sense, _) in fits {
                let denied =
                    denial.filter(|none| sense == Sense::May && at - none <= REACH_OF_NONE);
                let sense = if denied.is_some() { Sense::Cannot } else { sense };
                let words = first + denied.unwrap_or(at)..first + at + length;
                found.push(Telling { sense, bytes: self.passage(words).bytes });
                denial = denial.or((sense == Sense::None).then_some(at));
            }
            read_to = read_to.max(at + length);
        }
        found
    }
}

fn begins(phrase: &[Pattern], keys: &[String]) -> bool {
    phrase.len() <= keys.len() && phrase.iter().zip(keys).all(|(word, key)| word.fits(key))
}

#[cfg(test)]
mod tests {
    use super::{
        super::witness::{sample, sample_in},
        Sense,
    };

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
    fn each_language_has_its_own_words() {
        for (language, cannot, wins) in [
            ("french", "Il n'est pas permis de sauter.", "Celui qui sort a gagné."),
            ("spanish", "Non puede saltar.", "El que sale ganará."),
            ("german", "Er darf nicht springen.", "Wer hinauskommt, gewinnt."),
            ("italian", "Non può saltare.", "Chi esce vince."),
            ("portuguese", "Não pode saltar.", "Quem sai ganha."),
            ("dutch", "Hij mag niet springen.", "Wie eruit komt, wint."),
            ("latin", "Non licet transire.", "Qui exit, vincit."),
        ] {
            for (text, sense) in [(cannot, Sense::Cannot), (wins, Sense::Win)] {
                let witness = sample_in(Some(language), text);
                let found = witness.telling_words(&witness.passage_at(witness.bytes()).unwrap());
                assert!(found.iter().any(|it| it.sense == sense), "{text}");
                assert!(found.iter().all(|it| it.sense != Sense::May), "{text}");
            }
        }
    }

    #[test]
    fn older_spellings_are_read() {
        assert_eq!(
            senses("Vnlesse the Aduerſarie winneth."),
            [Sense::Except, Sense::Enemy, Sense::Win]
        );
    }
}
