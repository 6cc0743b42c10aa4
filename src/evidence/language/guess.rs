//! Whether a passage is plainly in another language than the one that its source names.
//!
//! A passage is short, and may be spelt as it was seven centuries ago, so a guess by trigrams is often
//! wrong. That is asked only where the commonest words of the named language are scarce; and the
//! languages that we read are told from one another by those words alone.

use super::{LANGUAGES, Language, lexicon::lines, plain_spelling};
use crate::evidence::{Passage, Witness, fold::fold};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::LazyLock};
use whatlang::Script;

/// Words on each side of a passage that are looked at with it.
const CONTEXT: usize = 40;
const LONGEST_SAMPLE: usize = 300;
/// A rival needs this many words that the named language lacks, and this many times those that it alone has.
const PLAINLY: usize = 3;

/// Why a passage's numbers and wording cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    /// The source names this language.
    NotRead(String),
    /// The text is in another than the one named: this, if it can be told.
    Mismatch(Option<&'static str>),
}

/// For each common word, a bit for each language that has it.
static COMMON: LazyLock<FxHashMap<String, u8>> = LazyLock::new(|| {
    let mut common = FxHashMap::<String, u8>::default();
    for (index, language) in LANGUAGES.iter().enumerate() {
        for word in lines(language.list).filter(|it| it.0 == "common").flat_map(|it| it.1) {
            *common.entry(plain_spelling(&fold(word))).or_default() |= 1 << index;
        }
    }
    common
});

enum Verdict {
    Named,
    Other(Option<&'static str>),
    Unclear,
}

impl Witness<'_> {
    /// The language in which a passage is read: its source's, which is English unless it says otherwise.
    pub fn language_of(&self, passage: &Passage) -> Result<&'static Language, Unread> {
        let named = match &self.language {
            None => Language::english(),
            Some(name) => Language::named(name).ok_or_else(|| Unread::NotRead(name.clone()))?,
        };
        let Range { start, end } = passage.words;
        let end = end.min(start + LONGEST_SAMPLE);
        let around = self.clip(&(start.saturating_sub(CONTEXT)..end + CONTEXT));
        for words in [start..end, around.clone()] {
            match self.judge(words, named) {
                Verdict::Named => return Ok(named),
                Verdict::Other(name) => return Err(Unread::Mismatch(name)),
                Verdict::Unclear => {}
            }
        }
        let is_doubted = self.language.is_none() && self.has_nothing_english(around);
        if is_doubted { Err(Unread::Mismatch(None)) } else { Ok(named) }
    }

    /// A text too short to be told is not taken for English without a sign of it. Names with their values
    /// may be in any language.
    fn has_nothing_english(&self, words: Range<usize>) -> bool {
        let keys = words.clone().map(|it| self.words.key(it));
        let keys = Vec::from_iter(keys.filter(|it| it.starts_with(char::is_alphabetic)));
        let speakers = keys.iter().filter_map(|it| COMMON.get(&plain_spelling(it)));
        let speakers = speakers.fold(0, |all, it| all | it);
        let is_prose = keys.len() >= 3 * (words.len() - keys.len());
        speakers & 1 == 0 && is_prose && keys.len() >= if speakers == 0 { 7 } else { 4 }
    }

    /// The name of the language that it is in, if that is plainly not English.
    pub fn foreign_language(&self) -> Option<&'static str> {
        // A title page may be an editor's.
        let start = self.range.start + self.range.len().saturating_sub(LONGEST_SAMPLE) / 2;
        let words = self.clip(&(start..start + LONGEST_SAMPLE));
        match (!words.is_empty()).then(|| self.judge(words, Language::english()))? {
            Verdict::Other(name) => name,
            Verdict::Named | Verdict::Unclear => None,
        }
    }

    fn judge(&self, words: Range<usize>, named: &Language) -> Verdict {
        let bit =
            |it: &Language| 1 << LANGUAGES.iter().position(|all| all.name == it.name).unwrap_or(0);
        let keys = words.clone().map(|it| self.words.key(it));
        let keys = Vec::from_iter(keys.filter(|it| it.starts_with(char::is_alphabetic)));
        let mut found =
            Vec::from_iter(keys.iter().filter_map(|it| COMMON.get_key_value(&plain_spelling(it))));
        let is_scarce = 5 * found.iter().filter(|it| it.1 & bit(named) != 0).count() < keys.len();
        found.sort_unstable();
        found.dedup();
        let only = |one: u8, other: u8| {
            found.iter().filter(|it| it.1 & one != 0 && it.1 & other == 0).count()
        };
        let lead = |rival: &&Language| (only(bit(rival), bit(named)), only(bit(named), bit(rival)));
        let rivals = LANGUAGES.iter().filter(|it| it.name != named.name);
        let is_plain = |rival: &&Language| {
            let (own, against) = lead(rival);
            own >= PLAINLY && own > PLAINLY * against
        };
        let rival = rivals.clone().filter(is_plain).max_by_key(|it| only(bit(it), 0));
        let sample = &self.text.as_str()[self.passage(words).bytes];
        let guess =
            is_scarce.then(|| whatlang::detect(&sample[..sample.floor_char_boundary(4000)]));
        let guess = guess.flatten().filter(|it| it.lang() != named.guessed_as);
        let is_sure = |it: &whatlang::Info| it.is_reliable() && keys.len() >= 12;
        let is_ours = |it: &whatlang::Info| LANGUAGES.iter().any(|own| own.guessed_as == it.lang());
        match (guess, rival) {
            (Some(guess), _) if guess.script() != Script::Latin => {
                Verdict::Other(guess.is_reliable().then(|| name_of(guess.lang())))
            }
            (Some(guess), rival) if is_sure(&guess) && (rival.is_none() || !is_ours(&guess)) => {
                Verdict::Other(Some(name_of(guess.lang())))
            }
            (_, Some(rival)) => Verdict::Other(Some(name_of(rival.guessed_as))),
            _ if rivals.map(|it| lead(&it)).all(|(own, against)| against >= 2 + own) => {
                Verdict::Named
            }
            _ => Verdict::Unclear,
        }
    }
}

fn name_of(language: whatlang::Lang) -> &'static str {
    if language == whatlang::Lang::Cmn { "Chinese" } else { language.eng_name() }
}

#[cfg(test)]
mod tests {
    use super::Unread::{self, Mismatch, NotRead};
    use crate::evidence::{Locator, witness::sample_in};

    fn language(named: Option<&str>, text: &str, words: &str) -> Result<&'static str, Unread> {
        let witness = sample_in(named, text);
        witness.language_of(&witness.find(&Locator::new(words)).unwrap()).map(|it| it.name)
    }

    const FRENCH: &str = "Note du jeu. Chaque joueur prend trois pions, et les pose sur la table.";

    #[test]
    fn a_passage_is_read_in_the_language_that_is_named() {
        assert_eq!(language(Some("French"), FRENCH, "trois pions"), Ok("french"));
        assert_eq!(language(Some("Old Spanish"), "E ponen quinze.", "quinze"), Ok("spanish"));
        assert_eq!(language(Some("ainu"), FRENCH, "trois"), Err(NotRead("ainu".into())));
        assert_eq!(language(None, "Siki 1, dugi 2, tini 3, bara 12.", "bara 12"), Ok("english"));
    }

    #[test]
    fn another_language_is_noticed() {
        for named in [None, Some("spanish"), Some("german"), Some("latin")] {
            assert_eq!(language(named, FRENCH, "trois pions"), Err(Mismatch(Some("French"))));
        }
        let polish = "Każdy gracz ma trzy pionki i rzuca kostką, a następnie przesuwa swój pionek o \
                      tyle pól, ile wyrzucił oczek. Wygrywa ten, kto pierwszy dotrze do końca.";
        assert_eq!(language(None, polish, "trzy pionki"), Err(Mismatch(Some("Polish"))));
        assert!(matches!(language(None, "У каждого три шашки.", "три"), Err(Mismatch(_))));
    }

    #[test]
    fn a_short_text_is_english_only_by_some_sign() {
        for (text, words) in [
            ("Fünf Steine pro Spieler.", "Steine"),
            ("Chacun prend trois pions.", "trois"),
            ("Varje spelare har fem brickor och kastar tärningen.", "fem"),
        ] {
            assert_eq!(language(None, text, words), Err(Mismatch(None)));
        }
        for text in ["Five reeds.", "Five reeds apiece, painted red.", "Cast five reeds each."] {
            assert_eq!(language(None, text, "five"), Ok("english"));
        }
    }

    #[test]
    fn a_quotation_in_an_english_book_is_judged_by_itself() {
        let book =
            format!("He says of the game that it is played with the dice: {FRENCH} And so it is.");
        assert_eq!(language(None, &book, "Chaque ... table"), Err(Mismatch(Some("French"))));
        assert_eq!(language(None, &book, "He says ... dice"), Ok("english"));
    }
}
