//! Finds a file in which the editor will see a span where it is said to be.

use super::{
    buffer::Buffer,
    copies::Copies,
    positions::{Ruler, Units},
    uri,
};
use crate::{
    cli::disk,
    files::tidied,
    limits::TEXT_BYTES,
    syntax::{File, Span},
};
use serde_json::{Value, json};
use std::{
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

pub struct Places {
    units: Units,
    copies: Copies,
    /// So that a book is compared with its file once, and not for every finding.
    seen: Vec<Seen>,
}

struct Seen {
    file: Weak<File>,
    /// The first line, from 1, from which the file on the disk is sure to be shown as it was read.
    true_from: Option<usize>,
    copy: Option<PathBuf>,
}

impl Places {
    pub fn new(units: Units, copies: Copies) -> Places {
        Places { units, copies, seen: vec![] }
    }

    /// In an open buffer, or else the file on the disk, or else a copy. None if that cannot be written.
    pub fn location(&mut self, span: &Span, open: &[Buffer]) -> Option<Value> {
        let (uri, ruler) = match open.iter().find(|it| it.file == span.file) {
            Some(buffer) => (buffer.uri.clone(), buffer.ruler()),
            None => (
                uri::of(&self.path(span)?),
                Ruler { file: &span.file, units: self.units, margin: 0 },
            ),
        };
        Some(json!({ "uri": uri, "range": ruler.range(span.start..span.end) }))
    }

    fn path(&mut self, span: &Span) -> Option<PathBuf> {
        self.seen.retain(|it| it.file.strong_count() > 0);
        let file = Arc::downgrade(&span.file);
        let at = self.seen.iter().position(|it| it.file.ptr_eq(&file)).unwrap_or_else(|| {
            self.seen.push(Seen { file, true_from: true_from(&span.file), copy: None });
            self.seen.len() - 1
        });
        let seen = &mut self.seen[at];
        if seen.true_from.is_some_and(|first| span.line() >= first) {
            return Some(span.file.name.clone().into());
        }
        if !seen.copy.as_ref().is_some_and(|it| it.exists()) {
            seen.copy = self.copies.of(&span.file).ok();
        }
        seen.copy.clone()
    }
}

/// Editors agree on UTF-8, LF and CRLF. They differ on other encodings, on whether a lone CR ends a
/// line, and on whether a byte-order mark takes a column.
fn true_from(file: &File) -> Option<usize> {
    // What is built in has a name that is no whole path.
    let path = Some(Path::new(&file.name)).filter(|it| it.is_absolute() && !file.is_converted)?;
    let saved = String::from_utf8(disk::read_bytes(path, TEXT_BYTES).ok()?).ok()?;
    let has_lone_return = saved.split('\r').skip(1).any(|it| !it.starts_with('\n'));
    let first = if saved.starts_with('\u{FEFF}') { 2 } else { 1 };
    (!has_lone_return && tidied(&saved) == file.text).then_some(first)
}
