//! What scripts and programs rely on: the flags, the keys of the JSON, the columns of the CSV, and the library.

use crate::run::{Folder, astragal};
use astragal::{ChoiceError, Choices, Error, Fall, Game, Mistake, Move, Outcome, State};
use serde_json::Value;
use std::{
    collections::BTreeSet,
    fmt::{Debug, Display},
    hash::Hash,
};

/// A line may be added to this file, but never changed or taken out.
const PROMISED: &str = include_str!("promises.txt");

/// It fills every list that the commands print: it has other dice, an example that fails, and two options that clash.
const DASH: &str = r#"game "Dash"
source notes "Notes" containing "two men each"
board line of 6
track path = 1 to 6, off
pieces 2 [notes "two men each"]
dice 1: 1 to 2
dice 1: 1 to 3 when own pieces finished = 1
finish by passing
win when all own pieces finished
reading one { free default { }
  shut { forbid move when value = 1 } }
reading two { free default { }
  shut { forbid move when value = 2 } }
"#;
const CLASH: &str = "board line of 6\nboard line of 7\n";
const WRONG: &str = "example \"wrong\" {\nP1 throws 1\nexpect no moves\n}\n";
const RECORD: &str = "astragal record 1\ngame dash.game\nP1 throws 1\nP2 throws 1\n";

/// Each is run with `--json`.
const CALLS: [&str; 11] = [
    "list",
    "check dash.game --source notes.txt",
    "check wrong.game",
    "check clash.game",
    "explain dash.game",
    "odds dash.game",
    "moves dash.game --throw 1",
    "replay dash.record",
    "simulate dash.game --games 20",
    "solve dash.game --throw 1",
    "compare dash.game --games 20 --skill",
];

/// The first words of the lines under a heading of a command's help.
fn listed(help: &str, heading: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    let entry = |line: &str| line.trim().split("  ").next().unwrap().to_owned();
    lines.take_while(|line| !line.is_empty()).map(entry).collect()
}

fn flags(found: &mut BTreeSet<String>) {
    for command in listed(&astragal(&["-h"]).stdout, "Commands:") {
        let help = astragal(&[&command, "-h"]).stdout;
        // What a value is called in the help is only wording.
        let names = listed(&help, "Options:").into_iter().filter(|it| !it.contains("--help"));
        let names =
            names.map(|it| it.split_once(" <").map_or(it.clone(), |it| it.0.to_owned() + " _"));
        found.extend(names.map(|name| format!("{command} {name}")));
        found.insert(command);
    }
}

/// Every path to a value, with its type.
fn keys(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| keys(&format!("{path}[]"), item, found));
            "array"
        }
        // Its keys are the game's own.
        Value::Object(_) if path.ends_with(".chosen") => "object",
        Value::Object(entries) => {
            return entries.iter().for_each(|(key, it)| keys(&format!("{path}.{key}"), it, found));
        }
    };
    found.insert(format!("{path}: {kind}"));
}

#[test]
fn the_commands_have_the_flags_keys_and_columns_that_are_promised() {
    let folder = Folder::new()
        .with("dash.game", DASH)
        .with("notes.txt", "They have two men each.")
        .with("wrong.game", format!("{DASH}{WRONG}"))
        .with("clash.game", CLASH)
        .with("dash.record", RECORD);
    let mut found = BTreeSet::new();
    flags(&mut found);
    for call in CALLS {
        let words: Vec<&str> = call.split(' ').collect();
        let run = |format| folder.run(&[&words[..], &[format]].concat());
        let output = run("--json");
        let json = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output}"));
        keys(&format!("{} json ", words[0]), &json, &mut found);
        if found.contains(&format!("{} --csv", words[0])) {
            let table = run("--csv").stdout;
            let columns = table.lines().next().unwrap().split(',').zip(1..);
            found.extend(columns.map(|(name, at)| format!("{} csv {at:02} {name}", words[0])));
        }
    }
    let promised: BTreeSet<String> = PROMISED.lines().map(String::from).collect();
    let only_in = |a: &BTreeSet<_>, b| Vec::from_iter(a.difference(b).cloned()).join("\n");
    let (broken, new) = (only_in(&promised, &found), only_in(&found, &promised));
    assert!(broken.is_empty(), "these are promised, and are gone:\n{broken}");
    assert!(new.is_empty(), "add these to promises.txt, if they are to stay for good:\n{new}");
}

/// The compiler is the judge of this: it stops building if a signature or a trait of the library changes.
const _: fn(&Game, &Fall, &Outcome) = |game, fall, outcome| {
    fn is_plain<T: Clone + Debug + Send + Sync + 'static>() {}
    fn is_key<T: Display + Eq + Hash>() {}
    fn is_error<T: std::error::Error>() {}
    fn yields<T>(_: impl Iterator<Item = T>) {}
    is_plain::<(Game, State, Fall, Move, Outcome, Choices, Error, Mistake, ChoiceError)>();
    _ = (is_key::<State>, is_key::<Move>, is_error::<Error>, is_error::<Mistake>);
    _ = (is_error::<ChoiceError>, Fall::to_string, Fall::eq, Outcome::eq, Choices::eq);

    let _: fn(Choices, &str, &str) -> Choices = Choices::with;
    let _: Choices = Choices::default().players(2usize);

    let _: fn(&str, &str, &Choices) -> Result<Game, Error> = Game::load;
    let _: fn(&str, &Choices) -> Result<Game, Error> = Game::bundled;
    let _: Result<Game, Error> = Game::load_with("", "", &Choices::default(), |_: &str| None);
    let _: (&str, usize, State) = (game.title(), game.players(), game.start());
    let _: fn(&Game, &str) -> Result<State, Error> = Game::position;
    yields::<&'static str>(Game::bundled_names());
    yields::<(&str, &str)>(game.readings());

    let state = game.start();
    let _: (usize, Vec<Fall>, Vec<Move>) = (state.seat(), state.falls(), state.moves());
    let _: (Option<Outcome>, bool) = (state.outcome(), state.is_stalled());
    let _: fn(&mut State, &Fall) -> Result<(), Error> = State::throw;
    let _: fn(&mut State, &Move) -> Result<(), Error> = State::play;
    let _: f64 = fall.probability();
    yields::<u32>(fall.values());
    let _: (&[u16], &[u16], bool) = (outcome.ranks(), outcome.scores(), outcome.is_draw());
    yields::<usize>(outcome.winners());

    let _: fn(Vec<Mistake>) -> Error = Error::Mistakes;
    let _: fn(ChoiceError) -> Error = Error::Choice;
    let _: [Error; 2] = [Error::UnknownGame(String::new()), Error::Illegal];
    let _: [fn(&Mistake) -> &str; 4] =
        [Mistake::code, Mistake::message, Mistake::hint, Mistake::file];
    let _: [fn(&Mistake) -> usize; 2] = [Mistake::line, Mistake::column];
    let _: [fn(&ChoiceError) -> &str; 2] = [ChoiceError::message, ChoiceError::hint];
};
