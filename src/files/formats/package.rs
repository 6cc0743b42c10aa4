//! The zip file that a DOCX, an ODT or an EPUB is, or an archive of games.

use super::Unreadable;
use crate::limits::UNPACKED_BYTES;
use flate2::bufread::DeflateDecoder;
use rawzip::{
    CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive, path::ZipFilePath,
};
use rustc_hash::FxHashMap;
use std::io::Read;

pub struct Package<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    parts: FxHashMap<String, Part>,
    /// How much more may be unpacked. What a part says of its own size is not believed.
    room: usize,
}

struct Part {
    place: ZipArchiveEntryWayfinder,
    is_deflated: bool,
    is_encrypted: bool,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let archive = ZipArchive::from_slice(bytes).map_err(|_| broken())?;
        let (mut entries, mut parts) = (archive.entries(), FxHashMap::default());
        while let Some(entry) = entries.next_entry().map_err(|_| broken())? {
            let part = Part {
                place: entry.wayfinder(),
                is_deflated: entry.compression_method() != CompressionMethod::STORE,
                is_encrypted: entry.flags().is_encrypted(),
            };
            parts.insert(key(&String::from_utf8_lossy(entry.file_path().as_bytes())), part);
        }
        Ok(Package { archive, parts, room: UNPACKED_BYTES })
    }

    pub fn has(&self, name: &str) -> bool {
        self.parts.contains_key(&key(name))
    }

    /// With room for so many bytes.
    pub fn with_room(self, room: usize) -> Self {
        Package { room, ..self }
    }

    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.parts.keys().cloned());
        names.sort();
        names
    }

    pub fn text(&mut self, name: &str) -> Result<String, Unreadable> {
        Ok(encoding_rs::UTF_8.decode(&self.bytes(name)?).0.into_owned())
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>, Unreadable> {
        let missing = || Unreadable::Damaged(format!("it lacks its part `{name}`"));
        let part = self.parts.get(&key(name)).ok_or_else(missing)?;
        if part.is_encrypted {
            return Err(Unreadable::Encrypted);
        }
        let entry = self.archive.get_entry(part.place).map_err(|_| broken())?;
        let unpacked: Box<dyn Read> = match part.is_deflated {
            true => Box::new(DeflateDecoder::new(entry.data())),
            false => Box::new(entry.data()),
        };
        let mut bytes = vec![];
        let mut reader = entry.verifying_reader(unpacked).take(self.room as u64 + 1);
        reader.read_to_end(&mut bytes).map_err(|_| broken())?;
        // A part may be read many times, and may take long to unpack to nothing.
        let cost = bytes.len().max(entry.data().len()).max(1024);
        self.room = self.room.checked_sub(cost).ok_or(Unreadable::TooLarge)?;
        Ok(bytes)
    }
}

/// Without its `.` and `..`.
fn key(name: &str) -> String {
    ZipFilePath::from_str(name).as_str().into()
}

fn broken() -> Unreadable {
    Unreadable::Damaged("it is cut short, or its parts cannot be unpacked".into())
}
