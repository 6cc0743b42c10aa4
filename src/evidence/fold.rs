//! Reduces a word to the letters that all its printings share.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// What a transcriber puts for a letter that cannot be read.
pub const ILLEGIBLE: char = '•';
/// More of them in a row are not taken for part of a word.
pub const MOST_ILLEGIBLE: usize = 8;

/// Whether the character can begin a word.
pub fn is_letter_or_digit(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric();
    }
    // Raised digits are footnote marks.
    let is_raised = matches!(c, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹');
    c.is_alphanumeric() && !is_raised && !is_apostrophe(c) && !is_accent(c)
}

/// Whether the character carries on a word that has begun.
pub fn continues_word(c: char) -> bool {
    is_letter_or_digit(c) || (!c.is_ascii() && is_combining_mark(c))
}

/// Printers and transcribers use all of these for one another.
pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '`' | '´' | '‘' | '’' | '′' | 'ʹ' | 'ʻ' | 'ʼ' | 'ʾ' | 'ʿ')
}

/// Hyphens join words, where dashes part them. Scanners read a hyphen at a line's end as `¬`.
pub fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{2011}' | '\u{AD}' | '¬')
}

/// Soft hyphens, and spaces and joiners of no width.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}')
}

fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}')
}

/// The points of Hebrew and Arabic, which most printings leave out, and the stroke that stretches a word.
fn is_vowel_sign(c: char) -> bool {
    matches!(c, '\u{591}'..='\u{6FF}') && is_combining_mark(c) || c == '\u{640}'
}

/// Unicode keeps each script's digits in a row, from zero.
fn digit_value(c: char) -> Option<u32> {
    let is_digit = |it: char| it.general_category() == GeneralCategory::DecimalNumber;
    let so_far = c.is_numeric().then(|| ('\0'..=c).rev().take_while(|&it| is_digit(it)).count())?;
    Some(so_far.checked_sub(1)? as u32 % 10)
}

/// Appends the word's key: its letters and digits in lower case, without accents or ligatures.
pub fn fold_into(word: &str, key: &mut String) {
    for c in word.chars() {
        match c {
            // A word holds a full stop only between digits, where it matters.
            'a'..='z' | '0'..='9' | '.' | ILLEGIBLE | '¼'..='¾' | '⅐'..='⅞' => key.push(c),
            'A'..='Z' => key.push(c.to_ascii_lowercase()),
            '×' => key.push('x'),
            _ if continues_word(c) => decompose_compatible(c, |part| push_plain(part, key)),
            _ => {}
        }
    }
}

fn push_plain(c: char, key: &mut String) {
    for lower in c.to_lowercase() {
        match lower {
            'æ' => key.push_str("ae"),
            'œ' => key.push_str("oe"),
            'ß' => key.push_str("ss"),
            'ς' => key.push('σ'),
            'ٱ' => key.push('ا'),
            _ if is_accent(lower) || is_vowel_sign(lower) || lower == ' ' => {}
            _ => key
                .push(digit_value(lower).and_then(|it| char::from_digit(it, 10)).unwrap_or(lower)),
        }
    }
}

/// The word's key, as a string of its own.
pub fn fold(word: &str) -> String {
    let mut key = String::new();
    fold_into(word, &mut key);
    key
}

/// What follows the ASCII `prefix`, if the text starts with it in any case or typography.
pub fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut chars = text.chars();
    let mut wanted = prefix.chars();
    while !wanted.as_str().is_empty() {
        let mut agrees = true;
        decompose_compatible(chars.next()?, |part| {
            let part = if part == '\t' { ' ' } else { part };
            agrees &= wanted.next().is_some_and(|c| c.eq_ignore_ascii_case(&part));
        });
        if !agrees {
            return None;
        }
    }
    Some(chars.as_str())
}

pub fn has_prefix(text: &str, prefix: &str) -> bool {
    after_prefix(text, prefix).is_some()
}

/// The text with every run of white space made one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::{after_prefix, fold};

    #[test]
    fn a_prefix_is_seen_through_its_typography() {
        assert_eq!(after_prefix("ﬁrſt\u{A0}CAST: 3", "First cast"), Some(": 3"));
        assert_eq!(after_prefix("first", "First cast"), None);
    }

    #[test]
    fn printings_of_a_word_share_a_key() {
        for (printed, key) in [
            ("ﬁrſt", "first"),
            ("MÉLÉ", "mele"),
            ("me\u{301}le\u{301}", "mele"),
            ("Manœuvre", "manoeuvre"),
            ("peb\u{AD}ble’s", "pebbles"),
            ("3×7", "3x7"),
            ("2½", "2½"),
            ("بَيْـتًا", "بيتا"),
            ("מִשְׂחָק", "משחק"),
            ("١٢۳४๕６", "123456"),
        ] {
            assert_eq!(fold(printed), key);
        }
    }
}
