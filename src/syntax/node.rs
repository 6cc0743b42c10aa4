//! The parse tree: one type of node, told apart by the grammar rule that made it.

use super::Span;
use pest::{Parser, iterators::Pair};
use rustc_hash::FxHashSet;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/game.pest"]
pub struct Grammar;

#[derive(Clone, Debug)]
pub struct Node {
    pub rule: Rule,
    pub span: Span,
    /// Keywords and operators are kept; other punctuation is not.
    pub children: Vec<Node>,
    /// For a number that is written in words, its value.
    pub spelt: Option<i32>,
}

impl Node {
    /// `None` if the text is not written by the rule.
    pub(super) fn parse(rule: Rule, text: &Span) -> Option<Node> {
        Node::parse_as(rule, text, text.text())
    }

    /// Parses a copy of the text in which some words have become as many digits.
    pub(super) fn parse_as(rule: Rule, text: &Span, copy: &str) -> Option<Node> {
        Some(Node::from_pair(Grammar::parse(rule, copy).ok()?.next()?, text))
    }

    /// `whole` is the text that `pair` was parsed from.
    fn from_pair(pair: Pair<Rule>, whole: &Span) -> Node {
        use Rule::*;
        let (start, read) = (whole.start + pair.as_span().start(), pair.as_str().trim_end());
        let (rule, span) = (pair.as_rule(), whole.file.span(start..start + read.len()));
        let spelt = (read != span.text()).then(|| read.parse().ok()).flatten();
        let is_punctuation = |rule| {
            matches!(rule, p_bar | p_cite | p_close | p_colon | p_comma | p_end_cite | p_open | EOI)
        };
        let mut children: Vec<Node> = pair
            .into_inner()
            .filter(|pair| !is_punctuation(pair.as_rule()))
            .map(|pair| Node::from_pair(pair, whole))
            .collect();
        // A level of precedence with no operator in it says nothing.
        if matches!(rule, expr | conjunction | negation | comparison | sum | product)
            && children.len() == 1
        {
            return children.remove(0);
        }
        Node { rule, span, children, spelt }
    }

    pub fn child(&self, rule: Rule) -> Option<&Node> {
        self.all(rule).next()
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.rule == rule)
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.child(rule).is_some()
    }

    pub fn last(&self) -> &Node {
        self.children.last().unwrap_or(self)
    }

    /// This node and all beneath it, in the order of the text.
    pub fn descendants(&self) -> Vec<&Node> {
        let (mut found, mut pending) = (vec![], vec![self]);
        while let Some(node) = pending.pop() {
            found.push(node);
            pending.extend(node.children.iter().rev());
        }
        found
    }

    /// The text as a name: accents composed, apostrophes straight. Two ways to write one word come out the same.
    pub fn word(&self) -> String {
        match (self.rule, self.spelt) {
            (_, Some(number)) => number.to_string(),
            (Rule::k_when, _) => "when".into(),
            (Rule::k_unless, _) => "unless".into(),
            _ => as_word(self.span.text()),
        }
    }

    /// The contents of a `string`.
    pub fn string(&self) -> String {
        let mut inside = self.span.text().chars();
        inside.next();
        inside.next_back();
        inside.nfc().map(|c| if c.is_whitespace() || c.is_control() { ' ' } else { c }).collect()
    }

    /// The leading digits. The parser has refused numbers too large to hold.
    pub fn number(&self) -> i32 {
        let digits = || self.span.text().split(|c: char| !c.is_ascii_digit()).next();
        self.spelt.or_else(|| digits()?.parse().ok()).unwrap_or(0)
    }

    /// The words and marks of the node, one space apart: the same whatever the layout and comments.
    pub fn plain_text(&self) -> String {
        let mut words: Vec<String> = vec![];
        let mut at = self.span.start;
        let marks = |words: &mut Vec<String>, gap: &str| {
            let uncommented = gap.lines().flat_map(|line| line.chars().take_while(|&c| c != '#'));
            words.extend(uncommented.filter(char::is_ascii_punctuation).map(String::from));
        };
        for leaf in self.descendants().into_iter().filter(|node| node.children.is_empty()) {
            marks(&mut words, &self.span.file.text[at.min(leaf.span.start)..leaf.span.start]);
            words.push(match leaf.rule {
                Rule::string => format!("\"{}\"", leaf.string()),
                _ if leaf.is_sign() => leaf.word().to_lowercase(),
                _ => leaf.word(),
            });
            at = leaf.span.end;
        }
        marks(&mut words, &self.span.file.text[at.min(self.span.end)..self.span.end]);
        words.join(" ").replace(" ,", ",").replace(" :", ":").replace("( ", "(").replace(" )", ")")
    }

    /// Whether it is a keyword or an operator.
    pub fn is_sign(&self) -> bool {
        static SIGNS: LazyLock<FxHashSet<Rule>> = LazyLock::new(|| {
            let is_sign = |rule: &Rule| matches!(format!("{rule:?}").get(..2), Some("k_" | "p_"));
            Rule::all_rules().iter().copied().filter(is_sign).collect()
        });
        SIGNS.contains(&self.rule)
    }
}

/// Accents composed, apostrophes straight.
pub(super) fn as_word(text: &str) -> String {
    text.nfc().map(|c| if c == '’' { '\'' } else { c }).collect()
}

pub(super) fn keyword_of(rule: Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("k_").map(String::from)
}
