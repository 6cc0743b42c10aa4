//! Names the documents that people take for plain text.

use thiserror::Error;

/// Why a file cannot be read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum NotText {
    /// A PDF.
    #[error("this is a PDF, not plain text")]
    Pdf,
    /// A `.doc` or `.docx` file.
    #[error("this is a Word document, not plain text")]
    Word,
    /// An `.odt` file.
    #[error("this is an OpenDocument file, not plain text")]
    OpenDocument,
    /// An `.rtf` file.
    #[error("this is a rich text (RTF) document, not plain text")]
    RichText,
    /// A picture, an archive, or anything else that is not text.
    #[error("this is not a plain text file")]
    Binary,
}

impl NotText {
    /// What to do about it.
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Pdf => "copy its words into a text editor, and save it as plain text",
            Self::Word | Self::OpenDocument | Self::RichText => {
                "open it in a word processor, and save it as plain text"
            }
            Self::Binary => {
                "open it in the program that made it, and save it as plain text in UTF-8"
            }
        }
    }

    /// What a file is, if it is not the text that its bytes were decoded to.
    pub(super) fn recognise(bytes: &[u8], text: &str) -> Option<NotText> {
        const ZIP: &[u8] = b"PK\x03\x04";
        const ARCHIVES_AND_PICTURES: [&[u8]; 4] = [ZIP, b"\x1F\x8B", b"\x89PNG", b"\xFF\xD8\xFF"];
        let is_zip_with = |name: &[u8]| {
            bytes.starts_with(ZIP) && bytes.windows(name.len()).any(|window| window == name)
        };
        if text.trim_start().starts_with("%PDF-") {
            Some(NotText::Pdf)
        } else if text.trim_start().starts_with("{\\rtf") {
            Some(NotText::RichText)
        } else if is_zip_with(b"vnd.oasis.opendocument") {
            Some(NotText::OpenDocument)
        } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") || is_zip_with(b"word/") {
            Some(NotText::Word)
        } else {
            let is_signed = ARCHIVES_AND_PICTURES.iter().any(|it| bytes.starts_with(it));
            (is_signed || is_binary(text)).then_some(NotText::Binary)
        }
    }
}

/// Scanned books hold the odd stray control character, so a few are tolerated.
fn is_binary(text: &str) -> bool {
    let is_stray = |byte: &u8| *byte < b' ' && !(b'\t'..=b'\r').contains(byte);
    text.contains('\0') || text.bytes().filter(is_stray).count() > 1 + text.len() / 50
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::decode;

    #[test]
    fn documents_are_named_and_refused() {
        let cases: [(&[u8], NotText); 8] = [
            (b"%PDF-1.7\n", NotText::Pdf),
            (b"\xD0\xCF\x11\xE0\xA1\xB1", NotText::Word),
            (b"PK\x03\x04..word/document.xml", NotText::Word),
            (b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument", NotText::OpenDocument),
            (b"{\\rtf1\\ansi", NotText::RichText),
            (b"PK\x03\x04photos/", NotText::Binary),
            (b"\x89PNG\r\n", NotText::Binary),
            (b"\x7FELF\x02\x01\x01\0\0\0\0\0", NotText::Binary),
        ];
        for (bytes, error) in cases {
            assert_eq!(decode(bytes), Err(error));
            assert!(error.hint().contains("save it as plain text"));
        }
    }
}
