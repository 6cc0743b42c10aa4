//! Playing many games, and what they add up to.

use super::{Agent, DrawOptions, Estimate, Game, run::Run};
use crate::{
    Error, Refusal,
    analysis::{
        self, GivingUp, Plan, Start, Strategy, Tally, Wear, giving_up, simulate,
        simulate_affordable,
    },
    view::{
        figures::{Account, simulation},
        html::Simulated,
        svg::{self, Usage},
    },
};
use std::{fmt, sync::Arc};

/// How to [simulate](Game::simulate).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SimulateOptions {
    pub(super) run: Run,
}

/// What many games add up to. It displays and serialises as the command `simulate` prints it.
#[derive(Clone, Debug)]
pub struct Simulation {
    game: Game,
    plan: Plan,
    tally: Tally,
    giving_up: Option<GivingUp>,
}

impl SimulateOptions {
    /// How many games to play. By default 10,000, or fewer if they take very long.
    pub fn games(mut self, games: u64) -> Self {
        self.run.games = Some(games);
        self
    }

    /// The number of the first game, to share out a large run. A game depends only on the seed and its number.
    pub fn first_game(mut self, number: u64) -> Self {
        self.run.plan.first_game = number;
        self
    }

    /// Who plays: one agent for each seat, or one for all. By default all play at random.
    pub fn agents(mut self, agents: &[Agent]) -> Self {
        self.run.plan.agents = agents.iter().map(|it| it.0).collect();
        self
    }

    /// Moves the agents on by one seat with each game.
    pub fn rotate(mut self, rotate: bool) -> Self {
        self.run.plan.rotate = rotate;
        self
    }

    /// How many of the first games are followed move by move, for the use of each space and the course of play.
    /// That is several times slower than random play, so by default it is as many as take a moment.
    pub fn watch(mut self, games: u64) -> Self {
        self.run.plan.watched = Some(games);
        self
    }

    pub(crate) fn solution(mut self, solution: Option<Arc<Strategy>>) -> Self {
        self.run.plan.solution = solution;
        self
    }

    run_setters!();
}

impl Game {
    /// Plays many games and counts the results.
    pub fn simulate(&self, options: &SimulateOptions) -> Result<Simulation, Error> {
        let (engine, job, mut plan) = (self.engine(), &options.run.job.0, options.run.plan()?);
        self.require_playable(Start::Usual)?;
        plan.agents = analysis::Agent::seated(&plan.agents, self.players())?;
        let stopped = |stopped| Error::stopped(stopped, self.0.adviser);
        plan.games = options.run.games.unwrap_or(plan.games);
        let tally = match options.run.games {
            Some(_) => simulate(engine, &plan, job),
            None => simulate_affordable(engine, &mut plan, job),
        };
        let tally = tally.map_err(stopped)?;
        let giving_up =
            plan.agents.contains(&analysis::Agent::Random).then(|| giving_up(engine)).flatten();
        Ok(Simulation { game: self.clone(), plan, tally, giving_up })
    }
}

impl Simulation {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.tally.games
    }

    /// How many were to be played. If the job was cancelled, only the first of them were.
    pub fn games_planned(&self) -> u64 {
        self.plan.games
    }

    /// The games won, by seat. A side's win counts for each of its seats.
    pub fn wins(&self) -> &[u64] {
        &self.tally.wins
    }

    /// The games won, by agent, in the order that they were given.
    pub fn agent_wins(&self) -> &[u64] {
        &self.tally.agent_wins
    }

    /// The games that were drawn.
    pub fn draws(&self) -> u64 {
        self.tally.draws
    }

    /// The games in which nobody could ever move again.
    pub fn stalled(&self) -> u64 {
        self.tally.stalled
    }

    /// The games that were cut off.
    pub fn cut_off(&self) -> u64 {
        self.tally.cut_off
    }

    /// A seat's share of all the games. None if there is no such seat, or no game was played.
    pub fn win_share(&self, seat: usize) -> Option<Estimate> {
        self.tally.share(*self.wins().get(seat)?).map(Estimate)
    }

    /// The throws in a game that ended, if any did.
    pub fn throws(&self) -> Option<Estimate> {
        self.tally.mean(self.tally.throws).map(Estimate)
    }

    /// Every figure, as a table for a spreadsheet.
    pub fn csv(&self) -> String {
        simulation::csv(&self.game.engine().rules, &self.plan, &self.tally)
    }

    /// The use of each space as SVG; or its difference from that in another simulation, which has a name.
    pub(crate) fn draw(
        &self,
        wear: Wear,
        against: Option<(&Simulation, &str)>,
        options: &DrawOptions,
    ) -> Result<String, Error> {
        let names = |of: &Simulation| {
            Vec::from_iter(of.game.engine().rules.board.spaces.iter().map(|it| it.name.clone()))
        };
        if let Some((_, name)) = against.filter(|(other, _)| names(other) != names(self)) {
            let message = format!("with {name} the board has other spaces");
            return Err(Refusal::new(message, "draw the use of each board by itself").into());
        }
        let against = against.map(|(other, name)| (&other.tally.watched, name));
        let usage = Usage {
            wear,
            watched: &self.tally.watched,
            play: &simulation::play_and_seed(&self.plan),
            against,
        };
        Ok(svg::usage(&self.game.engine().rules, &usage, &options.print))
    }

    pub(crate) fn charted(&self) -> Simulated<'_> {
        Simulated {
            rules: &self.game.engine().rules,
            plan: &self.plan,
            tally: &self.tally,
            account: self.account(),
        }
    }

    pub(crate) fn account(&self) -> Account {
        let Simulation { game, plan, tally, giving_up } = self;
        simulation::account(&game.0.heading, plan, tally, giving_up.as_ref(), game.0.adviser)
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        simulation::json(
            &self.game.engine().rules,
            &self.plan,
            &self.tally,
            self.giving_up.as_ref(),
        )
    }
}

serialize_as_json!(Simulation);

impl fmt::Display for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.account().text())
    }
}
