//! `astragal render`

use super::{
    Failure,
    game_args::{GameArgs, position},
    output::{check_ending, deliver},
    usage::UsageArgs,
};
use crate::DrawOptions;
use std::path::PathBuf;

/// Draw the board, its tracks and its pieces as SVG
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal render mygame.game -o board.svg\n  astragal render mygame.game --usage --against finish=exact -o wear.svg"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Where the pieces are [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Leave out the tracks and the legend
    #[arg(long)]
    plain: bool,
    /// Use only black, white and grey
    #[arg(long)]
    monochrome: bool,
    /// Set these words under the picture
    #[arg(long, value_name = "WORDS")]
    caption: Option<String>,
    #[command(flatten)]
    usage: UsageArgs,
    /// Write to a file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        check_ending(self.output.as_deref(), &["svg"])?;
        let options = DrawOptions::default().plain(self.plain).monochrome(self.monochrome);
        let options = options.caption(self.caption.as_deref().unwrap_or_default());
        let picture = match self.position.as_deref() {
            _ if self.usage.usage => self.usage.draw(&self.game, &options)?,
            None => self.game.file()?.draw(&self.game.choices.choices(), &options)?,
            given => position(&self.game.game()?, given)?.draw(&options),
        };
        deliver(self.output.as_deref(), &picture)
    }
}
