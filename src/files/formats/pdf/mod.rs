//! The text layer of a PDF.
//!
//! A PDF knows only where each letter is drawn. `lopdf` reads its objects, operators and encodings; its
//! own extraction of text keeps no places, and without them a running head or a footnote's mark cannot be
//! told from the passage around it. So `drawing` follows the pen, `lines` gathers the letters, `heads`
//! and `notes` take away what is not the body, and this puts the rest into paragraphs.

mod drawing;
mod fonts;
mod heads;
mod labels;
mod lines;
mod load;
mod notes;

#[cfg(test)]
mod tests;

use super::{
    Unreadable,
    prose::{Gap, Prose},
};
use lines::Line;

/// A wider step than the usual one between lines, by this much, parts two paragraphs.
const PARAGRAPH_STEP: f32 = 1.35;

pub fn read(bytes: &[u8]) -> Result<String, Unreadable> {
    let document = load::load(bytes)?;
    let mut pages = drawing::lines_of_pages(&document)?;
    let printed = heads::remove(&mut pages);
    let numbers = printed.or_else(|| labels::of(&document, pages.len()));
    let (step, notes) = (usual_step(&pages), notes::remove(&mut pages));
    heads::remove_catchwords(&mut pages);
    let mut prose = Prose::default();
    for (index, (body, notes)) in pages.iter().zip(&notes).enumerate() {
        match &numbers {
            Some(numbers) => prose.page(numbers[index].as_deref()),
            None => prose.sheet(index + 1),
        }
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

/// From one line of a paragraph to the next, in sizes of type.
fn usual_step(pages: &[Vec<Line>]) -> f32 {
    let pairs = pages.iter().flat_map(|lines| lines.windows(2));
    let steps = pairs.map(|pair| (pair[0].y - pair[1].y) / pair[0].size.min(pair[1].size));
    let mut steps = Vec::from_iter(steps.filter(|step| (0.8..2.5).contains(step)));
    steps.sort_by(f32::total_cmp);
    steps.get(steps.len() / 4).copied().unwrap_or(1.2)
}
