//! What a font's codes stand for, and how wide they are.

use super::load::{PIECE_BYTES, cause};
use crate::files::formats::Unreadable;
use lopdf::{Dictionary, Document, Encoding, Object};
use rustc_hash::FxHashMap;

/// For a font that gives none. Too narrow a guess parts words that are placed one by one, where too
/// wide a guess would join them.
const UNKNOWN_WIDTH: f32 = 0.3;

pub struct Font<'d> {
    encoding: Option<Encoding<'d>>,
    /// How many bytes a code has.
    pub code_length: usize,
    /// From each first code, in order: the last, and the width of each in sizes of type.
    widths: Vec<(u32, u32, f32)>,
    other_width: f32,
    glyphs: FxHashMap<u32, (String, f32)>,
}

impl<'d> Font<'d> {
    pub fn read(document: &'d Document, font: &'d Dictionary) -> Result<Self, Unreadable> {
        let get = |from: &'d Dictionary, key: &[u8]| from.get_deref(key, document).ok();
        let list =
            |from, key| get(from, key).and_then(|it| it.as_array().ok()).map_or(&[][..], |it| it);
        let plain = |object: &'d Object| document.dereference(object).map_or(object, |it| it.1);
        let number = |object: &'d Object| plain(object).as_float().unwrap_or(0.0);
        let scale = list(font, b"FontMatrix").first().map_or(0.001, number);
        let run = |first: f32, widths: &'d [Object]| {
            let codes = (first as u32..=u16::MAX.into()).zip(widths);
            codes.map(move |(code, width)| (code, code, number(width) * scale))
        };
        let inner = list(font, b"DescendantFonts").first().and_then(|it| plain(it).as_dict().ok());
        let mut widths =
            Vec::from_iter(run(get(font, b"FirstChar").map_or(0.0, number), list(font, b"Widths")));
        let mut rest = inner.map_or(&[][..], |inner| list(inner, b"W"));
        while let ([first, second, after @ ..], true) = (rest, widths.len() <= u16::MAX.into()) {
            rest = after;
            if let Ok(each) = plain(second).as_array() {
                widths.extend(run(number(first), each));
            } else if let [width, after @ ..] = rest {
                widths.push((number(first) as u32, number(second) as u32, number(width) * scale));
                rest = after;
            }
        }
        widths.sort_by_key(|it| it.0);
        let encoding = match font.get_font_encoding_with_limit(document, PIECE_BYTES) {
            Err(error) if cause(&error) == Unreadable::TooLarge => {
                return Err(Unreadable::TooLarge);
            }
            // Its codes only number its glyphs, and to take them for letters would give nonsense.
            Ok(Encoding::OneByteEncoding(_)) if inner.is_some() => None,
            encoding => encoding.ok(),
        };
        let default_width = |inner| get(inner, b"DW").map_or(1000.0, number) * scale;
        Ok(Font {
            encoding,
            code_length: if inner.is_some() { 2 } else { 1 },
            widths,
            other_width: inner.map_or(UNKNOWN_WIDTH, default_width),
            glyphs: FxHashMap::default(),
        })
    }

    /// Roughly the bytes that were read for it.
    pub fn cost(&self, document: &Document, font: &Dictionary) -> usize {
        let letters = font.get_deref(b"ToUnicode", document).and_then(Object::as_stream);
        let letters = letters.and_then(|it| it.get_plain_content_with_limit(PIECE_BYTES));
        1024 + 4 * self.widths.len() + 4 * letters.map_or(0, |it| it.len())
    }

    /// The letters of a code, which are U+FFFD if they are not known; and its width.
    pub fn glyph(&mut self, code: &[u8]) -> &(String, f32) {
        let number = code.iter().fold(0, |number, &byte| number << 8 | u32::from(byte));
        self.glyphs.entry(number).or_insert_with(|| {
            let letters = self.encoding.as_ref().and_then(|it| it.bytes_to_string(code).ok());
            let before = &self.widths[..self.widths.partition_point(|it| it.0 <= number)];
            let width =
                before.last().filter(|it| number <= it.1).map_or(self.other_width, |it| it.2);
            (letters.map_or("\u{FFFD}".into(), |it| it.chars().take(8).collect()), width)
        })
    }
}
