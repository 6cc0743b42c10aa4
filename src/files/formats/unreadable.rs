//! Why a source cannot be read.

use crate::{files::NotText, limits};
use thiserror::Error;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Unreadable {
    #[error("{}", kind_of(*.0))]
    Unknown(NotText),
    #[error("this file is encrypted")]
    Encrypted,
    /// With what is wrong.
    #[error("this file is damaged: {0}")]
    Damaged(String),
    #[error("this file is too large or too intricate once it is unpacked")]
    TooLarge,
    #[error("no words were found in this file")]
    Wordless,
    #[cfg(feature = "pdf")]
    #[error("this PDF has no text layer: it is a scan, or only pictures")]
    Scan,
    #[cfg(feature = "pdf")]
    #[error("the fonts of this PDF do not say which letters they draw")]
    UnknownLetters,
}

impl Unreadable {
    /// What to do about it.
    pub fn hint(&self) -> String {
        match self {
            Self::Unknown(NotText::Pdf) => NotText::Pdf.hint().into(),
            Self::Unknown(NotText::Word | NotText::RichText | NotText::OpenDocument) => {
                "open it in a word processor, and save it as .docx or as plain text".into()
            }
            Self::Unknown(NotText::Binary) => {
                "give plain text, HTML, XML, DOCX, ODT, EPUB or a PDF with a text layer".into()
            }
            Self::Encrypted => "give a copy that has no password or DRM".into(),
            Self::Wordless => {
                "see that it is whole, and holds the text itself and not pictures of it".into()
            }
            Self::Damaged(_) => {
                "get it again, or save it afresh from a program that opens it".into()
            }
            Self::TooLarge => format!(
                "save just the pages that you cite; the limits are {} MB unpacked, and {} MB of text",
                limits::UNPACKED_BYTES >> 20,
                limits::UNPACKED_TEXT_BYTES >> 20
            ),
            #[cfg(feature = "pdf")]
            Self::Scan | Self::UnknownLetters => {
                "put it through OCR (text recognition), or type out the pages that you cite".into()
            }
        }
    }
}

fn kind_of(file: NotText) -> &'static str {
    match file {
        NotText::Pdf => "this PDF is not in a form that can be read",
        NotText::Word => "this is a Word document of the old kind (.doc)",
        NotText::RichText => "this is a rich text (RTF) document",
        NotText::OpenDocument | NotText::Binary => "this is not a text or a document",
    }
}
