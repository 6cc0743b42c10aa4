//! Words that mean the same as the language's own, so that a line loses nothing by the change.

use super::Failed;
use crate::syntax::{same_noun, token::Kind};

/// What people write, and what the language might have for it.
pub const OTHER_WORDS: &[(&[&str], &[&str])] = &[
    (&["if", "whenever", "while", "once", "provided"], &["when", "on"]),
    (&["when", "after", "upon"], &["on"]),
    (&["when there are", "when there is"], &["when"]),
    (&["unless there are", "unless there is"], &["unless"]),
    (&["except when", "except if", "except", "until"], &["unless"]),
    (&["and then", ", then", ", and", "then"], &[",", ":"]),
    (&["and", "&", ";"], &[","]),
    (&["roll", "cast", "toss"], &["throw"]),
    (&["rolls", "casts"], &["throws"]),
    (&["die", "sticks", "lots"], &["dice"]),
    (&["path", "route", "course"], &["track"]),
    (&["squares", "square", "cells", "space"], &["spaces"]),
    (&["men", "counters", "tokens", "pawns"], &["pieces"]),
    (&["board of"], &["board line of"]),
    (&["title", "name"], &["game"]),
    (&["test"], &["example"]),
    (&["opponent", "opponent's", "opponents", "opposing", "enemy's"], &["enemy"]),
    (&["my", "your", "his", "her", "their", "friendly"], &["own"]),
    (&["take another turn", "take another throw", "play again", "go again"], &["throw again"]),
    (&["move", "go"], &["move piece"]),
    (&["moving"], &["move"]),
    (&["return", "put", "move", "remove", "take"], &["send"]),
    (&["lose a turn", "skip a turn", "lose next turn", "skip next turn"], &["miss 1 turn"]),
    (&["skip", "lose"], &["miss"]),
    (&["backwards", "backward"], &["back"]),
    (&["move backwards", "moving backwards", "moving backward"], &["backward"]),
    (&["lands", "land"], &["landing"]),
    (&["by exact throw", "with exact throw", "exact"], &["exactly"]),
    (&["cannot", "can't", "can’t"], &["not can"]),
    (&["are finished", "have finished"], &["finished"]),
    (&["are captured"], &["captured"]),
    (&["is at least", "at least", "=>"], &[">="]),
    (&["is at most", "at most", "=<"], &["<="]),
    (&["is more than", "is greater than", "more than", "greater than"], &[">"]),
    (&["is less than", "less than", "fewer than"], &["<"]),
    (&["==", "equals", "is", "are", "counts", "scores", "gives", ":", "->"], &["="]),
    (&["<>"], &["!="]),
    (&["&&", "&", ","], &["and"]),
    (&["||", "|"], &["or"]),
    (&["!"], &["not"]),
    (&["-", "–", "—", "..", "...", "->", "→", "through", "until"], &["to"]),
    (&["x", "×", "*"], &["by"]),
    (&["or", ",", "/", "and"], &["|"]),
    (&["=", ",", ";", "-", "->"], &[":"]),
    (&["on", "at", "by", "into", "are"], &["in"]),
    (&["with", "at", "for"], &["on", "of"]),
    (&["for each", "each", "for"], &["per"]),
    (&["borne off", "born off", "beared off"], &["finished"]),
    (&["have been borne off", "are borne off", "is borne off"], &["finished"]),
    (&["bearing off", "bear off", "to bear off"], &["finishing", "finish"]),
    (&["on the bar", "on bar", "in the bar"], &["in reserve"]),
    (&["the bar"], &["reserve"]),
    (&["the beginning"], &["start"]),
    (&["lower die", "lowest die", "smaller die"], &["lowest"]),
    (&["higher die", "highest die", "larger die"], &["highest"]),
    (&["hit", "hits", "kill", "cut", "captures"], &["capture", "capturing"]),
    (&["hitting", "killing"], &["capturing", "capture"]),
    (&["overtaking", "jumping over", "passing over", "jumping"], &["passing"]),
    (&["reroll", "rethrow", "extra throw", "another throw", "extra turn"], &["throw again"]),
    (&["disallow", "prohibit", "ban"], &["forbid"]),
];

/// Likewise for words that read as names, singular or plural. Where the word before is given, it must be that.
const OTHER_NAMES: &[(&str, &[&str], &str)] = &[
    ("", &["bar"], "reserve"),
    ("to", &["beginning", "base", "yard"], "start"),
    ("", &["doublet"], "doubles"),
    ("", &["hitting", "hit", "killing"], "capturing"),
    ("", &["backwards"], "backward"),
    ("", &["opponent"], "enemy"),
    ("send", &["opponent", "enemy"], "victim"),
    ("own", &["man", "counter", "token", "pawn"], "pieces"),
    ("enemy", &["man", "counter", "token", "pawn"], "pieces"),
    ("miss", &["a"], "1"),
    ("", &["ace"], "1"),
    ("", &["deuce"], "2"),
];

/// The built-in name for a word that follows some text.
pub fn built_in_name(before: &str, word: &str) -> Option<&'static str> {
    let before = before.split_whitespace().next_back().unwrap_or_default();
    let is_meant = |(after, words, _): &&(&str, &[&str], &str)| {
        (after.is_empty() || after.eq_ignore_ascii_case(before))
            && words.iter().any(|it| same_noun(it, &word.to_lowercase()))
    };
    OTHER_NAMES.iter().rfind(is_meant).map(|it| it.2)
}

/// Whether a word is one that English wants here and the language does without.
pub fn is_spare(failed: &Failed, at: usize) -> bool {
    let (before, after) = (&failed.words[..at], failed.words[..failed.body_length()].get(at + 1));
    let follows = |word| before.last().is_some_and(|it| it.is(word));
    let follows_number = before.last().is_some_and(|it| it.kind == Kind::Number);
    let precedes_number = after.is_some_and(|it| it.kind == Kind::Number);
    let counts_pieces = before.iter().take(2).any(|it| it.is("pieces"));
    match failed.words[at].text.to_lowercase().as_str() {
        // At the end, one of these is a statement cut short, not a word too many.
        "the" | "a" | "an" | "is" | "are" | "has" | "have" => after.is_some(),
        // Before a number, these say what it is the number of.
        "to" | "of" | "on" | "at" => after.is_some() && !precedes_number,
        "space" | "spaces" | "square" | "squares" => follows_number || precedes_number,
        "steps" | "points" => follows_number,
        "then" => after.is_none(),
        "back" => after.is_some_and(|it| it.is("to")),
        "from" => follows("leaving") || follows("players") || follows(":"),
        "each" => counts_pieces && after.is_none(),
        "players" => before.first().is_some_and(|it| it.is("players")),
        _ => false,
    }
}
