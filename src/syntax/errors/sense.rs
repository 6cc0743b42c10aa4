//! Whether a mended line means anything.
//!
//! No word is reserved, so with a few small words put in, nearly any line parses: `victim belongs
//! to P3` becomes `victim of belongs in P3`. What gives it away is a word taken for a name that
//! names nothing.

use crate::syntax::{File, Line, Node, Rule, Taken, built_in::*, stem, token::is_keyword};
use rustc_hash::FxHashSet;

/// English words that nobody uses as a name.
const SMALL_WORDS: [&str; 6] = ["then", "are", "the", "an", "be", "has"];

/// The author's names, as far as the lines that could be read show them.
#[derive(Default)]
pub struct Names(FxHashSet<String>);

impl Names {
    pub fn of(lines: &[&Line]) -> Names {
        let nodes = lines.iter().flat_map(|line| line.node.descendants());
        let words = nodes.filter(|node| is_name(node)).map(Node::word);
        Names(words.filter(|word| !is_built_in(word)).map(|word| stem(&word)).collect())
    }

    /// Whether the text is written by the rule, and means something. `doubted` are the words to
    /// which a change has given a new part to play. Any other may be a name that is yet to be
    /// declared, or one of the game that this is based on.
    pub fn make_sense_of(&self, rule: Rule, text: &str, doubted: &[String]) -> bool {
        let Some(line) = read(rule, text) else { return false };
        line.descendants().into_iter().all(|node| {
            let mut names = node.children.iter().filter(|child| is_name(child));
            !is_odd(node) && names.all(|name| self.fits(node, name, doubted.contains(&name.word())))
        })
    }

    fn fits(&self, parent: &Node, name: &Node, is_doubted: bool) -> bool {
        let word = name.word();
        if SMALL_WORDS.iter().any(|small| small.eq_ignore_ascii_case(&word)) {
            return false;
        }
        let Some(built_in) = built_in_for(parent, name) else {
            return !(is_doubted && is_keyword(&word));
        };
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        match is_built_in(&word) || is_keyword(&word) {
            true => is_among(&word, &built_in) || self.0.contains(&stem(&word)),
            false if name.rule == Rule::space && has_digit => true,
            false => self.0.contains(&stem(&word)) || !is_doubted,
        }
    }
}

/// Whether one of `doubted` is now a name that the language does not have.
pub fn makes_names(rule: Rule, text: &str, doubted: &[String]) -> bool {
    let is_made = |word: String| doubted.contains(&word) && !is_built_in(&word);
    let has_one =
        |line: Node| line.descendants().iter().any(|it| is_name(it) && is_made(it.word()));
    read(rule, text).is_some_and(has_one)
}

fn read(rule: Rule, text: &str) -> Option<Node> {
    Taken::default().parse(rule, &File::new("", text).span(0..text.len()))
}

/// A die with one face, a number for a condition, or `all men` where the player's own must be meant.
fn is_odd(node: &Node) -> bool {
    let is_everyones = |it: &&Node| {
        let whose = [Rule::k_own, Rule::k_enemy, Rule::k_partner, Rule::k_team];
        it.has(Rule::k_all) && !whose.iter().any(|&word| it.has(word))
    };
    match node.rule {
        Rule::ending | Rule::forbid if node.has(Rule::k_win) || node.has(Rule::k_forbid) => {
            node.descendants().iter().any(is_everyones)
        }
        Rule::dice => {
            node.all(Rule::face).count() == 1 && node.all(Rule::face).all(|it| it.has(Rule::name))
        }
        Rule::expr | Rule::conjunction | Rule::when | Rule::unless => node.has(Rule::number),
        _ => false,
    }
}

/// The built-in names that can stand where this one does. `None` where a name is given, not used.
fn built_in_for(parent: &Node, name: &Node) -> Option<Vec<&'static str>> {
    let text = &name.span.file.text;
    let before = text[..name.span.start].split_whitespace().next_back();
    let after = text[name.span.end..].split_whitespace().next();
    let is_subject = after.is_some_and(|word| is_among(word, &["is", "in", "not"]));
    let follows_is = before.is_some_and(|word| is_among(word, &["is", "not"]));
    Some(match parent.rule {
        Rule::property if parent.has(Rule::holder) => vec!["step"],
        Rule::property if is_subject => [&QUANTITIES[..], &SPOTS, &["throw"]].concat(),
        Rule::property => QUANTITIES.into(),
        Rule::holder => [&SPOTS[..], &PLAYERS, &PERIODS].concat(),
        Rule::place => PLACES.into(),
        Rule::region if follows_is => [&REGIONS[..], &["waiting", "doubles", "P1"]].concat(),
        Rule::region => REGIONS.into(),
        Rule::leg => REGIONS.into_iter().filter(|it| !SPOTS.contains(it)).chain(["off"]).collect(),
        Rule::selector => vec!["piece", "pieces"],
        Rule::throws => vec!["doubles"],
        Rule::can_move => MOVERS.into(),
        Rule::for_player => vec!["P1"],
        Rule::jump | Rule::every | Rule::repeat | Rule::taking | Rule::filter | Rule::mark => {
            vec![]
        }
        _ => return None,
    })
}

fn is_name(node: &Node) -> bool {
    matches!(node.rule, Rule::name | Rule::noun | Rule::space | Rule::option_name)
}

pub fn is_built_in(word: &str) -> bool {
    let others = ["throw", "off"];
    [&QUANTITIES[..], &SPOTS, &REGIONS, &PLAYERS, &MOVERS, &PERIODS, &others]
        .iter()
        .any(|it| is_among(word, it))
}

/// `P1` stands for any seat.
fn is_among(word: &str, words: &[&str]) -> bool {
    let is_seat = word.strip_prefix('P').is_some_and(|number| number.parse::<u8>().is_ok());
    words.iter().any(|it| it.eq_ignore_ascii_case(if is_seat { "P1" } else { word }))
}
