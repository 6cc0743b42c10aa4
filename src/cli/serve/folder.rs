//! The workbench's files as a folder on disk, which no link may lead out of.

use crate::{
    cli::disk,
    files::TEXTS_FOLDER,
    workbench::{FileError, Files, Listed, Place, Shelf},
};
use std::{
    fs, io,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

pub struct FolderOnDisk(PathBuf);

impl FolderOnDisk {
    pub fn at(path: &Path) -> Result<FolderOnDisk, disk::Error> {
        fs::canonicalize(path).map(FolderOnDisk).map_err(|error| {
            disk::Error::new(format!("cannot read {}: {error}", path.display()), "check its name")
        })
    }

    fn folder(&self, shelf: Shelf) -> PathBuf {
        match shelf {
            Shelf::Games => self.0.clone(),
            Shelf::Texts => self.0.join(TEXTS_FOLDER),
        }
    }

    /// Where a file is or would be, if the workbench may touch it.
    fn path(&self, shelf: Shelf, name: &str) -> Result<PathBuf, FileError> {
        let folder = self.folder(shelf);
        let path = folder.join(name);
        let is_within = disk::is_within(&folder, &self.0) && disk::is_within(&path, &self.0);
        let is_ordinary = !path.exists() || path.is_file();
        if is_within && is_ordinary { Ok(path) } else { Err(FileError::Forbidden) }
    }
}

impl Files for FolderOnDisk {
    fn place(&self) -> Place {
        let name = self.0.file_name().unwrap_or_default().to_string_lossy().into();
        Place { path: self.0.to_string_lossy().into(), name }
    }

    fn list(&self, shelf: Shelf) -> Vec<Listed> {
        let listed = |path: &PathBuf| {
            let name = path.file_name()?.to_str()?;
            let file = self.path(shelf, name).ok()?.metadata().ok()?;
            let changed = file.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
            let stamp = changed.unwrap_or_default().as_nanos();
            Some(Listed { name: name.into(), size: file.len(), stamp })
        };
        disk::files_in(&self.folder(shelf)).iter().filter_map(listed).collect()
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "the system has many ways to fail")]
    fn read(&self, shelf: Shelf, name: &str, count: usize) -> Result<Vec<u8>, FileError> {
        disk::read_start(&self.path(shelf, name)?, count).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => FileError::Missing,
            _ => FileError::Failed {
                message: format!("cannot read `{name}`: {error}"),
                hint: "check that you may read it".into(),
            },
        })
    }

    fn write(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.path(shelf, name)?;
        // If this fails, so will the writing, which says why.
        _ = fs::create_dir(self.folder(shelf));
        disk::write_atomically(&path, bytes)
            .map_err(|disk::Error { message, hint, .. }| FileError::Failed { message, hint })
    }

    fn rename(&self, shelf: Shelf, name: &str, to: &str) -> Result<(), FileError> {
        fs::rename(self.path(shelf, name)?, self.path(shelf, to)?).map_err(|error| {
            FileError::Failed {
                message: format!("cannot move `{name}`: {error}"),
                hint: "check that it is there, and that you may write in its folder".into(),
            }
        })
    }
}
