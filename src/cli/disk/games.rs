//! Finds games, and the games that they are based on.

use super::{Error, folder_of, read_text};
use crate::{
    limits,
    rules::{Document, bundled},
    syntax::{File, nearest},
};
use std::{fs, path::Path, sync::Arc};

pub fn is_game(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "game")
}

pub fn read_game_file(path: &Path) -> Result<Arc<File>, Error> {
    read_text(path, limits::SAVED_FILE_BYTES)
}

/// The file that a `GAME` argument means, unless it means a bundled game.
pub fn game_path(game: &str) -> Option<&Path> {
    Some(Path::new(game)).filter(|path| bundled::file(game).is_none() && path.exists())
}

/// Reads a `GAME` argument: the name of a bundled game, or a path.
pub fn read_game(game: &str) -> Result<Document, Error> {
    if let Some(path) = game_path(game) {
        return Ok(document_in(folder_of(path), read_game_file(path)?));
    }
    let file = bundled::file(game).ok_or_else(|| {
        let names: Vec<&str> = bundled::names().collect();
        let hint = match nearest(game.trim_end_matches(".game"), &names) {
            _ if Path::new(&format!("{game}.game")).exists() => {
                format!("did you mean `{game}.game`?")
            }
            Some(name) => format!("did you mean the bundled game `{name}`?"),
            None => "give the path of a .game file, or a name from `astragal list`".into(),
        };
        Error::new(format!("there is no file or bundled game called `{game}`"), hint)
    })?;
    Ok(Document::read(file, &|_| None))
}

/// Reads a game that may be `based on` a `.game` file in its folder, and on no file outside it.
pub fn document_in(folder: &Path, file: Arc<File>) -> Document {
    document_with(folder, file, |path| read_game_file(path).ok())
}

/// The same, with another way to `read` those files.
pub fn document_with(
    folder: &Path,
    file: Arc<File>,
    read: impl Fn(&Path) -> Option<Arc<File>>,
) -> Document {
    Document::read(file, &|name| {
        let path = folder.join(name);
        if !name.ends_with(".game") || name.contains(['/', '\\']) || !path.is_file() {
            return None;
        }
        let is_beside =
            fs::canonicalize(&path).ok()?.parent() == Some(&fs::canonicalize(folder).ok()?);
        is_beside.then(|| read(path.strip_prefix(".").unwrap_or(&path)))?
    })
}
