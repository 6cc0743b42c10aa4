//! Quotation marks and brackets that lack their partner.

use super::{Failed, Fault};
use crate::syntax::token::{Kind, Token};

pub fn unpaired(failed: &Failed) -> Option<Fault> {
    quotation(failed).or_else(|| brackets(failed))
}

fn quotation(failed: &Failed) -> Option<Fault> {
    let unclosed = failed.words.iter().find(|word| word.kind == Kind::Unclosed)?;
    // A quotation left open ends at the mark that opens the next, which has a space before it.
    let runs_into_next = |word: &&Token| {
        word.kind == Kind::Quoted && word.text.chars().nth_back(1).is_some_and(char::is_whitespace)
    };
    // One that was never opened begins at its closing mark, which has none.
    let was_not_opened = |word: &&Token| {
        matches!(word.kind, Kind::Quoted | Kind::Unclosed)
            && failed.text[..word.start].ends_with(|c: char| !c.is_whitespace() && c != ':')
    };
    let culprit = failed
        .words
        .iter()
        .find(|word| runs_into_next(word) || was_not_opened(word))
        .unwrap_or(unclosed);
    let mark = culprit.start..failed.text.ceil_char_boundary(culprit.start + 1);
    Some(if was_not_opened(&culprit) {
        Fault::new(
            mark,
            "this `\"` ends a quotation that never began",
            "write `\"` before its first word",
        )
    } else {
        let hint = "write `\"` after its last word, on the same line";
        Fault::new(mark, "this quotation is never closed", hint)
    })
}

fn brackets(failed: &Failed) -> Option<Fault> {
    let mut open: Vec<&Token> = vec![];
    for word in &failed.words {
        match (word.text, open.last().map(|open| open.text)) {
            ("[", Some(_)) | (")", Some("[")) | ("]", Some("(")) => break,
            ("(" | "[", _) => open.push(word),
            (")" | "]", Some(_)) => drop(open.pop()),
            (")", None) => {
                return Some(Fault::at(
                    word,
                    "this `)` closes nothing",
                    "remove it, or write `(` earlier",
                ));
            }
            ("]", None) => {
                let hint =
                    "begin the citation with `[`, as in `[culin \"first words ... last words\"]`";
                return Some(Fault::at(word, "this `]` closes nothing", hint));
            }
            _ => {}
        }
    }
    open.pop().map(|word| match word.text {
        "[" => Fault::at(word, "this citation is never closed", "write `]` at its end"),
        _ => Fault::at(word, "this `(` is never closed", "write `)` after the words that it holds"),
    })
}
