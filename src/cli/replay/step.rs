//! Steps through a game, and answers questions about it.

use crate::{
    cli::{
        Failure,
        console::{ask, command, give_reasons},
        play::person::why_not,
    },
    notation::record::Session,
    syntax::printable,
    view::text,
};
use std::io::Write;

const HELP: &str = "  Enter, back  one throw or move on, or back
  NUMBER, end  go to that throw or move, or to the last
  why          the rules behind what has just happened
  why not      the moves that the rules take away now
  why MOVE     whether a move would be legal now
  position     the position, as `--position` takes it
  quit         stop
";

pub fn step_through(
    out: &mut impl Write,
    whole: &Session,
    mark: &dyn Fn(usize) -> String,
) -> Result<(), Failure> {
    let (engine, end) = (whole.engine, whole.history().len());
    writeln!(out, "Press Enter to go on, or type `back`, `why`, `help` or `quit`.")?;
    let (mut at, mut shown) = (0, None);
    loop {
        if shown.replace(at) != Some(at) {
            show(out, whole, at, mark)?;
        }
        let Some(line) = ask(out, &format!("{at} of {end}"))? else { return Ok(()) };
        let (word, rest) = command(&line);
        match (word.as_str(), rest) {
            ("quit" | "q" | "exit", _) => return Ok(()),
            ("" | "next" | "n", _) if at == end => return Ok(()),
            ("" | "next" | "n", _) => at += 1,
            ("back" | "b" | "undo", _) => at = at.saturating_sub(1),
            ("end", _) => at = end,
            ("position", _) => {
                writeln!(out, "{}", printable(&engine.position(whole.state_at(at))))?
            }
            ("why", "") if at == 0 => writeln!(out, "Nothing has happened yet.")?,
            ("why", "") => give_reasons(out, engine, &text::why_happened(whole, at - 1))?,
            ("why", question) => {
                let mut then = whole.clone();
                then.rewind(at);
                why_not(out, &then, question)?;
            }
            _ => match word.parse::<usize>() {
                Ok(number) => at = number.min(end),
                Err(_) => write!(out, "{HELP}")?,
            },
        }
    }
}

fn show(
    out: &mut impl Write,
    whole: &Session,
    at: usize,
    mark: &dyn Fn(usize) -> String,
) -> std::io::Result<()> {
    writeln!(out, "\n{}", text::coloured_board(whole.engine, whole.state_at(at)))?;
    if at > 0 {
        writeln!(out, "{}{}", text::sentence(whole, at - 1), mark(at - 1))?;
    }
    match at == whole.history().len() {
        true => writeln!(out, "{}", text::ending(whole)),
        false => writeln!(out, "{}.", text::prompt(whole.engine, whole.state_at(at))),
    }
}
