//! A folder that is only in memory: a worker's copy of what the browser keeps.

use super::{FileError, Files, Listed, Place, Shelf};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// Clones share the files.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    /// Each with the count of writes when it was written.
    files: BTreeMap<(Shelf, String), (Vec<u8>, u128)>,
    writes: u128,
}

impl Memory {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn put(&self, shelf: Shelf, name: &str, bytes: Vec<u8>) {
        let kept = &mut *self.kept();
        kept.writes += 1;
        kept.files.insert((shelf, name.into()), (bytes, kept.writes));
    }

    pub fn take(&self, shelf: Shelf, name: &str) -> Option<Vec<u8>> {
        Some(self.kept().files.remove(&(shelf, name.into()))?.0)
    }
}

impl Files for Memory {
    /// Unsaved text is kept under the path, so that must never change.
    fn place(&self) -> Place {
        Place { path: "browser".into(), name: "kept in this browser".into() }
    }

    fn list(&self, shelf: Shelf) -> Vec<Listed> {
        let kept = self.kept();
        let on_shelf = kept.files.iter().filter(|((its, _), _)| *its == shelf);
        let listed = on_shelf.map(|((_, name), (bytes, stamp))| Listed {
            name: name.clone(),
            size: bytes.len() as u64,
            stamp: *stamp,
        });
        listed.collect()
    }

    fn read(&self, shelf: Shelf, name: &str, count: usize) -> Result<Vec<u8>, FileError> {
        let kept = self.kept();
        let (bytes, _) = kept.files.get(&(shelf, name.into())).ok_or(FileError::Missing)?;
        Ok(bytes[..count.min(bytes.len())].into())
    }

    fn write(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.put(shelf, name, bytes.into());
        Ok(())
    }

    fn rename(&self, shelf: Shelf, name: &str, to: &str) -> Result<(), FileError> {
        self.put(shelf, to, self.take(shelf, name).ok_or(FileError::Missing)?);
        Ok(())
    }
}
