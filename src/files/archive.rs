//! Many files as one zip file.

use super::{Unreadable, formats::Package};
use crate::limits::{FOLDER_BYTES, FOLDER_FILES};
use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use std::io::Write;

/// A path, with `/` between its parts, and what is in the file.
pub type Entry = (String, Vec<u8>);

pub fn pack(files: &[Entry]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(vec![]);
    for (path, bytes) in files {
        let file = archive.new_file(path.as_str()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, settings) = file.start()?;
        let mut writer = settings.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(bytes)?;
        let (packer, sums) = writer.finish()?;
        packer.finish()?;
        entry.finish(sums)?;
    }
    archive.finish()
}

/// Its files, in the order of their paths.
pub fn unpack(bytes: &[u8]) -> Result<Vec<Entry>, Unreadable> {
    let mut package = Package::open(bytes)?.with_room(FOLDER_BYTES);
    let paths = Vec::from_iter(package.names().into_iter().filter(|it| !it.ends_with('/')));
    if paths.len() > FOLDER_FILES {
        return Err(Unreadable::TooLarge);
    }
    paths.into_iter().map(|path| package.bytes(&path).map(|bytes| (path, bytes))).collect()
}
