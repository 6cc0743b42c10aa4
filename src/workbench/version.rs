//! Tells whether a file has changed since the page read it.
//!
//! A browser keeps a version with unsaved text, perhaps from one release to the next.

use super::{Folder, Kind, problem::Answer};
use crate::files::{rewrite, tidied};
use encoding_rs::WINDOWS_1252;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::json;
use siphasher::sip::SipHasher13;

/// SipHash-1-3, with keys of zero, of the text and the byte FF. It must never change.
pub fn version_of(text: &str) -> String {
    format!("{:016x}", SipHasher13::new().hash(&[text.as_bytes(), &[0xFF]].concat()))
}

/// A game's text as the browser kept it, and the version that it began from.
#[derive(Deserialize)]
pub struct Unsaved {
    name: String,
    text: String,
    version: String,
}

/// Release 1.0 took each line that was not UTF-8 for Windows-1252. If unsaved text began from that
/// reading of a file that is still the same, this gives it the lines and the version of today's reading.
pub fn restore(folder: &Folder, Unsaved { name, text, version }: Unsaved) -> Answer {
    let bytes = folder.bytes(Kind::Game, &name)?;
    let now = Kind::Game.text_of(&name, &bytes)?;
    let lines = bytes
        .split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
        .map(|line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Into::into));
    let then = tidied(&lines.collect::<String>());
    // Today's reading of malformed bytes has lost letters that the unsaved text still holds.
    if version_of(&then) != version || rewrite(&bytes, &now.text).is_err() {
        return Ok(json!({ "text": text, "version": version }));
    }
    let today: FxHashMap<&str, &str> = then.split('\n').zip(now.text.split('\n')).collect();
    let lines: Vec<&str> = text.split('\n').map(|line| *today.get(line).unwrap_or(&line)).collect();
    Ok(json!({ "text": lines.join("\n"), "version": version_of(&now.text) }))
}
