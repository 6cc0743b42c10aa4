//! The one folder that the workbench may touch: which names it allows, and when it saves.

use super::{Cause, FileError, Files, Host, Listed, Place, Problem, Shelf, version::version_of};
use crate::{
    evidence::Text,
    files::{self, TEXTS_FOLDER},
    limits,
    syntax::File,
};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex};

const NAME_BYTES: usize = 200;
const FILES_LISTED: usize = 1000;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Game,
    Record,
    Source,
}

pub struct Folder {
    files: Box<dyn Files>,
    pub host: Box<dyn Host>,
    /// Held from looking at a file to replacing it, so that two pages cannot both think it unchanged.
    saving: Mutex<()>,
}

impl Kind {
    pub fn ending(self) -> &'static str {
        match self {
            Kind::Game => ".game",
            Kind::Record => ".record",
            Kind::Source => ".txt",
        }
    }

    fn shelf(self) -> Shelf {
        match self {
            Kind::Game | Kind::Record => Shelf::Games,
            Kind::Source => Shelf::Texts,
        }
    }

    fn most_bytes(self) -> usize {
        match self {
            Kind::Game => limits::SAVED_FILE_BYTES,
            Kind::Record => super::BODY_BYTES,
            Kind::Source => limits::TEXT_BYTES,
        }
    }

    fn check_ending(self, name: &str) -> Result<(), Problem> {
        let ending = self.ending();
        name.ends_with(ending).then_some(()).ok_or_else(|| {
            let message = format!("`{name}` does not end in `{ending}`");
            Problem::refused(message, format!("call it `{name}{ending}`"))
        })
    }

    fn check_name(self, name: &str) -> Result<(), Problem> {
        let is_odd = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
        if files::is_litter(name) || name.contains(is_odd) || name.len() > NAME_BYTES {
            let hint = "use a short name of letters, digits, spaces and hyphens";
            return Err(Problem::refused(format!("a file cannot be called `{name}`"), hint));
        }
        // A source's text may be called anything, but a game holds the phrases by which its sources are known.
        let is_free = self == Kind::Source && !name.ends_with(Kind::Game.ending());
        if is_free { Ok(()) } else { self.check_ending(name) }
    }

    pub fn check_size(self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        (bytes.len() <= self.most_bytes()).then_some(()).ok_or_else(|| {
            let hint = format!("the limit is {} bytes", self.most_bytes());
            Problem::refused(format!("`{name}` is too large"), hint)
        })
    }

    /// The text in the bytes that were read from a file.
    pub fn text_of(self, name: &str, bytes: &[u8]) -> Result<Arc<File>, Problem> {
        self.check_size(name, bytes)?;
        let text = files::decode(bytes).map_err(|error| {
            Problem::refused(format!("cannot read `{name}`: {error}"), error.hint())
        })?;
        Ok(match self.shelf() {
            Shelf::Games => File::new(name, text),
            Shelf::Texts => File::new(format!("{TEXTS_FOLDER}/{name}"), text),
        })
    }
}

impl Folder {
    pub fn new(files: Box<dyn Files>, host: Box<dyn Host>) -> Folder {
        Folder { files, host, saving: Mutex::default() }
    }

    pub fn place(&self) -> Place {
        self.files.place()
    }

    /// The files of one kind, in order.
    pub fn list(&self, kind: Kind) -> Vec<Listed> {
        let listed = self.files.list(kind.shelf()).into_iter();
        listed.filter(|file| kind.check_name(&file.name).is_ok()).take(FILES_LISTED).collect()
    }

    pub fn names(&self, kind: Kind) -> Vec<String> {
        self.list(kind).into_iter().map(|file| file.name).collect()
    }

    /// `STEM.game`, or else `STEM-2.game` and so on.
    pub fn free_name(&self, kind: Kind, stem: &str, taken: &[String]) -> String {
        let (names, ending) = (self.names(kind), kind.ending());
        let numbered = (2..).map(|number| format!("{stem}-{number}{ending}"));
        let mut candidates = std::iter::once(format!("{stem}{ending}")).chain(numbered);
        candidates.find(|name| !names.contains(name) && !taken.contains(name)).unwrap_or_default()
    }

    pub fn bytes(&self, kind: Kind, name: &str) -> Result<Vec<u8>, Problem> {
        kind.check_name(name)?;
        self.fetch(kind, name).map_err(|error| problem(name, error))
    }

    pub fn read(&self, kind: Kind, name: &str) -> Result<Arc<File>, Problem> {
        kind.text_of(name, &self.bytes(kind, name)?)
    }

    /// In whichever format it is.
    pub fn read_source(&self, name: &str) -> Result<Text, Problem> {
        let bytes = self.bytes(Kind::Source, name)?;
        Kind::Source.check_size(name, &bytes)?;
        let text = self.host.read_source(&format!("{TEXTS_FOLDER}/{name}"), &bytes);
        text.map_err(|it| it.in_reading(&format!("`{name}`")))
    }

    /// One byte past the limit is enough to show that a file is too large.
    fn fetch(&self, kind: Kind, name: &str) -> Result<Vec<u8>, FileError> {
        self.files.read(kind.shelf(), name, kind.most_bytes() + 1)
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
        kind.check_name(name)?;
        kind.check_size(name, text.as_bytes())?;
        let _saving = self.saving.lock();
        let new = match self.fetch(kind, name) {
            Err(FileError::Missing) => text.into(),
            Err(error @ FileError::Forbidden) => return Err(problem(name, error)),
            Err(FileError::Failed { .. }) => return Err(conflict(name, version)),
            Ok(old) => match kind.text_of(name, &old) {
                Ok(file) if file.text == text => return Ok(version_of(text)),
                Ok(file) if version == Some(&version_of(&file.text)) => files::rewrite(&old, text)
                    .map_err(|loss| {
                        let hint = "save a copy, which will be in UTF-8";
                        Problem::refused(format!("cannot save over `{name}`: {loss}"), hint)
                    })?,
                Ok(_) | Err(_) => return Err(conflict(name, version)),
            },
        };
        kind.check_size(name, &new)?;
        self.files.write(kind.shelf(), name, &new).map_err(|error| problem(name, error))?;
        // Reading tidies some texts, and it is the tidied text that the next save will compare.
        Ok(version_of(files::decode(&new).as_deref().unwrap_or(text)))
    }

    /// Takes in a file byte for byte, and writes over none. Returns the name that it is given, unless it is here already.
    pub fn take_in(&self, kind: Kind, name: &str, bytes: &[u8]) -> Result<Option<String>, Problem> {
        kind.check_name(name)?;
        kind.check_size(name, bytes)?;
        let _saving = self.saving.lock();
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2..FILES_LISTED).map(|number| format!("{stem}-{number}{ending}"));
        for name in std::iter::once(name.into()).chain(numbered) {
            match self.fetch(kind, &name) {
                Ok(there) if there == bytes => return Ok(None),
                Err(FileError::Missing) => {
                    kind.check_name(&name)?;
                    let written = self.files.write(kind.shelf(), &name, bytes);
                    return written.map_err(|error| problem(&name, error)).map(|()| Some(name));
                }
                Ok(_) | Err(_) => {}
            }
        }
        Err(conflict(name, None))
    }

    pub fn require_free(&self, kind: Kind, name: &str) -> Result<(), Problem> {
        kind.check_name(name)?;
        self.is_free(kind, name).then_some(()).ok_or_else(|| conflict(name, None))
    }

    fn is_free(&self, kind: Kind, name: &str) -> bool {
        matches!(self.files.read(kind.shelf(), name, 0), Err(FileError::Missing))
    }

    pub fn rename(&self, kind: Kind, name: &str, to: &str) -> Result<(), Problem> {
        kind.check_name(name)?;
        self.move_to(kind, name, to)
    }

    fn move_to(&self, kind: Kind, name: &str, to: &str) -> Result<(), Problem> {
        let _saving = self.saving.lock();
        self.require_free(kind, to)?;
        self.files.rename(kind.shelf(), name, to).map_err(|error| problem(name, error))
    }

    /// Nothing is destroyed: the file gets the name of a backup, which nothing reads. Returns that name.
    pub fn put_away(&self, kind: Kind, name: &str) -> Result<String, Problem> {
        kind.check_name(name)?;
        let _saving = self.saving.lock();
        let kept =
            (1..FILES_LISTED).map(|number| backup(name, number)).find(|it| self.is_free(kind, it));
        let kept = kept.ok_or_else(|| problem(name, FileError::Forbidden))?;
        self.files.rename(kind.shelf(), name, &kept).map_err(|error| problem(name, error))?;
        Ok(kept)
    }

    pub fn bring_back(&self, kind: Kind, kept: &str, name: &str) -> Result<(), Problem> {
        match (1..FILES_LISTED).any(|number| backup(name, number) == kept) {
            true => self.move_to(kind, kept, name),
            false => Err(problem(kept, FileError::Missing)),
        }
    }
}

fn backup(name: &str, number: usize) -> String {
    if number == 1 { format!("{name}~") } else { format!("{name}.{number}~") }
}

fn conflict(name: &str, version: Option<&str>) -> Problem {
    let message = match version {
        Some(_) => format!("`{name}` has changed on disk since you opened it"),
        None => format!("there is already a file called `{name}`"),
    };
    Problem::new(Cause::Conflict, message, "save under another name")
}

fn problem(name: &str, error: FileError) -> Problem {
    match error {
        FileError::Missing => {
            Problem::refused(format!("there is no file called `{name}`"), "check its name")
        }
        FileError::Forbidden => {
            let message = format!("`{name}` is not an ordinary file of the workbench's folder");
            let hint = "copy the file itself into the folder, rather than a link to it";
            Problem::new(Cause::Forbidden, message, hint)
        }
        FileError::Failed { message, hint } => Problem::refused(message, hint),
    }
}
