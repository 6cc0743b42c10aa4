//! `astragal compare`

use super::{
    Failure,
    check::SourceArgs,
    game_args::{ChoiceArgs, game_file},
    progress::watch,
    run_args::{RunArgs, count},
};
use crate::{CompareOptions, GameFile, analysis::Agent};
use std::io::Write;

/// Show what each reading does to the game, or set several games side by side
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal compare mygame.game\n  astragal compare mygame.game --grid finish,capture\n  astragal compare old.game new.game"
)]
pub struct Args {
    /// .game files, or the names of bundled games
    #[arg(required = true, value_name = "GAME")]
    game: Vec<String>,
    #[command(flatten)]
    choices: ChoiceArgs,
    /// Play every combination of the options of these readings, and vary no others
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    grid: Vec<String>,
    /// Who plays each seat, or all of them: search, search:1 to search:9, perfect. Random play is set beside theirs
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    agents: Vec<Agent>,
    /// Also measure how often a skilled player beats random ones
    #[arg(long)]
    skill: bool,
    /// How many games for each row [default: up to 100,000; fewer for long games or slow rules]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let files: Vec<GameFile> =
            self.game.iter().map(|game| game_file(game)).collect::<Result<_, _>>()?;
        self.sources.refuse_unknown_names(&files)?;
        let (choices, options) = (self.choices.choices(), self.options());
        let found = match &files[..] {
            [file] => {
                let file = self.sources.texts()?.add_to(&self.game[0], file);
                watch(|job| file.compare(&choices, &options.job(job)))?
            }
            _ if !self.grid.is_empty() => {
                return Err(Failure::call(
                    "`--grid` is for the readings of one game",
                    "give one game, or leave `--grid` out",
                ));
            }
            _ => watch(|job| files[0].compare_with(&files[1..], &choices, &options.job(job)))?,
        };
        let text = match self.run {
            RunArgs { json: true, .. } => format!("{}\n", found.json()),
            RunArgs { csv: true, .. } => found.csv(),
            _ => found.to_string(),
        };
        Ok(write!(anstream::stdout(), "{text}")?)
    }

    fn options(&self) -> CompareOptions {
        let options = CompareOptions::default()
            .grid(&Vec::from_iter(self.grid.iter().map(|name| name.trim())))
            .agents(&Vec::from_iter(self.agents.iter().copied().map(crate::Agent)))
            .skill(self.skill)
            .seed(self.run.seed)
            .max_throws(self.run.max_throws)
            .threads(self.run.threads())
            .patient(self.run.patient);
        self.games.into_iter().fold(options, CompareOptions::games)
    }
}
