//! `astragal cite`

use super::{Failure, game_args::GameArgs};
use std::io::Write;

/// Write references for a game, with its readings and fingerprint, and for its sources
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal cite mygame.game --format bibtex > mygame.bib")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// For a reader, for LaTeX, or for Zotero and Pandoc
    #[arg(long, value_enum, default_value_t = Format::Text, conflicts_with = "json")]
    format: Format,
    /// The same as --format csl
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Bibtex,
    Csl,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let references = self.game.file()?.references(&self.game.choices.choices())?;
        let text = match if self.json { Format::Csl } else { self.format } {
            Format::Text => references.to_string(),
            Format::Bibtex => references.bibtex(),
            Format::Csl => format!("{}\n", references.json()),
        };
        Ok(write!(anstream::stdout(), "{text}")?)
    }
}
