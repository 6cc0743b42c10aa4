//! Which of a folder's source texts are read.

use crate::{
    check::{Origin, SourceText},
    evidence::Text,
    limits::FOLDER_BYTES,
    rules::bundled,
    syntax::list_of,
};
use std::path::{Path, PathBuf};

/// The folder beside a game that holds its texts.
pub const TEXTS_FOLDER: &str = "sources";

/// The hidden files and backups that editors leave.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '~', '#']) || name.ends_with('~')
}

pub fn built_in_texts() -> impl Iterator<Item = SourceText> {
    bundled::texts().map(|file| SourceText::new(Text::new(&file.name, &file.text), Origin::BuiltIn))
}

/// Reads the files of one folder, each given with its size. If they pass the limit, the largest
/// are left unread, since those are the likeliest to be scans and not texts.
pub fn read_texts<E: ToString>(
    mut files: Vec<(PathBuf, u64)>,
    origin: &Origin,
    read: impl Fn(&Path) -> Result<Text, E>,
) -> Vec<SourceText> {
    files.sort_by_key(|&(_, size)| size);
    let totals = files.iter().scan(0u64, |total, &(_, size)| {
        *total = total.saturating_add(size);
        Some(*total)
    });
    let left = files.split_off(totals.take_while(|&total| total <= FOLDER_BYTES as u64).count());
    let remark = left.first().map(|(first, _)| {
        let names: Vec<String> = left.iter().map(|(path, _)| path.display().to_string()).collect();
        unreadable(first, no_room(&names), origin)
    });
    files.sort();
    // What is packed may come to more than its size.
    let mut room = FOLDER_BYTES;
    let texts = files.iter().map(|(path, _)| match (room > 0).then(|| read(path)) {
        None => unreadable(path, no_room(&[path.display().to_string()]), origin),
        Some(Ok(text)) => {
            room = room.saturating_sub(text.as_str().len());
            SourceText::new(text, origin.clone())
        }
        Some(Err(why)) => unreadable(path, why, origin),
    });
    remark.into_iter().chain(texts).collect()
}

fn no_room(names: &[String]) -> String {
    let (names, most) = (list_of(names, "or"), FOLDER_BYTES >> 20);
    format!("there was no room to read {names}; at most {most} MB is read from one folder")
}

fn unreadable(path: &Path, why: impl ToString, origin: &Origin) -> SourceText {
    SourceText::unreadable(path.display().to_string(), why.to_string(), origin.clone())
}
