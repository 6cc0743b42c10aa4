//! Gathers the texts that may be a game's sources.

use crate::{
    GameFile,
    api::require_source,
    check::{Origin, SourceText},
    cli::{Failure, disk, game_args::GameArgs},
    limits::TEXT_BYTES,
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
    /// The file of a `GAME` argument with its texts. Folders are left unread if it has no sources.
    pub fn add_texts(&self, game: &str, file: &GameFile) -> Result<GameFile, Failure> {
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
        if !file.document.sources.is_empty() {
            texts.extend(self.given_folder().iter().flat_map(|folder| disk::texts_in(folder)));
            texts.extend(disk::texts_beside(own_folder(game)));
            texts.extend(disk::built_in_texts());
        }
        Ok(file.clone().with_only(texts))
    }

    /// The one game of a command, with its texts.
    pub fn file_of(&self, game: &GameArgs) -> Result<GameFile, Failure> {
        let file = game.file()?;
        self.refuse_unknown_names(std::slice::from_ref(&file))?;
        self.add_texts(&game.game, &file)
    }

    /// A `NAME=FILE` must name a source of one of the games.
    pub fn refuse_unknown_names(&self, files: &[GameFile]) -> Result<(), Failure> {
        Ok(self
            .named_files()
            .filter_map(|it| it.0)
            .try_for_each(|name| require_source(name, files))?)
    }

    /// Every file that [`SourceArgs::add_texts`] may read.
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
