//! Opens a PDF within a bound on memory.
//!
//! Two bytes of a file can make an object of a hundred, and a packed stream a thousand times that.

use crate::{files::formats::Unreadable, limits};
use lopdf::{DecompressError, Document, Error, LoadOptions, Object, ObjectId, Stream};
use std::cell::Cell;

/// The most that is parsed at once: one object, one stream of them, or one stretch of a page.
pub const PIECE_BYTES: usize = 2 << 20;
/// Of numbers, names and the like in all the objects that are kept.
const MOST_ITEMS: usize = 2_000_000;

thread_local! {
    /// The bytes that may yet be unpacked, and the items that may be kept. The filter can hold no state.
    static ROOM: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

pub fn load(bytes: &[u8]) -> Result<Document, Unreadable> {
    if longest_object(bytes) > PIECE_BYTES {
        return Err(Unreadable::TooLarge);
    }
    ROOM.set(Some((limits::UNPACKED_BYTES / 2, MOST_ITEMS)));
    let options = LoadOptions::with_max_decompressed_size(4 * PIECE_BYTES);
    let loaded =
        Document::load_mem_with_options(bytes, LoadOptions { filter: Some(keep), ..options });
    ROOM.get().ok_or(Unreadable::TooLarge)?;
    let document = loaded.map_err(|error| cause(&error))?;
    // One that needs no password to be read has been opened by now.
    if document.is_encrypted() { Err(Unreadable::Encrypted) } else { Ok(document) }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a file has many ways to be damaged")]
pub fn cause(error: &Error) -> Unreadable {
    match error {
        Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => Unreadable::TooLarge,
        Error::Decryption(_) | Error::InvalidPassword | Error::UnsupportedSecurityHandler(_) => {
            Unreadable::Encrypted
        }
        _ => damaged(),
    }
}

pub fn damaged() -> Unreadable {
    Unreadable::Damaged("it is a PDF that is cut short, or whose pages cannot be made out".into())
}

/// From `obj` to its end or to its stream.
fn longest_object(bytes: &[u8]) -> usize {
    let (mut longest, mut start) = (0, None);
    for at in 0..bytes.len() {
        let rest = &bytes[at..];
        if rest.starts_with(b"endobj") || rest.starts_with(b"stream") {
            longest = longest.max(start.take().map_or(0, |start| at - start));
        } else if rest.starts_with(b"0 obj") {
            start.get_or_insert(at);
        }
    }
    longest
}

fn keep(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    let (bytes, items) = ROOM.take()?;
    let packed = object.as_stream().ok().filter(|it| it.dict.has_type(b"ObjStm"));
    let unpacked = packed.map_or(Some(0), unpacked_size)?;
    // Links and the tags of an accessible PDF may outnumber all else, and hold no text.
    let is_wanted = !object
        .as_dict()
        .is_ok_and(|it| it.has(b"Rect") || it.has(b"S") && it.has(b"P") && it.has(b"K"));
    let kept = if is_wanted { size(object) } else { 0 };
    ROOM.set(Some((bytes.checked_sub(unpacked)?, items.checked_sub(kept)?)));
    is_wanted.then(|| (id, if object.as_stream().is_ok() { Object::Null } else { object.clone() }))
}

/// None if it is too large, or lists one object many times over.
fn unpacked_size(objects: &Stream) -> Option<usize> {
    let content = match objects.get_plain_content_with_limit(PIECE_BYTES) {
        Err(error) if cause(&error) == Unreadable::TooLarge => return None,
        content => content.unwrap_or_default(),
    };
    let first = objects.dict.get(b"First").and_then(Object::as_i64).unwrap_or(0) as usize;
    let index = String::from_utf8_lossy(&content[..first.min(content.len())]);
    let offsets = index.split_whitespace().skip(1).step_by(2).flat_map(str::parse::<usize>);
    let mut seen = rustc_hash::FxHashSet::default();
    offsets.into_iter().all(|offset| seen.insert(offset)).then_some(content.len())
}

fn size(object: &Object) -> usize {
    let entries = object.as_dict().or(object.as_stream().map(|it| &it.dict));
    let in_array = object.as_array().map_or(0, |all| 3 + all.iter().map(size).sum::<usize>());
    1 + in_array + entries.map_or(0, |all| 3 + all.iter().map(|it| size(it.1)).sum::<usize>())
}
