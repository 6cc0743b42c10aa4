//! Turns the bytes of a file into text, whichever program saved it.

use super::NotText;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;

/// The detector takes its hint of locale as a country's domain. Without one, it often takes a lone
/// accent of Windows-1252 for a Baltic or Central European letter.
const LOCALE: &[u8] = b"uk";

/// The text of a file, with no byte-order mark, and with lines that end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (characters, _) = characters_of(bytes);
    let text = tidied(&characters);
    NotText::recognise(bytes, &text).map_or(Ok(text), Err)
}

/// The text in a file's characters.
pub fn tidied(characters: &str) -> String {
    with_line_feeds(cut_ends(characters)[1])
}

pub(super) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Every character after the byte-order mark, and the encoding that they were read in.
pub(super) fn characters_of(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (characters, encoding, _) =
        detector.guess(Some(LOCALE), Utf8Detection::Allow).decode(bytes);
    (characters, encoding)
}

/// Parts a text from what some editors put around it: more marks before, and the Ctrl-Z of DOS after.
pub(super) fn cut_ends(characters: &str) -> [&str; 3] {
    let rest = characters.trim_start_matches('\u{FEFF}');
    let before_ctrl_z = rest.trim_end_matches(['\r', '\n']).strip_suffix('\x1A');
    let text = before_ctrl_z.map_or(rest, |text| text.trim_end_matches('\x1A'));
    [&characters[..characters.len() - rest.len()], text, &rest[text.len()..]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    const TEXT: &str = "game \u{201C}Pébbles\u{201D}\nplayers 2\n";

    #[test]
    fn unicode_is_read_without_its_marks() {
        assert_eq!(decode(TEXT.as_bytes()).unwrap(), TEXT);
        for marks in ["\u{FEFF}", "\u{FEFF}\u{FEFF}"] {
            let marked = format!("{marks}{TEXT}");
            assert_eq!(decode(marked.as_bytes()).unwrap(), TEXT);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes).unwrap(), TEXT);
            }
        }
    }

    #[track_caller]
    fn assert_read(encoding: &'static Encoding, titles: &str) {
        for title in titles.split('|') {
            let game = format!("game \"{title}\"\nplayers 2\nboard line of 8\n");
            assert_eq!(decode(&encoding.encode(&game).0).unwrap(), game);
        }
    }

    #[test]
    fn a_letter_or_two_of_windows_1252_are_read() {
        assert_read(WINDOWS_1252, "Café|Parchís|Tâb|Sîg|Daldøs|Sáhkku|Gamão|Niño|Zoë|naïve|Père");
        assert_read(
            WINDOWS_1252,
            "Gänsespiel|Straße|cœur|Bræt|Città|Að elta stelpur|Tablas à deux",
        );
        assert_read(WINDOWS_1252, "Jeu de l’oie|‘so’|1283–1284|A—B|and so…|½ point|5 × 6|£5|«oie»");
    }

    #[test]
    fn a_title_in_windows_1251_is_read() {
        assert_read(WINDOWS_1251, "Нарды|Длинные нарды|Тавлеи|Игра в гуся");
    }

    #[test]
    fn line_ends_become_line_feeds() {
        assert_eq!(decode(b"a\r\nb\rc\n\x1A").unwrap(), "a\nb\nc\n");
        assert_eq!(decode(b"a\r\n\x1A\r\n").unwrap(), "a\n");
        assert_eq!(decode(b"").unwrap(), "");
    }
}
