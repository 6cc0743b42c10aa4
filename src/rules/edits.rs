//! Which statements are about the same thing: what `replace` and `drop` mean, and what is said twice.

use super::{Selection, Statement};
use crate::syntax::{Code, Diagnostic, Node, Rule, nearest};

impl Statement {
    /// Whether `drop` or `because` means this statement by these words.
    pub fn answers_to(&self, words: &[String]) -> bool {
        let text = self.body().plain_text().replace([',', ':'], "");
        let is_label = |label: &String| *words == ["rule", label] || *words == [label.as_str()];
        self.label.as_ref().is_some_and(is_label)
            || text.split(' ').take(words.len()).eq(words)
            || identity(self.body()).0.iter().take(words.len()).eq(words)
    }
}

/// A statement's keyword and subject, and whether a game can have only one statement with them.
fn identity(body: &Node) -> (Vec<String>, bool) {
    let mut words = vec![body.children[0].word().to_lowercase()];
    let text = |node: &Node| {
        node.plain_text().replace(',', "").split(' ').map(String::from).collect::<Vec<_>>()
    };
    match body.rule {
        Rule::track
        | Rule::branch
        | Rule::spaces
        | Rule::pieces
        | Rule::action
        | Rule::variable
        | Rule::define => {
            words.extend(body.name());
            words.extend(body.child(Rule::for_player).map(text).unwrap_or_default());
        }
        Rule::dice => words.extend(body.child(Rule::lot).and_then(Node::name)),
        // `and` and a comma join the parts of a fall alike.
        Rule::throw => words.extend(text(&body.children[1]).into_iter().filter(|it| it != "and")),
        Rule::throw_again => words.push("again".into()),
        Rule::on => words.extend(text(&body.children[1])),
        Rule::bank_throws | Rule::add_up_throws => words = vec!["bank".into()],
        _ => {}
    }
    use Rule::*;
    let is_single = matches!(
        body.rule,
        players
            | teams
            | board
            | track
            | symmetry
            | branch
            | choose
            | spaces
            | pieces
            | bank_throws
            | add_up_throws
            | highest_starts
            | begin
            | enter
            | finish
            | play_most
            | action
            | rank_by
            | variable
            | define
    );
    (words, is_single)
}

impl Selection {
    /// Carries out a `replace` or a `drop`.
    pub(super) fn edit(&mut self, edit: &Statement) -> Result<(), Diagnostic> {
        let (body, is_drop) = (edit.body(), edit.body().rule == Rule::drop);
        let words = match &edit.label {
            _ if is_drop => body.children[1..].iter().map(Node::word).collect(),
            Some(label) => vec!["rule".into(), label.clone()],
            None => identity(body).0,
        };
        let is_meant = |statement: &Statement| match is_drop || edit.label.is_some() {
            true => statement.answers_to(&words),
            false => identity(statement.body()).0 == words,
        };
        let meant: Vec<usize> =
            (0..self.statements.len()).filter(|&at| is_meant(&self.statements[at])).collect();
        let is_own = body.has(Rule::for_player) && edit.label.is_none();
        let is_for_all = |it: &Statement| identity(it.body()).0 == words[..words.len() - 2];
        if is_own && meant.is_empty() && self.statements.iter().any(is_for_all) {
            self.statements.push(edit.clone());
            return Ok(());
        }
        // `replace pieces 1 runner` means the game's only `pieces`, whatever they were called.
        let is_alike = |at: &usize| self.statements[*at].body().rule == body.rule;
        let alike: Vec<usize> = (0..self.statements.len()).filter(is_alike).collect();
        let is_renamed = meant.is_empty()
            && alike.len() == 1
            && edit.label.is_none()
            && !is_own
            && matches!(body.rule, Rule::dice | Rule::pieces | Rule::track);
        let meant = if is_renamed { alike } else { meant };
        let (wanted, verb) = (words.join(" "), if is_drop { "drop" } else { "replace" });
        match meant[..] {
            [] => {
                let name = |it: &Statement| {
                    it.label
                        .as_ref()
                        .map_or(identity(it.body()).0.join(" "), |label| format!("rule {label}"))
                };
                let known: Vec<String> = self.statements.iter().map(name).collect();
                let begins_alike = || {
                    known
                        .iter()
                        .map(String::as_str)
                        .find(|name| name.split(' ').next() == Some(&words[0]))
                };
                let hint = match nearest(&wanted, &known).or_else(begins_alike) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None if is_drop => {
                        "give the first words of the rule, or its label: `drop rule NAME`".into()
                    }
                    None => "to add a new rule, leave out `replace`".into(),
                };
                Err(Diagnostic::error(
                    Code::UnknownName,
                    &body.span,
                    format!("there is no `{wanted}` to {verb}"),
                    hint,
                ))
            }
            // A `drop` takes every rule that begins with its words.
            _ if is_drop => {
                self.statements.retain(|statement| !is_meant(statement));
                Ok(())
            }
            [at] => {
                let old = &self.statements[at];
                if old.line.node.has(Rule::k_replace)
                    && old.under.is_some()
                    && edit.under.is_some()
                    && old.under != edit.under
                {
                    self.errors.push(repeated(edit, old, &wanted));
                }
                self.statements[at] =
                    Statement { label: edit.label.clone().or(old.label.clone()), ..edit.clone() };
                Ok(())
            }
            _ => {
                let hint = "give the one that you mean a label, `rule NAME: ...`, and write `replace rule NAME: ...`";
                let error = Diagnostic::error(
                    Code::Duplicate,
                    &body.span,
                    format!("more than one rule begins with `{wanted}`"),
                    hint,
                );
                Err(meant.iter().take(3).fold(error, |error, &at| {
                    error.with_related(&self.statements[at].body().span, "one of them")
                }))
            }
        }
    }

    pub(super) fn refuse_repeats(&mut self) {
        let mut seen = rustc_hash::FxHashMap::default();
        let mut kept: Vec<Statement> = vec![];
        for statement in std::mem::take(&mut self.statements) {
            let (words, is_single) = identity(statement.body());
            let label = statement.label.iter().map(|label| format!("rule {label}"));
            let keys: Vec<String> = label.chain(is_single.then(|| words.join(" "))).collect();
            match keys.iter().find_map(|key| Some((key, *seen.get(key)?))) {
                Some((key, first)) => self.errors.push(repeated(&statement, &kept[first], key)),
                None => {
                    seen.extend(keys.into_iter().map(|key| (key, kept.len())));
                    kept.push(statement);
                }
            }
        }
        self.statements = kept;
    }
}

fn repeated(second: &Statement, first: &Statement, what: &str) -> Diagnostic {
    let (message, hint) = match (&first.under, &second.under) {
        (Some(a), Some(b)) if a != b => (
            format!("`{}={}` and `{}={}` both set `{what}`", a.0, a.1, b.0, b.1),
            "choose only one of them, or let each option set something of its own",
        ),
        _ => (
            format!("`{what}` is set twice"),
            "remove one, or write `replace` before the one that should count",
        ),
    };
    Diagnostic::error(Code::Duplicate, &second.body().span, message, hint)
        .with_related(&first.body().span, "first here")
}
