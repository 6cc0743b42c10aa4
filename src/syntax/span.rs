//! Files, and places in them.

use super::{PageRange, Pages, node::as_word};
use std::{fmt, ops::Range, sync::Arc};

/// A named text.
#[derive(Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub text: String,
    pub pages: Pages,
    /// The text was drawn from another format, so its lines are not those of the file.
    pub is_converted: bool,
    line_starts: Vec<usize>,
}

impl File {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<File> {
        File::of_source(name.into(), text.into(), Pages::default(), false)
    }

    pub fn of_source(name: String, text: String, pages: Pages, is_converted: bool) -> Arc<File> {
        let line_starts =
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Arc::new(File { name, text, pages, is_converted, line_starts })
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        Span { file: self.clone(), start: range.start, end: range.end }
    }

    /// The bytes of a line, counted from 1, without its line break.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        self.line_starts[line - 1]
            ..self.line_starts.get(line).map_or(self.text.len(), |next| next - 1)
    }

    /// The line, counted from 1, that holds a byte.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }
}

/// A stretch of a file, in bytes.
#[derive(Clone)]
pub struct Span {
    pub file: Arc<File>,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.file.text[self.start..self.end]
    }

    /// A phrase of a statement, to quote in a message: with no comments, and its words one space apart.
    pub fn one_line(&self) -> String {
        let lines = self.text().lines().filter_map(|line| line.split('#').next());
        as_word(&lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "))
    }

    /// The text as names are compared: accents composed, apostrophes straight.
    pub fn word(&self) -> String {
        as_word(self.text())
    }

    pub fn line(&self) -> usize {
        self.file.line_at(self.start)
    }

    /// None unless it is in a source that knows its pages.
    pub fn pages(&self) -> Option<PageRange<'_>> {
        self.file.pages.of(self.start..self.end)
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.file.text[self.file.line_range(self.line()).start..self.start].chars().count() + 1
    }

    /// The span of `part`, which must be a slice of this span's file.
    pub fn of(&self, part: &str) -> Span {
        let start = part.as_ptr() as usize - self.file.text.as_ptr() as usize;
        self.file.span(start..start + part.len())
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Span) -> bool {
        (self.start, self.end, &self.file.name) == (other.start, other.end, &other.file.name)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.name, self.line(), self.column())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
