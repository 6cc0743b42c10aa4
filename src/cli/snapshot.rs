//! `astragal snapshot`

use super::{Failure, game_args::game_file, replay};
use crate::{Choices, cli::disk, syntax::printable};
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
        let file = game_file(game)?;
        let game_path = disk::game_path(game).ok_or_else(|| {
            Failure::call(
                format!("`{game}` is a bundled game, which has no folder to keep a snapshot in"),
                format!("give a .game file; `astragal new mygame --like {game}` makes one"),
            )
        })?;
        let game = file.game(&Choices::default())?;
        let snapshot = game.snapshot()?;
        let path = game_path.with_extension("plays");
        if !disk::is_within(&path, disk::folder_of(game_path)) {
            return Err(disk::Error::leads_out(&path).into());
        }
        // Reading it as records keeps `--accept` from writing over anything else.
        let old = path.exists().then(|| replay::read(&path)).transpose()?;
        let old = old.as_ref().map(|records| &records[0].game.file);
        let news = match old.map(|old| game.check_snapshot(&old.name, &old.text)) {
            Some(Err(change)) if !self.accept => return Err(change.into()),
            Some(Ok(())) if !self.accept => return Ok(format!("{}: no change", path.display())),
            Some(Ok(())) => "no change",
            Some(Err(_)) => "accepted",
            None => "recorded",
        };
        disk::rewrite(&path, &snapshot)?;
        Ok(format!("{}: {news}", path.display()))
    }
}
