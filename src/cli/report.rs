//! `astragal report`

use super::{
    Failure,
    check::SourceArgs,
    game_args::GameArgs,
    output::{check_ending, deliver},
    progress::watch,
    run_args::count,
    site::SiteArgs,
};
use crate::{ReportOptions, analysis::Plan};
use std::path::PathBuf;

/// Write a page to publish: the board, the rules beside their source, the odds and the readings
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal report mygame.game --source account.txt -o mygame.html"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    sources: SourceArgs,
    /// Check against the sources, but leave their words out of the page
    #[arg(long)]
    no_source_text: bool,
    /// Let the reader play the game in the page, against the computer and under any reading
    #[arg(long)]
    playable: bool,
    #[command(flatten)]
    site: SiteArgs,
    /// How many games for each option [default: up to 100,000; fewer for long games or slow rules]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = Plan::default().seed)]
    seed: u64,
    /// Go on however long it takes
    #[arg(long)]
    patient: bool,
    /// Write to a file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        check_ending(self.output.as_deref(), &["html", "htm"])?;
        let file = self.sources.file_of(&self.game)?;
        let options = ReportOptions::default().source_text(!self.no_source_text);
        let options = options.seed(self.seed).patient(self.patient);
        let options = self.games.into_iter().fold(options, ReportOptions::games);
        let (choices, kit) =
            (self.game.choices.choices(), self.playable.then(|| self.site.kit()).transpose()?);
        let page = watch(|job| file.report_with(&choices, &options.job(job), kit.as_ref()))?;
        deliver(self.output.as_deref(), &page)
    }
}
