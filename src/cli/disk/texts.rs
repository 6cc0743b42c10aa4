//! Reads folders of source texts.

use super::{Error, folder_of, is_game, is_within, read_text};
use crate::{
    check::{Origin, SourceText},
    limits::{FOLDER_BYTES, TEXT_BYTES},
    rules::bundled,
    syntax::{File, list_of},
};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The folder beside a game that holds its texts.
pub const TEXTS_FOLDER: &str = "sources";

/// The hidden files and backups that editors leave.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '~', '#']) || name.ends_with('~')
}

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
        return vec![unreadable(&folder, Error { hint, ..Error::leads_out(&folder) }, &origin)];
    }
    read_texts(sized(&folder), &origin, |path| match is_within(path, folder_of(&folder)) {
        true => read_text(path, TEXT_BYTES),
        false => Err(Error::leads_out(path)),
    })
}

pub fn built_in_texts() -> impl Iterator<Item = SourceText> {
    bundled::texts().map(|file| SourceText::new(file, Origin::BuiltIn))
}

fn sized(folder: &Path) -> Vec<(PathBuf, u64)> {
    // A game holds the very phrases by which its sources are known.
    let paths = files_in(folder).into_iter().filter(|path| !is_game(path));
    paths.filter_map(|path| path.metadata().ok().map(|it| (path, it.len()))).collect()
}

/// Reads the files of one folder, each given with its size. If they pass the limit, the largest
/// are left unread, since those are the likeliest to be scans and not texts.
pub fn read_texts<E: ToString>(
    mut files: Vec<(PathBuf, u64)>,
    origin: &Origin,
    read: impl Fn(&Path) -> Result<Arc<File>, E>,
) -> Vec<SourceText> {
    files.sort_by_key(|&(_, size)| size);
    let totals = files.iter().scan(0u64, |total, &(_, size)| {
        *total = total.saturating_add(size);
        Some(*total)
    });
    let left = files.split_off(totals.take_while(|&total| total <= FOLDER_BYTES as u64).count());
    let remark = left.first().map(|(first, _)| {
        let names: Vec<String> = left.iter().map(|(path, _)| path.display().to_string()).collect();
        let message = format!("there was no room to read {}", list_of(&names, "or"));
        let hint = format!("at most {} MB is read from one folder", FOLDER_BYTES >> 20);
        unreadable(first, Error::new(message, hint), origin)
    });
    files.sort();
    let texts = files.iter().map(|(path, _)| match read(path) {
        Ok(file) => SourceText::new(file, origin.clone()),
        Err(why) => unreadable(path, why, origin),
    });
    remark.into_iter().chain(texts).collect()
}

fn unreadable(path: &Path, why: impl ToString, origin: &Origin) -> SourceText {
    SourceText::unreadable(path.display().to_string(), why.to_string(), origin.clone())
}
