//! Reading and writing files.

use super::Error;
use crate::{files, limits::TEXT_BYTES, syntax::File};
use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

/// Reads a text file, however it was saved.
pub fn read_text(path: &Path, most_bytes: usize) -> Result<Arc<File>, Error> {
    text_of(path, &read_bytes(path, most_bytes)?)
}

/// The text in the bytes that were read from a path.
pub fn text_of(path: &Path, bytes: &[u8]) -> Result<Arc<File>, Error> {
    let name = path.display().to_string();
    let text = files::decode(bytes)
        .map_err(|error| Error::new(format!("cannot read {name}: {error}"), error.hint()))?;
    Ok(File::new(name, text))
}

pub fn read_bytes(path: &Path, most_bytes: usize) -> Result<Vec<u8>, Error> {
    let name = path.display();
    if path.is_dir() {
        return Err(Error::new(format!("{name} is a folder"), "give a file"));
    }
    let bytes = read_start(path, most_bytes + 1).map_err(|error| {
        Error::new(format!("cannot read {name}: {error}"), "check the file's name and folder")
    })?;
    if bytes.len() > most_bytes {
        return Err(Error {
            is_too_large: true,
            ..Error::new(format!("{name} is too large"), format!("the limit is {most_bytes} bytes"))
        });
    }
    Ok(bytes)
}

/// A file's bytes, or the first `count` of them.
pub fn read_start(path: &Path, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    fs::File::open(path)?.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a text in the form of the file that is there, if there is one.
pub fn rewrite(path: &Path, text: &str) -> Result<(), Error> {
    // A record may grow past what can be read again, and must still be kept.
    let old = if path.is_file() { read_bytes(path, 4 * TEXT_BYTES)? } else { vec![] };
    let new = files::rewrite(&old, text).map_err(|loss| Error::would_lose(path, &loss))?;
    write_atomically(path, new)
}

/// Writes a whole file or nothing.
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let bytes = bytes.as_ref();
    let write = || {
        // A link stays a link, and what is not an ordinary file, such as a pipe, is written in place.
        let path = fs::canonicalize(path).unwrap_or(path.into());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&path, bytes);
        }
        let options = |path: &Path| fs::OpenOptions::new().write(true).create_new(true).open(path);
        let mut new = tempfile::Builder::new().make_in(folder_of(&path), options)?;
        new.write_all(bytes)?;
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
