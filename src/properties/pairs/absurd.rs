//! The same statements with something wrong: each is refused with a hint, or else can be played.

use super::{LAWS, STATEMENTS, game, longer};
use crate::{
    engine::{Engine, Streams, Work},
    properties::invariants::document,
    rules::Choices,
    view::english,
};

const NUMBERS: [&str; 8] = ["0", "17", "121", "256", "999999999", "4@0", "4@9", "(0 - 1)"];
const NAMES: [&str; 4] = ["nothing", "", "finished", "main"];

fn statements() -> impl Iterator<Item = &'static str> {
    let short = STATEMENTS["short forms"].iter().filter_map(|it| it.split(" == ").next());
    let listed = ["others", "oddities"].into_iter().flat_map(|it| STATEMENTS[it].iter().copied());
    listed.chain(short).chain(LAWS.iter().map(|law| law.statement))
}

/// Returns whether it could be played.
fn is_played(text: &str) -> bool {
    let (read, choices) = (document(text), Choices::default());
    assert!(read.mistakes().iter().all(|it| !it.hint.is_empty()));
    let Ok(rules) = read.rules(&choices) else { return false };
    english::sheet(&read, &rules, &[]);
    let Ok(engine) = Engine::compile(rules) else { return false };
    let (mut state, mut work) = (engine.start().clone(), Work::default());
    let played = engine.play_out_at_random(&mut state, &mut Streams::new(0, 0), 30, &mut work);
    played.is_ok() && !engine.position(&state).is_empty()
}

/// Returns how many were played, and how many refused.
fn try_all(games: impl Iterator<Item = String>) -> (usize, usize) {
    let tried = games.map(|text| std::panic::catch_unwind(|| is_played(&text)).map_err(|_| text));
    let tried = Vec::from_iter(tried);
    let wrong = Vec::from_iter(tried.iter().filter_map(|it| it.as_ref().err().cloned()));
    assert!(wrong.is_empty(), "in these games:\n{}", wrong.join("\n\n"));
    let played = tried.iter().filter(|it| **it == Ok(true)).count();
    (played, tried.len() - played)
}

/// The statement with each word in turn made absurd.
fn spoilt(statement: &str) -> Vec<String> {
    let words = Vec::from_iter(statement.split_inclusive([' ', ',', ':']));
    let mut all = vec![];
    for (at, word) in words.iter().enumerate() {
        let bare = word.trim_end_matches([' ', ',', ':']);
        let others = if bare.parse::<u32>().is_ok() { &NUMBERS[..] } else { &NAMES };
        for other in others.iter().filter(|_| bare.contains(char::is_alphanumeric)) {
            all.push(words[..at].concat() + &word.replace(bare, other) + &words[at + 1..].concat());
        }
    }
    all
}

#[test]
fn absurd_numbers_and_unknown_names_are_refused_or_played() {
    let all = statements().flat_map(spoilt).step_by((7 / longer() as usize).max(1));
    let (played, refused) = try_all(all.map(|it| game(&[&it])));
    assert!(played > 50 && refused > 200, "{played} played, and {refused} refused");
}

#[test]
fn a_mistake_elsewhere_in_the_file_is_survived() {
    let games = statements().flat_map(|statement| {
        let text = game(&[statement]);
        let ways = |line: &&str| {
            [text.replacen(line, "", 1), text.replacen(line, &line.replace('1', "0"), 1)]
        };
        Vec::from_iter(STATEMENTS["game"].iter().flat_map(ways))
    });
    let (played, refused) = try_all(games.step_by((7 / longer() as usize).max(1)));
    assert!(played > 50 && refused > 50, "{played} played, and {refused} refused");
}
