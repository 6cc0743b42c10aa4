//! Finds the game that a record names. A record may come from a stranger, so it reaches only its own folder.

use crate::{
    cli::{Failure, disk, shell::quoted},
    notation::record::Record,
    rules::{Document, bundled},
};
use std::path::{Component, Path};

pub fn find_game(record: &Record, record_path: &Path) -> Result<Document, Failure> {
    let (name, folder) = (record.game.text(), disk::folder_of(record_path));
    if bundled::file(name).is_some() {
        return Ok(disk::read_game(name)?);
    }
    let named = Path::new(name);
    let goes_down =
        named.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
    // A record and its game may have been copied into one folder.
    let candidates = [goes_down.then_some(named), named.file_name().map(Path::new)];
    let mut paths = candidates.into_iter().flatten().map(|path| folder.join(path));
    if let Some(path) = paths.find(|path| path.is_file() && disk::is_within(path, folder)) {
        let file = disk::read_game_file(path.strip_prefix(".").unwrap_or(&path))?;
        return Ok(disk::document_in(disk::folder_of(&path), file));
    }
    let stem = named.file_stem().unwrap_or_default().to_string_lossy();
    let has_same_rules = |document: &Document| {
        document.rules(&record.choices).is_ok_and(|it| Some(it.fingerprint) == record.fingerprint)
    };
    let twin = bundled::file(&stem).map(|file| Document::read(file, &|_| None));
    twin.filter(|it| has_same_rules(it) || it.earlier().is_some_and(|it| has_same_rules(&it)))
        .ok_or_else(|| {
            let path = folder.join(named);
            let guess = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
            Failure::call(
                format!(
                    "this record's game, `{name}`, is not bundled and not in the record's folder"
                ),
                format!(
                    "name it yourself, as in `astragal replay {} --game {}`",
                    quoted(&record_path.to_string_lossy()),
                    quoted(&guess)
                ),
            )
        })
}
