//! Follows the operators of each page, to learn where its letters are drawn.

use super::{
    fonts::Font,
    lines::{Glyph, Line, Lines},
    load::{PIECE_BYTES, cause, damaged},
};
use crate::{files::formats::Unreadable, limits};
use lopdf::{Dictionary, Document, Object, ObjectId, content::Content, decode_text_string};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;

/// Of forms drawn inside forms.
const DEEPEST: usize = 4;
/// A page is parsed in stretches of about this length, since a map may have millions of operators.
const STRETCH_BYTES: usize = 1 << 16;
/// What a page, a form or a line counts for against the limits, however little it holds.
const LEAST_COST: usize = 64;

#[derive(Clone, Copy)]
struct Matrix([f32; 6]);

impl Matrix {
    const IDENTITY: Matrix = Matrix::shift(0.0, 0.0);

    const fn shift(x: f32, y: f32) -> Matrix {
        Matrix([1.0, 0.0, 0.0, 1.0, x, y])
    }

    fn of(numbers: &[Object]) -> Matrix {
        let number = |at: usize| numbers[at].as_float().unwrap_or(0.0);
        if numbers.len() == 6 { Matrix(std::array::from_fn(number)) } else { Matrix::IDENTITY }
    }

    fn then(self, Matrix([g, h, i, j, k, l]): Matrix) -> Matrix {
        let [a, b, c, d, e, f] = self.0;
        let (x, y) = (e * g + f * i + k, e * h + f * j + l);
        Matrix([a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, x, y])
    }
}

/// What `q` saves and `Q` restores.
#[derive(Clone, Copy)]
struct Pen<'d> {
    to_page: Matrix,
    font: Option<&'d Dictionary>,
    size: f32,
    letter_spacing: f32,
    word_spacing: f32,
    stretch: f32,
    leading: f32,
    rise: f32,
}

struct Drawing<'d> {
    document: &'d Document,
    fonts: FxHashMap<*const Dictionary, Font<'d>>,
    /// The forms that were drawn and had no text, such as the symbols of a map.
    wordless: FxHashSet<*const Object>,
    pen: Pen<'d>,
    /// Where the next letter goes, and where its line began.
    place: Matrix,
    line_start: Matrix,
    /// What the glyphs of a marked stretch stand for, such as a ligature's letters.
    actual_text: Option<String>,
    lines: Lines,
    /// How many more bytes may be unpacked, and how many more of text kept.
    room: usize,
    room_for_text: usize,
    is_damaged: bool,
}

const NEW_PEN: Pen = Pen {
    to_page: Matrix::IDENTITY,
    font: None,
    size: 0.0,
    letter_spacing: 0.0,
    word_spacing: 0.0,
    stretch: 1.0,
    leading: 0.0,
    rise: 0.0,
};

pub fn lines_of_pages(document: &Document) -> Result<Vec<Vec<Line>>, Unreadable> {
    let mut drawing = Drawing {
        document,
        fonts: FxHashMap::default(),
        wordless: FxHashSet::default(),
        pen: NEW_PEN,
        place: Matrix::IDENTITY,
        line_start: Matrix::IDENTITY,
        actual_text: None,
        lines: Lines::default(),
        room: limits::UNPACKED_BYTES,
        room_for_text: limits::UNPACKED_TEXT_BYTES,
        is_damaged: false,
    };
    let pages: Vec<_> =
        document.page_iter().map(|it| drawing.page(it)).collect::<Result<_, _>>()?;
    let characters = || pages.iter().flatten().flat_map(|line| line.text.chars());
    let letters = characters().filter(|c| c.is_alphanumeric()).count();
    match characters().filter(|&c| c == '\u{FFFD}').count() {
        // To read on without a page would be to say that its words are not in the text.
        _ if drawing.is_damaged || pages.is_empty() => Err(damaged()),
        unknown if unknown > letters => Err(Unreadable::UnknownLetters),
        _ if letters == 0 => Err(Unreadable::Scan),
        _ => Ok(pages),
    }
}

impl<'d> Drawing<'d> {
    fn page(&mut self, id: ObjectId) -> Result<Vec<Line>, Unreadable> {
        let (document, mut content) = (self.document, vec![]);
        self.spend(16 * LEAST_COST)?;
        for part in document.get_page_contents(id) {
            content.append(&mut self.unpack(document.get_object(part).unwrap_or(&Object::Null))?);
            content.push(b'\n');
        }
        let (own, inherited) = document.get_page_resources(id).unwrap_or_default();
        let inherited = inherited.into_iter().flat_map(|it| document.get_dictionary(it));
        self.pen = NEW_PEN;
        self.draw(&content, &Vec::from_iter(own.into_iter().chain(inherited).take(DEEPEST)), 0)?;
        Ok(std::mem::take(&mut self.lines).finish())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Unreadable> {
        self.room = self.room.checked_sub(bytes).ok_or(Unreadable::TooLarge)?;
        Ok(())
    }

    fn unpack(&mut self, object: &Object) -> Result<Vec<u8>, Unreadable> {
        let stream = object.as_stream().map_err(|_| damaged())?;
        let content = stream.get_plain_content_with_limit(self.room).map_err(|it| cause(&it))?;
        self.spend(8 * LEAST_COST + content.len().max(stream.content.len()))?;
        // lopdf gives as much as it could unpack, which may be nothing.
        self.is_damaged |= content.is_empty() && stream.content.len() > LEAST_COST;
        Ok(content)
    }

    fn draw(
        &mut self,
        mut content: &[u8],
        resources: &[&'d Dictionary],
        depth: usize,
    ) -> Result<(), Unreadable> {
        let mut saved = vec![];
        while !content.is_empty() {
            let stretch;
            (stretch, content) = content.split_at(end_of_stretch(content)?);
            let operations = Content::decode(stretch).map(|it| it.operations);
            self.is_damaged |= operations
                .as_ref()
                .map_or(true, |it| it.is_empty() && stretch.trim_ascii().len() > 256);
            for operation in operations.unwrap_or_default() {
                self.spend(4)?;
                let name = operation.operands.first().and_then(|it| it.as_name().ok());
                let named = |kind: &[u8]| {
                    resources.iter().find_map(|all| {
                        let all = self.document.get_dict_in_dict(all, kind).ok()?;
                        all.get_deref(name?, self.document).ok()
                    })
                };
                match operation.operator.as_str() {
                    "q" if saved.len() < 256 => saved.push(self.pen),
                    "Q" => self.pen = saved.pop().unwrap_or(self.pen),
                    "Tf" => {
                        self.pen.font = named(b"Font").and_then(|it| it.as_dict().ok());
                        self.pen.size = number(&operation.operands, 1);
                    }
                    "Do" if depth < DEEPEST => self.form(named(b"XObject"), resources, depth)?,
                    operator => self.obey(operator, &operation.operands)?,
                }
            }
        }
        Ok(())
    }

    fn form(
        &mut self,
        object: Option<&'d Object>,
        resources: &[&'d Dictionary],
        depth: usize,
    ) -> Result<(), Unreadable> {
        let Some(object @ Object::Stream(stream)) = object else { return Ok(()) };
        if stream.dict.get(b"Subtype").and_then(Object::as_name).ok() != Some(b"Form") {
            return Ok(());
        }
        if self.wordless.contains(&(object as *const Object)) {
            return Ok(());
        }
        let (content, outer, room) = (self.unpack(object)?, self.pen, self.room_for_text);
        let matrix = stream.dict.get(b"Matrix").and_then(Object::as_array);
        self.pen.to_page = matrix.map_or(Matrix::IDENTITY, |it| Matrix::of(it)).then(outer.to_page);
        let own = self.document.get_dict_in_dict(&stream.dict, b"Resources").ok();
        self.draw(
            &content,
            &Vec::from_iter(own.into_iter().chain(resources.iter().copied())),
            depth + 1,
        )?;
        if self.room_for_text == room {
            self.wordless.insert(object);
        }
        self.pen = outer;
        Ok(())
    }

    fn obey(&mut self, operator: &str, operands: &[Object]) -> Result<(), Unreadable> {
        let (first, second) = (number(operands, 0), number(operands, 1));
        match operator {
            "cm" => self.pen.to_page = Matrix::of(operands).then(self.pen.to_page),
            "Tc" => self.pen.letter_spacing = first,
            "Tw" => self.pen.word_spacing = first,
            "Tz" => self.pen.stretch = first / 100.0,
            "TL" => self.pen.leading = first,
            "Ts" => self.pen.rise = first,
            "TD" => self.pen.leading = -second,
            "\"" => (self.pen.word_spacing, self.pen.letter_spacing) = (first, second),
            "BDC" => {
                let text =
                    operands.last().and_then(|it| it.as_dict().ok()?.get(b"ActualText").ok());
                self.actual_text = text.and_then(|it| decode_text_string(it).ok());
            }
            "EMC" => self.actual_text = None,
            _ => {}
        }
        let line_start = match operator {
            "BT" | "Tm" => Some(Matrix::of(operands)),
            "Td" | "TD" => Some(Matrix::shift(first, second).then(self.line_start)),
            "T*" | "'" | "\"" => Some(Matrix::shift(0.0, -self.pen.leading).then(self.line_start)),
            _ => None,
        };
        if let Some(start) = line_start {
            (self.line_start, self.place) = (start, start);
        }
        match (operator, operands.last()) {
            ("Tj" | "'" | "\"", Some(Object::String(codes, _))) => self.show(codes),
            ("TJ", Some(Object::Array(parts))) => parts.iter().try_for_each(|part| {
                let back = part.as_float().unwrap_or(0.0) / 1000.0 * self.pen.size;
                self.place = Matrix::shift(-back * self.pen.stretch, 0.0).then(self.place);
                part.as_str().map_or(Ok(()), |codes| self.show(codes))
            }),
            _ => Ok(()),
        }
    }

    fn show(&mut self, codes: &[u8]) -> Result<(), Unreadable> {
        let pen = self.pen;
        let Some(dictionary) = pen.font else {
            self.is_damaged |= !codes.is_empty();
            return Ok(());
        };
        let font = match self.fonts.entry(dictionary) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let font = Font::read(self.document, dictionary)?;
                let cost = font.cost(self.document, dictionary);
                self.room = self.room.checked_sub(cost).ok_or(Unreadable::TooLarge)?;
                place.insert(font)
            }
        };
        for code in codes.chunks(font.code_length) {
            let (letters, width) = font.glyph(code);
            let actual = self.actual_text.as_mut().map(std::mem::take);
            let letters = actual.as_ref().unwrap_or(letters);
            let [a, b, c, d, x, y] =
                Matrix::shift(0.0, pen.rise).then(self.place).then(pen.to_page).0;
            // Measured along its own line, so that a page which lies on its side reads as any other.
            let scale = a.hypot(b);
            let began_line = self.lines.add(Glyph {
                letters,
                x: (x * a + y * b) / scale,
                y: (y * a - x * b) / scale,
                width: width * pen.size * pen.stretch * scale,
                size: (pen.size * c.hypot(d)).abs(),
            });
            let cost = letters.len().max(1) + usize::from(began_line) * LEAST_COST / 4;
            self.room_for_text =
                self.room_for_text.checked_sub(cost).ok_or(Unreadable::TooLarge)?;
            let spacing = pen.letter_spacing + if code == b" " { pen.word_spacing } else { 0.0 };
            let advance = (width * pen.size + spacing) * pen.stretch;
            self.place = Matrix::shift(advance, 0.0).then(self.place);
        }
        Ok(())
    }
}

fn number(operands: &[Object], at: usize) -> f32 {
    operands.get(at).and_then(|it| it.as_float().ok()).unwrap_or(0.0)
}

/// After an operator that ends a line of the content, once the stretch is long enough.
fn end_of_stretch(content: &[u8]) -> Result<usize, Unreadable> {
    const ENDS: [&[u8]; 7] = [b"ET", b"Q", b"l", b"c", b"re", b"Tj", b"TJ"];
    let ends_operation = |&at: &usize| {
        let operator =
            content[at - 4..at].rsplit(|it| !it.is_ascii_alphabetic()).next().unwrap_or_default();
        matches!(content[at], b'\n' | b'\r') && ENDS.contains(&operator)
            || content[at - 3..].starts_with(b" ET BT ")
    };
    match (STRETCH_BYTES..content.len().min(PIECE_BYTES / 2)).find(ends_operation) {
        None if content.len() > PIECE_BYTES / 2 => Err(Unreadable::TooLarge),
        end => Ok(end.unwrap_or(content.len())),
    }
}
