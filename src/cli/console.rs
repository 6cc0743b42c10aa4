//! What `play` and `replay` say and ask.

use super::Failure;
use crate::{engine::Engine, limits, syntax::printable, view::text::Reason};
use std::io::{self, BufRead, IsTerminal, Read, Write};

/// The next line that is typed, or none at the end of input.
pub fn ask(out: &mut impl Write, prompt: &str) -> Result<Option<String>, Failure> {
    write!(out, "{prompt}> ")?;
    out.flush()?;
    let mut line = vec![];
    let read = io::stdin().lock().take(limits::LINE_BYTES as u64).read_until(b'\n', &mut line);
    let line = printable(String::from_utf8_lossy(&line).replace('\t', " ").trim());
    let is_closed = !read.is_ok_and(|bytes| bytes > 0);
    // A terminal has shown it already.
    if is_closed || !io::stdin().is_terminal() {
        writeln!(out, "{line}")?;
    }
    Ok((!is_closed).then_some(line))
}

/// The first word in lower case, and the rest.
pub fn command(line: &str) -> (String, &str) {
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    (first.to_lowercase().replace("why?", "why"), rest.trim().trim_end_matches('?'))
}

pub fn give_reasons(out: &mut impl Write, engine: &Engine, reasons: &[Reason]) -> io::Result<()> {
    reasons.iter().try_for_each(|reason| writeln!(out, "{}", reason.render(engine)))
}
