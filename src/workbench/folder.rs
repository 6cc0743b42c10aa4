//! The one folder that the workbench may touch.

use super::problem::Problem;
use crate::{cli::disk, limits, syntax::File};
use axum::http::StatusCode;
use serde::Deserialize;
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

const NAME_BYTES: usize = 200;
const FILES_LISTED: usize = 1000;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Game,
    Record,
    Source,
}

pub struct Folder {
    path: PathBuf,
    /// Held from looking at a file to replacing it, so that two pages cannot both think it unchanged.
    saving: Mutex<()>,
}

impl Kind {
    fn ending(self) -> &'static str {
        match self {
            Kind::Game => ".game",
            Kind::Record => ".record",
            Kind::Source => ".txt",
        }
    }

    fn check_ending(self, name: &str) -> Result<(), Problem> {
        let ending = self.ending();
        name.ends_with(ending).then_some(()).ok_or_else(|| {
            let message = format!("`{name}` does not end in `{ending}`");
            Problem::refused(message, format!("call it `{name}{ending}`"))
        })
    }

    fn most_bytes(self) -> usize {
        if self == Kind::Game { limits::SAVED_FILE_BYTES } else { super::BODY_BYTES }
    }
}

/// Stands for a file's text, to tell later whether it has changed.
pub fn version_of(text: &str) -> String {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl Folder {
    pub fn at(path: &Path) -> Result<Folder, disk::Error> {
        let path = fs::canonicalize(path).map_err(|error| {
            disk::Error::new(format!("cannot read {}: {error}", path.display()), "check its name")
        })?;
        Ok(Folder { path, saving: Mutex::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn shelf(&self, kind: Kind) -> PathBuf {
        if kind == Kind::Source { self.path.join(disk::TEXTS_FOLDER) } else { self.path.clone() }
    }

    /// Where a file is or would be, if the workbench may touch it.
    pub fn place(&self, kind: Kind, name: &str) -> Result<PathBuf, Problem> {
        let is_odd = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
        if disk::is_litter(name) || name.contains(is_odd) || name.len() > NAME_BYTES {
            let hint = "use a short name of letters, digits, spaces and hyphens";
            return Err(Problem::refused(format!("a file cannot be called `{name}`"), hint));
        }
        // A source's text may be called anything, but a game holds the phrases by which its sources are known.
        if kind != Kind::Source || name.ends_with(Kind::Game.ending()) {
            kind.check_ending(name)?;
        }
        let (shelf, path) = (self.shelf(kind), self.shelf(kind).join(name));
        if !disk::is_within(&shelf, &self.path)
            || !disk::is_within(&path, &self.path)
            || (path.exists() && !path.is_file())
        {
            let message = format!("`{name}` is not an ordinary file of the workbench's folder");
            let hint = "copy the file itself into the folder, rather than a link to it";
            return Err(Problem::new(StatusCode::FORBIDDEN, message, hint));
        }
        Ok(path)
    }

    /// The files of one kind, in order.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let paths = disk::files_in(&self.shelf(kind));
        let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
        let names = names.filter(|name| self.place(kind, name).is_ok());
        names.take(FILES_LISTED).map(String::from).collect()
    }

    /// `STEM.game`, or else `STEM-2.game` and so on.
    pub fn free_name(&self, kind: Kind, stem: &str, taken: &[String]) -> String {
        let (names, ending) = (self.names(kind), kind.ending());
        let numbered = (2..).map(|number| format!("{stem}-{number}{ending}"));
        let mut candidates = std::iter::once(format!("{stem}{ending}")).chain(numbered);
        candidates.find(|name| !names.contains(name) && !taken.contains(name)).unwrap_or_default()
    }

    pub fn read(&self, kind: Kind, name: &str) -> Result<Arc<File>, Problem> {
        let file = disk::read_text(&self.place(kind, name)?, kind.most_bytes())?;
        let shelf = if kind == Kind::Source { "sources/" } else { "" };
        Ok(File::new(format!("{shelf}{name}"), file.text.as_str()))
    }

    /// Writes a file that is new, or that is still at the `version` that was read. Returns its new version.
    pub fn save(
        &self,
        kind: Kind,
        name: &str,
        text: &str,
        version: Option<&str>,
    ) -> Result<String, Problem> {
        kind.check_ending(name)?;
        let _saving = self.saving.lock();
        let path = self.place(kind, name)?;
        if text.len() > kind.most_bytes() {
            let hint = format!("the limit is {} bytes", kind.most_bytes());
            return Err(Problem::refused(format!("`{name}` is too large"), hint));
        }
        if path.exists() {
            let on_disk = self.read(kind, name).ok().map(|file| version_of(&file.text));
            let now = version_of(text);
            if on_disk.as_ref() == Some(&now) {
                return Ok(now);
            }
            if version.is_none() || on_disk.as_deref() != version {
                let message = match version {
                    Some(_) => format!("`{name}` has changed on disk since you opened it"),
                    None => format!("there is already a file called `{name}`"),
                };
                return Err(Problem::new(StatusCode::CONFLICT, message, "save under another name"));
            }
        }
        // If this fails, so will the writing, which says why.
        _ = fs::create_dir(self.shelf(kind));
        disk::write_atomically(&path, text)?;
        // Reading tidies some texts, and it is the tidied text that the next save will compare.
        let tidied = disk::decode(text.as_bytes());
        Ok(version_of(tidied.as_deref().unwrap_or(text)))
    }
}
