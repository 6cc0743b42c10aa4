//! The key under a picture.

use super::{
    canvas::{Canvas, flow, text_width},
    palette::INK,
    point::{Point, at},
};

const TYPE_SIZE: f64 = 13.0;
const ROW: f64 = 20.0;

pub struct Legend {
    width: f64,
    entries: Vec<Canvas>,
}

/// The text, cut short if it would not fit.
pub fn shortened(text: &str, size: f64, room: f64) -> String {
    let mut used = 0.0;
    let fits = |c: &char| {
        used += text_width(&c.to_string(), size);
        used <= room
    };
    let kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

impl Legend {
    pub fn new(width: f64) -> Legend {
        Legend { width, entries: vec![] }
    }

    /// `sample` draws round the point that it is given, no wider than `room`.
    pub fn add(&mut self, text: &str, room: f64, sample: impl FnOnce(&mut Canvas, Point)) {
        let indent = if room > 0.0 { room + 7.0 } else { 0.0 };
        let text = shortened(text, TYPE_SIZE, self.width - indent - TYPE_SIZE);
        let mut entry = Canvas::new(at(indent + text_width(&text, TYPE_SIZE), ROW));
        sample(&mut entry, at(room, ROW) / 2.0);
        entry.caption(at(indent, ROW / 2.0), &text, TYPE_SIZE, INK);
        self.entries.push(entry);
    }

    pub fn note(&mut self, text: &str) {
        self.add(text, 0.0, |_, _| {});
    }

    pub fn finish(self) -> Canvas {
        flow(self.entries, self.width, at(20.0, 5.0))
    }
}

/// An author's words, in as many lines as they need.
pub fn caption(text: &str, width: f64) -> Canvas {
    const SIZE: f64 = 15.0;
    let columns = (width / text_width("n", SIZE)) as usize;
    let lines = textwrap::wrap(text.trim(), columns);
    let mut canvas =
        Canvas::new(at(lines.iter().map(|it| text_width(it, SIZE)).fold(width, f64::max), 0.0));
    for line in lines.iter().filter(|it| !it.is_empty()) {
        canvas.text(at(canvas.size.x / 2.0, canvas.size.y + ROW / 2.0), line, SIZE, INK);
        canvas.size.y += ROW;
    }
    canvas
}
