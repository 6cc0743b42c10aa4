//! Numerals that are the same in any language: Roman and Chinese.

use super::Number;
use crate::evidence::{Cue, Language, Witness, roman::roman_value};
use chinese_number::{ChineseCountMethod, ChineseToNumber};

/// Not the bankers' forms, one of which is in the name of the game 雙陸.
const CHINESE: &str = "〇零一二三四五六七八九十百千兩两廿卅";
const LONGEST_CHINESE: usize = 8;

impl Witness<'_> {
    /// It is soft, since it as often numbers a chapter or a king.
    pub(super) fn in_roman(&self, index: usize, language: &Language) -> Option<Number> {
        let (key, spelling) = (self.words.key(index), self.spelling(index));
        let is_capital = spelling.chars().all(char::is_uppercase);
        let is_likely = match key {
            "v" | "x" => is_capital || !language.is_english(),
            _ if key.len() == 1 || self.is_elided(index) => false,
            _ if is_capital => true,
            _ => {
                spelling.chars().all(char::is_lowercase)
                    && !matches!(key, "li" | "ci" | "cl" | "cc")
                    && !language.has(Cue::Common, key)
            }
        };
        let value =
            roman_value(key).filter(|_| is_likely && !self.is_reference(index, language))?;
        Some(Number { value, bytes: self.words.bytes(index), soft: true })
    }

    /// With the index of its last character, since each is a word.
    pub(super) fn in_chinese(&self, index: usize) -> Option<(Number, usize)> {
        let is_numeral = |&at: &usize| {
            CHINESE.contains(self.words.key(at)) && (at == index || self.gap_before(at).is_empty())
        };
        let run = (index..self.range.end).take(LONGEST_CHINESE).take_while(is_numeral).count();
        (1..=run).rev().find_map(|length| {
            let bytes = self.passage(index..index + length).bytes;
            let numeral =
                self.text.as_str()[bytes.clone()].replace('廿', "二十").replace('卅', "三十");
            let value = numeral.to_number(ChineseCountMethod::TenThousand).ok()?;
            Some((Number { value, bytes, soft: value <= 1 }, index + length - 1))
        })
    }
}
