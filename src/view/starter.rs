//! The text that a new game starts from.

use crate::{
    evidence::{Identity, Record, Selector, Text},
    rules::{Document, Provenance},
    syntax::{
        File,
        ast::{Header, Item},
        format::format,
    },
};

const RULES: &str = "\
# A line that begins with # is a comment. Change these rules until they are your game's.

players 2

# The board, and the way that pieces go over it. Try also: board ring of 40, board grid of 3 by 8
board line of 20
track main = 1 to 20, off

# Pieces wait in reserve, and come in by the count of a throw.
pieces 3

# For sticks or shells, write: dice 4 sticks: flat | round
# and then what each fall is worth: throw 3 flat = 5
dice 1: 1 to 6
throw again on 6

forbid landing on own piece
capture by landing: send victim to start
finish by passing

win when all own pieces finished

# An example is a test, which `astragal check` runs.
example \"a piece that is hit starts again\" {
  given P1: 3; P2: 5
  P1 throws 2, moves 3 to 5
  expect P2 at reserve
}
";

/// How many of a text's first words it is recognised by.
const PHRASE_WORDS: usize = 8;

/// A small game that plays at once, with these `source` lines.
pub fn starter(title: &str, sources: &[String]) -> String {
    tidy(format!("{}\n{RULES}", heading(title, sources)))
}

/// A copy of a game under a new title, with these `source` lines besides its own.
pub fn copy_of(game: &Document, title: &str, sources: &[String]) -> String {
    let text = &game.tree.file.text;
    let named =
        game.tree.lines.iter().find(|line| matches!(line.item, Item::Header(Header::Game(_))));
    let (start, end) = named.map_or((0, 0), |line| (line.whole.start, line.whole.end));
    let rest = &text[end..];
    tidy(format!(
        "{}{}{}",
        &text[..start],
        heading(title, sources),
        rest.strip_prefix('\n').unwrap_or(rest)
    ))
}

/// The `source` lines by which `check` will know this text: one for each of its records, if it has
/// any. Their names are not among `taken`, and are added to it. None if the text has no words.
pub fn source_lines(text: &Text, taken: &mut Vec<String>) -> Vec<String> {
    let file_name = text.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = file_name.split('.').next().unwrap_or_default();
    let mut declare = |name: &str, reference: &str, identity: String| {
        format!("source {} {} {identity}", free_name(name, taken), quoted(reference))
    };
    if !text.records().is_empty() {
        let of_record = |record: &Record| {
            let reference = record.citation.as_deref().unwrap_or(&record.id);
            declare(reference, reference, format!("record {}", record.id))
        };
        return text.records().iter().map(of_record).collect();
    }
    let body =
        text.witness(&Selector::default()).map_or("", |witness| &text.as_str()[witness.bytes()]);
    let first_words = |count| body.split_whitespace().take(count).collect::<Vec<_>>().join(" ");
    let is_found = |phrase: &String| {
        text.holds(&Selector { identity: Identity::Phrase(phrase.clone()), ..Selector::default() })
    };
    // The last of them may be half of a word that is broken across lines.
    let phrase =
        (1..=PHRASE_WORDS).rev().map(first_words).map(|words| plain(&words)).find(is_found);
    let reference = text.citation().unwrap_or(file_name);
    phrase
        .map(|phrase| declare(stem, reference, format!("\n  containing \"{phrase}\"")))
        .into_iter()
        .collect()
}

fn heading(title: &str, sources: &[String]) -> String {
    let mut text = format!("game {}\n", quoted(title));
    if let Some(name) = sources.first().and_then(|line| line.split(' ').nth(1)) {
        text += &format!(
            "\n# End each rule with where it comes from: [{name} \"first words ... last words\"] or [assumed]\n"
        );
        text.extend(sources.iter().map(|line| format!("{line}\n")));
    }
    text
}

/// The first word, as a name that can begin a citation.
fn free_name(words: &str, taken: &mut Vec<String>) -> String {
    let word = words.split(|c: char| !c.is_ascii_alphabetic()).find(|word| word.len() > 2);
    let word =
        word.map(str::to_lowercase).filter(|word| !Provenance::WORDS.contains(&word.as_str()));
    let word = word.unwrap_or("text".into());
    let mut names =
        (1..).map(|count| if count == 1 { word.clone() } else { format!("{word}{count}") });
    let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
    taken.push(name.clone());
    name
}

/// Without what cannot stand between quotes, and short enough for one statement.
fn plain(words: &str) -> String {
    let inside = |c: char| match c {
        '"' | '“' | '”' | '„' => '\'',
        _ if c.is_control() => ' ',
        _ => c,
    };
    words.chars().take(400).map(inside).collect()
}

fn quoted(words: &str) -> String {
    format!("\"{}\"", plain(words))
}

fn tidy(text: String) -> String {
    format(&File::new("", text.as_str())).unwrap_or(text)
}
