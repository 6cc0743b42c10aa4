//! The values of single English words.

use crate::syntax::number_words::{TENS, UNITS};

const MULTIPLIERS: [(&str, u32); 3] = [("dozen", 12), ("hundred", 100), ("thousand", 1000)];
const IRREGULAR_ORDINALS: [(&str, u32); 7] = [
    ("first", 1),
    ("second", 2),
    ("third", 3),
    ("fifth", 5),
    ("eighth", 8),
    ("ninth", 9),
    ("twelfth", 12),
];

/// What part a word can play in a longer number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// "Twenty", which may go on.
    Cardinal,
    /// "Hundred", which multiplies what stands before it.
    Multiplier,
    /// "Fourth", which can only come last.
    Ordinal,
    /// "Deuce" or "sixes", which stands by itself.
    Alone,
}

#[derive(Clone, Copy, Debug)]
pub struct Numeral {
    pub value: u32,
    pub form: Form,
    pub soft: bool,
}

/// Reads the key of an English word. A key has no hyphens, so twenty-four is `twentyfour`.
pub fn numeral(key: &str) -> Option<Numeral> {
    let firm = |form| move |value| Numeral { value, form, soft: false };
    let ordinal = |value| Numeral { value, form: Form::Ordinal, soft: value <= 2 };
    (cardinal(key).map(firm(Form::Cardinal)))
        .or_else(|| look_up(&MULTIPLIERS, key).map(firm(Form::Multiplier)))
        .or_else(|| ordinal_value(key).map(ordinal))
        .or_else(|| loose_word(key).map(|value| Numeral { value, form: Form::Alone, soft: true }))
        .or_else(|| face(key).map(firm(Form::Alone)))
}

fn look_up(table: &[(&str, u32)], key: &str) -> Option<u32> {
    table.iter().find(|(word, _)| *word == key).map(|(_, value)| *value)
}

fn unit(key: &str) -> Option<u32> {
    UNITS.iter().zip(0..).find(|(word, _)| **word == key).map(|(_, value)| value)
}

/// The tens that the key begins with, and the rest of it.
fn split_tens(key: &str) -> Option<(u32, &str)> {
    TENS.iter().zip(2..).find_map(|(word, tens)| Some((tens * 10, key.strip_prefix(word)?)))
}

fn cardinal(key: &str) -> Option<u32> {
    match split_tens(key) {
        Some((tens, "")) => Some(tens),
        Some((tens, rest)) => unit(rest).filter(|&unit| unit < 10).map(|unit| tens + unit),
        None => unit(key).or_else(|| old_cardinal(key)),
    }
}

/// As in five-and-twenty.
fn old_cardinal(key: &str) -> Option<u32> {
    let (units, tens) = key.split_once("and")?;
    let (tens, rest) = split_tens(tens)?;
    unit(units).filter(|_| rest.is_empty()).map(|units| tens + units)
}

fn ordinal_value(key: &str) -> Option<u32> {
    let (tens, rest) = split_tens(key).unwrap_or((0, key));
    (look_up(&IRREGULAR_ORDINALS, rest).map(|units| tens + units))
        .or_else(|| cardinal(&format!("{}y", key.strip_suffix("ieth")?)))
        .or_else(|| cardinal(key.strip_suffix("th")?))
        .or_else(|| look_up(&MULTIPLIERS, key.strip_suffix("th")?))
}

/// Words that carry a number, but are as often mere turns of speech.
fn loose_word(key: &str) -> Option<u32> {
    match key {
        "none" => Some(0),
        "once" | "single" | "singly" | "ones" => Some(1),
        "twice" | "double" | "doubled" | "doubles" | "both" | "pair" | "pairs" | "couple" => {
            Some(2)
        }
        "thrice" | "triple" | "tripled" | "treble" | "trebled" => Some(3),
        "quadruple" => Some(4),
        _ => cardinal(key.strip_suffix("fold")?),
    }
}

/// The old names of a die's faces, and plurals such as "sixes".
fn face(key: &str) -> Option<u32> {
    match key.strip_suffix('s').unwrap_or(key) {
        "nought" => Some(0),
        "ace" => Some(1),
        "deuce" => Some(2),
        "trey" => Some(3),
        "cater" | "quater" | "quatre" => Some(4),
        "cinque" => Some(5),
        "sice" | "sixe" => Some(6),
        singular => unit(singular),
    }
}
