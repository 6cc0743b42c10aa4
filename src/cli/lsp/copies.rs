//! Read-only copies of texts that an editor could not otherwise open as they were read.

use crate::{cli::disk, syntax::File};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};
use tempfile::TempDir;

/// Their folder is made when the first is wanted. Clones share it.
#[derive(Clone, Default)]
pub struct Copies(Arc<Mutex<Option<TempDir>>>);

impl Copies {
    /// A text that changes gets a new path, since the editor may still have the old one open.
    pub fn of(&self, file: &File) -> io::Result<PathBuf> {
        let mut kept = self.folder();
        let folder = match &mut *kept {
            Some(folder) => folder,
            none => none.insert(TempDir::with_prefix("astragal-")?),
        };
        let mut hasher = DefaultHasher::new();
        file.text.hash(&mut hasher);
        let folder = folder.path().join(format!("{:016x}", hasher.finish()));
        let path = folder.join(name_of(file));
        if !path.exists() {
            fs::create_dir_all(&folder)?;
            disk::write_atomically(&path, &file.text).map_err(io::Error::other)?;
            let mut permissions = path.metadata()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions)?;
        }
        Ok(path)
    }

    pub fn remove(&self) {
        self.folder().take();
    }

    fn folder(&self) -> MutexGuard<'_, Option<TempDir>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An editor would take `book.pdf` for a PDF.
fn name_of(file: &File) -> String {
    let path = Path::new(&file.name);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if disk::is_game(path) || name.ends_with(".txt") { name.into() } else { format!("{name}.txt") }
}
