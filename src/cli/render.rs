//! `astragal render`

use super::{
    Failure,
    game_args::{GameArgs, position},
    output::{check_ending, deliver},
};
use crate::{
    cli::disk,
    engine::Engine,
    view::svg::{self, Detail},
};
use std::path::PathBuf;

/// Draw the board, its tracks and its pieces as SVG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal render mygame.game -o board.svg")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Where the pieces are [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Leave out the tracks and the legend
    #[arg(long)]
    plain: bool,
    /// Write to a file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        check_ending(self.output.as_deref(), &["svg"])?;
        let rules = disk::read_game(&self.game.game)?.rules(&self.game.choices.choices())?;
        let detail = if self.plain { Detail::Plain } else { Detail::Full };
        let picture = if rules.faults.is_empty() || self.position.is_some() {
            let engine = Engine::compile(rules).map_err(Failure::Mistakes)?;
            let state = position(&engine, self.position.as_deref())?;
            svg::board(&engine.rules, Some((&engine, &state)), detail)
        } else {
            svg::board(&rules, None, detail)
        };
        deliver(self.output.as_deref(), &picture)
    }
}
