//! Parts the footnotes of each page from its body.

use super::lines::Line;

/// Small type is less than this, against the body's.
const SMALL: f32 = 0.92;
/// So many lines at the top of a page are taken to be in the body's type.
const OPENING: usize = 3;
/// No printed page has more.
const MOST_LINES: usize = 200;

/// Takes them out of the pages, and returns those of each.
pub fn remove(pages: &mut [Vec<Line>]) -> Vec<Vec<Line>> {
    let (small, mut runs_on) = (SMALL * body_size(pages), false);
    let notes_of = |lines: &mut Vec<Line>| {
        let mut is_note = vec![];
        for column in lines.chunk_by(|above, line| line.y < above.y + line.size) {
            let start = start_of_notes(column, &lines[..is_note.len()], small, runs_on);
            is_note.extend((0..column.len()).map(|at| at >= start));
            runs_on = column[start..].last().is_some_and(|it| !it.text.ends_with(['.', '?', '!']));
        }
        let mut is_note = is_note.into_iter();
        let mut notes = Vec::from_iter(lines.extract_if(.., |_| is_note.next() == Some(true)));
        notes.iter_mut().take(MOST_LINES).for_each(|note| bracket_mark(note, lines));
        notes
    };
    pages.iter_mut().map(notes_of).collect()
}

/// A font's own superior figures stand on the line, so such a mark is known only by the note that answers it.
fn bracket_mark(note: &mut Line, body: &mut [Line]) {
    let figures = note.text.bytes().take_while(u8::is_ascii_digit).count();
    if !(1..=3).contains(&figures) {
        return;
    }
    let number = note.text[..figures].to_owned();
    let mark_in = |text: &str| {
        text.match_indices(&number).map(|it| it.0).find(|&at| {
            let word = text[..at].trim_end_matches(|c| ",.;:!?)\"'”’»".contains(c));
            word.chars().rev().take(2).filter(|it| it.is_alphabetic()).count() == 2
                && !text[at + figures..].starts_with(char::is_alphanumeric)
        })
    };
    let mut lines = body.iter_mut().take(MOST_LINES);
    if let Some((at, line)) = lines.find_map(|line| Some((mark_in(&line.text)?, line))) {
        line.text.replace_range(at..at + figures, &format!("[{number}]"));
        note.text = format!("[{number}] {}", note.text[figures..].trim_start());
    }
}

/// Notes may outweigh the body, but they do not open the pages.
fn body_size(pages: &[Vec<Line>]) -> f32 {
    let lines = pages.iter().flat_map(|lines| lines.iter().take(OPENING));
    let mut sizes = Vec::from_iter(lines.map(|it| (it.size, it.text.len())));
    sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = sizes.iter().map(|it| it.1).sum::<usize>() / 2;
    let middle = sizes.iter().find(|(_, length)| {
        left = left.saturating_sub(*length);
        left == 0
    });
    middle.map_or(0.0, |it| it.0)
}

/// At a line that repeats a mark of the text above it; or in small type at the foot, where that has a
/// mark, or goes on with a note of the last column.
fn start_of_notes(column: &[Line], earlier: &[Line], small: f32, runs_on: bool) -> usize {
    const MOST_TRIED: usize = 20;
    let foot = column.iter().rposition(|it| it.size >= small).map_or(column.len(), |last| last + 1);
    let is_marked = |it: &Line| it.text.starts_with(|c: char| c.is_numeric() || "[*†‡".contains(c));
    let in_small = (foot..column.len()).find(|&at| runs_on || is_marked(&column[at]));
    let is_answer = |&at: &usize| {
        let mark = column[at].text.split_inclusive(']').next().unwrap_or_default();
        let above = earlier.iter().rev().take(200).chain(&column[at.saturating_sub(200)..at]);
        above.into_iter().any(|it| it.text.rfind(mark).is_some_and(|place| place > 0))
    };
    let raised = (1..column.len()).filter(|&at| column[at].opens_raised).take(MOST_TRIED);
    raised.into_iter().find(is_answer).into_iter().chain(in_small).min().unwrap_or(column.len())
}
