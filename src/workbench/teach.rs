//! Help with the language: completion, meanings, recipes, the manual, and lines that are written by a click.

use super::{
    Folder,
    draft::Draft,
    edit::{self, byte_at, units_before},
    problem::{Answer, Problem},
};
use crate::{
    cookbook::{self, Recipe},
    editor::{self, Changed, Pointing},
    rules::Rules,
    syntax::format::format,
    view::manual,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// A place in the draft, as a browser counts.
#[derive(Deserialize)]
pub struct At {
    draft: Draft,
    at: usize,
}

#[derive(Deserialize)]
pub struct Sought {
    /// Empty for all.
    words: String,
}

#[derive(Deserialize)]
pub struct Insert {
    draft: Draft,
    title: String,
    line: usize,
}

#[derive(Deserialize)]
pub struct Page {
    name: String,
}

#[derive(Deserialize)]
pub struct Point {
    draft: Draft,
    what: Pointing,
    name: String,
    clicked: Vec<String>,
}

pub fn complete(folder: &Folder, At { draft, at }: At) -> Value {
    let found = editor::completions(&draft.file(folder).document, byte_at(&draft.text, at));
    let words = found
        .words
        .iter()
        .map(|it| json!({ "word": it.word, "isOwn": it.is_own, "meaning": it.meaning }));
    json!({ "start": units_before(&draft.text)[found.typed.start], "words": Vec::from_iter(words) })
}

pub fn hover(folder: &Folder, At { draft, at }: At) -> Value {
    let file = draft.file(folder);
    let found =
        editor::hover(&file.document, &draft.chosen_in(&file).choices(), byte_at(&draft.text, at));
    let word = found.word.map(|it| {
        let given = it.given.map(|span| {
            let line = (span.file.name == draft.name).then(|| span.line());
            json!({ "text": span.one_line(), "line": line })
        });
        json!({ "written": it.written, "meaning": it.meaning, "given": given, "manual": it.manual })
    });
    json!({ "word": word, "rule": found.rule })
}

pub fn recipes(Sought { words }: Sought) -> Value {
    let found: Vec<&Recipe> = match words.trim() {
        "" => cookbook::all().iter().collect(),
        words => cookbook::nearest(words),
    };
    let recipe = |it: &Recipe| {
        json!({
            "title": it.title,
            "chapter": it.chapter,
            "says": it.phrasings,
            "remarks": Vec::from_iter(it.remarks.iter().map(|it| manual::plain(it))),
            "statements": it.statements,
            "manual": format!("cookbook#{}", manual::anchor(&it.title)),
        })
    };
    found.into_iter().map(recipe).collect()
}

pub fn insert(folder: &Folder, Insert { draft, title, line }: Insert) -> Answer {
    let recipe = cookbook::all().iter().find(|it| it.title == title);
    let recipe =
        recipe.ok_or_else(|| Problem::refused("there is no such recipe", "reload the page"))?;
    let Changed { text, said } = editor::with_statements(
        &draft.file(folder).document,
        &recipe.statements,
        &recipe.replacing,
        Some(line),
    );
    Ok(edit::answer(&draft.text, &text, said))
}

pub fn manual_page(Page { name }: Page) -> Answer {
    let page = manual::page(&name)
        .ok_or_else(|| Problem::refused("the manual has no such page", "choose another"))?;
    Ok(json!({ "page": page, "contents": manual::contents() }))
}

pub fn point(folder: &Folder, Point { draft, what, name, clicked }: Point) -> Answer {
    let file = draft.file(folder);
    let selection = file.document.select(&draft.chosen_in(&file).choices()).ok();
    let rules = selection.and_then(|it| Rules::equipment(&file.document, it));
    let rules =
        rules.ok_or_else(|| Problem::refused("the game has no board", "mend its `board` line"))?;
    let (statement, spaces) = editor::pointed(&rules.board, what, &name, &clicked)?;
    let Changed { text, said } =
        editor::with_statements(&file.document, std::slice::from_ref(&statement), &[], None);
    let mut answer = edit::answer(&draft.text, &text, said);
    answer["statement"] = statement.into();
    answer["spaces"] = spaces.iter().map(|&it| rules.board.name(it)).collect();
    Ok(answer)
}

pub fn tidy(folder: &Folder, draft: Draft) -> Answer {
    let tidied = format(&draft.file(folder).document.tree.file);
    let text = tidied.map_err(|_| {
        Problem::refused(
            "a game with a line that cannot be read is not tidied",
            "mend that line first",
        )
    })?;
    Ok(edit::answer(
        &draft.text,
        &text,
        if text == draft.text { "it is tidy already" } else { "tidied" }.into(),
    ))
}
