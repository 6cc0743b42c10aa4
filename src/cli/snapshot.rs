//! `astragal snapshot`

use super::{ADVISER, Failure, replay};
use crate::{
    cli::disk,
    notation::record::{
        Session,
        snapshot::{self, Change},
    },
    remedy::Remedy,
    rules::Choices,
    syntax::{Code, Diagnostic, printable},
    view::text,
};
use std::io::Write;

/// Record seeded playthroughs beside a game, or show where an edit has changed them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal snapshot mygame.game")]
pub struct Args {
    /// .game files; the playthroughs of each are kept in NAME.plays
    #[arg(value_name = "FILE", required = true)]
    games: Vec<String>,
    /// Keep the playthroughs as they are now
    #[arg(long)]
    accept: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let mut faults = vec![];
        for game in &self.games {
            match self.compare(game) {
                Ok(news) => writeln!(anstream::stdout(), "{}", printable(&news))?,
                Err(Failure::Mistakes(mistakes)) => faults.extend(mistakes),
                Err(other) => return Err(other),
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(Failure::Mistakes(faults)) }
    }

    fn compare(&self, game: &str) -> Result<String, Failure> {
        let document = disk::read_game(game)?;
        let game_path = disk::game_path(game).ok_or_else(|| {
            Failure::call(
                format!("`{game}` is a bundled game, which has no folder to keep a snapshot in"),
                format!("give a .game file; `astragal new mygame --like {game}` makes one"),
            )
        })?;
        let engine = document.engine(&Choices::default())?;
        let sessions = snapshot::playthroughs(&engine).map_err(|it| it.diagnostic(&engine))?;
        let path = game_path.with_extension("plays");
        if !disk::is_within(&path, disk::folder_of(game_path)) {
            return Err(disk::Error::leads_out(&path).into());
        }
        // Reading it as records keeps `--accept` from writing over anything else.
        let old = path.exists().then(|| replay::read(&path)).transpose()?;
        let change = old.as_ref().map(|old| snapshot::first_change(&old[0].game.file, &sessions));
        let news = match change {
            Some(Some(change)) if !self.accept => {
                return Err(report(game, &change, &sessions).into());
            }
            Some(None) if !self.accept => return Ok(format!("{}: no change", path.display())),
            Some(None) => "no change",
            Some(Some(_)) => "accepted",
            None => "recorded",
        };
        let name = game_path.file_name().unwrap_or_default().to_string_lossy();
        disk::rewrite(&path, &snapshot::text(&sessions, &name))?;
        Ok(format!("{}: {news}", path.display()))
    }
}

fn report(game: &str, change: &Change, sessions: &[Session]) -> Diagnostic {
    let (session, at) = (&sessions[change.game], change.entries);
    let hint = ADVISER.say(Remedy::AcceptSnapshot { file: game });
    let mut fault =
        Diagnostic::error(Code::PlayChanged, &change.old, "the play changes here", hint)
            .with_note(format!(
                "now: {}",
                change.new.as_deref().unwrap_or("the playthrough has ended")
            ))
            .with_note(format!(
                "from this position:\n{}",
                text::board(session.engine, session.state_at(at)).trim_end()
            ));
    let (engine, state) = (session.engine, session.state_at(at));
    let mut then = session.clone();
    then.rewind(at);
    let old_move = change.old.text().split('#').next().and_then(|it| it.split_once(" moves "));
    let reasons = match old_move.map(|(_, text)| text) {
        Some(old) if !then.moves().is_empty() && then.moves_meant(old).is_empty() => {
            text::why_illegal(engine, state, then.moves(), old)
        }
        _ if at < session.history().len() => text::why_happened(session, at),
        _ => vec![],
    };
    fault.notes.extend(reasons.iter().map(|reason| reason.render(engine)));
    fault
}
