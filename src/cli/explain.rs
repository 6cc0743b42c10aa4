//! `astragal explain`

use super::{Failure, check::SourceArgs, game_args::GameArgs};
use crate::Error;
use std::io::Write;

/// Write a game's rules in English, each with its source and how far that is checked
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal explain mygame.game --markdown > rules.md")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    sources: SourceArgs,
    /// Print Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let sheet = self.sources.file_of(&self.game)?.explain(&self.game.choices.choices())?;
        let text = match (self.json, self.markdown) {
            (true, _) => format!("{}\n", sheet.json()),
            (_, true) => sheet.markdown(),
            _ => sheet.to_string(),
        };
        write!(anstream::stdout(), "{text}")?;
        // Such rules can be read, but the reader must know that they cannot be played.
        match sheet.faults() {
            [] => Ok(()),
            faults => Err(Error::Mistakes(faults.to_vec()).into()),
        }
    }
}
