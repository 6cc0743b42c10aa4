//! What can come next in a line that is half written.
//!
//! No word is reserved, so the parser would take nearly any word nearly anywhere, as a name. So the line
//! is finished with a word in place, in any way that parses, and the tree says what part that word plays.

use super::{
    File, Meaning, Node, Rule,
    built_in::FeatWord,
    errors::is_built_in,
    meanings,
    node::{Grammar, keyword_of},
    outline::{check_size, last_line},
    spelling::in_digits,
    stem,
    token::{KEYWORDS, Kind, spells_keyword, tokens},
};
use crate::budgets;
use pest::{
    Parser,
    error::{ErrorVariant, InputLocation},
};
use std::cell::Cell;

/// Stands for a name that the writer has yet to choose.
const ANY_NAME: &str = "zq";
/// No rule of the grammar takes it.
const STOP: &str = "§";
/// A few of these finish any line. Those that close something come before those that only fill a place.
const ENDINGS: [&str; 22] = [
    "holding own zq",
    ")",
    "]",
    ": win",
    "as zq",
    "to zq",
    "from zq",
    "= 1",
    "per game",
    "turns",
    "throws of 1",
    "after 1",
    "1",
    ANY_NAME,
    "own zq",
    "\"\"",
    "P1",
    "turn",
    "to 1",
    "when 1",
    "that 1",
    "passes",
];
const MOST_ENDINGS: usize = 6;
/// After each ending that is tried first.
const MOST_TRIED: usize = 60;
/// Longer lines take too long to try every word in.
const LONGEST_LINE: usize = 600;

/// The line before a word.
pub struct Opening<'a> {
    rule: Rule,
    pub text: &'a str,
    /// With its numbers in digits, if it can be read only so.
    read: String,
    /// What could follow, if a name came next.
    after_name: Option<Vec<Rule>>,
    /// The bytes that may still be parsed in looking for ways to finish it.
    effort: Cell<usize>,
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
        let mut opening = (text.len() <= LONGEST_LINE).then(|| Opening {
            rule,
            text,
            read: text.into(),
            after_name: None,
            effort: Cell::new(budgets::COMPLETION_BYTES),
            names,
        })?;
        if opening.expected_after(text.trim_end()).is_none() {
            opening.read = in_digits(text);
        }
        Some(Opening {
            after_name: opening.expected_after(&format!("{}{ANY_NAME}", opening.read)),
            ..opening
        })
    }

    /// What a keyword would mean here, if it fits.
    pub fn keyword(&self, word: &str) -> Option<Meaning> {
        let text = format!("{}{word}", self.read);
        let next = self.expected_after(&text)?;
        // What any name could be followed by says nothing for it.
        let takes_number =
            |word: &str| self.expected_after(&format!("{}{word} 1", self.read)).is_some();
        (Some(&next) != self.after_name.as_ref() || takes_number(word) && !takes_number(ANY_NAME))
            .then_some(())?;
        let is_keyword = |line: &Node| {
            self.path(line)
                .last()
                .is_some_and(|it| it.is_sign() && (it.rule != Rule::k_players || word == "players"))
        };
        meanings::of(&self.path(&self.finished(&text, &next, &is_keyword)?))
    }

    /// What the first word of `rest` means, where that is the rest of the line or some of it.
    pub fn meaning(&self, rest: &str) -> Option<Meaning> {
        let text = format!("{}{rest}", self.read);
        check_size(&File::new("", text.as_str()).span(0..text.len()))
            .ok()
            .filter(|()| text.len() <= 2 * LONGEST_LINE)?;
        let whole = self.parsed(&text).or_else(|| self.parsed(&in_digits(&text)));
        let finished = || self.finished(&text, &self.expected_after(&text)?, &|_| true);
        meanings::of(&self.path(&whole.or_else(finished)?))
    }

    /// Every part that a name could play here.
    pub fn parts(&self) -> Vec<Part> {
        let part = |name: &str| {
            let text = format!("{}{name}", self.read);
            let line = self.finished(&text, &self.expected_after(&text)?, &|line| {
                self.part(&self.path(line)).is_some()
            })?;
            self.part(&self.path(&line))
        };
        // Only the words after it tell a player who can move from a quantity, and only its spelling a seat.
        let mut parts =
            Vec::from_iter([ANY_NAME, "zq can move", "P1"].into_iter().filter_map(part));
        parts.dedup();
        parts
    }

    /// The nodes that hold the word, outermost first.
    fn path<'n>(&self, line: &'n Node) -> Vec<&'n Node> {
        let at = self.text.len();
        let inner = |node: &&'n Node| {
            node.children.iter().find(|it| (it.span.start..it.span.end).contains(&at))
        };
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
            (property, _) if outer.last().is_some_and(|it| is_counter_of(it, parent)) => {
                Part::Counter
            }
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
    fn finished(&self, text: &str, next: &[Rule], test: &dyn Fn(&Node) -> bool) -> Option<Node> {
        let whole = self.parsed(text).filter(|it| self.makes_sense(it) && test(it));
        // What follows a word at once decides its part, so each such ending gets a search of its own.
        let after =
            |ending: String| self.closed(text, ending, &mut vec![], &mut { MOST_TRIED }, test);
        whole.or_else(|| self.endings(next).into_iter().find_map(after))
    }

    fn closed(
        &self,
        text: &str,
        ending: String,
        used: &mut Vec<String>,
        tries: &mut usize,
        test: &dyn Fn(&Node) -> bool,
    ) -> Option<Node> {
        (used.len() < MOST_ENDINGS && (ending.len() <= 2 || !used.contains(&ending)))
            .then_some(())?;
        *tries = tries.checked_sub(1)?;
        let text = format!("{text} {ending}");
        self.effort.set(self.effort.get().checked_sub(text.len())?);
        let next = self.expected_after(&text)?;
        let endings = match self.parsed(&text) {
            Some(line) if self.makes_sense(&line) && test(&line) => return Some(line),
            // Only its last words tell `spaces in home holding ...` from a question about something called `spaces`.
            Some(_) => vec![ENDINGS[0].into()],
            None => self.endings(&next),
        };
        used.push(ending);
        let found = endings.into_iter().find_map(|it| self.closed(&text, it, used, tries, test));
        used.pop();
        found
    }

    /// The words of a set phrase, such as `play as much as possible`, come first.
    fn endings(&self, next: &[Rule]) -> Vec<String> {
        let keywords = next
            .iter()
            .filter(|it| **it != Rule::k_miss)
            .filter_map(|&it| Some((it, keyword_of(it)?)));
        let (usual, telling): (Vec<_>, Vec<_>) =
            keywords.partition(|it| self.after_name.iter().flatten().any(|usual| *usual == it.0));
        let (first, last) = if telling.len() <= 3 { (telling, usual) } else { (vec![], telling) };
        let words = |keywords: Vec<(Rule, String)>| keywords.into_iter().take(3).map(|it| it.1);
        words(first).chain(ENDINGS.map(String::from)).chain(words(last)).collect()
    }

    fn parsed(&self, text: &str) -> Option<Node> {
        Node::parse(self.rule, &File::new("", text).span(0..text.len()))
    }

    /// None unless the parser takes every word of the text.
    fn expected_after(&self, text: &str) -> Option<Vec<Rule>> {
        let Err(error) = Grammar::parse(self.rule, &format!("{text} {STOP}")) else {
            return Some(vec![]);
        };
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let ErrorVariant::ParsingError { positives, .. } = error.variant else { return None };
        (at >= text.len()).then_some(positives)
    }

    /// Whether no keyword before the word is taken for a name that is used, and that nothing has.
    fn makes_sense(&self, tree: &Node) -> bool {
        use Rule::*;
        let is_used = |it: &&Node| {
            matches!(
                it.rule,
                property | holder | selector | region | leg | can_move | place | throws | witness
            )
        };
        let parents = tree.descendants().into_iter().filter(is_used);
        let mut names =
            parents.flat_map(|it| &it.children).filter(|it| matches!(it.rule, name | noun | space));
        names.all(|it| {
            let word = it.word();
            let is_known = || {
                is_built_in(&word)
                    || FeatWord::of(&word).is_some()
                    || self.names.contains(&super::stem(&word))
            };
            it.span.start >= self.text.len() || !spells_keyword(&word) || is_known()
        })
    }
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
