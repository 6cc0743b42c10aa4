use super::*;
use crate::syntax::{format::format, frozen::every_form, highlight};
use proptest::prelude::*;

fn brackets(node: &Node) -> String {
    let inside: Vec<String> = node.children.iter().map(brackets).collect();
    match crate::syntax::node::keyword_of(node.rule) {
        Some(word) => word,
        None if inside.is_empty() => format!("{:?}:{}", node.rule, node.span.text()),
        None => format!("{:?}({})", node.rule, inside.join(" ")),
    }
}

fn trees(text: &str) -> String {
    let tree = parse(File::new("my.game", text.replace("\r\n", "\n")));
    assert_eq!(tree.errors, []);
    let show = |line: &&Line| {
        let parts: Vec<String> = line.node.children.iter().map(brackets).collect();
        let block = if line.block.is_empty() {
            String::new()
        } else {
            format!(" holding {}", line.block.len())
        };
        format!("{}\n    {}{block}\n", line.node.span.text(), parts.join(" "))
    };
    tree.all_lines().iter().map(show).collect()
}

#[test]
fn statements() {
    insta::assert_snapshot!(trees(&every_form().text));
}

#[test]
fn blocks_citations_and_examples() {
    insta::assert_snapshot!(trees(
        r#"language 1
based on "other.game"
source a "A" record DLP.Evidence.1 field Rules from "x" to "y" supporting
set aside "a wager" [a "x ... y", 2 clauses, 2nd, derived 12] # a comment
forbid not entering and value + 1 * 2 > 3 or capturing
  unless backward
  [inferred a fig. 3: "why"]
board {
  a . c
}
example "all" [mistaken a "x"] {
  players 3
  given P1: 7; P2: 10
  P1 throws 2 flat, notched round, moves 7 to 10, passes
  expect P2 at 10 reserve*2
  expect hand 2, 4
  expect moves 1 to 3, 5 to 7
  expect illegal 1 to 3 because forbid landing
  expect P1 wins scoring 2
  expect track for P2 runs 4 to 1
  expect throw 4 mouths = same as 2 backs
  expect chance 11 in 36 that enemy men in reserve
}"#
    ));
}

const DAMAGE: [&str; 20] = [
    "", " ", "\n", "\t", "\"", "“", "[", "]", "(", ")", "{", "}", ",", ":", "#", ".", "é", "-",
    " to ", " two ",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_explained_or_else_formatted(
        first in 0..every_form().text.lines().count(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, prop::sample::select(&DAMAGE[..])), 1..4),
    ) {
        let mut text = every_form().text.lines().skip(first).take(2).collect::<Vec<_>>().join("\n");
        for (place, length, damage) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), damage);
        }
        prop_assert!(highlight(&text).is_sorted_by(|a, b| a.0.end <= b.0.start));
        match format(&File::new("my.game", text)) {
            Ok(tidy) => prop_assert_eq!(format(&File::new("my.game", tidy.as_str())), Ok(tidy)),
            Err(errors) => for error in errors {
                prop_assert!(!error.render(false).contains("formatted") && !error.hint.is_empty());
            },
        }
    }
}
