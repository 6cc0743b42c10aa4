//! Gathers the texts that may be a game's sources.

use crate::{
    check::{Origin, SourceText},
    cli::{Failure, disk},
    limits::TEXT_BYTES,
    rules::Document,
    syntax::{list_of, nearest},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SourceArgs {
    /// A source's text; NAME=FILE says which source it is. May be repeated
    #[arg(long = "source", value_name = "[NAME=]FILE")]
    files: Vec<String>,
    /// A folder of texts, searched before `sources` beside the game [default: $ASTRAGAL_SOURCES]
    #[arg(long = "sources", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl SourceArgs {
    /// The texts for a `GAME` argument. Folders are left unread if its document has no sources.
    pub fn texts(&self, game: &str, document: &Document) -> Result<Vec<SourceText>, Failure> {
        let mut texts = vec![];
        for (name, path) in self.named_files() {
            let origin = name.map_or(Origin::Given, |name| Origin::Named(name.into()));
            texts.push(SourceText::new(disk::read_text(path, TEXT_BYTES)?, origin));
        }
        if let Some(folder) = &self.folder {
            fs::read_dir(folder).map_err(|error| {
                let message = format!("cannot read the folder {}: {error}", folder.display());
                Failure::call(message, "`--sources` takes a folder, and `--source` a file")
            })?;
        }
        if document.sources.is_empty() {
            return Ok(texts);
        }
        texts.extend(self.given_folder().iter().flat_map(|folder| disk::texts_in(folder)));
        texts.extend(disk::texts_beside(own_folder(game)));
        texts.extend(disk::built_in_texts());
        Ok(texts)
    }

    /// A `NAME=FILE` must name a source of one of the games.
    pub fn refuse_unknown_names(&self, documents: &[Document]) -> Result<(), Failure> {
        let known: Vec<&str> =
            documents.iter().flat_map(|it| &it.sources).map(|it| it.name.as_str()).collect();
        let unknown = self.named_files().filter_map(|it| it.0).find(|name| !known.contains(name));
        // The line that declares it may be the one that cannot be read.
        let Some(name) = unknown.filter(|_| documents.iter().all(|it| it.errors.is_empty())) else {
            return Ok(());
        };
        let hint = match nearest(name, &known) {
            Some(name) => format!("did you mean `{name}`?"),
            None if known.is_empty() => "declare it with a `source` line".into(),
            None => format!("write {}", list_of(&known, "or")),
        };
        Err(Failure::call(format!("there is no source called `{name}`"), hint))
    }

    /// Every file that [`SourceArgs::texts`] may read.
    pub(super) fn paths(&self, game: &str) -> Vec<PathBuf> {
        let in_folders = self.folders(game).flat_map(|folder| disk::files_in(&folder));
        self.named_files().map(|(_, path)| path.into()).chain(in_folders).collect()
    }

    pub(super) fn folders(&self, game: &str) -> impl Iterator<Item = PathBuf> {
        self.given_folder().into_iter().chain([own_folder(game).join(disk::TEXTS_FOLDER)])
    }

    fn named_files(&self) -> impl Iterator<Item = (Option<&str>, &Path)> {
        self.files.iter().map(|text| match text.split_once('=') {
            Some((name, path)) if !Path::new(text).exists() => (Some(name), Path::new(path)),
            _ => (None, Path::new(text)),
        })
    }

    fn given_folder(&self) -> Option<PathBuf> {
        let variable = std::env::var_os("ASTRAGAL_SOURCES").filter(|it| !it.is_empty());
        self.folder.clone().or(variable.map(PathBuf::from))
    }
}

/// For a bundled game, the current folder stands for the game's own.
fn own_folder(game: &str) -> &Path {
    disk::game_path(game).and_then(Path::parent).unwrap_or(Path::new(""))
}
