//! Writes SVG elements, and arranges groups of them.

use super::point::{Point, at, tidy};
use maud::{Markup, Render, html};
use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy)]
pub struct Pen {
    fill: &'static str,
    stroke: Option<(&'static str, f64)>,
    dashes: &'static str,
}

impl Pen {
    pub fn fill(colour: &'static str) -> Pen {
        Pen { fill: colour, stroke: None, dashes: "" }
    }

    pub fn line(colour: &'static str, width: f64) -> Pen {
        Pen::fill("none").edged(colour, width)
    }

    pub fn edged(self, colour: &'static str, width: f64) -> Pen {
        Pen { stroke: Some((colour, width)), ..self }
    }

    pub fn dashed(self, dashes: &'static str) -> Pen {
        Pen { dashes, ..self }
    }
}

/// Some elements, and the room that they take from the origin.
#[derive(Default)]
pub struct Canvas {
    pub size: Point,
    /// No type is set smaller than this.
    pub least_type: f64,
    markup: Markup,
}

/// What a click in the workbench lands on.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Space(&'a str),
    Tray { zone: &'a str, owner: usize, side: &'a str },
}

#[derive(Clone, Copy, PartialEq)]
enum Lettering {
    Plain,
    Bold,
    Caption,
}

/// A generous guess, as the reader's fonts are unknown.
pub fn text_width(text: &str, size: f64) -> f64 {
    let width = |c: char| match c {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | ',' | ':' | '(' | ')' => 0.34,
        'm' | 'w' | 'M' | 'W' => 1.0,
        _ if c.width() == Some(0) => 0.0,
        // From here on are the scripts of East Asia, and ancient ones such as cuneiform.
        '\u{2E80}'.. => 1.0,
        _ if c.width() == Some(2) => 1.0,
        _ if c.is_uppercase() => 0.72,
        _ => 0.58,
    };
    text.chars().map(width).sum::<f64>() * size
}

impl Canvas {
    pub fn new(size: Point) -> Canvas {
        Canvas { size, ..Canvas::default() }
    }

    /// An element, on a line of its own.
    fn add(&mut self, element: Markup) {
        element.render_to(&mut self.markup.0);
        self.markup.0.push('\n');
    }

    pub fn path(&mut self, outline: &str, pen: Pen) {
        if outline.is_empty() {
            return;
        }
        let (stroke, width) = pen.stroke.unzip();
        let dashes = Some(pen.dashes).filter(|it| !it.is_empty());
        self.add(html! {
            path d=(outline) fill=(pen.fill)
                stroke=[stroke] stroke-width=[width.map(tidy)] stroke-dasharray=[dashes] {}
        });
    }

    /// An unseen shape that takes clicks.
    pub fn target(&mut self, outline: &str, target: Target) {
        let (space, zone, owner, title) = match target {
            Target::Space(name) => (Some(name), None, None, name.into()),
            Target::Tray { zone, owner, side } => {
                (None, Some(zone), Some(owner), format!("{side} {zone}"))
            }
        };
        self.add(html! {
            path data-space=[space] data-zone=[zone] data-owner=[owner]
                d=(outline) fill="none" pointer-events="all" { title { (title) } }
        });
    }

    /// Text centred on a point.
    pub fn text(&mut self, centre: Point, text: &str, size: f64, colour: &str) {
        self.letter(centre, text, size, colour, Lettering::Plain);
    }

    pub fn bold(&mut self, centre: Point, text: &str, size: f64, colour: &str) {
        self.letter(centre, text, size, colour, Lettering::Bold);
    }

    /// Text that starts at a point.
    pub fn caption(&mut self, start: Point, text: &str, size: f64, colour: &str) {
        self.letter(start, text, size, colour, Lettering::Caption);
    }

    fn letter(&mut self, point: Point, text: &str, size: f64, colour: &str, style: Lettering) {
        // Not every program that reads SVG knows `dominant-baseline`.
        let size = size.max(self.least_type);
        let baseline = point.y + 0.35 * size;
        self.add(html! {
            text x=(tidy(point.x)) y=(tidy(baseline)) font-size=(tidy(size)) fill=(colour)
                font-weight=[(style == Lettering::Bold).then_some("bold")]
                text-anchor=[(style == Lettering::Caption).then_some("start")] { (text) }
        });
    }

    pub fn shifted(&mut self, by: Point, scale: f64, draw: impl FnOnce(&mut Canvas)) {
        let mut group = Canvas { least_type: self.least_type / scale, ..Canvas::new(self.size) };
        draw(&mut group);
        self.group(&group, by, scale);
    }

    /// Pieces, which a page can find by their place.
    pub fn standing_at(&mut self, place: &str, owner: usize, draw: impl FnOnce(&mut Canvas)) {
        let mut group = Canvas { least_type: self.least_type, ..Canvas::new(self.size) };
        draw(&mut group);
        self.add(html! { g data-at=(place) data-side=(owner) { (group.markup) } });
    }

    /// In greys of the same lightness. An author's words have no quotation mark left in them to be mistaken.
    pub fn drain_colour(&mut self) {
        let mut parts = self.markup.0.split("=\"#");
        let grey = |part: &str| {
            let (colour, rest) = part.split_once('"')?;
            let [_, red, green, blue] =
                u32::from_str_radix(colour, 16).ok().filter(|_| colour.len() == 6)?.to_be_bytes();
            let light =
                (0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue))
                    .round() as u8;
            Some(format!("{}\"{rest}", format!("{light:02x}").repeat(3)))
        };
        let first = parts.next().unwrap_or_default().to_owned();
        self.markup.0 =
            parts.fold(first, |all, part| all + "=\"#" + &grey(part).unwrap_or(part.into()));
    }

    pub fn place(&mut self, other: &Canvas, corner: Point) {
        self.group(other, corner, 1.0);
    }

    fn group(&mut self, other: &Canvas, by: Point, scale: f64) {
        let scale = if scale == 1.0 { String::new() } else { format!(" scale({scale:.4})") };
        self.add(html! { g transform={ "translate(" (by) ")" (scale) } { "\n" (other.markup) } });
    }

    pub fn finish(self, title: &str) -> Markup {
        let [width, height] = [self.size.x, self.size.y].map(|it| it.ceil().to_string());
        html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } aria-label=(title)
                font-family="Helvetica, Arial, sans-serif" text-anchor="middle"
                stroke-linejoin="round" stroke-linecap="round" {
                "\n" title { (title) }
                "\n" g pointer-events="none" { "\n" (self.markup) }
                "\n"
            }
            "\n"
        }
    }
}

/// Sets items in centred rows no wider than `width`, as evenly as their number of rows allows.
pub fn flow(items: Vec<Canvas>, width: f64, gap: Point) -> Canvas {
    let rows_within = |width: f64| {
        let mut rows: Vec<(f64, Vec<&Canvas>)> = vec![];
        for item in &items {
            match rows.last_mut().filter(|(used, _)| used + gap.x + item.size.x <= width) {
                Some((used, row)) => {
                    *used += gap.x + item.size.x;
                    row.push(item);
                }
                None => rows.push((item.size.x, vec![item])),
            }
        }
        rows
    };
    let full = rows_within(width);
    let narrower = (5..10).map(|tenths| rows_within(width * f64::from(tenths) / 10.0));
    let rows = narrower.into_iter().find(|rows| rows.len() == full.len()).unwrap_or(full);
    let mut canvas = Canvas::new(at(rows.iter().map(|row| row.0).fold(0.0, f64::max), 0.0));
    for (used, row) in rows {
        let top = canvas.size.y + if canvas.size.y > 0.0 { gap.y } else { 0.0 };
        let mut left = (canvas.size.x - used) / 2.0;
        for item in row {
            canvas.place(item, at(left, top));
            left += item.size.x + gap.x;
            canvas.size.y = canvas.size.y.max(top + item.size.y);
        }
    }
    canvas
}
