//! Cuts any text into words and marks, whether or not it parses.

use super::{Rule, node::Grammar, node::keyword_of};
use pest::Parser;
use std::sync::LazyLock;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Quoted,
    /// From a quotation mark that nothing closes to the end of its line.
    Unclosed,
    Comment,
    Mark,
    LineBreak,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }
}

pub static KEYWORDS: LazyLock<Vec<String>> =
    LazyLock::new(|| Rule::all_rules().iter().filter_map(|&rule| keyword_of(rule)).collect());

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// As [`is_keyword`], with the other spellings that the grammar takes.
pub fn spells_keyword(word: &str) -> bool {
    is_keyword(word) || OTHER_SPELLINGS.iter().any(|other| other.eq_ignore_ascii_case(word))
}

/// A test holds these to the grammar.
const OTHER_SPELLINGS: [&str; 11] = [
    "bce",
    "clause",
    "counterclockwise",
    "enemy's",
    "enemy’s",
    "has",
    "have",
    "if",
    "license",
    "misses",
    "page",
];

/// Marks of several characters. Most are not in the language, but are what people type.
const LONG_MARKS: [&str; 15] =
    ["...", "..", "<=", ">=", "!=", "==", "=>", "=<", "<>", "->", "&&", "||", "//", "/*", "--"];

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut found, mut offset) = (vec![], 0);
    for whole in text.split_inclusive('\n') {
        let line = whole.strip_suffix('\n').unwrap_or(whole);
        let mut rest = line.trim_start_matches(is_blank);
        while !rest.is_empty() {
            let (kind, length) = first_token(rest);
            let start = offset + line.len() - rest.len();
            found.push(Token { kind, text: rest[..length].trim_end_matches(is_blank), start });
            rest = rest[length..].trim_start_matches(is_blank);
        }
        if line.len() < whole.len() {
            found.push(Token { kind: Kind::LineBreak, text: "\n", start: offset + line.len() });
        }
        offset += whole.len();
    }
    found
}

/// The tokens less comments and line breaks.
pub fn words(text: &str) -> Vec<Token<'_>> {
    let mut words = tokens(text);
    words.retain(|token| !matches!(token.kind, Kind::Comment | Kind::LineBreak));
    words
}

/// The bytes of the word or number that holds an offset or ends there, outside quotations and comments.
pub fn word_at(text: &str, offset: usize) -> Option<std::ops::Range<usize>> {
    let start = text[..offset].rfind('\n').map_or(0, |it| it + 1);
    let words = tokens(text[start..].lines().next()?).into_iter();
    let mut words = words.filter(|it| matches!(it.kind, Kind::Word | Kind::Number));
    let word = words.find(|it| (it.start..=it.end()).contains(&(offset - start)))?;
    Some(start + word.start..start + word.end())
}

fn first_token(line: &str) -> (Kind, usize) {
    if line.starts_with('#') {
        return (Kind::Comment, line.len());
    } else if line.starts_with(['"', '“', '”', '„']) {
        let quoted = Grammar::parse(Rule::string, line).ok().and_then(|mut pairs| pairs.next());
        return quoted.map_or((Kind::Unclosed, line.len()), |it| (Kind::Quoted, it.as_str().len()));
    }
    match line.find(|c| !is_in_word(c)).unwrap_or(line.len()) {
        0 => {
            let long = LONG_MARKS.iter().find(|mark| line.starts_with(**mark));
            (Kind::Mark, long.map_or(line.ceil_char_boundary(1), |mark| mark.len()))
        }
        length if line[..length].bytes().all(|byte| byte.is_ascii_digit()) => {
            (Kind::Number, length)
        }
        length => (Kind::Word, length),
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\'' | '’') || is_combining_mark(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_in_the_grammar_is_known() {
        let grammar = include_str!("../../grammar/game.pest");
        for rule in grammar.lines().filter(|line| line.starts_with("k_")) {
            let parts: Vec<&str> = rule.split('"').skip(1).step_by(2).collect();
            let spellings = match rule.contains('|') {
                true => parts.iter().map(|part| part.to_string()).collect(),
                false => vec![parts[0].to_owned(), parts.concat()],
            };
            assert!(spellings.iter().all(|word| spells_keyword(word)), "{rule}");
        }
    }

    #[test]
    fn every_keyword_is_in_the_manual() {
        let pages =
            [include_str!("../../docs/reference.md"), include_str!("../../docs/checking.md")]
                .concat();
        let code = pages.split('`').skip(1).step_by(2);
        let shown = Vec::from_iter(code.flat_map(|it| it.split(|c: char| !c.is_alphabetic())));
        // `enemy's` is read without its apostrophe.
        let absent = KEYWORDS.iter().filter(|it| *it != "enemys" && !shown.contains(&it.as_str()));
        assert_eq!(Vec::from_iter(absent), [] as [&String; 0]);
    }
}
