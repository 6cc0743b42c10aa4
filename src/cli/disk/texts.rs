//! Reads source texts, and folders of them.

use super::{Error, folder_of, is_game, is_within, read_bytes};
use crate::{
    check::{Origin, SourceText},
    evidence::Text,
    files::{self, TEXTS_FOLDER, is_litter, read_texts},
    limits::{FOLDER_FILES, TEXT_BYTES},
};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub fn read_source(path: &Path) -> Result<Text, Error> {
    source_of(path, &read_bytes(path, TEXT_BYTES)?)
}

/// The text in the bytes that were read from a path, in any format.
pub fn source_of(path: &Path, bytes: &[u8]) -> Result<Text, Error> {
    let name = path.display().to_string();
    files::read_source(&name, bytes)
        .map_err(|error| Error::new(format!("cannot read {name}: {error}"), error.hint()))
}

/// A folder and all that is in it to some depth, in order of name, without litter.
fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::DirEntry> {
    let walk = WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name();
    let is_kept =
        |it: &walkdir::DirEntry| it.depth() == 0 || !is_litter(&it.file_name().to_string_lossy());
    walk.into_iter().filter_entry(is_kept).take(FOLDER_FILES + 1).flatten()
}

fn files_to(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let files = walk(folder, depth).filter(|it| it.depth() > 0 && it.file_type().is_file());
    files.map(|it| it.into_path()).collect()
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    files_to(folder, 1)
}

/// At any depth.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    files_to(folder, usize::MAX)
}

/// Those in it at any depth.
pub fn folders_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    walk(folder, usize::MAX).skip(1).filter(|it| it.file_type().is_dir()).map(|it| it.into_path())
}

/// The folders of texts that the user has named, or else those of the environment.
pub fn given_folders(named: &[PathBuf]) -> Vec<PathBuf> {
    match std::env::var_os("ASTRAGAL_SOURCES").filter(|_| named.is_empty()) {
        None => named.into(),
        Some(one) if Path::new(&one).is_dir() => vec![one.into()],
        Some(several) => std::env::split_paths(&several).filter(|it| *it != *"").collect(),
    }
}

/// A mistyped folder would otherwise pass for an empty one.
pub fn require_folder(folder: &Path, hint: &str) -> Result<(), Error> {
    std::fs::read_dir(folder).map(drop).map_err(|error| {
        Error::new(format!("cannot read the folder {}: {error}", folder.display()), hint)
    })
}

/// The texts of a folder that the user named, wherever its links lead.
pub fn texts_under(folder: &Path) -> Vec<SourceText> {
    let (name, origin) = (folder.display().to_string(), Origin::InGivenFolder);
    let mut texts = read_texts(sized(files_under(folder)), &origin, read_source);
    if walk(folder, usize::MAX).count() > FOLDER_FILES {
        let why = format!("only the first {FOLDER_FILES} files of {name} were looked at");
        texts.insert(0, SourceText::unreadable(name, why, origin));
    }
    texts
}

/// The texts that came with a game, which no link may fetch from outside its folder.
pub fn texts_beside(game_folder: &Path) -> Vec<SourceText> {
    let (folder, origin) = (game_folder.join(TEXTS_FOLDER), Origin::BesideGame);
    if !is_within(&folder, folder_of(&folder)) {
        let hint = "to follow it, give it with `--sources`".into();
        let why = Error { hint, ..Error::leads_out(&folder) }.to_string();
        return vec![SourceText::unreadable(folder.display().to_string(), why, origin)];
    }
    read_texts(sized(files_in(&folder)), &origin, |path| {
        match is_within(path, folder_of(&folder)) {
            true => read_source(path),
            false => Err(Error::leads_out(path)),
        }
    })
}

fn sized(paths: Vec<PathBuf>) -> Vec<(PathBuf, u64)> {
    // A game holds the very phrases by which its sources are known.
    let paths = paths.into_iter().filter(|path| !is_game(path));
    paths.filter_map(|path| path.metadata().ok().map(|it| (path, it.len()))).collect()
}
