//! The source texts at hand, read again only when their files change.

use super::{Folder, Kind};
use crate::{
    check::{Origin, SourceText},
    cli::disk,
};
use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

/// A file's name, its size, and when it was last changed.
type Stamp = (String, u64, Option<SystemTime>);

#[derive(Default)]
pub struct Texts(Mutex<Option<Kept>>);

struct Kept {
    stamps: Vec<Stamp>,
    texts: Arc<[SourceText]>,
}

impl Texts {
    pub fn of(&self, folder: &Folder) -> Arc<[SourceText]> {
        let stamp = |name: String| {
            let file = folder.place(Kind::Source, &name).ok()?.metadata().ok()?;
            Some((name, file.len(), file.modified().ok()))
        };
        let stamps: Vec<Stamp> = folder.names(Kind::Source).into_iter().filter_map(stamp).collect();
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|kept| kept.stamps != stamps);
        kept.get_or_insert_with(|| Kept { texts: read(folder, &stamps), stamps }).texts.clone()
    }
}

fn read(folder: &Folder, stamps: &[Stamp]) -> Arc<[SourceText]> {
    let files = stamps.iter().map(|(name, size, _)| (name.into(), *size)).collect();
    let read = |name: &Path| folder.read(Kind::Source, &name.to_string_lossy());
    let own = disk::read_texts(files, &Origin::BesideGame, read);
    own.into_iter().chain(disk::built_in_texts()).collect()
}
