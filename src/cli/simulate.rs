//! `astragal simulate`

use super::{
    Failure,
    game_args::GameArgs,
    progress::watch,
    run_args::{RunArgs, count, for_each_seat, number},
    solution_file::LoadArgs,
};
use crate::{
    SimulateOptions,
    analysis::{Agent, Plan, Start, counted, grouped},
};
use std::io::Write;

/// Play many games and count the results
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal simulate mygame.game --games 100000")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play [default: 10,000; fewer if they take very long]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// Who plays each seat, or all of them: random, search, search:1 to search:9, perfect
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "random")]
    agents: Vec<Agent>,
    /// Move the agents on by one seat with each game, and count wins by agent
    #[arg(long)]
    rotate: bool,
    /// The number of the first game, to share out a large run
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = number)]
    first_game: u64,
    /// Follow this many games move by move, or `all`, for the use of spaces and the course of play [default: as many as take a moment]
    #[arg(long, value_name = "N", value_parser = watched)]
    watch: Option<u64>,
    #[command(flatten)]
    solution: LoadArgs,
    #[command(flatten)]
    run: RunArgs,
}

fn watched(text: &str) -> Result<u64, String> {
    if text == "all" { Ok(u64::MAX) } else { number(text).map_err(|hint| hint + ", or `all`") }
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let game = self.game.playable_game(Start::Usual)?;
        let agents = for_each_seat(&self.agents, game.players())?;
        let options = SimulateOptions::default()
            .solution(self.solution.strategy(game.engine(), &agents)?)
            .agents(&Vec::from_iter(agents.into_iter().map(crate::Agent)))
            .rotate(self.rotate)
            .first_game(self.first_game)
            .seed(self.run.seed)
            .max_throws(self.run.max_throws)
            .threads(self.run.threads())
            .patient(self.run.patient);
        let options = self.games.into_iter().fold(options, SimulateOptions::games);
        let options = self.watch.into_iter().fold(options, SimulateOptions::watch);
        let found = watch(|job| game.simulate(&options.job(job)))?;
        let (games, played) = (found.games_planned(), found.games());
        let text = match self.run {
            RunArgs { json: true, .. } => format!("{}\n", found.json()),
            RunArgs { csv: true, .. } => found.csv(),
            _ => found.to_string(),
        };
        write!(anstream::stdout(), "{text}")?;
        if self.games.is_none() && games < Plan::default().games {
            let games = counted(games, "game");
            writeln!(
                anstream::stderr(),
                "note: only {games}, as they take so long; ask for more with `--games` and `--patient`"
            )?;
        }
        match games - played {
            0 => Ok(()),
            left => Err(Failure::refused(
                format!("interrupted after {} of {} games", grouped(played), grouped(games)),
                format!(
                    "`--first-game {} --games {left}` plays the rest",
                    self.first_game + played
                ),
            )),
        }
    }
}
