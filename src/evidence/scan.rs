//! Cuts a text into words and the gaps between them.

use super::fold::{
    ILLEGIBLE, MOST_ILLEGIBLE, continues_word, is_apostrophe, is_hyphen, is_invisible,
    is_letter_or_digit,
};
use super::markup::markup_length;
use super::pages::page_mark_at;
use std::ops::Range;

/// French and Italian words that lose their last vowel to the next word, and stay words of their own.
const ELIDED: [&str; 26] = [
    "all", "c", "ch", "coll", "d", "dall", "dell", "j", "jusqu", "l", "lorsqu", "m", "n", "nell",
    "presqu", "puisqu", "qu", "quell", "quelqu", "quest", "quoiqu", "s", "senz", "sull", "t", "un",
];

/// Yields the byte range of each word.
pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    gap: String,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, gap: String::new() }
    }

    /// The spaces and punctuation before the latest word, less any markup.
    pub fn gap(&self) -> &str {
        &self.gap
    }
}

impl Iterator for Scanner<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        self.gap.clear();
        let mut turns_page = false;
        loop {
            let rest = &self.text[self.at..];
            let c = rest.chars().next()?;
            // Before a capital, a bullet begins an item of a list.
            let after_bullets = illegible_length(rest).map(|length| &rest[length..]);
            if is_letter_or_digit(c)
                || after_bullets.is_some_and(|it| it.starts_with(char::is_lowercase))
            {
                if turns_page {
                    self.gap = self.gap.replace('\n', "") + "\n";
                }
                let start = self.at;
                self.at += word_length(rest, c);
                return Some(start..self.at);
            } else if let Some(length) = markup_length(rest) {
                turns_page |= page_mark_at(rest).is_some();
                // A mark on a line of its own does not leave that line blank.
                let is_alone = self.gap.ends_with('\n') && rest[length..].starts_with('\n');
                self.at += length + usize::from(is_alone);
            } else {
                if c == ILLEGIBLE {
                    self.at += rest.len() - rest.trim_start_matches(ILLEGIBLE).len() - c.len_utf8();
                }
                self.at += c.len_utf8();
                if !is_emphasis(c) && !is_invisible(c) {
                    self.gap.push(c);
                }
            }
        }
    }
}

/// The marks that Markdown and Project Gutenberg put round words, and Markdown's escape.
pub fn is_emphasis(c: char) -> bool {
    matches!(c, '_' | '*' | '=' | '+' | '~' | '\\')
}

/// Chinese and Japanese have no spaces, so each character stands as a word.
fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9FFF}')
}

fn word_length(text: &str, first: char) -> usize {
    let mut length = first.len_utf8();
    let mut last = first;
    while let Some(c) = text[length..].chars().next() {
        if is_ideograph(first) || is_ideograph(c) {
            break;
        } else if continues_word(c) {
            length += c.len_utf8();
            last = c;
        } else if let Some(bullets) =
            illegible_length(&text[length..]).filter(|_| !last.is_numeric())
        {
            length += bullets;
        } else if is_apostrophe(c) && is_elision(&text[..length], &text[length + c.len_utf8()..]) {
            break;
        } else if let Some(joint) = joint_length(last, &text[length..]) {
            length += joint;
        } else {
            break;
        }
    }
    length
}

/// The length of the illegible letters that `rest` starts with, if it starts with a few.
fn illegible_length(rest: &str) -> Option<usize> {
    let count = rest.chars().take(MOST_ILLEGIBLE + 1).take_while(|&c| c == ILLEGIBLE).count();
    (1..=MOST_ILLEGIBLE).contains(&count).then(|| count * ILLEGIBLE.len_utf8())
}

fn is_elision(word: &str, after: &str) -> bool {
    let first = after.chars().next().map(|c| super::fold(c.encode_utf8(&mut [0; 4])));
    first.is_some_and(|it| it.starts_with(['a', 'e', 'i', 'o', 'u', 'y', 'h']))
        && word.len() <= 12
        && ELIDED.contains(&&*super::fold(word))
}

/// The length of the marks that start `rest`, if the same word goes on after them.
fn joint_length(last: char, rest: &str) -> Option<usize> {
    let after = if last.is_ascii_digit() { after_digit_joint(rest) } else { after_joint(rest) }?;
    let goes_on = after.starts_with(|c| is_letter_or_digit(c) && !is_ideograph(c));
    goes_on.then_some(rest.len() - after.len())
}

/// As in `2.5`, `3×7` and `1,000`.
fn after_digit_joint(rest: &str) -> Option<&str> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    match rest.strip_prefix(',') {
        Some(after) => (digits(after) == 3).then_some(after),
        None => rest.strip_prefix(['.', '×']).filter(|after| digits(after) > 0),
    }
}

fn after_joint(rest: &str) -> Option<&str> {
    let after = match rest.strip_prefix(is_hyphen) {
        Some(after) => after_line_break(after).unwrap_or(after),
        None => rest.trim_start_matches(|c| is_apostrophe(c) || is_invisible(c) || c == '*'),
    };
    (!after.starts_with(char::is_numeric)).then_some(after)
}

fn after_line_break(text: &str) -> Option<&str> {
    let is_margin = |c: char| c == '>' || (c.is_whitespace() && c != '\n');
    Some(text.trim_start_matches(is_margin).strip_prefix('\n')?.trim_start_matches(is_margin))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::fold::fold;

    fn keys(text: &str) -> String {
        Scanner::new(text).map(|word| fold(&text[word])).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn hyphens_join_and_dashes_part() {
        assert_eq!(keys("peb-\n  ble, half-\n> way, half-way"), "pebble halfway halfway");
        assert_eq!(keys("go--stop—go\u{A0}on 3-4 peb\u{AD}\nble"), "go stop go on 3 4 pebble");
    }

    #[test]
    fn an_elided_word_stands_alone() {
        assert_eq!(keys("qu'il l’as dell’otto, o'er a man's"), "qu il l as dell otto oer a mans");
    }

    #[test]
    fn illegible_letters_stay_in_their_word() {
        assert_eq!(keys("Dubbl••s •en me• • on •Next 2•5"), "dubbl••s •en me• on next 2 5");
    }

    #[test]
    fn numerals_stay_whole() {
        assert_eq!(keys("2.5, 7.1.3. 1,000 1,2 3×7 9th"), "2.5 7.1.3 1000 1 2 3x7 9th");
    }

    #[test]
    fn markup_holds_no_words() {
        let gutenberg = "_a_ =b= +c+[12] d [v.01 p.0022] e² [Illustration: A cup.[3] Full.] f[A]";
        assert_eq!(keys(gutenberg), "a b c d e f");
        let markdown = "# **T**he [3](cup.md) ![a cup](cup.png)\n|---|\n<i>red</i>&nbsp;cups[^n]";
        assert_eq!(keys(markdown), "the 3 red cups");
    }

    #[test]
    fn other_brackets_keep_their_words() {
        assert_eq!(
            keys("[the cup] [Footnote 4: Or jar.] [Illustration"),
            "the cup or jar illustration"
        );
    }
}
