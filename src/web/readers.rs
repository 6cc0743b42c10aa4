//! A document's way from `core` to `readers`, and that of its text back.

use super::message::{joined, parted};
use crate::{evidence::Text, files, workbench::Problem};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
enum Read {
    Text { text: String, markup_at_start: String },
    Unreadable { message: String, hint: String },
}

/// Answers a message with a file's name and its bytes.
pub fn read_document(message: &[u8]) -> Vec<u8> {
    let (name, bytes) = parted::<String>(message).expect("a name");
    let read = match files::read_source(&name, bytes) {
        Ok(it) => {
            Read::Text { text: it.as_str().into(), markup_at_start: it.markup_at_start().into() }
        }
        Err(it) => Read::Unreadable { message: it.to_string(), hint: it.hint() },
    };
    joined(&read, &[])
}

pub fn ask(readers: fn(Vec<u8>) -> Vec<u8>, name: &str, bytes: &[u8]) -> Result<Text, Problem> {
    match parted(&readers(joined(&name, bytes))).map(|it| it.0) {
        Some(Read::Text { text, markup_at_start }) => {
            Ok(Text::converted(name, text, &markup_at_start))
        }
        Some(Read::Unreadable { message, hint }) => Err(Problem::refused(message, hint)),
        None => Err(Problem::refused(
            "the reader for this kind of file could not be loaded, or failed",
            "connect to the network and reload the page; or give the file as plain text",
        )),
    }
}
