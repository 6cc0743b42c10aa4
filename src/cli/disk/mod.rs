//! Reads and writes files, and finds games and texts.
//!
//! A folder may come from a stranger, so a file that the user did not name is used only if it
//! [`is_within`] its folder.

mod files;
mod games;
mod texts;

pub use crate::files::{TEXTS_FOLDER, built_in_texts};
pub use files::{
    folder_of, is_within, read_bytes, read_start, read_text, rewrite, text_of, write_atomically,
};
pub use games::{document_in, document_with, game_path, is_game, read_game, read_game_file};
pub use texts::{
    files_in, files_under, folders_under, given_folders, read_source, require_folder, source_of,
    texts_beside, texts_under,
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

    pub fn would_lose(path: &std::path::Path, loss: &crate::files::Loss) -> Error {
        let hint = "it is left as it was; open it in a text editor, see that it reads rightly, and save it as UTF-8";
        Error::new(format!("cannot rewrite {}: {loss}", path.display()), hint)
    }

    pub fn leads_out(path: &std::path::Path) -> Error {
        Error::new(
            format!("{} is a link that leads out of the game's folder", path.display()),
            "put the file itself there, rather than a link to it",
        )
    }
}
