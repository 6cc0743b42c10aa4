//! Places in a text as a client counts them.
//!
//! Tidying keeps every line and column: the protocol, too, ends a line at LF, CRLF or a lone CR. Only
//! byte-order marks are lost, which shifts the first line.

use crate::syntax::File;
use serde::{Deserialize, Serialize};

/// Both count from 0.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// What columns are counted in.
#[derive(Clone, Copy, Debug, Default)]
pub enum Units {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Units {
    pub fn called(name: &str) -> Option<Units> {
        [Units::Utf8, Units::Utf16, Units::Utf32].into_iter().find(|it| it.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Units::Utf8 => "utf-8",
            Units::Utf16 => "utf-16",
            Units::Utf32 => "utf-32",
        }
    }

    pub fn count(self, text: &str) -> usize {
        match self {
            Units::Utf8 => text.len(),
            Units::Utf16 => text.chars().map(char::len_utf16).sum(),
            Units::Utf32 => text.chars().count(),
        }
    }
}

/// Between the bytes of a tidied file and the client's places in its own text.
#[derive(Clone, Copy)]
pub struct Ruler<'a> {
    pub file: &'a File,
    pub units: Units,
    /// The units that stand before the file's first byte.
    pub margin: usize,
}

impl Ruler<'_> {
    pub fn position(self, offset: usize) -> Position {
        let line = self.file.line_at(offset);
        let before = &self.file.text[self.file.line_range(line).start..offset];
        Position { line: line - 1, character: self.margin_of(line - 1) + self.units.count(before) }
    }

    pub fn range(self, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// A place past the end of a line or of the text is at that end, and one inside a character is before it.
    pub fn offset(self, Position { line, character }: Position) -> usize {
        let text = &self.file.text;
        if line >= self.file.line_at(text.len()) {
            return text.len();
        }
        let (bytes, mut column) = (self.file.line_range(line + 1), self.margin_of(line));
        let reached = text[bytes.clone()].char_indices().find(|(_, it)| {
            column += self.units.count(it.encode_utf8(&mut [0; 4]));
            column > character
        });
        reached.map_or(bytes.end, |(at, _)| bytes.start + at)
    }

    fn margin_of(self, line: usize) -> usize {
        if line == 0 { self.margin } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::buffer::Buffer, *};

    const TEXT: &str = "\u{FEFF}é🎲a\r\n🎲b\rc\n";

    fn at(line: usize, character: usize) -> Position {
        Position { line, character }
    }

    #[test]
    fn a_place_is_counted_in_the_clients_own_text() {
        for (units, a, b) in [(Units::Utf8, 9, 4), (Units::Utf16, 4, 2), (Units::Utf32, 3, 1)] {
            let buffer = Buffer::new("untitled:1", 1, TEXT, units);
            let (ruler, text) = (buffer.ruler(), &buffer.file.text);
            let places = ['a', 'b', 'c'].map(|it| ruler.position(text.find(it).unwrap()));
            assert_eq!(places, [at(0, a), at(1, b), at(2, 0)], "{units:?}");
            for offset in (0..=text.len()).filter(|&it| text.is_char_boundary(it)) {
                assert_eq!(ruler.offset(ruler.position(offset)), offset, "{units:?}");
            }
        }
    }

    #[test]
    fn a_place_that_is_none_is_taken_for_the_nearest() {
        let buffer = Buffer::new("untitled:1", 1, TEXT, Units::Utf16);
        let rest = |place| &buffer.file.text[buffer.ruler().offset(place)..];
        assert_eq!(rest(at(0, 0)), "é🎲a\n🎲b\nc\n", "in the byte-order mark");
        assert_eq!(rest(at(1, 1)), "🎲b\nc\n", "between two surrogates");
        assert_eq!(rest(at(1, usize::MAX)), "\nc\n");
        assert_eq!([rest(at(3, 1)), rest(at(usize::MAX, 0))], ["", ""]);
    }
}
