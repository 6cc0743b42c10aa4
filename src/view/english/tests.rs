//! Every form of the language is in a frozen game or in `every_form.game`, so these reach them all.

use super::wording::Wording;
use crate::{
    rules::{Choices, Document, Rules, resolve::Declaration},
    syntax::{
        File,
        ast::{Item, Line, Statement},
        built_in,
        frozen::{every_form, frozen_games},
    },
};
use std::collections::BTreeSet;

/// Runs a test on each statement that a sheet can show.
fn each_statement(mut test: impl FnMut(&Wording, &Statement)) {
    let games = frozen_games();
    let find = |file: &str| games.iter().find(|it| it.name.ends_with(file)).cloned();
    for file in games.iter().cloned().chain([every_form()]) {
        let document = Document::read(file, &find);
        let rules = Rules::lower(&document, document.select(&Choices::default()).unwrap()).unwrap();
        let wording = Wording::new(&document, &rules);
        for line in &document.tree.lines {
            let lines = Line::all_in(std::slice::from_ref(line));
            let statements = || lines.iter().filter_map(|line| line.statement());
            let reading =
                if let Item::Choice(choice) = &line.item { &choice.name.word } else { "" };
            let names = rules
                .names
                .under(reading, statements().flat_map(|it| Declaration::all_of(it)).collect());
            statements()
                .for_each(|it| test(&Wording { names: wording.names.with(&names), ..wording }, it));
        }
    }
}

#[test]
fn no_statement_is_left_in_the_language() {
    each_statement(|wording, statement| {
        let english = wording.statement(statement);
        assert!(!english.contains('`'), "{english}");
    });
}

/// Takes a few words out of each statement: if it still parses, its English must change.
#[test]
fn no_part_of_a_statement_is_lost_in_english() {
    let mut lost = BTreeSet::new();
    each_statement(|wording, statement| {
        let english = wording.statement(statement);
        for (words, shorter) in statement.shortenings() {
            if wording.statement(&shorter) == english {
                lost.insert(format!("`{words}` in `{}`", statement.span.text()));
            }
        }
    });
    assert!(lost.is_empty(), "{lost:#?}");
}

/// Each way for an author to take a word, with `@` for the word.
const DECLARATIONS: [&str; 13] = [
    "replace dice 2 @: 1 to 3",
    "replace dice 2 @s: open | shut\nthrow any = 1, 2",
    "replace dice 2: @ | plain\nthrow any = 1, 2",
    "throw @: 1, 1 = 3\nthrow other = 1, 2",
    "pieces 1 @",
    "track @ = 1 to 6, off",
    "spaces @ = 3, 4",
    "mark @ per piece",
    "counter @ per player",
    "define @ = own pieces in 7",
    "action @: end turn",
    "reading @ from 2 to 4 default 3",
    "reading unchosen {\n usual default {}\n yes { define @ = 2 }\n}",
];

/// Each place where a word can stand.
const USES: [&str; 12] = [
    "forbid @ = 2",
    "forbid @",
    "forbid landing in @",
    "forbid piece is @",
    "forbid P2 is @",
    "forbid own pieces @",
    "on landing: send piece to @",
    "on landing: add 1 to @",
    "on landing: @ misses 1 turn",
    "on landing when @ in 5: end turn",
    "spaces some = @",
    "replace pieces @ men",
];

/// What the last rule of a small game does, and its English.
fn lowered_and_worded(declaration: &str, rule: &str) -> Option<(String, String)> {
    let text = format!(
        "board line of 12\ntrack path = 1 to 12, off\npieces 2 men\ndice 2: 1 to 3\n\
         win when own men in 12\n{declaration}\n{rule}"
    );
    let document = Document::read(File::new("", text), &|_| None);
    let rules = Rules::lower(&document, document.select(&Choices::default()).ok()?).ok()?;
    let english =
        Wording::new(&document, &rules).statement(document.tree.lines.last()?.statement()?);
    Some((format!("{:?}", (&rules.core, &rules.regions, &rules.kinds)), english))
}

/// An author takes a built-in word, and uses it. Then either it plays as the built-in word would, or
/// as any other name of the author's would; and the English must be that of whichever it is.
#[test]
fn a_word_with_two_meanings_is_worded_as_it_is_played() {
    const OWN: &str = "zzz";
    let words = [&built_in::QUANTITIES[..], &built_in::REGIONS, &built_in::PLAYERS[..5]].concat();
    let (mut wrong, mut built_in_wins, mut author_wins) = (vec![], 0, 0);
    // The bare word `pieces` is also a phrase, which no other name can stand in for.
    for word in BTreeSet::from_iter(words).into_iter().filter(|it| *it != "pieces") {
        for (declaration, rule) in DECLARATIONS.iter().flat_map(|it| USES.map(|rule| (it, rule))) {
            let game = |declared: &str, used: &str| {
                // Only built-in words may follow `pieces` without `in`.
                let rule = rule.replace('@', used).replace("own pieces zzz", "own pieces in zzz");
                let (play, english) =
                    lowered_and_worded(&declaration.replace('@', declared), &rule)?;
                Some((play.replace(OWN, word), english.replace(OWN, word)))
            };
            let Some((play, english)) = game(word, word) else { continue };
            let twins = [game(OWN, word), game(OWN, OWN)].map(|it| it.filter(|it| it.0 == play));
            built_in_wins += usize::from(twins[0].is_some());
            author_wins += usize::from(twins[1].is_some());
            if !twins.iter().flatten().any(|twin| twin.1 == english) {
                wrong.push(format!("{word}: {declaration}; {rule}: {english}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(built_in_wins > 100 && author_wins > 100, "{built_in_wins} and {author_wins}");
}
