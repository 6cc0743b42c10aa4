//! The words that fit, as the client's completions.

use super::buffer::Buffer;
use crate::{editor, rules::Document};
use serde_json::{Value, json};

const VARIABLE: u8 = 6;
const KEYWORD: u8 = 14;

pub fn at(buffer: &Buffer, document: &Document, offset: usize) -> Value {
    let found = editor::completions(document, offset);
    let typed = buffer.ruler().range(found.typed);
    let items = found.words.iter().enumerate().map(|(rank, it)| {
        json!({
            "label": it.word,
            "kind": if it.is_own { VARIABLE } else { KEYWORD },
            "documentation": it.meaning,
            "sortText": format!("{rank:05}"),
            "textEdit": { "range": typed, "newText": it.word },
        })
    });
    // Spaces are offered only once a letter is typed, so the client must ask again.
    json!({ "isIncomplete": true, "items": Vec::from_iter(items) })
}
