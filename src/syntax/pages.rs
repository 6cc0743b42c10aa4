//! The pages of a source's text.

use std::{fmt, ops::Range};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Pages {
    /// The byte at which each begins, in order, and its number if that is known.
    pub starts: Vec<(usize, Option<String>)>,
    /// The numbers only count the file's pages, and may not be those that were printed.
    pub are_counted: bool,
}

/// The pages that some words stand on. It displays as it is cited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageRange<'a> {
    pub first: &'a str,
    pub last: &'a str,
    pub are_counted: bool,
}

impl Pages {
    pub fn of(&self, bytes: Range<usize>) -> Option<PageRange<'_>> {
        let at = |byte: usize| {
            self.starts[..self.starts.partition_point(|it| it.0 <= byte)].last()?.1.as_deref()
        };
        let (first, last) = (at(bytes.start)?, at(bytes.end.max(bytes.start + 1) - 1)?);
        Some(PageRange { first, last, are_counted: self.are_counted })
    }
}

impl PageRange<'_> {
    /// As "162" or "161-162".
    pub fn numbers(&self) -> String {
        if self.first == self.last { self.first.into() } else { [self.first, self.last].join("-") }
    }

    /// For a reader, who is told if the number is not a printed one.
    pub fn described(&self) -> String {
        format!("{self}{}", if self.are_counted { " of the file" } else { "" })
    }
}

impl fmt::Display for PageRange<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&pages_cited(&self.numbers()))
    }
}

/// "p. 60", "pp. 161-162" or "f. 72r", of the numbers alone.
pub fn pages_cited(numbers: &str) -> String {
    let is_leaf =
        |it: &str| it.starts_with(|c: char| c.is_ascii_digit()) && it.ends_with(['r', 'v']);
    let mut parts = numbers.split(['-', '–', ',', ' ']);
    let word = match (parts.next().is_some_and(is_leaf), parts.next().is_some()) {
        (true, true) => "ff.",
        (true, false) => "f.",
        (false, true) => "pp.",
        (false, false) => "p.",
    };
    format!("{word} {numbers}")
}
