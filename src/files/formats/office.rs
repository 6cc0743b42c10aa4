//! What word processors save. Their pages depend on who opens them, so they have none here.

use super::{
    Unreadable,
    package::Package,
    prose::{Gap, Prose},
    tags::{Role, Tag},
    xml::{self, Element, Vocabulary},
};
use crate::files::NotText;
use rustc_hash::FxHashSet;

/// Word names its first part so, and Word on the web sometimes the second way.
const WORD_BODIES: [&str; 2] = ["word/document.xml", "word/document2.xml"];
const WORD_NOTES: [&str; 2] = ["word/footnotes.xml", "word/endnotes.xml"];
const CONTENT: &str = "content.xml";
const MANIFEST: &str = "META-INF/manifest.xml";

pub fn read(package: &mut Package, prose: &mut Prose) -> Result<(), Unreadable> {
    if WORD_BODIES.iter().any(|part| package.has(part)) {
        for part in [WORD_BODIES, WORD_NOTES].concat() {
            if package.has(part) {
                xml::read(&package.text(part)?, Word::default(), prose)?;
            }
        }
        Ok(())
    } else if package.has(MANIFEST) && package.text(MANIFEST)?.contains("encryption-data") {
        Err(Unreadable::Encrypted)
    } else if package.has(CONTENT) {
        read_open_document(&package.text(CONTENT)?, prose)
    } else {
        Err(Unreadable::Unknown(NotText::Binary))
    }
}

pub fn read_open_document(xml: &str, prose: &mut Prose) -> Result<(), Unreadable> {
    xml::read(xml, OpenDocument::default(), prose)
}

/// With a password, Word wraps a `.docx` in the container of a `.doc`.
pub fn is_encrypted_word(bytes: &[u8]) -> bool {
    let name: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    bytes.windows(name.len()).any(|window| window == name)
}

/// A row of a table is one clause, as it is in a web page.
fn paragraph(outer: &[Element]) -> Role {
    let is_in_cell = outer.last().is_some_and(|it| matches!(&*it.name, "tc" | "table-cell"));
    Role::Apart(if is_in_cell { Gap::Cell } else { Gap::Paragraph })
}

#[derive(Default)]
struct Word {
    /// What the properties of the present run of text make of it.
    run: Option<Role>,
}

impl Vocabulary for Word {
    fn role(&mut self, tag: &Tag, outer: &[Element]) -> Role {
        let is_on = !tag.lists("val", &["0", "false", "off"]);
        match tag.name.as_str() {
            "r" => self.run = None,
            "vertAlign" if tag.lists("val", &["superscript"]) => self.run = Some(Role::Raised),
            "vanish" if is_on => self.run = Some(Role::Hidden),
            _ => {}
        }
        match tag.name.as_str() {
            "t" => self.run.clone().unwrap_or(Role::Inline),
            "p" => paragraph(outer),
            "tr" => Role::Apart(Gap::Paragraph),
            "tab" => Role::Apart(Gap::Cell),
            "br" | "cr" => Role::Apart(Gap::Line),
            "noBreakHyphen" => Role::Instead("-".into()),
            "del" | "moveFrom" | "Fallback" | "pPr" | "rt" => Role::Hidden,
            "txbxContent" => Role::Note,
            _ => Role::Inline,
        }
    }

    fn holds_words(&self, tag: &str) -> bool {
        tag == "t"
    }
}

#[derive(Default)]
struct OpenDocument {
    /// The style that is being defined.
    style: String,
    raised_styles: FxHashSet<String>,
}

impl Vocabulary for OpenDocument {
    fn role(&mut self, tag: &Tag, outer: &[Element]) -> Role {
        let is_raised =
            |height: &str| !height.starts_with(['-', '0']) && !height.starts_with("sub");
        if tag.name == "style" {
            self.style = tag.get("name").unwrap_or_default().into();
        } else if tag.get("text-position").is_some_and(is_raised) {
            self.raised_styles.insert(self.style.clone());
        }
        match tag.name.as_str() {
            "p" | "h" => paragraph(outer),
            "table-row" => Role::Apart(Gap::Paragraph),
            "s" => Role::Apart(Gap::Space),
            "tab" => Role::Apart(Gap::Cell),
            "line-break" => Role::Apart(Gap::Line),
            "note-citation" | "annotation" | "tracked-changes" | "master-styles" => Role::Hidden,
            "note-body" | "frame" => Role::Note,
            "span" if tag.get("style-name").is_some_and(|it| self.raised_styles.contains(it)) => {
                Role::Raised
            }
            "meta" | "settings" | "binary-data" | "title" | "desc" => Role::Hidden,
            _ => Role::Inline,
        }
    }

    fn holds_words(&self, tag: &str) -> bool {
        !matches!(tag, "note" | "table-row" | "table-cell")
    }
}
