//! What the words of a game stand for, and the small grammar of English that every sentence needs.

use crate::{
    rules::{Document, Per, Reading, Rules},
    syntax::{Node, Rule, plural},
};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub document: &'a Document,
    pub rules: &'a Rules,
    pub names: &'a Names<'a>,
    /// What `here` means in the statement at hand.
    pub here: &'static str,
    /// The track on which steps are counted.
    pub track: &'static str,
}

/// The statement that declares each name, by its kind. Options that are not chosen have names too.
pub type Names<'a> = FxHashMap<(Rule, String), &'a Node>;

#[derive(Clone, Copy)]
pub struct Variable {
    pub per: Per,
    pub is_mark: bool,
}

pub fn names<'a>(document: &'a Document, rules: &'a Rules) -> Names<'a> {
    let written = document.tree.all_lines().into_iter().map(|line| line.body());
    let bodies = written.chain(rules.statements.iter().map(|statement| statement.body()));
    bodies.filter_map(|body| Some(((body.rule, body.name()?), body))).collect()
}

impl<'a> Wording<'a> {
    pub fn new(document: &'a Document, rules: &'a Rules, names: &'a Names) -> Wording<'a> {
        Wording { document, rules, names, here: "the space reached", track: "the piece's track" }
    }

    /// One statement, as one or more sentences.
    pub fn statement(&self, body: &Node) -> String {
        sentence(&self.equipment(body).unwrap_or_else(|| self.play(body)))
    }

    pub fn definition(&self, word: &str) -> Option<&'a Node> {
        self.declaration(Rule::define, word).map(Node::last)
    }

    pub fn declaration(&self, kind: Rule, word: &str) -> Option<&'a Node> {
        self.names.get(&(kind, word.into())).copied()
    }

    pub fn variable(&self, word: &str) -> Option<Variable> {
        let Some(body) = self.declaration(Rule::variable, word) else {
            let built_in = &self.rules.variables.all[self.rules.variables.find(word)?];
            let kinds = [Rule::define, Rule::spaces, Rule::track, Rule::pieces, Rule::choice];
            let is_shadowed = kinds.iter().any(|&kind| self.declaration(kind, word).is_some());
            return (!is_shadowed)
                .then_some(Variable { per: built_in.per, is_mark: built_in.is_mark });
        };
        let seats = &self.rules.seats;
        let per = match body.child(Rule::scope)?.last().rule {
            Rule::k_piece => Per::Piece,
            Rule::k_team if seats.sides() < seats.count => Per::Team,
            Rule::k_player | Rule::k_team => Per::Player,
            Rule::k_space => Per::Space,
            Rule::k_turn => Per::Turn,
            _ => Per::Game,
        };
        Some(Variable { per, is_mark: body.has(Rule::k_mark) })
    }

    pub fn is_players(&self, word: &str) -> bool {
        self.variable(word).is_some_and(|it| matches!(it.per, Per::Player | Per::Seat))
    }

    /// A reading of this game, or of one that it is based on.
    pub fn reading(&self, word: &str) -> Option<&'a Reading> {
        let mut documents = std::iter::successors(Some(self.document), |it| it.base.as_deref());
        documents.find_map(|it| it.reading(word))
    }

    /// The option or number chosen for a reading.
    pub fn chosen(&self, word: &str) -> Option<&'a str> {
        self.rules.chosen.iter().find(|(name, _)| name == word).map(|(_, value)| value.as_str())
    }

    /// ` if ...` and `, unless ...`, for the conditions that a statement has.
    pub fn guard(&self, body: &Node) -> String {
        let part = |rule, words| {
            body.child(rule).map(|it| format!("{words} {}", self.truth(it.last(), true)))
        };
        [part(Rule::when, " if"), part(Rule::unless, ", unless")].into_iter().flatten().collect()
    }
}

/// A form of the language that has no English, as it is written. A test sees that there is none.
pub fn unworded(node: &Node) -> String {
    format!("`{}`", node.plain_text())
}

pub fn quoted(name: &str) -> String {
    format!("\"{name}\"")
}

pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    first + letters.as_str() + if text.ends_with(['.', '?', '!']) { "" } else { "." }
}

/// "1 step", "3 steps", or for an amount that is worked out, "as many steps as ...".
pub fn so_many(amount: &str, noun: &str) -> String {
    match amount.parse::<i32>() {
        Ok(1) => format!("1 {noun}"),
        Ok(_) => format!("{amount} {}", plural(noun)),
        Err(_) => format!("as many {} as {amount}", plural(noun)),
    }
}

pub fn is(holds: bool) -> &'static str {
    if holds { "is" } else { "is not" }
}

/// The word of a node, if it is one that the language gives a meaning in any case.
pub fn lower(node: &Node) -> String {
    node.word().to_lowercase()
}
