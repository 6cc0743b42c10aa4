//! Padding and wrapping by the columns that a terminal gives to text: two to a Chinese character, and
//! none to a combining accent. The widths of `format!` count characters, so they serve only for numbers.

use textwrap::{
    core::{Fragment, Word},
    wrap_algorithms::wrap_first_fit,
};
use unicode_width::UnicodeWidthStr;

/// The terminal that text should fit, with its last column left free.
pub(super) const COLUMNS: usize = 80;

pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts.into_iter().map(|text| text.as_ref().width()).max().unwrap_or(0)
}

/// The spaces that bring a text up to a width.
pub fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

/// With those spaces after it.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", padding(text, width))
}

/// Items after a heading, in lines that fit, each indented to the first item. No item is split.
pub fn wrapped(heading: &str, items: impl IntoIterator<Item = String>, gap: &str) -> String {
    let items: Vec<Item> = items.into_iter().map(|text| Item { text, gap }).collect();
    let join = |line: &[Item]| line.iter().map(|it| &*it.text).collect::<Vec<_>>().join(gap);
    let lines: Vec<String> =
        wrap_first_fit(&items, &[room_after(heading) as f64]).into_iter().map(join).collect();
    format!("{heading}{}\n", lines.join(&format!("\n{}", padding("", heading.width()))))
}

/// Prose after a heading. A word too long for a line is split, as Chinese has no spaces to break at;
/// but not one in ASCII, which may be an address that has to be copied whole.
pub fn paragraph(heading: &str, text: &str) -> String {
    let room = room_after(heading);
    let parts = |word: &str| match word.is_ascii() {
        true => vec![word.to_string()],
        false => Word::from(word).break_apart(room).map(|it| it.word.to_string()).collect(),
    };
    wrapped(heading, text.split(' ').flat_map(parts), " ")
}

fn room_after(heading: &str) -> usize {
    (COLUMNS - 1).saturating_sub(heading.width())
}

#[derive(Debug)]
struct Item<'a> {
    text: String,
    gap: &'a str,
}

impl Fragment for Item<'_> {
    fn width(&self) -> f64 {
        self.text.width() as f64
    }

    fn whitespace_width(&self) -> f64 {
        self.gap.width() as f64
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chinese_character_takes_two_columns_and_an_accent_none() {
        assert_eq!(widest(["樗蒲", "ta\u{302}b"]), 4);
        assert_eq!([padded("樗蒲", 5), padded("ta\u{302}b", 5)], ["樗蒲 ", "ta\u{302}b  "]);
        let items = || vec!["樗蒲".repeat(9); 3];
        let item = &items()[0];
        assert_eq!(wrapped("馬: ", items(), ", "), format!("馬: {item}, {item}\n    {item}\n"));
    }

    #[test]
    fn prose_without_spaces_is_split_but_an_address_is_not() {
        let (line, address) = ("馬".repeat(38), "a/".repeat(50));
        assert_eq!(paragraph("1. ", &"馬".repeat(77)), format!("1. {line}\n   {line}\n   馬\n"));
        assert_eq!(paragraph("", &format!("See {address}")), format!("See\n{address}\n"));
    }
}
