//! The languages whose numbers and telling words are read. Their words are data, a file to each.

mod guess;
mod lexicon;

pub use guess::Unread;
pub use lexicon::{Cue, Entry, Lexicon, Pattern, plain_spelling};

use super::fold::fold;
use std::{fmt, sync::OnceLock};

pub struct Language {
    /// As it is written after `language`.
    pub name: &'static str,
    /// Its code in ISO 639-1, which comes first, and what its own speakers call it.
    other_names: &'static [&'static str],
    guessed_as: whatlang::Lang,
    list: &'static str,
    lexicon: OnceLock<Lexicon>,
}

const fn language(
    name: &'static str,
    other_names: &'static [&'static str],
    guessed_as: whatlang::Lang,
    list: &'static str,
) -> Language {
    Language { name, other_names, guessed_as, list, lexicon: OnceLock::new() }
}

pub static LANGUAGES: [Language; 8] = {
    use whatlang::Lang;
    [
        language("english", &["en"], Lang::Eng, include_str!("english.txt")),
        language("french", &["fr", "francais"], Lang::Fra, include_str!("french.txt")),
        language(
            "spanish",
            &["es", "espanol", "castilian"],
            Lang::Spa,
            include_str!("spanish.txt"),
        ),
        language("german", &["de", "deutsch"], Lang::Deu, include_str!("german.txt")),
        language("italian", &["it", "italiano"], Lang::Ita, include_str!("italian.txt")),
        language("portuguese", &["pt", "portugues"], Lang::Por, include_str!("portuguese.txt")),
        language("dutch", &["nl", "nederlands"], Lang::Nld, include_str!("dutch.txt")),
        language("latin", &["la", "latina"], Lang::Lat, include_str!("latin.txt")),
    ]
};

impl Language {
    pub fn english() -> &'static Language {
        &LANGUAGES[0]
    }

    /// "Old Spanish" is Spanish.
    pub fn named(name: &str) -> Option<&'static Language> {
        let name = fold(name.rsplit([' ', '_']).next()?);
        LANGUAGES.iter().find(|it| it.name == name || it.other_names.contains(&&*name))
    }

    pub fn code(&self) -> &'static str {
        self.other_names[0]
    }

    pub fn is_english(&self) -> bool {
        self.name == Language::english().name
    }

    /// Whether a word's key is one of those that give this cue.
    pub fn has(&self, cue: Cue, key: &str) -> bool {
        self.lexicon().cues(cue).contains(&plain_spelling(key))
    }

    pub(super) fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| Lexicon::read(self.list, self.code()))
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
