//! Reads and writes files, and finds games and texts.
//!
//! A folder may come from a stranger, so a file that the user did not name is used only if it
//! [`is_within`] its folder.

mod decode;
mod files;
mod games;
mod texts;

pub use decode::decode;
pub use files::{folder_of, is_within, read_text, write_atomically};
pub use games::{document_in, game_path, is_game, read_game, read_game_file};
pub use texts::{
    TEXTS_FOLDER, built_in_texts, files_in, is_litter, read_texts, texts_beside, texts_in,
};

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{message}; {hint}")]
pub struct Error {
    pub message: String,
    pub hint: String,
    /// The file is there, but passes a limit.
    pub is_too_large: bool,
}

impl Error {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Error {
        Error { message: message.into(), hint: hint.into(), is_too_large: false }
    }

    pub fn leads_out(path: &std::path::Path) -> Error {
        Error::new(
            format!("{} is a link that leads out of the game's folder", path.display()),
            "put the file itself there, rather than a link to it",
        )
    }
}
