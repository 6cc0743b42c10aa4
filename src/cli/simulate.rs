//! `astragal simulate`

use super::{
    ADVISER, Failure,
    game_args::GameArgs,
    progress::watch,
    run_args::{RunArgs, count, for_each_seat, number},
};
use crate::{
    analysis::{Agent, Plan, Start, Stopped, affordable_games, counted, grouped, simulate},
    view::figures::{heading, simulation},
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
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let engine = self.game.playable_engine(Start::Usual)?;
        let agents = for_each_seat(&self.agents, engine.rules.seats.count)?;
        let Args { first_game, rotate, .. } = self;
        let mut plan = Plan { first_game, agents, rotate, ..self.run.plan() };
        let tally = watch(|job| -> Result<_, Stopped> {
            plan.games = self.games.map_or_else(|| affordable_games(&engine, &plan, job), Ok)?;
            simulate(&engine, &plan, job)
        })?;
        let games = plan.games;
        let text = match self.run {
            RunArgs { json: true, .. } => {
                format!("{}\n", simulation::json(&engine.rules, &plan, &tally))
            }
            RunArgs { csv: true, .. } => simulation::csv(&plan, &tally),
            _ => simulation::text(
                &heading(&engine.rules, &self.game.choices.readings),
                &plan,
                &tally,
                ADVISER,
            ),
        };
        write!(anstream::stdout(), "{text}")?;
        if self.games.is_none() && games < Plan::default().games {
            let games = counted(games, "game");
            writeln!(
                anstream::stderr(),
                "note: only {games}, as they take so long; ask for more with `--games`"
            )?;
        }
        match games - tally.games {
            0 => Ok(()),
            left => Err(Failure::refused(
                format!("interrupted after {} of {} games", grouped(tally.games), grouped(games)),
                format!(
                    "`--first-game {} --games {left}` plays the rest",
                    first_game + tally.games
                ),
            )),
        }
    }
}
