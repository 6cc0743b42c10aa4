//! The text that a new game starts from.

use crate::{
    evidence::{Identity, Record, Selector, Text, Witness},
    limits,
    rules::{Document, Provenance},
    syntax::{
        File,
        ast::{Header, Item},
        format::format,
    },
};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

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
/// Of more records than a game can have as sources.
const RECORDS_DECLARED: usize = 12;
const RECORDS_LISTED: usize = 500;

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
    if !text.records().is_empty() {
        return record_lines(text, taken);
    }
    let Ok(witness) = text.witness(&Selector::default()) else { return vec![] };
    // The marks of pages and footnotes are no words.
    let body = witness.first_words(PHRASE_WORDS);
    let is_found = |phrase: &String| {
        text.holds(&Selector { identity: Identity::Phrase(phrase.clone()), ..Selector::default() })
    };
    let (reference, language) = (text.citation().unwrap_or(file_name), language(&witness));
    let line = |phrase| {
        format!(
            "source {} {}{language}\n  containing \"{phrase}\"",
            free_name(stem, taken),
            quoted(reference)
        )
    };
    Some(plain(&body)).filter(is_found).map(line).into_iter().collect()
}

/// Of a long list, most records tell of a board that was found, and not of play. So only the fullest are
/// declared, and the rest follow as comments.
fn record_lines(text: &Text, taken: &mut Vec<String>) -> Vec<String> {
    let mut ids = FxHashSet::default();
    let length =
        |record: &Record| record.field("Content").or(record.field("Rules")).map(|it| it.len());
    let records = text.records().iter().filter(|it| length(it).is_some() && ids.insert(&it.id));
    let mut records = Vec::from_iter(records);
    let mut room = limits::SOURCES.saturating_sub(taken.len());
    if records.len() > room {
        records.sort_by_key(|it| Reverse(length(it)));
        room = room.min(RECORDS_DECLARED);
    }
    let line = |(at, record): (usize, &&Record)| {
        let reference = record.citation.as_deref().unwrap_or(&record.id);
        let field = record.field("Content").is_none().then(|| "Rules".to_owned());
        let identity = Identity::Record(record.id.clone());
        let witness =
            text.witness(&Selector { identity, field: field.clone(), ..Selector::default() });
        format!(
            "{}source {} {} record {}{}{}",
            if at < room && witness.is_ok() { "" } else { "# " },
            free_name(reference, taken),
            quoted(reference),
            record.id,
            field.map(|it| format!(" field {it}")).unwrap_or_default(),
            witness.map(|it| language(&it)).unwrap_or_default(),
        )
    };
    let mut lines = Vec::from_iter(records.iter().take(RECORDS_LISTED).enumerate().map(line));
    if records.len() > room {
        let others = records.len() - room;
        lines.insert(
            room,
            format!(
                "\n# The text has {others} shorter records. To cite one, take the # from its line."
            ),
        );
    }
    lines
}

fn language(witness: &Witness) -> String {
    let name = witness.foreign_language().filter(|it| it.chars().all(char::is_alphabetic));
    name.map(|it| format!(" language {}", it.to_lowercase())).unwrap_or_default()
}

fn heading(title: &str, sources: &[String]) -> String {
    let mut text = format!("game {}\n", quoted(title));
    if let Some(name) =
        sources.iter().find_map(|line| line.strip_prefix("source ")?.split(' ').next())
    {
        text += &format!(
            "\n# End each rule with where it comes from: [{name} \"first words ... last words\"] or [assumed]\n"
        );
        text.extend(sources.iter().map(|line| format!("{line}\n")));
    }
    text
}

/// The first word, as a name that can begin a citation.
fn free_name(words: &str, taken: &mut Vec<String>) -> String {
    let words: String = words.nfc().collect();
    let is_name = |word: &&str| (3..=60).contains(&word.len());
    let is_letter = |c: char| {
        matches!(
            c.general_category_group(),
            GeneralCategoryGroup::Letter | GeneralCategoryGroup::Mark
        )
    };
    let word = words.split(|c| !is_letter(c)).find(is_name);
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
