//! A word's meaning, its rule in English and the passages that it cites, as Markdown or as plain text.

use super::{buffer::Buffer, workspace::Workspace};
use crate::{editor, evidence::one_line, rules::Choices, syntax::printable};
use serde_json::{Value, json};

pub fn at(workspace: &Workspace, buffer: &Buffer, offset: usize) -> Value {
    let document = workspace.document(buffer);
    let found = editor::hover(&document, &Choices::default(), offset);
    let passages = editor::passages(&document, &workspace.texts(buffer, &document), offset);
    let is_markdown = workspace.client.reads_markdown;
    let text = |words: &str| {
        let words = printable(&one_line(words));
        if is_markdown { escaped(&words) } else { words }
    };
    let mut paragraphs = vec![];
    if let Some(word) = found.word {
        // A meaning is our own Markdown, and no word holds a backtick.
        paragraphs.push(format!("`{}`: {}", word.written, word.meaning));
        let elsewhere = word
            .given
            .filter(|it| it.file != buffer.file || !(it.start..=it.end).contains(&offset));
        paragraphs.extend(elsewhere.map(|it| text(&format!("Given by: {}", it.one_line()))));
    }
    paragraphs.extend(found.rule.map(|it| text(&format!("In English: {it}"))));
    for passage in &passages {
        paragraphs.push(text(&passage.caption));
        paragraphs.extend(passage.words.iter().map(|it| format!("> “{}”", text(it))));
    }
    paragraphs
        .extend(passages.iter().any(|it| it.words.is_some()).then(|| text(editor::ONLY_FOUND)));
    if paragraphs.is_empty() {
        return Value::Null;
    }
    let kind = if is_markdown { "markdown" } else { "plaintext" };
    json!({ "contents": { "kind": kind, "value": paragraphs.join("\n\n") } })
}

/// For words that do not begin a line. Only what has a meaning there is escaped, as some editors show the backslashes.
fn escaped(words: &str) -> String {
    let marked = |it: char| "\\`*_[]<>&~$".contains(it).then_some('\\').into_iter().chain([it]);
    words.chars().flat_map(marked).collect()
}
