//! Reads records.

use super::{HEADING, Session, VERSION};
use crate::{
    engine::{Engine, Streams, Work},
    limits,
    notation::Unlisted,
    rules::{Choices, Seats},
    syntax::{Code, Diagnostic, File, Span, list_of, nearest},
};
use std::sync::Arc;

/// A record as it is written, which may yet break the rules.
#[derive(Clone, Debug)]
pub struct Record {
    /// A bundled game's name, or a path from the record's folder.
    pub game: Span,
    pub choices: Choices,
    pub fingerprint: Option<u64>,
    position: Option<Span>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Without its comment.
    pub span: Span,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Throws(usize, String),
    Moves(usize, String),
    Result(String),
}

const FIRST_WORDS: [&str; 7] = ["game", "players", "reading", "rules", "position", "P1", "result"];

pub(super) fn fault(
    span: &Span,
    message: impl Into<String>,
    hint: impl Into<String>,
) -> Diagnostic {
    Diagnostic::error(Code::BadRecord, span, message, hint)
}

/// The first word and the rest, both slices of the text.
fn first_word(text: &str) -> (&str, &str) {
    let (first, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (first, rest.trim_start())
}

impl Record {
    /// The records of a file, of which there is at least one.
    pub fn read_all(file: &Arc<File>) -> Result<Vec<Record>, Diagnostic> {
        let (whole, mut records) = (file.span(0..file.text.len()), Vec::<Record>::new());
        let not_a_record = |span: &Span| {
            let hint = format!("a record begins with the line `{HEADING} {VERSION}`");
            fault(span, "this is not the record of a game", hint)
        };
        let mut lines = 0;
        for line in file.text.lines().map(str::trim) {
            if line.len() > limits::FILE_BYTES {
                return Err(Diagnostic::limit(
                    &whole.of(&line[..0]),
                    "bytes in this line",
                    limits::FILE_BYTES,
                ));
            }
            // The name of a file may have a `#` in it.
            let is_name = first_word(line).0 == "game";
            let text = line.split('#').next().filter(|_| !is_name).unwrap_or(line).trim_end();
            let span = whole.of(text);
            lines += usize::from(!text.is_empty());
            let is_full = records.len() == limits::RECORDS;
            match (text.strip_prefix(HEADING).map(str::trim), records.last_mut()) {
                _ if text.is_empty() => {}
                _ if lines > limits::RECORD_LINES => {
                    return Err(Diagnostic::limit(
                        &span,
                        "lines in one file",
                        limits::RECORD_LINES,
                    ));
                }
                (Some(_), _) if is_full => {
                    return Err(Diagnostic::limit(&span, "games in one file", limits::RECORDS));
                }
                (Some(VERSION), _) => records.push(Record {
                    game: whole.of(&text[..0]),
                    choices: Choices::default(),
                    fingerprint: None,
                    position: None,
                    lines: vec![],
                }),
                (Some(_), _) => {
                    let hint = format!("this release reads version {VERSION}; try a newer one");
                    return Err(fault(&span, "this record is in an unknown format", hint));
                }
                (None, Some(record)) => record.add(span)?,
                (None, None) => return Err(not_a_record(&span)),
            }
        }
        match records.iter().find(|record| record.game.text().is_empty()) {
            Some(record) => Err(fault(
                &record.game,
                "this record does not say what was played",
                "add a line such as `game mygame.game`",
            )),
            None if records.is_empty() => Err(not_a_record(&file.span(0..0))),
            None => Ok(records),
        }
    }

    fn add(&mut self, span: Span) -> Result<(), Diagnostic> {
        let (first, rest) = first_word(span.text());
        let wrong = |sample: &str| {
            fault(&span, "this line cannot be read", format!("write it as in {sample}"))
        };
        let deed = match (Seats::parse(first, limits::PLAYERS), first_word(rest)) {
            (Some(seat), ("throws", fall)) => Some(Deed::Throws(seat, fall.into())),
            (Some(seat), ("moves", text)) => Some(Deed::Moves(seat, text.into())),
            (Some(seat), ("passes", "")) => Some(Deed::Moves(seat, "pass".into())),
            (Some(_), _) => return Err(wrong("`P1 throws 3`, `P1 moves 7 to 10` or `P1 passes`")),
            (None, _) => (first == "result").then(|| Deed::Result(rest.into())),
        };
        if let Some(deed) = deed {
            self.lines.push(Line { span, deed });
            return Ok(());
        }
        match first {
            _ if !FIRST_WORDS.contains(&first) => {
                let hint = match nearest(first, &FIRST_WORDS) {
                    Some(word) => format!("did you mean `{word}`?"),
                    None => format!("begin it with {}", list_of(&FIRST_WORDS, "or")),
                };
                let message = format!("a line of a record cannot begin with `{first}`");
                return Err(fault(&span.of(first), message, hint));
            }
            _ if !self.lines.is_empty() => {
                let message = format!("`{first}` comes after play has begun");
                return Err(fault(&span, message, "move it above the first throw"));
            }
            "game" => self.game = span.of(rest),
            "position" => self.position = Some(span.of(rest)),
            "players" => {
                self.choices.players = Some(rest.parse().map_err(|_| wrong("`players 2`"))?);
            }
            "reading" if self.choices.readings.len() > limits::READINGS => {
                return Err(Diagnostic::limit(&span, "readings", limits::READINGS));
            }
            "reading" => {
                let (name, value) =
                    rest.split_once('=').ok_or_else(|| wrong("`reading finish=exact`"))?;
                self.choices = std::mem::take(&mut self.choices).with(name.trim(), value.trim());
            }
            _ => {
                let fingerprint = u64::from_str_radix(rest, 16);
                self.fingerprint =
                    Some(fingerprint.map_err(|_| wrong("`rules 0123456789abcdef`"))?);
            }
        }
        Ok(())
    }

    /// Whether it was played by other rules than these.
    pub fn is_outdated(&self, engine: &Engine) -> bool {
        self.fingerprint.is_some_and(|fingerprint| fingerprint != engine.rules.fingerprint)
    }

    /// The game before its first line; [`Session::follow`] goes on from there.
    pub fn begin<'a>(
        &self,
        engine: &'a Engine,
        streams: Streams,
    ) -> Result<Session<'a>, Diagnostic> {
        let state = match &self.position {
            Some(span) => engine.read_position(span, Unlisted::Refused, &mut Work::default())?,
            None => engine.start().clone(),
        };
        Session::new(engine, state, streams).map_err(|error| error.diagnostic(engine))
    }
}
