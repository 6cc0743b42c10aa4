//! Turns what was just played into an `example`.

use super::{
    Folder,
    draft::Draft,
    edit,
    matches::Match,
    problem::{Answer, Problem},
};
use crate::{
    CheckOptions, GameFile,
    engine::Sort,
    notation::record::{Act, Entry, Session},
    rules::{Choices, Document},
    syntax::{File, ast::Item, format::format, in_quotes},
};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Make {
    draft: Draft,
    r#match: Match,
    title: String,
    turns: usize,
    /// It ends at the moment that is shown, and not with a person's last move.
    #[serde(default)]
    to_now: bool,
}

pub fn make(folder: &Folder, Make { draft, r#match: game, title, turns, to_now }: Make) -> Answer {
    let file = draft.file(folder);
    let (document, chosen) = (&file.document, draft.chosen_in(&file));
    let loaded = file.game(&chosen.choices())?;
    let mut session = game.shown(loaded.engine())?;
    // The computer has usually replied by now, and the person may have thrown again.
    let is_own_move = |it: &Entry| game.is_human(it.seat) && matches!(it.act, Act::Move(_));
    if let Some(last) = session.history().iter().rposition(is_own_move).filter(|_| !to_now) {
        session.rewind(last + 1);
    }
    if session.history().is_empty() {
        return Err(Problem::refused("nothing has been played yet", "throw and move first"));
    }
    let title = in_quotes(&title);
    if document.example_titles.iter().any(|it| in_quotes(it) == title) {
        let message = format!("there is already an example called {title}");
        return Err(Problem::refused(message, "give this one another title"));
    }
    let players = chosen.players.map(|count| format!("players {count}"));
    let lines: Vec<String> = players.into_iter().chain(script(&session, turns)).collect();
    let example = format!("example {title} {{\n  {}\n}}", lines.join("\n  "));

    // It goes at the end if it holds by default, and otherwise in an option that makes it hold.
    let text = format!("{}\n\n{example}\n", draft.text.trim_end());
    let at_the_end = (text, Choices::default(), "at the end of the game".to_string());
    let in_options = chosen.readings.iter().filter_map(|(reading, option)| {
        let text = inside(document, reading, option, &example)?;
        let place = format!("inside the option `{option}`, since it holds only there");
        Some((text, Choices::default().with(reading, option), place))
    });
    let passing = |file: &GameFile, choices: &Choices| {
        let audit = file.check(choices, &CheckOptions::default().quick(true));
        audit.map_or(0, |audit| audit.examples_passed())
    };
    let (text, _, place) = std::iter::once(at_the_end)
        .chain(in_options)
        .find(|(text, choices, _)| {
            passing(&draft.file_of(folder, text), choices) > passing(&file, choices)
        })
        .ok_or_else(|| {
            let hint = "an example can depend on one option of a reading, but not on several, \
                on a number or on a variant; go back to the defaults under Readings";
            Problem::refused("this play does not hold as an example", hint)
        })?;
    let mut answer = edit::answer(&draft.text, &text, format!("the example is {place}"));
    (answer["example"], answer["place"]) = (example.into(), place.into());
    Ok(answer)
}

/// The position before the last turns, what was done in them, and where that led.
fn script(session: &Session, turns: usize) -> Vec<String> {
    let (engine, history, now) = (session.engine, session.history(), session.state());
    let by_turn = history.chunk_by(|a, b| a.seat == b.seat);
    let first = history.len() - by_turn.rev().take(turns.max(1)).map(<[_]>::len).sum::<usize>();
    let mut lines = vec![format!("given {}", engine.position(session.state_at(first)))];
    for (at, entry) in history.iter().enumerate().skip(first) {
        let deed = match entry.act {
            Act::Fall(_) => format!("throws {}", entry.text),
            Act::Move(made) if engine.edge(made).sort == Sort::Pass => "passes".into(),
            Act::Move(_) => format!("moves {}", entry.text),
        };
        let goes_on = at > first && history[at - 1].seat == entry.seat;
        match lines.last_mut().filter(|_| goes_on && matches!(entry.act, Act::Move(_))) {
            Some(line) => *line += &format!(", {deed}"),
            None => lines.push(format!("P{} {deed}", entry.seat + 1)),
        }
    }
    let position = engine.position(now);
    let sides = position.split("; ").take(engine.piece_ranges.len());
    let sides = sides.filter_map(|side| side.split_once(": "));
    lines.extend(sides.map(|(seat, pieces)| format!("expect {seat} at {pieces}")));
    lines.push(match engine.outcome(now) {
        None => format!("expect turn P{}", now.seat() + 1),
        Some(outcome) if outcome.is_draw() => "expect draw".into(),
        Some(outcome) => match outcome.winners().next() {
            Some(seat) => format!("expect P{} wins", seat + 1),
            None => format!("expect P1 ranks {}", outcome.ranks()[0]),
        },
    });
    lines
}

/// The game's text with the example in the block of an option.
fn inside(document: &Document, reading: &str, option: &str, example: &str) -> Option<String> {
    let (file, reading) = (&document.tree.file, document.reading(reading)?);
    let name = &reading.options.iter().find(|it| it.name == option)?.span;
    let mut options = document.tree.lines.iter().flat_map(|line| {
        if let Item::Choice(choice) = &line.item { &choice.options[..] } else { &[] }
    });
    let option = options
        .find(|it| (it.whole.start..it.whole.end).contains(&name.start))
        .filter(|_| !reading.is_variant)?;
    let after_brace = option.whole.end + file.text[option.whole.end..].find('{')? + 1;
    let last = option.lines.last().filter(|last| !last.has_braces());
    let at = last.map_or(after_brace, |last| last.whole.end);
    let (before, after) = file.text.split_at(at);
    let text =
        format!("{before}\n    {}\n  {}", example.replace('\n', "\n    "), after.trim_start());
    // Someone who keeps the file tidy should not have to tidy this.
    let is_tidy = format(file).is_ok_and(|tidy| tidy == file.text);
    Some(format(&File::new("", text.as_str())).ok().filter(|_| is_tidy).unwrap_or(text))
}
