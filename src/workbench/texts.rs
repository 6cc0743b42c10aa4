//! The source texts at hand, read again only when their files change.

use super::{Folder, Kind, Listed};
use crate::{
    check::{Origin, SourceText},
    files::{built_in_texts, read_texts},
};
use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

#[derive(Default)]
pub struct Texts(Mutex<Option<Kept>>);

struct Kept {
    listed: Vec<Listed>,
    texts: Arc<[SourceText]>,
}

impl Texts {
    pub fn of(&self, folder: &Folder) -> Arc<[SourceText]> {
        let listed = folder.list(Kind::Source);
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|kept| kept.listed != listed);
        kept.get_or_insert_with(|| Kept { texts: read(folder, &listed), listed }).texts.clone()
    }
}

fn read(folder: &Folder, listed: &[Listed]) -> Arc<[SourceText]> {
    let files = listed.iter().map(|file| (file.name.clone().into(), file.size)).collect();
    let read = |name: &Path| folder.read_source(&name.to_string_lossy());
    let own = read_texts(files, &Origin::BesideGame, read);
    own.into_iter().chain(built_in_texts()).collect()
}
