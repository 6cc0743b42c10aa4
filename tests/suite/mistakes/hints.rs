//! Follows the hints: a line that one offers must load, and a newcomer must be led to the rule.

use super::{load, whole};
use astragal::{Choices, Error, Game, GameFile, Mistake};

/// A newcomer's line, and after `==>` some words of the statement that was meant. Model-written.
const FIRST_TRIES: &str = include_str!("first_tries.txt");

/// These ask for another line, such as a row of the table of throws.
const OF_LINES_TO_COME: [&str; 2] = ["missing", "fall-without-value"];

fn first_tries() -> impl Iterator<Item = (String, &'static str)> {
    FIRST_TRIES.lines().map(|line| {
        let (tried, meant) = line.split_once(" ==> ").unwrap();
        let pieces = if tried.starts_with("pieces ") { "" } else { "\npieces 3 men" };
        (format!("{tried}{pieces}\nspaces home = 15 to 20"), meant)
    })
}

fn mistakes(text: &str) -> Vec<Mistake> {
    match Game::load("my.game", text, &Choices::default()) {
        Err(Error::Mistakes(all)) => all,
        _ => vec![],
    }
}

/// The text with the whole statement or citation that a hint offers, if it offers one.
fn follow(text: &str, mistake: &Mistake) -> Option<String> {
    let offered = mistake.hint().strip_prefix("write `")?.strip_suffix('`')?;
    let is_line = offered.contains([' ', '[']) && !offered.contains('`');
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let line = &mut lines[mistake.line() - 1];
    // Of the other kinds of mistake, a hint may give only the words for the place that is marked.
    let begins_alike = line.split(' ').next() == offered.split(' ').next();
    if !is_line || mistake.code() != "syntax" && !begins_alike {
        return None;
    }
    let kept = if offered.starts_with('[') { line.find(['[', '('])? } else { 0 };
    let braces = line.find(" {").map_or("", |at| &line[at..]);
    *line = format!("{}{offered}{braces}", &line[..kept]);
    Some(lines.join("\n"))
}

#[test]
fn every_line_that_a_hint_offers_loads() {
    let files =
        [include_str!("beginner.txt"), include_str!("syntax.txt"), include_str!("rules.txt")];
    let files = files.map(|it| it.replace("\r\n", "\n"));
    let cases = files.iter().flat_map(|it| it.trim_end().split("\n\n")).map(String::from);
    let mut followed = 0;
    for case in cases.chain(first_tries().map(|it| it.0)) {
        let text = whole(&case);
        for mistake in mistakes(&text) {
            let Some(mended) = follow(&text, &mistake) else { continue };
            let mut left = mistakes(&mended);
            left.retain(|it| it.line() == mistake.line() && !OF_LINES_TO_COME.contains(&it.code()));
            assert!(left.is_empty(), "{mistake}\n\nleads to\n\n{}", left[0]);
            followed += 1;
        }
    }
    assert!(followed > 40, "only {followed} hints were followed");
}

#[test]
fn nine_first_tries_in_ten_load_or_are_shown_what_was_meant() {
    let is_lost = |(case, meant): &(String, &str)| {
        let error = load(case).err().map(|it| it.to_string());
        error.is_some_and(|it| !advice(&it).contains(meant))
    };
    let lost = Vec::from_iter(first_tries().filter(is_lost));
    assert!(10 * lost.len() <= first_tries().count(), "{lost:#?}");
}

/// An error's notes and hint, without the line that it quotes.
fn advice(error: &str) -> String {
    error.lines().skip_while(|line| !line.trim_start().starts_with("= ")).collect()
}

#[test]
fn no_line_is_offered_that_parses_but_would_be_refused() {
    let cases = [
        "spaces inner = 10 to 20\nforbid entering inner unless value = 1",
        "track main = 1 to 20, off\ntrack far = 20 to 1, off\npieces 3 at 5/far",
        "forbid landing rosettes",
        "variant v { a default {}\nb { forbid landing rosettes } }",
    ];
    for case in cases {
        let text = whole(case);
        assert!(mistakes(&text).iter().all(|it| follow(&text, it).is_none()), "{case}");
    }
    let text = whole("forbid landing rosettes\nspaces rosettes = 4, 8");
    assert_eq!(mistakes(&text)[0].hint(), "write `forbid landing on rosettes`");
}

#[test]
fn no_line_is_offered_that_drops_part_of_the_meaning() {
    let cases = [
        "on no move: cancel throw again",
        "throw any = highest, then 7 - highest",
        "enter only on 6",
        "allow move backwards on 4",
        "players 4\nteams of 2",
        "capture by landing: send victim off the board",
        "on landing in 5: move piece back to 2 each",
        "forbid move when ! entering capturing",
        "capture by landing: take victim off the board for 2 turns",
    ];
    for case in cases {
        let text = whole(case);
        assert!(mistakes(&text).iter().all(|it| follow(&text, it).is_none()), "{case}");
    }
    assert!(mistakes(&whole(cases[0]))[0].hint().contains("`on no move: end turn`"));
}

#[test]
fn lines_that_need_each_other_are_mended_together() {
    let text =
        whole("spaces gates 4, 8\nforbid landing gates\nspaces well 9\nforbid leaving well.");
    let hints = Vec::from_iter(mistakes(&text).iter().map(|it| it.hint().to_owned()));
    assert_eq!(hints[0], "write `spaces gates = 4, 8`");
    assert_eq!(hints[2..], ["write `spaces well = 9`", "write `forbid leaving well`"]);
}

#[test]
fn a_check_and_a_game_that_is_based_on_the_file_give_the_same_hints() {
    let base = whole("hit blots\ncapture by landing: send victim to bar");
    let expected = Vec::from_iter(mistakes(&base).iter().map(|it| it.hint().to_owned()));
    assert!(expected[0].starts_with("the nearest recipe"), "{expected:?}");
    assert_eq!(expected[1], "write `capture by landing: send victim to reserve`");
    let file = GameFile::new_with("heir.game", "based on \"my.game\"", |_| Some(base.clone()));
    let audit = file.check(&Choices::default(), &Default::default()).unwrap();
    assert_eq!(Vec::from_iter(audit.findings().iter().map(|it| it.hint())), expected);
}

#[test]
fn without_a_board_no_line_is_offered_whose_names_are_untried() {
    let game =
        "board 2 by 12\npieces start on first space of track\nspaces home = first 6 of track";
    let found = mistakes(game);
    let hint = found.last().unwrap().hint();
    assert!(!hint.contains("first, 6"), "{hint}");
}

#[test]
fn a_line_is_mended_with_its_numbers_in_words() {
    let found = mistakes(&whole("forbid landing on two opponent pieces"));
    assert_eq!(found[0].hint(), "write `forbid landing on two enemy pieces`");
    let found = mistakes(&whole("mark held per piece\non leaving: unmark piece as held"));
    assert_eq!(found[0].hint(), "write `on leaving: mark piece as not held`");
}

#[test]
fn a_word_of_another_unreadable_line_does_not_pass_for_a_name() {
    for (line, bad) in
        [("pieces 1 hyena shared", "on hyena"), ("spaces inner = rows 1 and 33", "row 1, 33")]
    {
        let found = mistakes(&whole(&format!("{line}\nthe hyena is shared by 33 players")));
        assert!(found.iter().all(|it| !it.hint().contains(bad)), "{found:?}");
    }
}
