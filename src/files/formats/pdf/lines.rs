//! Gathers glyphs into lines, in the order in which they are drawn.

use crate::files::formats::tags::is_footnote_mark;

// In sizes of type.
const SPACE: f32 = 0.15;
const COLUMN_GAP: f32 = 2.0;
const LINE_STEP: f32 = 0.7;
const RAISED: f32 = 0.2;

pub struct Glyph<'a> {
    pub letters: &'a str,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub size: f32,
}

pub struct Line {
    /// A tab stands for a wide gap.
    pub text: String,
    /// Up from the foot of the page.
    pub y: f32,
    pub size: f32,
    /// It begins with a footnote's mark.
    pub opens_raised: bool,
}

#[derive(Default)]
pub struct Lines {
    lines: Vec<Line>,
    /// Where the last glyph ended.
    end: f32,
    /// Where raised text began in the last line, if it has not ended.
    raised_from: Option<usize>,
}

impl Lines {
    /// Returns whether it begins a line.
    pub fn add(&mut self, Glyph { letters, x, y, width, size }: Glyph) -> bool {
        if !(x + y + width + size).is_finite() || size == 0.0 {
            return false;
        }
        let gap = (x - std::mem::replace(&mut self.end, x + width)) / size;
        let is_on = |line: &Line| (y - line.y).abs() <= LINE_STEP * size.max(line.size);
        let Some(line) = self.lines.last_mut().filter(|line| is_on(line)) else {
            self.end_raised();
            self.lines.push(Line { text: letters.into(), y, size, opens_raised: false });
            return true;
        };
        let is_raised = y - line.y > RAISED * line.size && size < 0.9 * line.size;
        if line.y - y > RAISED * size && line.size < 0.9 * size && line.text.len() <= 4 {
            // The number that begins a footnote.
            self.raised_from = Some(0);
        }
        if is_raised {
            self.raised_from.get_or_insert(line.text.len());
        } else {
            (line.y, line.size) =
                (y, if line.text.len() <= 4 { size } else { line.size.max(size) });
            self.end_raised();
        }
        if let Some(line) = self.lines.last_mut() {
            match gap {
                COLUMN_GAP.. => line.text.push('\t'),
                _ if !(-COLUMN_GAP..=SPACE).contains(&gap) => line.text.push(' '),
                _ => {}
            }
            line.text.push_str(letters);
        }
        false
    }

    pub fn finish(mut self) -> Vec<Line> {
        self.end_raised();
        self.lines.iter_mut().for_each(|line| line.text = line.text.trim().into());
        self.lines.retain(|line| !line.text.is_empty());
        self.lines
    }

    fn end_raised(&mut self) {
        let (Some(from), Some(line)) = (self.raised_from.take(), self.lines.last_mut()) else {
            return;
        };
        let raised = &line.text[from..];
        let mark = raised.trim().trim_matches(['[', ']', '(', ')']).replace(' ', "");
        // In a scan, the words of one line are often found at several heights.
        let is_attached =
            from == 0 || !raised.starts_with(' ') && !line.text[..from].ends_with(' ');
        if is_footnote_mark(raised) && is_attached && mark.len() <= 8 {
            line.opens_raised |= from == 0;
            let sign = if mark.bytes().all(|it| it.is_ascii_digit()) { "" } else { "^" };
            let space = if from == 0 || raised.ends_with(' ') { " " } else { "" };
            line.text.replace_range(from.., &format!("[{sign}{mark}]{space}"));
        }
    }
}
