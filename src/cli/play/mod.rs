//! `astragal play`
//!
//! The game itself is a session of the library, which can be undone and written as a record. What is
//! here are the three things that need a computer: `table` takes turns among the seats, `person` asks
//! at the terminal, and `keeper` saves the record, so that an interruption does not lose the game.

mod keeper;
pub(super) mod person;
mod table;

use super::{
    Failure,
    game_args::{GameArgs, position, start_of},
    replay,
    run_args::{count, for_each_seat, number},
    solution_file::LoadArgs,
};
use crate::{
    analysis::{Agent, Job, MAX_THROWS, Plan, Player, Start},
    engine::Streams,
    notation::record::Session,
    syntax::nearest,
    view::text,
};
use keeper::Keeper;
use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
};
use table::Table;

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  astragal play mygame.game --agents human,search --record first.record"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Who plays each seat, or all of them: human, random, search, search:1 to search:9, perfect [default: a human against search; against random if the moves are not typed at a terminal]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = seat)]
    agents: Vec<Seat>,
    /// The same seed gives the same dice [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Play this game of the seed, as `simulate` counts them
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = number, requires = "seed")]
    game_number: u64,
    /// Where the pieces are [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Save the game in a new file, as it goes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on with the game that is in the record
    #[arg(long, requires = "record", conflicts_with_all = ["position", "players", "readings"])]
    resume: bool,
    /// Cut a game off after this many throws
    #[arg(long, value_name = "N", default_value_t = MAX_THROWS, value_parser = count)]
    max_throws: u64,
    #[command(flatten)]
    solution: LoadArgs,
    /// Let the computer think however long it takes
    #[arg(long)]
    patient: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Seat {
    Human,
    Computer(Agent),
}

fn seat(text: &str) -> Result<Seat, String> {
    match text.trim() {
        "human" => Ok(Seat::Human),
        word if nearest(word, &["human"]).is_some() => Err("did you mean `human`?".into()),
        word => word.parse().map(Seat::Computer).map_err(|hint| match word.starts_with("search") {
            true => hint,
            false => format!("{hint} (a person is `human`)"),
        }),
    }
}

/// Short enough to type again.
fn fresh_seed() -> Result<u64, Failure> {
    getrandom::u64().map(|number| number % 1_000_000_000).map_err(|error| {
        Failure::call(format!("cannot draw a seed: {error}"), "give one with `--seed`")
    })
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let resumed =
            self.record.as_deref().filter(|_| self.resume).map(replay::read).transpose()?;
        let game = match resumed.as_ref().and_then(|records| records.last()) {
            Some(record) => {
                let game = replay::game_for(record, &self.game.file()?)?;
                let begun = record.begin(game.engine(), Streams::new(0, 0))?;
                let is_usual = begun.state() == game.engine().start();
                game.require_playable(if is_usual { Start::Usual } else { Start::Given })?;
                game
            }
            None => self.game.playable_game(start_of(&self.position))?,
        };
        let engine = game.engine();
        let seats = self.seats(engine.rules.seats.count, io::stdin().is_terminal())?;
        let seed = self.seed.map_or_else(fresh_seed, Ok)?;
        let streams = Streams::new(seed, self.game_number);
        let note = self.note(&seats, seed);
        let (session, keeper) = match resumed.as_ref().and_then(|records| records.last()) {
            Some(record) => {
                let session = replay::unfinished(record, engine, streams)?;
                let text = &record.game.file.text;
                let keeper = self.record.as_ref().map(|path| Keeper::resume(path, &session, text));
                (session, keeper)
            }
            None => {
                let start = position(&game, self.position.as_deref())?.inner;
                (Session::new(engine, start, streams).map_err(|it| it.diagnostic(engine))?, None)
            }
        };
        let players = players(&seats, &session, &self.solution)?;
        let keeper = match (keeper, &self.record) {
            (None, Some(path)) => Some(Keeper::create(path, &session, &self.game.game, &note)?),
            (keeper, _) => keeper,
        };

        let mut out = anstream::stdout().lock();
        writeln!(out, "{}{note}", text::heading(&engine.rules))?;
        if seats.contains(&Seat::Human) {
            writeln!(out, "Type a move's number, or `undo`, `why`, `help` or `quit`.")?;
            if self.agents.is_empty() && seats.contains(&Seat::Computer(Agent::Random)) {
                let others = ",search".repeat(seats.len() - 1);
                writeln!(
                    out,
                    "The computer moves at random. For a stronger opponent, add `--agents human{others}`."
                )?;
            }
        }
        writeln!(out)?;
        let (max_throws, is_patient) = (self.max_throws, self.patient);
        let plan = Plan { games: 1, max_throws, is_patient, ..Plan::default() };
        let mut table = Table { session, players, keeper, plan };
        // A record that cannot be written is refused before there are moves to lose.
        table.save()?;
        table.keeper.iter().for_each(Keeper::guard);
        let played = table.play(&mut out);
        table.save()?;
        played?;
        if let Some(keeper) = &table.keeper {
            writeln!(out, "Saved. To see it again: {}", keeper.replay_command(&self.game.game))?;
            if table.session.ended().is_none() {
                writeln!(out, "To go on, play with the same `--record` and add `--resume`.")?;
            }
        }
        Ok(())
    }

    fn seats(&self, count: usize, is_at_terminal: bool) -> Result<Vec<Seat>, Failure> {
        // A script that pipes in its moves relies on the same replies to the same seed.
        let opponent = match self.solution.load {
            Some(_) => Agent::Perfect,
            None if is_at_terminal => Agent::SEARCH,
            None => Agent::Random,
        };
        match self.agents[..] {
            [] => Ok([vec![Seat::Human], vec![Seat::Computer(opponent); count - 1]].concat()),
            _ => for_each_seat(&self.agents, count),
        }
    }

    /// What it would take to play this game again.
    fn note(&self, seats: &[Seat], seed: u64) -> String {
        let names = seats.iter().zip(1..).map(|(seat, number)| match seat {
            Seat::Human => format!("P{number} human"),
            Seat::Computer(agent) => format!("P{number} {agent}"),
        });
        let game = if self.game_number > 0 {
            format!(", game {}", self.game_number)
        } else {
            String::new()
        };
        format!("{}; seed {seed}{game}", names.collect::<Vec<_>>().join(", "))
    }
}

fn players(
    seats: &[Seat],
    session: &Session,
    saved: &LoadArgs,
) -> Result<Vec<Option<Player>>, Failure> {
    let agent = |seat: &Seat| if let Seat::Computer(agent) = *seat { agent } else { Agent::Random };
    let agents: Vec<Agent> = seats.iter().map(agent).collect();
    let solution = saved.strategy(session.engine, &agents)?;
    if agents.contains(&Agent::Perfect) && solution.is_none() {
        writeln!(anstream::stderr(), "Working out perfect play...")?;
    }
    let players = Plan { agents, solution, ..Plan::default() }.ready(
        session.engine,
        session.state(),
        &Job::default(),
    )?;
    Ok(players
        .into_iter()
        .zip(seats)
        .map(|(it, seat)| (*seat != Seat::Human).then_some(it))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::{Args as _, Command, FromArgMatches};

    #[test]
    fn the_computer_plays_well_against_someone_at_a_terminal() {
        let given = Args::augment_args(Command::new("play")).get_matches_from(["play", "a.game"]);
        let args = Args::from_arg_matches(&given).unwrap();
        for (is_at_terminal, agent) in [(true, Agent::SEARCH), (false, Agent::Random)] {
            assert!(
                args.seats(2, is_at_terminal).ok()
                    == Some(vec![Seat::Human, Seat::Computer(agent)])
            );
        }
    }
}
