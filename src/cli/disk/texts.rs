//! Reads folders of source texts.

use super::{Error, folder_of, is_game, is_within, read_text};
use crate::{
    check::{Origin, SourceText},
    files::{TEXTS_FOLDER, is_litter, read_texts},
    limits::TEXT_BYTES,
};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// In order of name, without litter.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<PathBuf> = entries.map(|it| it.path()).filter(|it| it.is_file()).collect();
    paths.sort();
    paths
}

/// The texts of a folder that the user named, wherever its links lead.
pub fn texts_in(folder: &Path) -> Vec<SourceText> {
    read_texts(sized(folder), &Origin::InGivenFolder, |path| read_text(path, TEXT_BYTES))
}

/// The texts that came with a game, which no link may fetch from outside its folder.
pub fn texts_beside(game_folder: &Path) -> Vec<SourceText> {
    let (folder, origin) = (game_folder.join(TEXTS_FOLDER), Origin::BesideGame);
    if !is_within(&folder, folder_of(&folder)) {
        let hint = "to follow it, give it with `--sources`".into();
        let why = Error { hint, ..Error::leads_out(&folder) }.to_string();
        return vec![SourceText::unreadable(folder.display().to_string(), why, origin)];
    }
    read_texts(sized(&folder), &origin, |path| match is_within(path, folder_of(&folder)) {
        true => read_text(path, TEXT_BYTES),
        false => Err(Error::leads_out(path)),
    })
}

fn sized(folder: &Path) -> Vec<(PathBuf, u64)> {
    // A game holds the very phrases by which its sources are known.
    let paths = files_in(folder).into_iter().filter(|path| !is_game(path));
    paths.filter_map(|path| path.metadata().ok().map(|it| (path, it.len()))).collect()
}
