//! What a statement is worded with, and the small grammar of English that every sentence needs.

use crate::{
    rules::{
        Document, Rules,
        resolve::{Resolver, Time},
    },
    syntax::{Span, ast::Guard, plural},
};

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub document: &'a Document,
    pub rules: &'a Rules,
    pub names: Resolver<'a>,
    /// What `here` means in the statement at hand.
    pub here: &'static str,
    /// The track on which steps are counted.
    pub track: &'static str,
}

impl<'a> Wording<'a> {
    pub fn new(document: &'a Document, rules: &'a Rules) -> Wording<'a> {
        let names = rules.resolver();
        Wording { document, rules, names, here: "the space reached", track: "the piece's track" }
    }

    /// For a number that is needed before play.
    pub fn at(&self, time: Time) -> Wording<'a> {
        Wording { names: self.names.at(time), ..*self }
    }

    /// ` if ...` and `, unless ...`, for the conditions that a statement has.
    pub fn guard(&self, guard: &Guard) -> String {
        let when = guard.when.iter().map(|it| format!(" if {}", self.truth(it, true)));
        when.chain(guard.unless.iter().map(|it| format!(", unless {}", self.truth(it, true))))
            .collect()
    }
}

/// A phrase that means nothing where it stands, as it is written. Only an option that is not chosen can have one.
pub fn as_written(span: &Span) -> String {
    format!("`{}`", span.one_line())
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
