//! `astragal odds`

use super::{Failure, game_args::GameArgs};
use std::io::Write;

/// Show the exact chance of each throw
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal odds mygame.game")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let odds = self.game.game()?.odds();
        let text = if self.json { format!("{}\n", odds.json()) } else { odds.to_string() };
        Ok(write!(anstream::stdout(), "{text}")?)
    }
}
