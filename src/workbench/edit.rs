//! Places in a text as a browser counts them, in units of UTF-16.

use serde_json::{Value, json};

/// For each byte of a text, and for its end, the units before it.
pub fn units_before(text: &str) -> Vec<usize> {
    let (mut before, mut units) = (Vec::with_capacity(text.len() + 1), 0);
    for character in text.chars() {
        before.extend(std::iter::repeat_n(units, character.len_utf8()));
        units += character.len_utf16();
    }
    before.push(units);
    before
}

/// The byte of a text that a browser's place is at or in.
pub fn byte_at(text: &str, units: usize) -> usize {
    text.floor_char_boundary(units_before(text).partition_point(|&it| it < units))
}

/// The smallest change that turns the old text into the new, and a word about it.
pub fn answer(old: &str, new: &str, said: String) -> Value {
    fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let start = shared(old.chars(), new.chars());
    let tail = shared(old[start..].chars().rev(), new[start..].chars().rev());
    let units = units_before(old);
    let (end, text) = (units[old.len() - tail], &new[start..new.len() - tail]);
    let edit = (old != new).then(|| json!({ "start": units[start], "end": end, "text": text }));
    json!({ "edit": edit, "said": said })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_counts_as_a_browser_does() {
        let edit = &answer("é🎲 old é", "é🎲 new é", String::new())["edit"];
        assert_eq!(*edit, json!({ "start": 4, "end": 7, "text": "new" }));
    }
}
