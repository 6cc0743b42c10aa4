//! A game as it stands in the editor, saved or not.

use super::{
    positions::{Ruler, Units},
    uri,
};
use crate::{files::tidied, syntax::File};
use std::{path::PathBuf, sync::Arc};

pub struct Buffer {
    pub uri: String,
    pub version: i64,
    pub path: Option<PathBuf>,
    /// Tidied, and named by its whole path, so that no bundled game has the same name.
    pub file: Arc<File>,
    /// That of its first line, for the lines that an edit adds.
    pub line_ending: &'static str,
    units: Units,
    margin: usize,
}

impl Buffer {
    pub fn new(uri: &str, version: i64, text: &str, units: Units) -> Buffer {
        let path = uri::path_of(uri);
        let name = path.as_ref().map_or(uri.into(), |it| it.display().to_string());
        let rest = &text[text.find(['\r', '\n']).unwrap_or(text.len())..];
        let line_ending = ["\r\n", "\r"].into_iter().find(|it| rest.starts_with(it));
        let marks = text.len() - text.trim_start_matches('\u{FEFF}').len();
        Buffer {
            uri: uri.into(),
            version,
            path,
            file: File::new(name, tidied(text)),
            line_ending: line_ending.unwrap_or("\n"),
            units,
            margin: units.count(&text[..marks]),
        }
    }

    pub fn ruler(&self) -> Ruler<'_> {
        Ruler { file: &self.file, units: self.units, margin: self.margin }
    }
}
