//! `astragal replay`
//!
//! A record names its game but does not hold it, so `find_game` has to look for that on the disk. The
//! record is then played again under today's rules and not trusted, since they may have changed.

mod find_game;
mod judging;
mod step;

use super::{Failure, game_args::game_file};
use crate::{
    Error, Game, GameFile,
    analysis::Effort,
    budgets::RECORD_EFFORT,
    check::Finding,
    cli::disk,
    engine::{Engine, Streams},
    limits::TEXT_BYTES,
    notation::record::{Deed, Record, Session},
    syntax::{Code, Diagnostic, Span},
    view::{audit::finding_json, figures::Marks, text},
};
use judging::{JudgeArgs, Judging};
use serde_json::{Value, json};
use std::{
    io::Write,
    path::{Path, PathBuf},
};

/// Check a record against the rules, and show the game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal replay first.record --step")]
pub struct Args {
    /// A file that `play --record` or `snapshot` wrote
    record: PathBuf,
    /// The .game file or bundled game to hold it against [default: the one that it names]
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// Go through it a move at a time, and ask why
    #[arg(long, conflicts_with_all = ["why", "json"])]
    step: bool,
    /// Name the rules behind each throw and move
    #[arg(long, conflicts_with = "json")]
    why: bool,
    #[command(flatten)]
    judge: JudgeArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Each game of a file makes its own index of the falls.
const EFFORT_A_FALL: u64 = 1000;
const OUTDATED: &str = "the game's rules have changed since this record was made";

pub(super) fn read(path: &Path) -> Result<Vec<Record>, Failure> {
    Ok(Record::read_all(&disk::read_text(path, TEXT_BYTES)?)?)
}

/// A choice that the game does not offer is the record's fault, not the call's.
pub(super) fn game_for(record: &Record, file: &GameFile) -> Result<Game, Failure> {
    file.as_recorded(record).game(&record.choices).map_err(|error| {
        let Error::Choice(error) = error else { return error.into() };
        let fault = Diagnostic::error(Code::BadRecord, &record.game, error.message, error.hint);
        fault.with_note("the game may have changed since this record was made").into()
    })
}

/// The game as far as the rules allow it, and the first line that they do not. Earlier games of the file have `spent` work.
fn follow<'a>(
    record: &Record,
    engine: &'a Engine,
    streams: Streams,
    spent: u64,
) -> Result<(Session<'a>, Option<Diagnostic>), Failure> {
    let mut session = record.begin(engine, streams)?;
    for line in &record.lines {
        if spent > 0 && spent + session.effort() > RECORD_EFFORT {
            return Ok((session, Some(too_much(&line.span))));
        }
        let Err(mut fault) = session.follow(line) else { continue };
        let (state, legal) = (session.state(), session.moves());
        if let Deed::Moves(seat, text) = &line.deed
            && *seat == state.seat()
            && !legal.is_empty()
            && session.moves_meant(text).is_empty()
        {
            let reasons = text::why_illegal(engine, state, legal, text);
            fault.notes.extend(reasons.iter().map(|reason| reason.render(engine)));
        }
        fault.notes.extend(record.is_outdated(engine).then(|| OUTDATED.into()));
        return Ok((session, Some(fault)));
    }
    Ok((session, None))
}

fn too_much(span: &Span) -> Diagnostic {
    let message = "the games of this file take too long to follow";
    Diagnostic::error(Code::Limit, span, message, "put them in several files")
}

/// The game of a record, ready to be played on.
pub(super) fn unfinished<'a>(
    record: &Record,
    engine: &'a Engine,
    streams: Streams,
) -> Result<Session<'a>, Failure> {
    let hint = "start another with a new `--record`, and no `--resume`";
    match follow(record, engine, streams, 0)? {
        _ if record.is_outdated(engine) => Err(Failure::refused(OUTDATED, hint)),
        (_, Some(fault)) => Err(fault.into()),
        (session, _) if session.ended().is_some() => {
            Err(Failure::refused("the game in this record is over", hint))
        }
        (session, _) => Ok(session),
    }
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let (mut out, mut games) = (anstream::stdout().lock(), vec![]);
        let replayed = self.replay_all(&mut out, &mut games);
        let faults = match &replayed {
            Ok(()) if self.json => &[][..],
            Err(Failure::Mistakes(faults)) if self.json => faults,
            _ => return replayed,
        };
        let finding =
            |it: &Diagnostic| finding_json(&Finding { diagnostic: it.clone(), board: None });
        let findings: Value = faults.iter().map(finding).collect();
        writeln!(
            out,
            "{}",
            json!({ "ok": faults.is_empty(), "findings": findings, "games": games })
        )?;
        replayed
    }

    fn replay_all(&self, out: &mut impl Write, games: &mut Vec<Value>) -> Result<(), Failure> {
        let named = self.game.as_deref().map(game_file).transpose()?;
        let (records, mut spent, mut judging) = (read(&self.record)?, 0, Judging::default());
        let have_one_game = |a: &Record, b: &Record| {
            (a.game.text(), &a.choices, a.fingerprint) == (b.game.text(), &b.choices, b.fingerprint)
        };
        for (number, alike) in records.chunk_by(have_one_game).enumerate() {
            if spent > RECORD_EFFORT {
                return Err(too_much(&alike[0].game).into());
            }
            let file = match &named {
                Some(file) => file.clone(),
                None => GameFile::of(
                    find_game::find_game(&alike[0], &self.record)?,
                    alike[0].game.text(),
                ),
            };
            let game = game_for(&alike[0], &file)?;
            judging.player = None;
            for (at, record) in alike.iter().enumerate() {
                if number + at > 0 && !self.json {
                    writeln!(out)?;
                }
                spent += self.replay(record, game.engine(), spent, &mut judging, out, games)?;
            }
            spent += Effort::to_load(&file.document, game.engine());
        }
        Ok(())
    }

    /// Returns the work that it took.
    fn replay(
        &self,
        record: &Record,
        engine: &Engine,
        spent: u64,
        judging: &mut Judging,
        out: &mut impl Write,
        games: &mut Vec<Value>,
    ) -> Result<u64, Failure> {
        let (session, fault) = follow(record, engine, Streams::new(0, 0), spent)?;
        let marks = self.judge.marks(&session, judging)?;
        if self.json {
            let game = games.push_mut(summary(record, &session));
            marks.iter().for_each(|it| it.add_to(game, &session));
        } else {
            write!(out, "{}", text::heading(&engine.rules))?;
            self.show(out, &session, marks.as_ref())?;
        }
        if let Some(fault) = fault {
            return Err(fault.into());
        }
        if record.is_outdated(engine) {
            writeln!(anstream::stderr(), "warning: {OUTDATED}, but every move is still legal")?;
        }
        Ok(session.effort() + EFFORT_A_FALL * engine.rules.falls.len() as u64)
    }

    fn show(
        &self,
        out: &mut impl Write,
        session: &Session,
        marks: Option<&Marks>,
    ) -> Result<(), Failure> {
        let mark = |index| marks.map(|it| it.of(index)).unwrap_or_default();
        if self.step {
            return step::step_through(out, session, &mark);
        }
        writeln!(out)?;
        let digits = session.history().len().to_string().len();
        for index in 0..session.history().len() {
            if !self.why {
                writeln!(
                    out,
                    "{:digits$}  {}{}",
                    index + 1,
                    text::sentence(session, index),
                    mark(index)
                )?;
                continue;
            }
            let reasons = text::why_happened(session, index);
            let mut lines: Vec<String> =
                reasons.iter().map(|it| it.render(session.engine)).collect();
            lines.extend(mark(index).strip_prefix(' ').map(String::from));
            let indented = lines.join("\n").replace('\n', &format!("\n{:digits$}  ", ""));
            writeln!(out, "{:digits$}  {indented}", index + 1)?;
        }
        let board = text::coloured_board(session.engine, session.state());
        writeln!(out, "\n{board}\n{}", text::ending(session))?;
        Ok(marks.map_or(Ok(()), |it| write!(out, "\n{}", it.summary(session)))?)
    }
}

fn summary(record: &Record, session: &Session) -> Value {
    json!({
        "game": record.game.text(),
        "rules_changed": record.is_outdated(session.engine),
        "throws": session.throws(),
        "moves": session.history().len() as u64 - session.throws(),
        "position": session.engine.position(session.state()),
        "result": session.result(),
    })
}
