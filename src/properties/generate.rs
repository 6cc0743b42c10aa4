//! Writes a game from a tape of bytes, each of which picks one way to go on from `phrases.txt`.

use std::{collections::BTreeMap, sync::LazyLock};

/// A phrase's name, and one way to write it.
pub type Way = (&'static str, &'static str);

pub static PHRASES: LazyLock<BTreeMap<&str, Vec<&str>>> =
    LazyLock::new(|| sections("src/properties/phrases.txt"));

/// The indented lines of a file, under their headings.
pub fn sections(path: &str) -> BTreeMap<&'static str, Vec<&'static str>> {
    let (mut phrases, mut name) = (BTreeMap::<_, Vec<_>>::new(), "");
    let lines = std::fs::read_to_string(path).unwrap().leak().lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix("  ") {
            Some(way) => phrases.entry(name).or_default().push(way),
            None => name = line,
        }
    }
    phrases
}

/// What a game may be based on.
pub const BASE: &str = "players 2 to 3\nboard line of 12\ntrack main = 1 to 12, off\npieces 2
dice 1: 1 to 4\ncapture by landing: send victim to start\nrule blocks: forbid landing on own piece
safe 3, 5\nreading end {\nexact default { finish exactly }\npass { finish by passing }\n}
win when all own pieces finished";

/// After so many bytes, or the end of the tape, every phrase is written in its simplest way.
const LONGEST_TAPE: usize = 300;

pub struct Writer<'a> {
    tape: &'a [u8],
    /// Ways that are to be taken whatever the tape says, the last of them first.
    pub forced: Vec<Way>,
    pub taken: Vec<Way>,
}

pub fn game(tape: &[u8]) -> String {
    Writer::new(tape).game()
}

/// The text before the first `<name>`, the name, and the text after it.
pub fn first_phrase(text: &str) -> Option<(&str, &'static str, &str)> {
    text.match_indices('<').find_map(|(at, _)| {
        let (name, after) = text[at + 1..].split_once('>')?;
        Some((&text[..at], *PHRASES.get_key_value(name)?.0, after))
    })
}

/// The phrases that declare the names in a text.
pub fn declarations(text: &str) -> impl Iterator<Item = &'static str> {
    let is_used = |word: &str| text.split(|c: char| !c.is_alphabetic()).any(|it| it == word);
    PHRASES.keys().copied().filter(move |name| name.strip_prefix("declare ").is_some_and(is_used))
}

impl Writer<'_> {
    pub fn new(tape: &[u8]) -> Writer<'_> {
        Writer { tape: &tape[..tape.len().min(LONGEST_TAPE)], forced: vec![], taken: vec![] }
    }

    pub fn game(&mut self) -> String {
        let mut text = self.phrase("game");
        loop {
            let is_new = |name: &&str| self.taken.iter().all(|way| way.0 != *name);
            let Some(name) = declarations(&text).find(is_new) else { break };
            text = format!("{text}\n{}", self.phrase(name));
        }
        text.replace("<>", "").replace(" // ", "\n")
    }

    fn phrase(&mut self, name: &'static str) -> String {
        let (ways, byte) = (&PHRASES[name], self.tape.split_off_first().copied().unwrap_or(0));
        let forced = self.forced.pop_if(|way| way.0 == name);
        let way = forced.unwrap_or((name, ways[usize::from(byte) % ways.len()]));
        self.taken.push(way);
        let (mut text, mut rest) = (String::new(), way.1);
        while let Some((before, inner, after)) = first_phrase(rest) {
            text = text + before + &self.phrase(inner);
            rest = after;
        }
        text + rest
    }
}
