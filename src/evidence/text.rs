//! A file of source text.

use super::header::{Layout, read_layout};
use super::phrase::letters_of;
use super::record::{Record, read_records};
use super::words::Words;
use crate::syntax::File;
use std::sync::{Arc, OnceLock};

/// Plain text, Markdown, or evidence pages of the Digital Ludeme Project.
#[derive(Clone, Debug)]
pub struct Text {
    file: Arc<File>,
    records: Vec<Record>,
    pub(super) layout: Layout,
    /// Enough to tell that most books are not the one wanted, in far less room than an index.
    body_letters: OnceLock<String>,
    /// Read when first wanted, and then shared by every source that cites the same book.
    body_words: OnceLock<Arc<Words>>,
}

impl Text {
    /// Takes a name to show in messages, and the decoded content.
    pub fn new(name: impl Into<String>, content: impl Into<String>) -> Self {
        Self::of(File::new(name, content))
    }

    /// Shares a file's content, which may be a whole book.
    pub fn of(file: Arc<File>) -> Self {
        Self {
            records: read_records(&file.text),
            layout: read_layout(&file.text),
            body_letters: OnceLock::new(),
            body_words: OnceLock::new(),
            file,
        }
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

    pub(super) fn body_letters(&self) -> &str {
        self.body_letters.get_or_init(|| letters_of(&self.as_str()[self.layout.body.clone()]))
    }

    pub(super) fn body_words(&self) -> &Arc<Words> {
        let read = || Arc::new(Words::read(self.as_str(), self.layout.body.clone()));
        self.body_words.get_or_init(read)
    }
}
