//! Puts a new text in the form of the file that it replaces.

use super::decode::{characters_of, cut_ends, with_line_feeds};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use thiserror::Error;

/// How rewriting would change a character of a file. Each case names the file's encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Loss {
    #[error("it was read as {0}, but some of its bytes would not be written back as they are")]
    Malformed(&'static str),
    #[error("it seems to be in {0}, which has no `{1}`")]
    Unwritable(&'static str, char),
    #[error("it seems to be in {0}, but with this change it would be read as something else")]
    Misread(&'static str),
    #[error(
        "it only seems to be in {0}, so a space or an apostrophe that would be replaced may be a letter"
    )]
    Unsure(&'static str),
}

/// The bytes of a text, in the encoding of an old file and with its mark and its kind of line end.
pub fn rewrite(old: &[u8], text: &str) -> Result<Vec<u8>, Loss> {
    let (characters, encoding) = characters_of(old);
    let mark = &old[..Encoding::for_bom(old).map_or(0, |(_, length)| length)];
    let bytes_of = |characters: &str| Ok([mark, &encode(characters, encoding)?].concat());
    if !bytes_of(&characters).is_ok_and(|again| again == old) {
        return Err(Loss::Malformed(encoding.name()));
    }
    let [before, old_text, after] = cut_ends(&characters);
    let line_end = match old_text.find(['\r', '\n']).map(|at| &old_text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    };
    // A file that is only added to stays as it is, even if its lines end in several ways.
    let text = with_line_feeds(text);
    let (kept, rest) = match text.strip_prefix(&with_line_feeds(old_text)) {
        Some(added) => (old_text, added),
        None => ("", text.as_str()),
    };
    let wanted = [before, kept, &rest.replace('\n', line_end), after].concat();
    let new = bytes_of(&wanted)?;
    if is_guess(encoding) && characters_of(&new).0 != wanted {
        return Err(Loss::Misread(encoding.name()));
    }
    Ok(new)
}

/// The same, for a text that only lays the old one out afresh.
///
/// The formatter replaces odd spaces and apostrophes, which under a wrong guess are letters or parts of
/// letters. Quotation marks are sure, since it replaces only those that the grammar has paired.
pub fn rewrite_layout(old: &[u8], text: &str) -> Result<Vec<u8>, Loss> {
    let new = rewrite(old, text)?;
    let (characters, encoding) = characters_of(old);
    let is_unsure = |c: &char| !c.is_ascii() && !matches!(c, '“' | '”' | '„');
    if is_guess(encoding)
        && !characters.chars().filter(is_unsure).eq(text.chars().filter(is_unsure))
    {
        return Err(Loss::Unsure(encoding.name()));
    }
    Ok(new)
}

fn is_guess(encoding: &'static Encoding) -> bool {
    ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding)
}

fn encode(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, Loss> {
    // The library reads UTF-16, but does not write it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Ok(text.encode_utf16().flat_map(order).collect());
    }
    let (bytes, _, has_lost) = encoding.encode(text);
    let is_lacking = |c: &char| encoding.encode(c.encode_utf8(&mut [0; 4])).2;
    let lacking = has_lost.then(|| text.chars().find(is_lacking)).flatten();
    lacking.map_or(Ok(bytes.into()), |c| Err(Loss::Unwritable(encoding.name(), c)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::decode;
    use proptest::{collection::vec, prelude::*, sample::select};

    #[test]
    fn the_form_of_a_file_is_kept() {
        let cases: [(&[u8], &[u8]); 7] = [
            (b"", b"caf\xC3\xA9\n"),
            (b"\xEF\xBB\xBFa\r\n", b"\xEF\xBB\xBFcaf\xC3\xA9\r\n"),
            (b"\xFF\xFEa\0", b"\xFF\xFEc\0a\0f\0\xE9\0\n\0"),
            (b"\xFE\xFF\0a", b"\xFE\xFF\0c\0a\0f\0\xE9\0\n"),
            (b"a caf\xE9\n", b"caf\xE9\n"),
            (b"a\rb\r", b"caf\xC3\xA9\r"),
            (b"a\r\n\x1A", b"caf\xC3\xA9\r\n\x1A"),
        ];
        for (old, new) in cases {
            assert_eq!(rewrite(old, "café\n").unwrap(), new);
        }
        assert_eq!(rewrite(b"a\r\nb\n", "a\nb\nc\n").unwrap(), b"a\r\nb\nc\r\n");
    }

    #[test]
    fn each_loss_is_refused() {
        assert_eq!(rewrite(b"\xEF\xBB\xBFcaf\xE9", "a"), Err(Loss::Malformed("UTF-8")));
        assert_eq!(rewrite(b"\xFF\xFE\x00\xD8a\0", "a"), Err(Loss::Malformed("UTF-16LE")));
        assert_eq!(rewrite(b"caf\xE9\n", "Kő"), Err(Loss::Unwritable("windows-1252", 'ő')));
        assert_eq!(rewrite(b"caf\xE9\n", "cafÃ©"), Err(Loss::Misread("windows-1252")));
        // The last letter is `à` in UTF-8, whose second byte is a space in Windows-1252.
        let mixed = b"# caf\xE9\n# voil\xC3\xA0\n";
        assert_eq!(rewrite_layout(mixed, "# café\n# voilÃ\n"), Err(Loss::Unsure("windows-1252")));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn adding_a_line_changes_no_byte_before_it(
            mark in select(vec![&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"]),
            rest in vec(b' '..=u8::MAX, 0..24),
        ) {
            let old = [mark, &rest].concat();
            if let Ok(Ok(new)) = decode(&old).map(|text| rewrite(&old, &(text + "\nmore"))) {
                prop_assert!(new.starts_with(&old) && decode(&new).unwrap().ends_with("\nmore"));
            }
        }
    }
}
