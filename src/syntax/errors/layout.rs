//! Lines that are well written, but run together or stand in the wrong place.

use super::{Failed, Fault, Names, parses};
use crate::syntax::{
    Rule,
    token::{Kind, Token},
};

pub const DEED_FIRST: &str = "begin with what the rule does: `win when ...`, `forbid move when ...`, or `on landing in 5: throw again`";

pub fn foreign_comment(failed: &Failed) -> Option<Fault> {
    let is_comment = |(index, text): (usize, &str)| {
        matches!(text, "//" | "/*") || index == 0 && matches!(text, "--" | ";" | "%")
    };
    let mark = failed.words.iter().map(|word| word.text).enumerate().position(is_comment)?;
    let mark = failed.words.get(mark).filter(|_| mark <= failed.at + 1)?;
    Some(Fault::at(mark, format!("`{}` does not begin a comment", mark.text), "write `#` instead"))
}

/// A line that ends in a comma, colon or `=` takes in the next, whatever that is.
pub fn swallowed_line(failed: &Failed) -> Option<Fault> {
    let words = &failed.words;
    let next = (1..words.len().min(failed.at + 2)).rfind(|&word| failed.starts_line(word))?;
    let mark = &words[next - 1];
    if !parses(failed.rule, &failed.text[words[next].start..]) {
        return None;
    }
    let joins = format!("this `{}` joins the next line to this one", mark.text);
    match mark.text {
        "," => Some(Fault::at(mark, joins, "remove it, or finish the list")),
        ";" => Some(Fault::at(mark, joins, "remove it: a statement ends with its line")),
        ":" | "=" => {
            let message = format!("nothing follows this `{}`", mark.text);
            Some(Fault::at(mark, message, "finish the statement").with_samples())
        }
        _ => None,
    }
}

pub fn wrong_block(failed: &Failed) -> Option<Fault> {
    let (first, text) = (failed.words.first()?, failed.text);
    let fault = |message: &str, hint: &str| Some(Fault::at(first, message, hint));
    match failed.rule {
        Rule::thrown_line => None,
        Rule::script_line | Rule::row_line
            if failed.at == failed.body_length() && text.contains('[') =>
        {
            let hint = "move it to the line that opens these braces, before the `{`";
            Some(Fault::at(
                &failed.words[failed.at.min(failed.words.len() - 1)],
                "a citation cannot stand here",
                hint,
            ))
        }
        _ if first.is("[") => fault(
            "this citation belongs to no statement",
            "put it at the end of its statement, and before the `{` if there is one",
        ),
        Rule::statement_line if parses(Rule::script_line, text) => fault(
            "this line belongs in an example",
            "put it between `example \"what it shows\" {` and `}`",
        ),
        Rule::statement_line if parses(failed.rule, &format!("on landing: {text}")) => fault(
            "this says what happens, but not when",
            "put an event before it, such as `on landing in 5:` or `capture by landing:`",
        ),
        Rule::option_line if parses(Rule::statement_line, text) => fault(
            "this rule is in none of the options",
            "give the option a name and braces of its own: `usual default { ... }`",
        ),
        Rule::script_line | Rule::row_line if parses(Rule::statement_line, text) => {
            fault("a rule cannot stand between these braces", "move it below the `}`")
        }
        _ => None,
    }
}

pub fn leading_when(failed: &Failed) -> Option<Fault> {
    let words = &failed.words;
    let at = (1..words.len().min(failed.at + 1)).rfind(|&word| failed.starts_line(word))?;
    let has_effects = |words: &[Token]| {
        words.iter().take_while(|word| !word.is("[")).any(|word| word.is(":") || word.is("then"))
    };
    let is_own_rule = has_effects(&words[at..]) || at == failed.at && !has_effects(&words[..at]);
    (words[at].is("when") && is_own_rule && parses(failed.rule, &failed.text[..words[at].start]))
        .then(|| {
            let message = "a line that begins with `when` continues the statement above";
            Fault::at(&words[at], message, DEED_FIRST)
        })
}

pub fn run_together(failed: &Failed, names: &Names) -> Option<Fault> {
    let (words, text) = (&failed.words, failed.text);
    let reached = words.len().min(failed.at + 1);
    let is_whole = |text: &str, doubted: Option<&Token>| {
        names.make_sense_of(failed.rule, text, &Vec::from_iter(doubted.map(|it| it.text.into())))
    };
    // The first word of the second statement may have been taken for a name.
    (failed.at.saturating_sub(2).max(1)..reached).rev().find_map(|cut| {
        let is_link = words[cut].kind == Kind::Mark || words[cut].is("and");
        let second = words.get(cut + usize::from(is_link))?;
        (!matches!(failed.rule, Rule::option_line | Rule::row_line)
            && is_whole(&text[..words[cut].start], words.get(cut - 1))
            && is_whole(&text[second.start..], words.get(cut + 1)))
        .then(|| {
            let hint = format!("begin a new line at `{}`", second.text);
            Fault::at(second, "there are two statements on this line", hint)
        })
    })
}
