//! What the workbench asks of whatever keeps its files.

/// One folder of files, as bytes. No name that it is given has a `/` or a `\` in it.
pub trait Files: Send + Sync {
    fn place(&self) -> Place;

    /// The files that can be read, in order of name.
    fn list(&self, shelf: Shelf) -> Vec<Listed>;

    /// A file's bytes, or the first `count` of them.
    fn read(&self, shelf: Shelf, name: &str, count: usize) -> Result<Vec<u8>, FileError>;

    /// Writes a whole file or nothing.
    fn write(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> Result<(), FileError>;

    /// Gives a file a name that no other has.
    fn rename(&self, shelf: Shelf, name: &str, to: &str) -> Result<(), FileError>;
}

pub struct Place {
    /// Tells this folder from others. The browser keeps unsaved text under it.
    pub path: String,
    /// What the page calls it.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    /// The folder itself, with its games and records.
    Games,
    /// The source texts beside them.
    Texts,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub name: String,
    pub size: u64,
    /// Any number that changes when the file does.
    pub stamp: u128,
}

#[derive(Debug)]
pub enum FileError {
    Missing,
    /// It is not an ordinary file, or is a link that leads out of the folder.
    Forbidden,
    Failed {
        message: String,
        hint: String,
    },
}
