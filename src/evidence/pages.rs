//! The marks that say where a page begins, such as Project Gutenberg's `[Pg 12]`.

use super::{fold::fold, record::Record, roman::roman_value};
use crate::syntax::Pages;

/// What may stand before a page's number.
const WORDS: &[&str] = &[
    "p", "pg", "page", "pag", "pagina", "s", "seite", "blz", "f", "fol", "folio", "bl", "blatt",
    "sheet",
];
const LONGEST_NUMBER: usize = 12;
const LONGEST_MARK: usize = 32;
/// An editor's cut, after which the page is not known.
const CUTS: [&str; 2] = ["[...]", "[…]"];

/// `is_counted` if the number is only the page's place in its file.
pub fn page_mark(number: Option<&str>, is_counted: bool) -> String {
    format!("[{} {}]", if is_counted { "Sheet" } else { "Pg" }, number.unwrap_or("?"))
}

/// The number in a label such as `162`, `[Pg xii]` or `fol. 72r`.
pub fn page_number_in(label: &str) -> Option<&str> {
    let is_number = |it: &&str| !it.is_empty() && !WORDS.contains(&&*fold(it));
    let mut numbers = label.split(|c: char| !c.is_alphanumeric()).filter(is_number);
    let number = numbers.next().filter(|it| it.len() <= LONGEST_NUMBER)?;
    let is_number = number.contains(|c: char| c.is_ascii_digit()) || roman_value(number).is_some();
    let number = number.trim_start_matches('0');
    (is_number && !number.is_empty() && numbers.next().is_none()).then_some(number)
}

pub(super) struct PageMark<'a> {
    pub length: usize,
    number: Option<&'a str>,
    is_counted: bool,
}

/// The mark that `rest` starts with, if it starts with one.
pub(super) fn page_mark_at(rest: &str) -> Option<PageMark<'_>> {
    let length = rest.bytes().take(LONGEST_MARK).position(|it| it == b']')? + 1;
    let inside = rest[..length - 1].strip_prefix('[')?;
    // The volume that the Britannica's transcribers give.
    let inside =
        inside.strip_prefix("v.").and_then(|it| it.split_once(' ')).map_or(inside, |it| it.1);
    let (word, label) = inside.split_at(inside.find(|c: char| !c.is_alphabetic())?);
    let number = page_number_in(label);
    let is_mark = WORDS.contains(&&*fold(word)) && (number.is_some() || label == " ?");
    is_mark.then(|| PageMark { length, number, is_counted: word.eq_ignore_ascii_case("sheet") })
}

pub(super) fn read_pages(text: &str, records: &[Record]) -> Pages {
    let brackets = || text.match_indices('[').map(|(at, _)| (at, &text[at..]));
    let marks = Vec::from_iter(brackets().filter_map(|(at, rest)| Some((at, page_mark_at(rest)?))));
    // A book that is printed to a PDF keeps its own marks, and those are the ones to cite.
    let are_counted = marks.iter().all(|it| it.1.is_counted);
    let marks = marks.into_iter().filter(|it| it.1.is_counted == are_counted);
    let mut starts = Vec::from_iter(marks.map(|(at, it)| (at, it.number.map(String::from))));
    if !starts.is_empty() {
        let cuts =
            brackets().filter(|it| !are_counted && CUTS.iter().any(|cut| it.1.starts_with(cut)));
        let breaks = cuts.map(|it| it.0).chain(records.iter().map(|it| it.bytes.start));
        starts.extend(breaks.map(|at| (at, None)));
        starts.sort_by_key(|it| it.0);
    }
    Pages { starts, are_counted }
}

#[cfg(test)]
mod tests {
    use crate::evidence::Text;

    fn page_of(text: &str, words: &str) -> Option<String> {
        let start = text.find(words).unwrap();
        Text::new("", text).file().span(start..start + words.len()).pages().map(|it| it.described())
    }

    #[test]
    fn words_stand_on_the_page_of_the_last_mark() {
        let text =
            "Title [Pg xi] reeds [v.03 p.0134] cups [Page 135] eels [...] newts [fol. 7r] frogs";
        let pages = ["Title", "reeds", "cups", "cups [Page 135] eels", "newts", "frogs"];
        assert_eq!(
            pages.map(|words| page_of(text, words).unwrap_or_default()),
            ["", "p. xi", "p. 134", "pp. 134-135", "", "f. 7r"]
        );
    }

    #[test]
    fn marks_are_read_in_other_languages() {
        for mark in ["[S. 41]", "[Seite 41]", "[Pág. 41]", "[pagina 41]", "[blz. 41]", "[Bl. 41]"]
        {
            assert_eq!(page_of(&format!("{mark} cups"), "cups").unwrap(), "p. 41", "{mark}");
            assert_eq!(super::page_number_in(mark), Some("41"));
        }
    }

    #[test]
    fn printed_numbers_count_before_those_of_the_file() {
        assert_eq!(page_of("[Sheet 1] reeds [Sheet 2] cups", "cups").unwrap(), "p. 2 of the file");
        assert_eq!(page_of("[Sheet 1] [Pg 9] reeds [Sheet 2] cups", "cups").unwrap(), "p. 9");
        assert_eq!(page_of("[see p. 4] [pp. 4-5] [pi] [4] cups", "cups"), None);
    }
}
