//! The workbench's colours, as semantic tokens.

use super::{buffer::Buffer, positions::Position};
use crate::{limits, syntax::highlight};
use serde_json::{Value, json};

/// Each class of ours, with the protocol's own type that every theme has a colour for.
const TYPES: [(&str, &str); 6] = [
    ("keyword", "keyword"),
    ("number", "number"),
    ("string", "string"),
    ("comment", "comment"),
    ("citation", "macro"),
    ("name", "variable"),
];

pub fn legend() -> Value {
    json!({ "tokenTypes": TYPES.map(|it| it.1), "tokenModifiers": [] })
}

/// Five numbers to a token, each placed by the one before it.
pub fn tokens(buffer: &Buffer) -> Value {
    let (ruler, text) = (buffer.ruler(), &buffer.file.text);
    let stretches = if text.len() > limits::FILE_BYTES { vec![] } else { highlight(text) };
    let (mut data, mut last) = (vec![], None::<(usize, usize)>);
    for (bytes, class) in stretches {
        let Some(kind) = TYPES.iter().position(|it| it.0 == class.name()) else { continue };
        let line = buffer.file.line_at(bytes.start) - 1;
        let step = match last {
            Some((start, on)) if on == line => {
                Position { line: 0, character: ruler.units.count(&text[start..bytes.start]) }
            }
            _ => Position { line: line - last.map_or(0, |it| it.1), ..ruler.position(bytes.start) },
        };
        last = Some((bytes.start, line));
        data.extend([step.line, step.character, ruler.units.count(&text[bytes]), kind, 0]);
    }
    json!({ "data": data })
}
