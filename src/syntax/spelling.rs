//! Numbers that are written in words. No word is reserved, so `six` is a number only if the author has given nothing that name.

use super::{
    Line, Node, Rule, Span,
    number_words::{PIPS, TENS, UNITS, value_of},
    stem,
    token::{Token, words},
};
use std::ops::Range;

/// The number words that are an author's names, each by its stem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Taken(Vec<String>);

/// The rules in which a name is given, and those in which one could stand for a number.
const GIVING: [Rule; 13] = {
    use Rule::*;
    [
        track, branch, spaces, pieces, lot, face, throw, action, variable, define, choice, option,
        row_line,
    ]
};
const USING: [Rule; 8] = {
    use Rule::*;
    [property, showing, throws, leg, region, place, jump, every]
};

impl Taken {
    pub(super) fn among(names: impl Iterator<Item = String>) -> Taken {
        let numbers = [&UNITS[..], &TENS, &PIPS].concat();
        let is_number = |name: &String| numbers.iter().any(|it| name.to_lowercase() == stem(it));
        Taken(names.map(|name| stem(&name)).filter(is_number).collect())
    }

    pub fn with(&self, other: &Taken) -> Taken {
        Taken([&self.0[..], &other.0].concat())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn number(&self, word: &str) -> Option<i32> {
        value_of(word).filter(|_| !self.0.contains(&stem(word)))
    }

    /// Whether a line that has been read takes a number for a name.
    pub(super) fn is_misread(&self, line: &Node) -> bool {
        names_in(line, &USING).any(|name| self.number(name.span.text()).is_some())
    }

    /// A line with its numbers in words read as numbers, if it can be read so.
    pub(super) fn parse(&self, rule: Rule, line: &Span) -> Option<Node> {
        let (written, all) = (Node::parse(rule, line), self.numbers_in(line.text()));
        let read = |is_number: &dyn Fn(&Range<usize>) -> bool| {
            let copy = overwritten(line.text(), all.iter().filter(|(bytes, _)| is_number(bytes)));
            (copy != line.text()).then(|| Node::parse_as(rule, line, &copy))?
        };
        let Some(written) = written else {
            // `one` is also a keyword.
            let is_one =
                |bytes: &Range<usize>| line.text()[bytes.clone()].eq_ignore_ascii_case("one");
            return read(&|bytes| !is_one(bytes))
                .filter(|it| !self.is_misread(it))
                .or_else(|| read(&|_| true));
        };
        let starts =
            Vec::from_iter(names_in(&written, &USING).map(|it| it.span.start - line.start));
        read(&|bytes| starts.contains(&bytes.start)).or(Some(written))
    }

    /// Before any citation. `twenty-five` is one number, and no subtraction.
    fn numbers_in(&self, text: &str) -> Vec<(Range<usize>, i32)> {
        let (words, mut found) = (words(text), vec![]);
        let mut rest = words.split(|word| word.is("[")).next().unwrap_or_default();
        while let [first, after @ ..] = rest {
            rest = after;
            let Some(mut value) = self.number(first.text) else { continue };
            let is_hyphen = |word: &Token| word.is("-") && word.start == first.end();
            let unit = if after.first().is_some_and(is_hyphen) { &after[1..] } else { after };
            let mut end = first.end();
            if let [unit, after @ ..] = unit
                && let (20.., Some(more @ 1..=9)) = (value, self.number(unit.text))
            {
                (value, end, rest) = (value + more, unit.end(), after);
            }
            found.push((first.start..end, value));
        }
        found
    }
}

/// A line with every number word in digits, each as long as its word.
pub(super) fn in_digits(text: &str) -> String {
    overwritten(text, Taken::default().numbers_in(text).iter())
}

fn overwritten<'a>(text: &str, numbers: impl Iterator<Item = &'a (Range<usize>, i32)>) -> String {
    let mut copy = text.to_owned();
    for (bytes, value) in numbers {
        copy.replace_range(bytes.clone(), &format!("{value:0width$}", width = bytes.len()));
    }
    copy
}

pub(super) fn names_given(lines: &[&Line]) -> Vec<String> {
    lines.iter().flat_map(|line| names_in(&line.node, &GIVING)).map(Node::word).collect()
}

fn names_in<'a>(line: &'a Node, rules: &[Rule]) -> impl Iterator<Item = &'a Node> {
    let parents = line.descendants().into_iter().filter(|it| rules.contains(&it.rule));
    let is_name = |it: &&Node| matches!(it.rule, Rule::name | Rule::space | Rule::option_name);
    parents.flat_map(|it| &it.children).filter(is_name)
}
