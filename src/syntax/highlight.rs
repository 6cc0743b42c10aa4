//! Says how to colour a game file, mistakes and all.

use super::{
    File, parse,
    token::{Kind, spells_keyword, tokens},
};
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Keyword,
    Number,
    String,
    Comment,
    Citation,
    Name,
}

impl Highlight {
    pub fn name(self) -> &'static str {
        match self {
            Highlight::Keyword => "keyword",
            Highlight::Number => "number",
            Highlight::String => "string",
            Highlight::Comment => "comment",
            Highlight::Citation => "citation",
            Highlight::Name => "name",
        }
    }
}

/// Stretches of bytes, in order. None overlap or cross a line break, and punctuation is in none.
pub fn highlight(text: &str) -> Vec<(Range<usize>, Highlight)> {
    // No word is reserved, so only the parser knows when one of its words is the author's name for something.
    let tree = parse(File::new("", text));
    let nodes = tree.all_lines().into_iter().flat_map(|line| line.node.descendants());
    let is_keyword_at: FxHashMap<usize, bool> = nodes
        .filter(|node| node.children.is_empty())
        .map(|node| (node.span.start, node.is_sign()))
        .collect();
    let (mut found, mut in_citation) = (Vec::<(Range<usize>, Highlight)>::new(), false);
    for token in tokens(text) {
        let class = match (token.kind, found.last_mut()) {
            (Kind::LineBreak, _) => {
                in_citation = false;
                continue;
            }
            (Kind::Comment, _) => Highlight::Comment,
            (_, Some((citation, _))) if in_citation => {
                (citation.end, in_citation) = (token.end(), !token.is("]"));
                continue;
            }
            (Kind::Mark, _) if token.is("[") => {
                in_citation = true;
                Highlight::Citation
            }
            (Kind::Mark, _) => continue,
            (Kind::Number, _) => Highlight::Number,
            (Kind::Quoted | Kind::Unclosed, _) => Highlight::String,
            (Kind::Word, _) => match is_keyword_at.get(&token.start) {
                Some(true) => Highlight::Keyword,
                None if spells_keyword(token.text) => Highlight::Keyword,
                Some(false) | None => Highlight::Name,
            },
        };
        found.push((token.start..token.end(), class));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classes(text: &str) -> String {
        let show = |(bytes, class): (Range<usize>, Highlight)| {
            format!("{}<{}>", class.name(), &text[bytes])
        };
        highlight(text).into_iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_keyword_used_as_a_name_is_a_name() {
        assert_eq!(
            classes("spaces safe = 5 [é \"a ] # b\"] # why"),
            "keyword<spaces> name<safe> number<5> citation<[é \"a ] # b\"]> comment<# why>"
        );
    }

    #[test]
    fn every_spelling_of_a_keyword_is_a_keyword() {
        for (text, word) in [
            ("on move: enemy misses 1 turn", "misses"),
            ("on move: enemy misses", "misses"),
            ("tracks turned counterclockwise", "counterclockwise"),
            ("example \"\" {\n expect 2 plays\n}", "plays"),
        ] {
            assert!(classes(text).contains(&format!("keyword<{word}>")), "{}", classes(text));
        }
    }

    #[test]
    fn a_mistake_does_not_colour_the_next_line() {
        assert_eq!(
            classes("game \"Open\nsafe 1 [note\nplayers two"),
            "keyword<game> string<\"Open> keyword<safe> number<1> citation<[note> keyword<players> name<two>"
        );
    }
}
