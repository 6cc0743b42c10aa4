//! The English names of numbers.

pub const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
pub const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// The faces of a die, from 1.
pub const PIPS: [&str; 3] = ["ace", "deuce", "trey"];

/// The value of one word, such as `six`, `twenty` or `ace`.
pub fn value_of(word: &str) -> Option<i32> {
    let among = |words: &[&str]| words.iter().position(|it| it.eq_ignore_ascii_case(word));
    let value = among(&UNITS).or(among(&TENS).map(|at| 10 * at + 20));
    value.or(among(&PIPS).map(|at| at + 1)).map(|it| it as i32)
}

/// The number on the dice that `aces`, `sixes` or `4s` counts.
pub fn face_counted(word: &str) -> Option<i32> {
    let single = word.strip_suffix(['s', 'S'])?;
    single.parse().ok().or_else(|| value_of(single)).or_else(|| value_of(single.strip_suffix('e')?))
}
