//! Reading and writing files.

use super::{Error, decode};
use crate::syntax::File;
use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

/// Reads a text file, however it was saved.
pub fn read_text(path: &Path, most_bytes: usize) -> Result<Arc<File>, Error> {
    let name = path.display().to_string();
    let unreadable = |error: io::Error| {
        Error::new(format!("cannot read {name}: {error}"), "check the file's name and folder")
    };
    if fs::metadata(path).map_err(unreadable)?.is_dir() {
        return Err(Error::new(format!("{name} is a folder"), "give a file"));
    }
    let mut bytes = vec![];
    fs::File::open(path)
        .and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    if bytes.len() > most_bytes {
        return Err(Error {
            is_too_large: true,
            ..Error::new(format!("{name} is too large"), format!("the limit is {most_bytes} bytes"))
        });
    }
    let text = decode(&bytes)
        .map_err(|error| Error::new(format!("cannot read {name}: {error}"), error.hint()))?;
    Ok(File::new(name, text))
}

/// Writes a whole file or nothing.
pub fn write_atomically(path: &Path, text: &str) -> Result<(), Error> {
    let write = || {
        // A link stays a link, and what is not an ordinary file, such as a pipe, is written in place.
        let path = fs::canonicalize(path).unwrap_or(path.into());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&path, text);
        }
        let options = |path: &Path| fs::OpenOptions::new().write(true).create_new(true).open(path);
        let mut new = tempfile::Builder::new().make_in(folder_of(&path), options)?;
        new.write_all(text.as_bytes())?;
        old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
        new.as_file().sync_all()?;
        new.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| {
        Error::new(
            format!("cannot write {}: {error}", path.display()),
            "check that its folder exists, and that you may write there",
        )
    })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a path is free, or leads, through any links, to somewhere in a folder.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    match fs::symlink_metadata(path) {
        Ok(_) => match (fs::canonicalize(path), fs::canonicalize(folder)) {
            (Ok(path), Ok(folder)) => path.starts_with(folder),
            _ => false,
        },
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    }
}
