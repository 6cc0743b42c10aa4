//! What is meant by the word at a place, and by the rule that it stands in.

use super::names;
use crate::{
    rules::{Choices, Document},
    syntax::{Opening, Span, ast::Item, word_at},
    view::english,
};

#[derive(Debug, Default)]
pub struct Hover {
    pub word: Option<Word>,
    /// In English. None while the game has a mistake.
    pub rule: Option<String>,
}

#[derive(Debug)]
pub struct Word {
    pub written: String,
    pub meaning: String,
    /// The statement that gives one of the game's own names.
    pub given: Option<Span>,
    /// The page and section of the manual that say more.
    pub manual: Option<String>,
}

pub fn hover(document: &Document, choices: &Choices, offset: usize) -> Hover {
    Hover { word: word(document, offset), rule: rule(document, choices, offset) }
}

fn word(document: &Document, offset: usize) -> Option<Word> {
    let file = &document.tree.file;
    let bytes = word_at(&file.text, offset)?;
    let (word, line) = (file.span(bytes.clone()).word(), file.line_range(file.line_at(offset)));
    let names = names::all(document);
    if let Some(own) = names::meant_by(document, &file.span(bytes.clone()), &names).first() {
        let meaning = own.sort.described().into();
        return Some(Word { written: word, meaning, given: own.given.clone(), manual: None });
    }
    let opening = Opening::of(&file.text[..bytes.start], names.into_iter().map(|it| it.word))?;
    let rest = file.text[bytes.start..line.end].split(['{', '}', '#']).next()?.trim_end();
    let found = opening
        .meaning(rest)
        .or_else(|| opening.keyword(&word.to_lowercase()))
        .or_else(|| opening.meaning(&word))?;
    let manual = Some(format!("reference#{}", found.section));
    Some(Word { written: word, meaning: found.text.into(), given: None, manual })
}

fn rule(document: &Document, choices: &Choices, offset: usize) -> Option<String> {
    let holds = |span: &Span| (span.start..=span.end).contains(&offset);
    let line = document.tree.all_lines().into_iter().find(|it| holds(&it.whole))?;
    let statement = line.statement()?;
    // A rule of an option is put in words as it would be under that option.
    let under = document.tree.lines.iter().find_map(|outer| {
        let Item::Choice(choice) = &outer.item else { return None };
        let option = choice.options.iter().find(|it| it.lines.iter().any(|it| holds(&it.whole)))?;
        let mut choices = choices.clone();
        choices.readings.retain(|it| it.0 != choice.name.word);
        Some(choices.with(&choice.name.word, &option.name.word))
    });
    let rules = document.rules(under.as_ref().unwrap_or(choices)).ok()?;
    let rule = rules.statements.iter().position(|it| it.body().span == statement.span)?;
    Some(english::rule(document, &rules, rule))
}
