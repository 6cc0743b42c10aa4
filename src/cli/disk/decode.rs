//! Turns the bytes of a file into text, whichever program saved it.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;
use thiserror::Error;

/// Why a file cannot be read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum DecodeError {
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

impl DecodeError {
    /// What to do about it.
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Pdf => "copy its words into a text editor, and save it as plain text",
            Self::Word | Self::OpenDocument | Self::RichText => {
                "open it in a word processor, and save it as plain text"
            }
            Self::Binary => "open it in the program that made it, and save it as plain text",
        }
    }
}

const UTF_8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Decodes UTF-8, UTF-16 or Windows-1252. The result has no byte order mark, and its lines end
/// in `\n`.
///
/// # Errors
///
/// If the bytes are a PDF, a word processor's document, or otherwise not text.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    if let Some(error) = recognise_document(bytes) {
        return Err(error);
    }
    let text = to_unicode(bytes);
    let text = text.trim_start_matches('\u{FEFF}');
    // DOS ended a file with Ctrl-Z, and some tools add a line break after it.
    let unterminated = text.trim_end_matches(['\r', '\n']).strip_suffix('\x1A');
    let text = unterminated.unwrap_or(text).trim_end_matches('\x1A');
    if is_binary(text) {
        return Err(DecodeError::Binary);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn recognise_document(bytes: &[u8]) -> Option<DecodeError> {
    const ARCHIVES_AND_PICTURES: [&[u8]; 4] =
        [b"PK\x03\x04", b"\x1F\x8B", b"\x89PNG", b"\xFF\xD8\xFF"];
    let bytes = without_utf8_boms(bytes).trim_ascii_start();
    let is_zip_with = |name: &[u8]| {
        bytes.starts_with(b"PK\x03\x04") && bytes.windows(name.len()).any(|window| window == name)
    };
    if bytes.starts_with(b"%PDF-") {
        Some(DecodeError::Pdf)
    } else if bytes.starts_with(b"{\\rtf") {
        Some(DecodeError::RichText)
    } else if is_zip_with(b"vnd.oasis.opendocument") {
        Some(DecodeError::OpenDocument)
    } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") || is_zip_with(b"word/") {
        Some(DecodeError::Word)
    } else if ARCHIVES_AND_PICTURES.iter().any(|signature| bytes.starts_with(signature)) {
        Some(DecodeError::Binary)
    } else {
        None
    }
}

fn without_utf8_boms(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = bytes.strip_prefix(UTF_8_BOM) {
        bytes = rest;
    }
    bytes
}

fn to_unicode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = without_utf8_boms(bytes);
    match utf16_byte_order(bytes) {
        Some(encoding) => encoding.decode_without_bom_handling(bytes).0,
        None => match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => Cow::Owned(decode_windows_1252(bytes)),
        },
    }
}

/// A line of Windows-1252 pasted into a UTF-8 file must not garble the other lines.
fn decode_windows_1252(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    lines
        .map(|line| match str::from_utf8(line) {
            Ok(line) => Cow::Borrowed(line),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
        })
        .collect()
}

/// Without a byte order mark, UTF-16 shows in the zero half of each space and Latin letter.
fn utf16_byte_order(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] => return Some(UTF_16LE),
        [0xFE, 0xFF, ..] => return Some(UTF_16BE),
        _ => {}
    }
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros = |half| sample.chunks_exact(2).filter(|unit| unit[half] == 0).count();
    let dominates = |many: usize, few: usize| many > 4 * few && many >= sample.len() / 32;
    match (zeros(0), zeros(1)) {
        (first, second) if dominates(second, first) => Some(UTF_16LE),
        (first, second) if dominates(first, second) => Some(UTF_16BE),
        _ => None,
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

    const TEXT: &str = "game \u{201C}Pébbles\u{201D}\nplayers 2\n";

    #[test]
    fn byte_order_marks_are_dropped() {
        for marks in ["", "\u{FEFF}", "\u{FEFF}\u{FEFF}"] {
            assert_eq!(decode(format!("{marks}{TEXT}").as_bytes()).unwrap(), TEXT);
        }
    }

    #[test]
    fn utf16_is_read_with_or_without_a_mark() {
        for marks in ["", "\u{FEFF}", "\u{FEFF}\u{FEFF}"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> =
                    format!("{marks}{TEXT}").encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes).unwrap(), TEXT);
            }
        }
    }

    #[test]
    fn windows_1252_is_the_fallback() {
        assert_eq!(decode(b"game \x93P\xE9bbles\x94\nplayers 2\n").unwrap(), TEXT);
        assert_eq!(decode(b"\xEF\xBB\xBFcaf\xC3\xA9\ncaf\xE9").unwrap(), "café\ncafé");
    }

    #[test]
    fn line_ends_become_line_feeds() {
        assert_eq!(decode(b"a\r\nb\rc\n\x1A").unwrap(), "a\nb\nc\n");
        assert_eq!(decode(b"a\r\n\x1A\r\n").unwrap(), "a\n");
        assert_eq!(decode(b"").unwrap(), "");
    }

    #[test]
    fn documents_are_named_and_refused() {
        let cases: [(&[u8], DecodeError); 8] = [
            (b"%PDF-1.7\n", DecodeError::Pdf),
            (b"\xD0\xCF\x11\xE0\xA1\xB1", DecodeError::Word),
            (b"PK\x03\x04..word/document.xml", DecodeError::Word),
            (b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument", DecodeError::OpenDocument),
            (b"{\\rtf1\\ansi", DecodeError::RichText),
            (b"PK\x03\x04photos/", DecodeError::Binary),
            (b"\x89PNG\r\n", DecodeError::Binary),
            (b"\x7FELF\x02\x01\x01\0\0\0\0\0", DecodeError::Binary),
        ];
        for (bytes, error) in cases {
            assert_eq!(decode(bytes), Err(error));
            assert!(error.hint().ends_with("save it as plain text"));
        }
    }
}
