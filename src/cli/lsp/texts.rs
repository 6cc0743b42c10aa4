//! The source texts at hand, found as `check` finds them, and read again only when a file changes.

use crate::{check::SourceText, cli::disk};
use rustc_hash::FxHashMap;
use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

pub struct Texts {
    given: Vec<(PathBuf, Kept)>,
    built_in: Vec<SourceText>,
    /// By the folder of the game.
    beside: FxHashMap<PathBuf, Kept>,
}

/// The texts of one folder.
#[derive(Default)]
struct Kept {
    /// Each file, its size and when it was written. None until the folder has been read.
    listed: Option<Vec<(PathBuf, u64, Option<SystemTime>)>>,
    texts: Vec<SourceText>,
}

impl Texts {
    pub fn new(folders: &[PathBuf]) -> Texts {
        // A text is named by its path, which the client must be able to follow.
        let whole = folders.iter().filter_map(|it| std::path::absolute(it).ok());
        Texts {
            given: whole.map(|it| (it, Kept::default())).collect(),
            built_in: disk::built_in_texts().collect(),
            beside: FxHashMap::default(),
        }
    }

    pub fn for_game_in(&mut self, folder: Option<&Path>) -> Vec<SourceText> {
        let mut texts = vec![];
        for (given, kept) in &mut self.given {
            texts.extend_from_slice(kept.of(disk::files_under(given), || disk::texts_under(given)));
        }
        texts.extend_from_slice(&self.built_in);
        if let Some(folder) = folder {
            let kept = self.beside.entry(folder.into()).or_default();
            let files = disk::files_in(&folder.join(disk::TEXTS_FOLDER));
            texts.extend_from_slice(kept.of(files, || disk::texts_beside(folder)));
        }
        texts
    }

    /// Lets go of the texts beside games that are no longer open.
    pub fn keep_only(&mut self, is_in_use: impl Fn(&Path) -> bool) {
        self.beside.retain(|folder, _| is_in_use(folder));
    }
}

impl Kept {
    fn of(&mut self, files: Vec<PathBuf>, read: impl Fn() -> Vec<SourceText>) -> &[SourceText] {
        let stamped = |path: PathBuf| {
            let about = path.metadata().ok()?;
            Some((path, about.len(), about.modified().ok()))
        };
        let texts = files.into_iter().filter(|it| !disk::is_game(it));
        let listed = Some(texts.filter_map(stamped).collect());
        if listed != self.listed {
            *self = Kept { listed, texts: read() };
        }
        &self.texts
    }
}
