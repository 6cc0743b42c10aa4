//! The text layer of a PDF.
//!
//! A PDF knows only where each letter is drawn. `lopdf` reads its objects, operators and encodings; its
//! own extraction of text keeps no places, and without them a running head or a footnote's mark cannot be
//! told from the passage around it. So `drawing` follows the pen, `lines` gathers the letters, `heads`
//! takes away what stands on every page, and this puts the rest into paragraphs.

mod drawing;
mod fonts;
mod heads;
mod labels;
mod lines;
mod load;

#[cfg(test)]
mod tests;

use super::{
    Unreadable,
    prose::{Gap, Prose},
};
use lines::Line;

/// A wider step than the usual one between lines, by this much, parts two paragraphs.
const PARAGRAPH_STEP: f32 = 1.35;
/// Footnotes are set smaller than this, against the body.
const SMALL_TYPE: f32 = 0.92;

pub fn read(bytes: &[u8]) -> Result<String, Unreadable> {
    let document = load::load(bytes)?;
    let mut pages = drawing::lines_of_pages(&document)?;
    let printed = heads::remove(&mut pages);
    let numbers = printed.or_else(|| labels::of(&document, pages.len()));
    let (body_size, step) = (body_size(&pages), usual_step(&pages));
    let mut prose = Prose::default();
    for (index, lines) in pages.iter().enumerate() {
        match &numbers {
            Some(numbers) => prose.page(numbers[index].as_deref()),
            None => prose.sheet(index + 1),
        }
        let (body, notes) = lines.split_at(start_of_notes(lines, body_size));
        write(body, step, &mut prose);
        prose.begin_note();
        write(notes, step, &mut prose);
        prose.end_note();
    }
    Ok(prose.finish())
}

fn write(lines: &[Line], step: f32, prose: &mut Prose) {
    for (at, line) in lines.iter().enumerate() {
        if let Some(above) = at.checked_sub(1).map(|at| &lines[at]) {
            let is_apart = above.y - line.y > PARAGRAPH_STEP * step * line.size.min(above.size);
            // A picture may stand in the middle of a sentence.
            let runs_on = line.text.starts_with(char::is_lowercase)
                && above.text.ends_with(|c: char| c.is_lowercase() || ",-".contains(c));
            prose.gap(if is_apart && !runs_on { Gap::Paragraph } else { Gap::Line });
        }
        for cell in line.text.split_inclusive('\t') {
            prose.words(cell);
            prose.gap(if cell.ends_with('\t') { Gap::Cell } else { Gap::Line });
        }
    }
}

/// The size of type that most of the text is in.
fn body_size(pages: &[Vec<Line>]) -> f32 {
    let mut sizes = Vec::from_iter(pages.iter().flatten().map(|it| (it.size, it.text.len())));
    sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = sizes.iter().map(|it| it.1).sum::<usize>() / 2;
    let middle = sizes.iter().find(|(_, length)| {
        left = left.saturating_sub(*length);
        left == 0
    });
    middle.map_or(0.0, |it| it.0)
}

/// From one line of a paragraph to the next, in sizes of type.
fn usual_step(pages: &[Vec<Line>]) -> f32 {
    let pairs = pages.iter().flat_map(|lines| lines.windows(2));
    let steps = pairs.map(|pair| (pair[0].y - pair[1].y) / pair[0].size.min(pair[1].size));
    let mut steps = Vec::from_iter(steps.filter(|step| (0.8..2.5).contains(step)));
    steps.sort_by(f32::total_cmp);
    steps.get(steps.len() / 4).copied().unwrap_or(1.2)
}

/// Where small type at the foot of a page begins with a mark.
fn start_of_notes(lines: &[Line], body_size: f32) -> usize {
    let small = lines.iter().rposition(|it| it.size >= SMALL_TYPE * body_size);
    let is_marked = |it: &Line| it.text.starts_with(|c: char| c.is_numeric() || "[*†‡".contains(c));
    let first = small.and_then(|last| (last + 1..lines.len()).find(|&at| is_marked(&lines[at])));
    first.unwrap_or(lines.len())
}
