//! Statements with a few words taken out, to test that a reader of the syntax heeds every word.

use super::lines::statement;
use crate::syntax::{File, Node, Rule, ast::Statement};

/// Words that may be left out, since they say what would be meant without them.
const NEEDLESS: [(Rule, &[&str]); 11] = [
    (Rule::pieces, &["in reserve"]),
    (Rule::send, &["victim", "piece"]),
    (Rule::holder, &["victim", "piece"]),
    (Rule::selector, &["all", "one"]),
    (Rule::symmetry, &["clockwise", "by quarters", "clockwise by quarters"]),
    (Rule::event, &["in", "on"]),
    (Rule::filter, &["in", "on", "are", "is", "has", "have"]),
    (Rule::row, &["rightward"]),
    (Rule::counted, &["at least", "or more"]),
    (Rule::property, &["of here"]),
    (Rule::crowd, &["or more"]),
];

impl Statement {
    /// Each with the words that it lacks. All are of the same kind as this, and mean something else.
    pub fn shortenings(&self) -> Vec<(&str, Statement)> {
        let (body, text, mut found) = (&self.nodes[0], self.span.text(), vec![]);
        for outer in body.descendants() {
            for run in (1..=3).flat_map(|length| outer.children.windows(length)) {
                let (start, end) = (run[0].span.start, run[run.len() - 1].span.end);
                let (start, end) = (start - body.span.start, end - body.span.start);
                let words = &text[start..end];
                // Rules are for one number of players, whichever is the default.
                let is_needless = run[0].rule == Rule::k_default
                    || NEEDLESS.iter().any(|it| it.0 == outer.rule && it.1.contains(&words));
                let file = File::new("", format!("{} {}", &text[..start], &text[end..]));
                let line = Node::parse(Rule::statement_line, &file.span(0..file.text.len()));
                let line = line.filter(|it| !is_needless && it.last().rule == body.rule);
                found.extend(line.map(|it| (words, statement(it.last(), &[]))));
            }
        }
        found
    }
}
