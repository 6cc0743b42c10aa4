//! A person's turn to choose.

use crate::{
    cli::{
        Failure,
        console::{ask, command, give_reasons},
    },
    engine::Move,
    notation::record::Session,
    syntax::{nearest, printable},
    view::text::{
        self, coloured_board, padded, why_happened, why_illegal, why_refused, widest, wrapped,
    },
};
use std::io::{self, Write};

const HELP: &str = "  NUMBER       make the move with that number; Enter makes the only one
  FROM to TO   make that move, or hear why it is illegal
  why          the rules behind what has just happened
  why not      the moves that the rules take away now
  why MOVE     whether a move is legal, without making it
  undo         take back your last move; the dice will fall the same way
  board        draw the board again
  position     the position, as `--position` takes it
  quit         stop playing
";

/// The most entries that one `why` goes back over.
const MOST_EXPLAINED: usize = 12;

pub enum Wish {
    Play(Move),
    Undo,
    Quit,
}

/// `since` is the entry of the last choice that a person made, if there is one.
pub fn choose(
    out: &mut impl Write,
    session: &Session,
    since: Option<usize>,
) -> Result<Wish, Failure> {
    let (engine, moves) = (session.engine, session.moves());
    show_choices(out, session)?;
    loop {
        let Some(line) = ask(out, &format!("P{}", session.state().seat() + 1))? else {
            return Ok(Wish::Quit);
        };
        let (word, rest) = command(&line);
        let typed = move_typed(session, &line);
        let numbered = line.trim_end_matches([')', '.']).parse::<usize>().ok();
        let picked = numbered.and_then(|number| moves.get(number.checked_sub(1)?));
        if let Some(&chosen) =
            picked.or(moves.first().filter(|_| line.is_empty() && moves.len() == 1))
        {
            return Ok(Wish::Play(chosen));
        }
        if let [chosen] = session.moves_meant(&typed)[..] {
            return Ok(Wish::Play(chosen));
        }
        match (word.as_str(), rest) {
            ("quit" | "q" | "exit", "") => return Ok(Wish::Quit),
            ("undo" | "u", "") if since.is_some() => return Ok(Wish::Undo),
            ("undo" | "u", "") => writeln!(out, "There is no move to take back.")?,
            ("help" | "h" | "?", _) => write!(out, "{HELP}")?,
            ("board" | "moves", "") => show_choices(out, session)?,
            ("position", "") => writeln!(out, "{}", printable(&engine.position(session.state())))?,
            ("why", "") => {
                let end = session.history().len();
                for index in since.unwrap_or(0).max(end.saturating_sub(MOST_EXPLAINED))..end {
                    give_reasons(out, engine, &why_happened(session, index))?;
                }
            }
            ("why", question) => why_not(out, session, question)?,
            _ if line.is_empty() || numbered.is_some() => match moves.len() {
                1 => writeln!(out, "Press Enter to make the only move, or type `help`.")?,
                count => writeln!(out, "Type a number from 1 to {count}, or `help`.")?,
            },
            _ => match nearest(&word, &["quit", "undo", "help", "board", "position", "why"]) {
                Some(meant) if rest.is_empty() => writeln!(out, "Did you mean `{meant}`?")?,
                _ => why_not(out, session, &line)?,
            },
        }
    }
}

/// Answers `why not`, `why MOVE` and `why not MOVE`.
pub fn why_not(out: &mut impl Write, session: &Session, question: &str) -> io::Result<()> {
    let (engine, state) = (session.engine, session.state());
    let reasons = match question.strip_prefix("not ").unwrap_or(question) {
        "not" if session.moves().is_empty() => vec![],
        "not" => why_refused(engine, state),
        text => why_illegal(engine, state, session.moves(), &move_typed(session, text)),
    };
    if reasons.is_empty() {
        writeln!(out, "No rule takes a move away now.")?;
    }
    give_reasons(out, engine, &reasons)
}

/// A move as a record would write it, from `7-10`, `7 10`, `move 7 to 10` or `A1 TO A2`.
fn move_typed(session: &Session, line: &str) -> String {
    let has_capitals = |name: &str| name.chars().any(char::is_uppercase);
    let rules = &session.engine.rules;
    let keeps_case = rules.board.spaces.iter().any(|space| has_capitals(&space.name));
    if !session.moves_meant(line).is_empty() {
        return line.into();
    }
    let line = if keeps_case { line.into() } else { line.to_lowercase() };
    let line = ["move ", "moves ", "from "]
        .iter()
        .fold(&*line, |line, word| line.trim_start_matches(word));
    let words: Vec<&str> = line.split([' ', '-', '>']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [from, to] if to != "to" && !rules.core.actions().any(|action| action.name == from) => {
            format!("{from} to {to}")
        }
        _ => line.into(),
    }
}

fn show_choices(out: &mut impl Write, session: &Session) -> io::Result<()> {
    let board = coloured_board(session.engine, session.state());
    writeln!(out, "\n{board}\n{}:", text::prompt(session.engine, session.state()))?;
    let texts: Vec<String> = session.moves().iter().map(|&it| session.move_text(it)).collect();
    let width = widest(&texts);
    let digits = texts.len().to_string().len();
    let choices = texts
        .iter()
        .zip(1..)
        .map(|(text, number)| format!("{number:digits$}) {}", padded(text, width)));
    let list = printable(&wrapped("  ", choices, "   "));
    list.lines().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}
