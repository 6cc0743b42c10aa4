//! Gathers the texts that may be a game's sources.

use crate::{
    GameFile,
    api::require_source,
    check::{Origin, SourceText},
    cli::{Failure, disk, game_args::GameArgs},
};
use rustc_hash::FxHashMap;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SourceArgs {
    /// A source's text; NAME=FILE says which source it is. May be repeated
    #[arg(long = "source", value_name = "[NAME=]FILE")]
    files: Vec<String>,
    /// A folder of texts, searched to any depth and before `sources` beside the game. May be repeated
    /// [default: $ASTRAGAL_SOURCES]
    #[arg(long = "sources", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

/// The texts of one run. Each is read when a game first needs it, and then serves all.
pub struct Texts<'a> {
    args: &'a SourceArgs,
    named: Vec<SourceText>,
    in_folders: Option<Vec<SourceText>>,
    beside: FxHashMap<PathBuf, Vec<SourceText>>,
}

impl Texts<'_> {
    /// The file of a `GAME` argument with its texts. Folders are left unread if it has no sources.
    pub fn add_to(&mut self, game: &str, file: &GameFile) -> GameFile {
        let mut texts = self.named.clone();
        if !file.document.sources.is_empty() {
            let read = || {
                let folders = self.args.given_folders();
                folders
                    .iter()
                    .flat_map(|it| disk::texts_under(it))
                    .chain(disk::built_in_texts())
                    .collect()
            };
            let folder = own_folder(game);
            texts.extend_from_slice(self.in_folders.get_or_insert_with(read));
            texts.extend_from_slice(
                self.beside.entry(folder.into()).or_insert_with(|| disk::texts_beside(folder)),
            );
        }
        file.clone().with_only(texts)
    }
}

impl SourceArgs {
    pub fn texts(&self) -> Result<Texts<'_>, Failure> {
        let mut named = vec![];
        for (name, path) in self.named_files() {
            let origin = name.map_or(Origin::Given, |name| Origin::Named(name.into()));
            named.push(SourceText::new(disk::read_source(path)?, origin));
        }
        for folder in &self.folders {
            disk::require_folder(folder, "`--sources` takes a folder, and `--source` a file")?;
        }
        Ok(Texts { args: self, named, in_folders: None, beside: FxHashMap::default() })
    }

    /// The one game of a command, with its texts.
    pub fn file_of(&self, game: &GameArgs) -> Result<GameFile, Failure> {
        let file = game.file()?;
        self.refuse_unknown_names(std::slice::from_ref(&file))?;
        Ok(self.texts()?.add_to(&game.game, &file))
    }

    /// A `NAME=FILE` must name a source of one of the games.
    pub fn refuse_unknown_names(&self, files: &[GameFile]) -> Result<(), Failure> {
        Ok(self
            .named_files()
            .filter_map(|it| it.0)
            .try_for_each(|name| require_source(name, files))?)
    }

    /// Every file that may be read for some games.
    pub(super) fn paths(&self, games: &[String]) -> Vec<PathBuf> {
        let under = self.given_folders().into_iter().flat_map(|it| disk::files_under(&it));
        let beside = beside(games).flat_map(|it| disk::files_in(&it));
        self.named_files().map(|(_, path)| path.into()).chain(under).chain(beside).collect()
    }

    /// And every folder in which one may appear.
    pub(super) fn folders(&self, games: &[String]) -> Vec<PathBuf> {
        let given = self.given_folders();
        let under = Vec::from_iter(given.iter().flat_map(|it| disk::folders_under(it)));
        given.into_iter().chain(under).chain(beside(games)).collect()
    }

    fn named_files(&self) -> impl Iterator<Item = (Option<&str>, &Path)> {
        self.files.iter().map(|text| match text.split_once('=') {
            Some((name, path)) if !Path::new(text).exists() => (Some(name), Path::new(path)),
            _ => (None, Path::new(text)),
        })
    }

    fn given_folders(&self) -> Vec<PathBuf> {
        disk::given_folders(&self.folders)
    }
}

fn beside(games: &[String]) -> impl Iterator<Item = PathBuf> {
    BTreeSet::from_iter(games.iter().map(|it| own_folder(it).join(disk::TEXTS_FOLDER))).into_iter()
}

/// For a bundled game, the current folder stands for the game's own.
fn own_folder(game: &str) -> &Path {
    disk::game_path(game).and_then(Path::parent).unwrap_or(Path::new(""))
}
