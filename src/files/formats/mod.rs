//! Reads a source in whichever format a scholar has it.
//!
//! Every format comes down to the same plain text, so that `evidence` knows none of them: a blank line
//! parts paragraphs, `[Pg 12]` begins a page, `[3]` is a footnote's mark, and `•` is an illegible letter.
//! Running heads are left out, and notes follow the body, so that neither stands inside a passage. That
//! text can be saved and read again with nothing lost, which is how the workbench takes in a document.

mod epub;
mod html;
mod office;
mod package;
#[cfg(feature = "pdf")]
mod pdf;
mod prose;
mod tags;
mod tei;
mod unreadable;
mod xml;

#[cfg(test)]
mod tests;

pub use unreadable::Unreadable;

use super::{NotText, decode};
use crate::evidence::Text;
pub(super) use package::Package;
use prose::Prose;

/// How far into a file its kind is looked for.
const OPENING: usize = 4096;

/// The text of a file. Its kind is told by what is in it, since downloads are often misnamed.
pub fn read_source(name: &str, bytes: &[u8]) -> Result<Text, Unreadable> {
    if is_pdf(bytes) {
        #[cfg(feature = "pdf")]
        return Ok(Text::converted(name, pdf::read(bytes)?, ""));
    }
    if is_zip(bytes) {
        return converted(name, read_package(bytes)?, "");
    }
    match decode(bytes) {
        Ok(text) => read_characters(name, text),
        Err(NotText::Word) if office::is_encrypted_word(bytes) => Err(Unreadable::Encrypted),
        Err(other) => Err(Unreadable::Unknown(other)),
    }
}

/// The text of a file that needs none of the readers.
#[cfg(feature = "web")]
pub fn read_plain(name: &str, bytes: &[u8]) -> Option<Text> {
    let text = decode(bytes).ok().filter(|_| !is_pdf(bytes) && !is_zip(bytes))?;
    markup_of(name, opening_of(&text)).is_none().then(|| Text::new(name, text))
}

fn is_pdf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"%PDF-")
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn opening_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(OPENING)]
}

/// As [`read_source`], for a file that is decoded already: plain text, HTML or XML.
pub fn read_characters(name: &str, text: String) -> Result<Text, Unreadable> {
    let opening = opening_of(&text);
    let mut prose = Prose::default();
    match markup_of(name, opening) {
        None => return Ok(Text::new(name, text)),
        Some(Markup::Html) => html::read(&text, &mut prose),
        Some(Markup::FlatOpenDocument) => office::read_open_document(&text, &mut prose)?,
        Some(Markup::Xml) => tei::read(&text, &mut prose)?,
    }
    converted(name, prose.finish(), opening)
}

fn converted(name: &str, text: String, opening: &str) -> Result<Text, Unreadable> {
    let has_words = text.contains(char::is_alphanumeric);
    has_words.then(|| Text::converted(name, text, opening)).ok_or(Unreadable::Wordless)
}

fn read_package(bytes: &[u8]) -> Result<String, Unreadable> {
    let (mut package, mut prose) = (Package::open(bytes)?, Prose::default());
    if package.has(epub::CONTAINER) {
        epub::read(&mut package, &mut prose)?;
    } else {
        office::read(&mut package, &mut prose)?;
    }
    let text = prose.finish();
    (text.len() <= crate::limits::UNPACKED_TEXT_BYTES).then_some(text).ok_or(Unreadable::TooLarge)
}

enum Markup {
    Html,
    FlatOpenDocument,
    Xml,
}

/// Markdown may open with a tag too, so a bare one is believed only of a file that is named for it.
fn markup_of(name: &str, opening: &str) -> Option<Markup> {
    let (opening, name) = (opening.trim_start().to_lowercase(), name.to_lowercase());
    let has = |marks: &[&str]| marks.iter().any(|mark| opening.contains(mark));
    let is_named = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let is_xml = has(&["<?xml", "<tei"]) || is_named(&[".xml", ".tei"]);
    if !opening.starts_with('<') {
        (is_named(&[".html", ".htm"]) && has(&["<"])).then_some(Markup::Html)
    } else if has(&["<!doctype html", "<html"]) || has(&["<body", "<meta "]) && !is_xml {
        Some(Markup::Html)
    } else if has(&["<office:document"]) {
        Some(Markup::FlatOpenDocument)
    } else if is_xml {
        Some(Markup::Xml)
    } else {
        is_named(&[".html", ".htm", ".xhtml"]).then_some(Markup::Html)
    }
}
