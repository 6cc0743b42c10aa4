//! The texts that a game is held against.

use super::GameFile;
use crate::{
    Error,
    check::{Origin, SourceText},
    evidence::Text,
    files::{self, Unreadable},
    limits::TEXT_BYTES,
    rules::ChoiceError,
    syntax::{list_of, nearest},
};
use std::sync::Arc;

impl GameFile {
    /// Adds a text that may be one of the game's sources, which know their texts by a phrase or a
    /// record's number. It may be plain text, HTML or XML.
    #[must_use]
    pub fn with_text(self, file_name: &str, text: &str) -> GameFile {
        self.adding(source_text(file_name, text, Origin::Given))
    }

    /// As [`with_text`](GameFile::with_text), for the bytes of a file in any format that the program reads.
    /// If they cannot be read, a check says why when it finds a source missing.
    #[must_use]
    pub fn with_file(self, file_name: &str, bytes: &[u8]) -> GameFile {
        let read = || files::read_source(file_name, bytes);
        self.adding(within_limit(file_name, bytes.len(), read, Origin::Given))
    }

    /// Adds the text of the source that the game calls `source`, whether or not it would be recognised.
    pub fn with_text_of(
        self,
        source: &str,
        file_name: &str,
        text: &str,
    ) -> Result<GameFile, Error> {
        require_source(source, std::slice::from_ref(&self))?;
        Ok(self.adding(source_text(file_name, text, Origin::Named(source.into()))))
    }

    /// Exactly these texts, without those that are built in.
    pub(crate) fn with_only(self, texts: impl Into<Arc<[SourceText]>>) -> GameFile {
        GameFile { texts: Some(texts.into()), ..self }
    }

    fn adding(self, text: SourceText) -> GameFile {
        let texts: Vec<SourceText> = self.texts().iter().cloned().chain([text]).collect();
        self.with_only(texts)
    }

    pub(super) fn texts(&self) -> Arc<[SourceText]> {
        self.texts.clone().unwrap_or_else(|| files::built_in_texts().collect())
    }
}

fn source_text(file_name: &str, text: &str, origin: Origin) -> SourceText {
    let read = || files::read_characters(file_name, files::tidied(text));
    within_limit(file_name, text.len(), read, origin)
}

fn within_limit(
    name: &str,
    size: usize,
    read: impl FnOnce() -> Result<Text, Unreadable>,
    origin: Origin,
) -> SourceText {
    let why = match (size <= TEXT_BYTES).then(read) {
        Some(Ok(text)) => return SourceText::new(text, origin),
        Some(Err(error)) => format!("cannot read `{name}`: {error}; {}", error.hint()),
        None => format!("`{name}` was not read, as it is larger than {} MB", TEXT_BYTES >> 20),
    };
    SourceText::unreadable(name.into(), why, origin)
}

/// Refuses a name that is no source of any of the games.
pub fn require_source(name: &str, files: &[GameFile]) -> Result<(), ChoiceError> {
    let sources = files.iter().flat_map(|it| &it.document.sources);
    let known: Vec<&str> = sources.map(|it| it.name.as_str()).collect();
    // The line that declares it may be the one that cannot be read.
    if known.contains(&name) || files.iter().any(|it| !it.document.errors.is_empty()) {
        return Ok(());
    }
    let hint = match nearest(name, &known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "declare it with a `source` line".into(),
        None => format!("write {}", list_of(&known, "or")),
    };
    Err(ChoiceError { message: format!("there is no source called `{name}`"), hint })
}
