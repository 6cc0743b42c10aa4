//! What can come next in a line that is half written.
//!
//! No word is reserved, so the parser would take nearly any word nearly anywhere, as a name. So the line
//! is finished with a word in place, in any way that parses, and the tree says what part that word plays.

use super::{
    File, Node, Rule,
    errors::is_built_in,
    node::Grammar,
    outline::last_line,
    spelling::in_digits,
    stem,
    token::{KEYWORDS, Kind, spells_keyword, tokens},
};
use pest::{Parser, error::InputLocation};

/// Stands for a name that the writer has yet to choose.
const ANY_NAME: &str = "zq";
/// No rule of the grammar takes it.
const STOP: &str = "§";
/// A few of these finish any line.
const ENDINGS: [&str; 30] = [
    "1", ANY_NAME, "\"\"", ")", "]", ": win", "= 1", "to 1", "P1", "turn", "piece", "throws",
    "as zq", "of 1", "from 1", "on 1", "per game", "when 1", "move", "exactly", "own zq",
    "after 1", "holding", "default 1", "in 1", "that 1", "its point", "players", "mirrored", "wins",
];
const MOST_ENDINGS: usize = 7;
/// Longer lines take too long to try every word in.
const LONGEST_LINE: usize = 600;

/// The line before a word.
pub struct Opening<'a> {
    rule: Rule,
    pub text: &'a str,
    /// The author's, which may be spelt like keywords.
    names: Vec<String>,
}

/// What a name would be, where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A condition, a number, or the subject of `is`.
    Quantity,
    /// A number that is known before play.
    Size,
    Counter,
    Mark,
    Holder,
    Mover,
    Seat,
    Space,
    /// Of a track.
    Leg,
    Placement,
    Places,
    /// Where a piece is sent.
    Place,
    /// What follows `is`.
    Quality,
    Kind,
    Throw,
    Fall,
    Track,
    Branch,
    Shape,
    Source,
    Game,
    Reading,
    Option,
    /// In the moves and positions of an example.
    Notation,
    Dropped,
}

pub fn every_keyword() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|it| if it == "enemys" { "enemy's" } else { it })
}

impl<'a> Opening<'a> {
    /// That of a word which would begin at the end of `before`. None in a comment or a quotation.
    pub fn of(before: &'a str, names: impl Iterator<Item = String>) -> Option<Opening<'a>> {
        let text = format!("{before}{ANY_NAME}");
        let line = text.rsplit('\n').next()?;
        tokens(line).last().filter(|it| it.kind == Kind::Word && it.text == ANY_NAME)?;
        let (rule, start) = last_line(&text)?;
        let (text, names) = (before.get(start..)?, names.map(|it| stem(&it)).collect());
        (text.len() <= LONGEST_LINE).then_some(Opening { rule, text, names })
    }

    pub fn takes_keyword(&self, word: &str) -> bool {
        let is_keyword = |line: &Node| self.path(line).last().is_some_and(|it| it.is_sign());
        self.finished(&format!("{}{word}", in_digits(self.text)), MOST_ENDINGS, &is_keyword).is_some()
    }

    /// Every part that a name could play here.
    pub fn parts(&self) -> Vec<Part> {
        let part = |name: &str| {
            let text = format!("{}{name}", in_digits(self.text));
            let line = self.finished(&text, MOST_ENDINGS, &|_| true)?;
            self.part(&self.path(&line))
        };
        // Only the words after it tell a player who can move from a quantity, and only its spelling a seat.
        let mut parts = Vec::from_iter([ANY_NAME, "zq can move", "P1"].into_iter().filter_map(part));
        parts.dedup();
        parts
    }

    /// The nodes that hold the word, outermost first.
    fn path<'n>(&self, line: &'n Node) -> Vec<&'n Node> {
        let at = self.text.len();
        let inner = |node: &&'n Node| node.children.iter().find(|it| (it.span.start..it.span.end).contains(&at));
        std::iter::successors(Some(line), inner).collect()
    }

    fn part(&self, path: &[&Node]) -> Option<Part> {
        use Rule::*;
        let [outer @ .., parent, leaf] = path else { return None };
        let within = |rules: &[Rule]| outer.iter().any(|it| rules.contains(&it.rule));
        let mut before = self.text.split_whitespace().rev().map(str::to_lowercase);
        let follows = before.find(|it| it != "not" && it != "(").unwrap_or_default();
        Some(match (parent.rule, leaf.rule) {
            (_, seat) | (for_player, _) => Part::Seat,
            (_, move_text | notation) => Part::Notation,
            (_, stem) => Part::Game,
            (property, _) if within(&[board, pieces, every, bounds, variable]) => Part::Size,
            (property, _) if outer.last().is_some_and(|it| is_counter_of(it, parent)) => Part::Counter,
            (property, _) => Part::Quantity,
            (holder, _) => Part::Holder,
            (can_move, _) => Part::Mover,
            (place, _) => Part::Place,
            (region, _) if follows == "is" => Part::Quality,
            (leg, _) if within(&[membership]) => Part::Quality,
            (leg, _) if within(&[route]) => Part::Leg,
            (leg, _) if within(&[placement]) => Part::Placement,
            (leg | region, _) => Part::Places,
            (jump | leap | every | repeat | numbered_leg, _) => Part::Space,
            (selector | take_control, _) => Part::Kind,
            (throws, _) => Part::Throw,
            (showing, _) => Part::Fall,
            (filter | mark, _) => Part::Mark,
            (taking, _) => Part::Branch,
            (choose | own_track | expect_track, _) => Part::Track,
            (board, _) => Part::Shape,
            (witness, name) => Part::Source,
            (script_reading, name) => Part::Reading,
            (script_reading, option_name) => Part::Option,
            (drop | expect_illegal, name) => Part::Dropped,
            _ => return None,
        })
    }

    /// The first way of going on from a text that parses, means something, and passes a test.
    fn finished(&self, text: &str, endings: usize, test: &dyn Fn(&Node) -> bool) -> Option<Node> {
        let line = Node::parse(self.rule, &File::new("", text).span(0..text.len()));
        let has_parsed = line.is_some();
        if let Some(line) = line.filter(|it| self.makes_sense(it) && test(it)) {
            return Some(line);
        } else if endings == 0 || !self.could_go_on(text) {
            return None;
        }
        // One more word may show that a keyword is no name. To look further would take too long.
        let endings = if has_parsed { endings.min(2) } else { endings } - 1;
        let longer = ENDINGS.iter().map(|it| format!("{text} {it}")).chain(self.only_keyword(text));
        let longer = Vec::from_iter(longer.filter(|it| self.could_go_on(it)));
        let whole = longer.iter().find_map(|it| self.finished(it, 0, test));
        let open = longer.iter().filter(|it| Grammar::parse(self.rule, it).is_err());
        whole.or_else(|| open.take(if endings > 2 { 2 } else { 1 }).find_map(|it| self.finished(it, endings, test)))
    }

    /// The text with the next word of a set phrase, such as `play as much as possible`.
    fn only_keyword(&self, text: &str) -> Option<String> {
        let error = Grammar::parse(self.rule, &format!("{text} {STOP}")).err()?;
        let pest::error::ErrorVariant::ParsingError { positives, .. } = error.variant else { return None };
        let word = positives.into_iter().filter(|it| *it != Rule::k_miss).find_map(super::node::keyword_of)?;
        Some(format!("{text} {word}"))
    }

    /// Whether the parser takes every word of it.
    fn could_go_on(&self, text: &str) -> bool {
        Grammar::parse(self.rule, &format!("{text} {STOP}")).err().is_none_or(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            at >= text.len()
        })
    }

    /// Whether no keyword before the word is taken for a name that is used, and that nothing has.
    fn makes_sense(&self, tree: &Node) -> bool {
        use Rule::*;
        let is_used = |it: &&Node| matches!(it.rule, property | holder | selector | region | leg | can_move | place | throws | witness);
        let parents = tree.descendants().into_iter().filter(is_used);
        let mut names = parents.flat_map(|it| &it.children).filter(|it| matches!(it.rule, name | noun | space));
        names.all(|it| {
            let word = it.word();
            let is_known = || is_built_in(&word) || is_named_in_lists(&word) || self.names.contains(&super::stem(&word));
            it.span.start >= self.text.len() || !spells_keyword(&word) || is_known()
        })
    }
}

fn is_named_in_lists(word: &str) -> bool {
    super::built_in::FeatWord::of(word).is_some()
}

/// Whether an effect changes this property, and does not merely read it.
fn is_counter_of(effect: &Node, property: &Node) -> bool {
    let before = effect.children.iter().take_while(|it| it.span.start < property.span.start).last();
    let follows = |words: &[Rule]| before.is_some_and(|it| words.contains(&it.rule));
    match effect.rule {
        Rule::set => follows(&[Rule::k_set]),
        Rule::add | Rule::subtract | Rule::pay => follows(&[Rule::k_to, Rule::k_from]),
        _ => false,
    }
}
