//! A file of source text.

use super::header::{Layout, read_layout};
use super::pages::read_pages;
use super::phrase::letters_of;
use super::record::{Record, read_records};
use super::sieve::Sieve;
use super::words::Words;
use crate::syntax::File;
use std::sync::{Arc, OnceLock};

/// Plain text, Markdown, or evidence pages of the Digital Ludeme Project.
#[derive(Debug)]
pub struct Text {
    file: Arc<File>,
    records: Vec<Record>,
    pub(super) layout: Layout,
    /// The first bytes of a web page or of XML, tags and all. A game may know its text by those.
    pub(super) opening_markup: (String, Sieve),
    sieve: OnceLock<Sieve>,
    /// Read when first wanted, and then shared by every source that cites the same book.
    body_words: OnceLock<Arc<Words>>,
}

impl Text {
    /// Takes a name to show in messages, and the decoded content.
    pub fn new(name: impl Into<String>, content: impl Into<String>) -> Self {
        Self::read(name.into(), content.into(), None)
    }

    /// The text of a file in another format, whose own lines are not these.
    pub fn converted(name: &str, content: String, opening_markup: &str) -> Self {
        Self::read(name.into(), content, Some(opening_markup))
    }

    fn read(name: String, content: String, opening_markup: Option<&str>) -> Self {
        let (records, markup) = (read_records(&content), opening_markup.unwrap_or_default());
        let (layout, pages) = (read_layout(&content), read_pages(&content, &records));
        Self {
            file: File::of_source(name, content, pages, opening_markup.is_some()),
            records,
            layout,
            opening_markup: (markup.into(), Sieve::of(&letters_of(markup))),
            sieve: OnceLock::new(),
            body_words: OnceLock::new(),
        }
    }

    pub fn file(&self) -> &Arc<File> {
        &self.file
    }

    /// As it was given to [`Text::converted`].
    #[cfg(feature = "web")]
    pub fn markup_at_start(&self) -> &str {
        &self.opening_markup.0
    }

    /// The name to show in messages.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The content, to which every byte range refers.
    pub fn as_str(&self) -> &str {
        &self.file.text
    }

    /// The evidence records, in order. A plain text has none.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// What the `Citation:` line at the top says.
    pub fn citation(&self) -> Option<&str> {
        self.layout.citation.as_deref()
    }

    pub(super) fn sieve(&self) -> &Sieve {
        self.sieve.get_or_init(|| Sieve::of(&letters_of(self.as_str())))
    }

    pub(super) fn body_words(&self) -> &Arc<Words> {
        let read = || Arc::new(Words::read(self.as_str(), self.layout.body.clone()));
        self.body_words.get_or_init(read)
    }
}
