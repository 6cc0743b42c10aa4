//! Every form of the language is in a frozen game or in `every_form.game`, so these reach them all.

use super::wording::{Wording, names};
use crate::{
    rules::{Choices, Document, Rules},
    syntax::{
        Node, Rule,
        frozen::{every_form, frozen_games, statement},
    },
};
use std::collections::BTreeSet;

/// Runs a test on each statement that a sheet can show.
fn each_statement(mut test: impl FnMut(&Wording, &Node)) {
    use Rule::*;
    let games = frozen_games();
    let find = |file: &str| games.iter().find(|it| it.name.ends_with(file)).cloned();
    for file in games.iter().cloned().chain([every_form()]) {
        let document = Document::read(file, &find);
        let rules = Rules::lower(&document, document.select(&Choices::default()).unwrap()).unwrap();
        let names = names(&document, &rules);
        for written in document.tree.all_lines().iter().filter(|it| it.node.rule == statement_line)
        {
            let body = written.body();
            if !matches!(
                body.rule,
                game | language
                    | about
                    | source
                    | based_on
                    | set_aside
                    | choice
                    | with_players
                    | example
            ) {
                test(&Wording::new(&document, &rules, &names), body);
            }
        }
    }
}

#[test]
fn no_statement_is_left_in_the_language() {
    each_statement(|wording, body| {
        let english = wording.statement(body);
        assert!(!english.contains('`'), "{english}");
    });
}

/// Words that may be left out, since they say what would be meant without them.
const NEEDLESS: [(Rule, &[&str]); 9] = [
    (Rule::send, &["victim", "piece"]),
    (Rule::holder, &["victim", "piece"]),
    (Rule::selector, &["all", "one"]),
    (Rule::symmetry, &["clockwise", "by quarters", "clockwise by quarters"]),
    (Rule::event, &["in", "on"]),
    (Rule::filter, &["in"]),
    (Rule::property, &["of here"]),
    (Rule::crowd, &["or more"]),
    (Rule::drop, &["rule"]),
];

/// Takes a few words out of each statement: if it still parses, its English must change.
#[test]
fn no_part_of_a_statement_is_lost_in_english() {
    let mut lost = BTreeSet::new();
    each_statement(|wording, body| {
        let (text, english) = (body.span.text(), wording.statement(body));
        for outer in body.descendants() {
            for run in (1..=3).flat_map(|length| outer.children.windows(length)) {
                let (start, end) = (run[0].span.start, run[run.len() - 1].span.end);
                let (start, end) = (start - body.span.start, end - body.span.start);
                let words = &text[start..end];
                // A sheet is for one number of players, whichever is the default.
                let is_needless = run[0].rule == Rule::k_default
                    || NEEDLESS.iter().any(|it| it.0 == outer.rule && it.1.contains(&words));
                let shorter = statement(&format!("{} {}", &text[..start], &text[end..]));
                if !is_needless
                    && shorter
                        .is_some_and(|it| it.rule == body.rule && wording.statement(&it) == english)
                {
                    lost.insert(format!("`{words}` in `{text}`"));
                }
            }
        }
    });
    assert!(lost.is_empty(), "{lost:#?}");
}
