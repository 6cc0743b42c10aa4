//! Roman numerals, which number pages as well as pieces.

use roman_numerals_rs::RomanNumeral;

/// In either case, and as scribes wrote them: `xiiij` is 14.
pub fn roman_value(word: &str) -> Option<u32> {
    if word.len() > 16 || !word.bytes().all(|it| b"ivxlcj".contains(&it.to_ascii_lowercase())) {
        return None;
    }
    let word = word.to_lowercase();
    let word = word
        .strip_suffix('j')
        .filter(|it| !it.is_empty())
        .map_or(word.clone(), |it| it.to_owned() + "i");
    let shorter = [("viiii", "ix"), ("iiii", "iv"), ("lxxxx", "xc"), ("xxxx", "xl")];
    let word = shorter.iter().fold(word, |word, (long, short)| word.replace(long, short));
    word.parse::<RomanNumeral>().ok().map(|it| it.as_u16().into())
}
