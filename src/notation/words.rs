//! Cuts what a person wrote into words.

use unicode_normalization::UnicodeNormalization;

/// Names as the rules hold them.
pub(super) fn tidy(text: &str) -> String {
    text.nfc().filter(|c| !c.is_whitespace()).map(|c| if c == '’' { '\'' } else { c }).collect()
}

/// Splits at spaces and commas that are outside brackets.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    text.split(move |c: char| {
        is_inside = c == '(' || is_inside && c != ')';
        !is_inside && (c == ',' || c.is_whitespace())
    })
    .filter(|word| !word.is_empty())
}
