//! Parts a plain text from the lines that say where it came from.

use super::credits::gutenberg_credits;
use super::fold::{after_prefix, has_prefix, one_line};
use super::lines::{is_decoration, lines_with_offsets};
use std::ops::Range;

const CITATION: &str = "Citation:";
const LABELS: [&str; 3] = [CITATION, "Found:", "Public domain:"];

/// The most lines that one header is taken to be wrapped over.
const LONGEST_WRAP: usize = 8;

#[derive(Clone, Debug)]
pub struct Layout {
    pub citation: Option<String>,
    /// What is left without the header lines and Project Gutenberg's licence.
    pub body: Range<usize>,
    /// What is in the body, but is not the book's.
    pub credits: Vec<Range<usize>>,
}

pub fn read_layout(text: &str) -> Layout {
    let mut citation = None;
    let mut rest = text;
    while let Some((label, value)) = labelled(rest) {
        let (value, after) = value.split_at(value_length(value));
        if label == CITATION {
            citation = Some(one_line(value.trim_start_matches('*')));
        }
        rest = after;
    }
    let mut body = text.len() - rest.len()..text.len();
    let (origin, mut credits) = (body.start, vec![]);
    for (offset, line) in lines_with_offsets(rest) {
        if is_gutenberg_banner(line, "START OF") {
            body.start = origin + offset + line.len();
            // A long title takes the banner on to another line.
            let next =
                text[body.start..].lines().next().filter(|it| it.trim_end().ends_with("***"));
            credits = Vec::from_iter(next.map(|it| body.start..body.start + it.len()));
        } else if is_gutenberg_banner(line, "END OF") {
            body.end = origin + offset;
            break;
        }
    }
    credits.extend(gutenberg_credits(text, &body, body != (origin..text.len())));
    Layout { citation, body, credits }
}

fn labelled(text: &str) -> Option<(&'static str, &str)> {
    let text = text.trim_start_matches(is_decoration);
    LABELS.into_iter().find_map(|label| Some((label, after_prefix(text, label)?)))
}

/// A wrapped value runs to the next label or blank line. The last is cut short at a line that ends
/// in a full stop, since the body may follow with no blank line.
fn value_length(value: &str) -> usize {
    let mut lines = lines_with_offsets(value).take(LONGEST_WRAP + 1);
    let first_line = lines.next().map_or(0, |(_, line)| line.len());
    let mut first_stop = None;
    for (offset, line) in lines {
        if value[..offset].trim_end().ends_with('.') {
            first_stop.get_or_insert(offset);
        }
        if labelled(line).is_some() {
            return offset;
        } else if line.trim().is_empty() {
            return first_stop.unwrap_or(offset);
        }
    }
    first_line
}

fn is_gutenberg_banner(line: &str, words: &str) -> bool {
    line.trim_start().strip_prefix("***").is_some_and(|rest| {
        has_prefix(rest.trim_start(), words) && rest.to_uppercase().contains("GUTENBERG")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(text: &str) -> &str {
        text[read_layout(text).body].trim()
    }

    #[test]
    fn header_lines_may_be_wrapped() {
        let text = "Citation: Vole 1880.\nMarsh Games.\nPublic domain: long\nsince.\n\nThrow.";
        assert_eq!(read_layout(text).citation.unwrap(), "Vole 1880. Marsh Games.");
        assert_eq!(body(text), "Throw.");
    }

    #[test]
    fn the_body_may_follow_at_once() {
        assert_eq!(body("Citation: Vole 1880.\nThrow.\n\nMove."), "Throw.\n\nMove.");
        assert_eq!(body("Throw.\nFound: a cup."), "Throw.\nFound: a cup.");
    }

    #[test]
    fn a_gutenberg_licence_is_left_out() {
        let text = "Title\n*** START OF THE PROJECT GUTENBERG EBOOK ***\nThrow.\n\
                    *** END OF THE PROJECT GUTENBERG EBOOK ***\nLicence";
        assert_eq!(body(text), "Throw.");
    }
}
