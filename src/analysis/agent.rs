//! The players that the computer can be.

use super::{Effort, Job, Plan, Stopped, counted, crew::cores, search::Search, solve::Strategy};
use crate::{
    engine::{Engine, Move, State, Streams},
    rules::ChoiceError,
    syntax::nearest,
};
use std::{fmt, str::FromStr, sync::Arc};

/// A way of playing, as the user names it: `random`, `search`, `search:N` or `perfect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    Random,
    Search { strength: u8 },
    Perfect,
}

/// An agent that is ready for one game's rules. Cheap to clone.
#[derive(Clone)]
pub enum Player {
    Random,
    Search(Arc<Search>),
    Perfect(Arc<Strategy>),
}

impl Agent {
    pub const SEARCH: Agent = Agent::Search { strength: 3 };
    pub const STRONGEST: u8 = 9;

    /// One for each seat, from none, one for all or one for each.
    pub fn seated(agents: &[Agent], seats: usize) -> Result<Vec<Agent>, ChoiceError> {
        match *agents {
            [] => Ok(vec![Agent::Random; seats]),
            [agent] => Ok(vec![agent; seats]),
            _ if agents.len() == seats => Ok(agents.to_vec()),
            _ => Err(ChoiceError {
                message: format!(
                    "there are {} for a game of {seats}",
                    counted(agents.len(), "agent")
                ),
                hint: "give one agent for each seat, or one for all".into(),
            }),
        }
    }

    /// Does the work that comes before the first move, for games that begin at `from`.
    pub fn ready(self, engine: &Engine, from: &State, job: &Job) -> Result<Player, Stopped> {
        Ok(match self {
            Agent::Random => Player::Random,
            Agent::Search { strength } => {
                Player::Search(Arc::new(Search::new(engine, from, strength, job)?))
            }
            Agent::Perfect => Player::Perfect(Arc::new(Strategy::new(engine, from, cores(), job)?)),
        })
    }
}

impl Plan {
    /// A player for each agent. Agents that are alike share their work.
    pub fn ready(&self, engine: &Engine, from: &State, job: &Job) -> Result<Vec<Player>, Stopped> {
        let mut players: Vec<Player> = vec![];
        for (at, agent) in self.agents.iter().enumerate() {
            let twin = self.agents[..at].iter().position(|other| other == agent);
            players.push(match (twin, agent, &self.solution) {
                (Some(twin), ..) => players[twin].clone(),
                (_, Agent::Perfect, Some(solution)) => {
                    solution.require(engine, from)?;
                    Player::Perfect(solution.clone())
                }
                (_, Agent::Perfect, None) => {
                    Player::Perfect(Arc::new(Strategy::new(engine, from, self.threads, job)?))
                }
                _ => agent.ready(engine, from, job)?,
            });
        }
        Ok(players)
    }
}

impl Player {
    /// About the most work that it puts into one decision, in the units of the engine's meter.
    pub(super) fn most_effort(&self) -> u64 {
        match self {
            Player::Search(search) => search.most_effort(),
            Player::Perfect(_) | Player::Random => 0,
        }
    }

    /// The work of choosing among some moves that the meter does not see.
    pub fn unmetered_effort(&self, engine: &Engine, moves: &[Move]) -> u64 {
        match self {
            Player::Search(search) if moves.len() > 1 => search.unmetered_effort(engine),
            Player::Perfect(_) => moves.len() as u64 * Effort::to_step(engine),
            Player::Search(_) | Player::Random => 0,
        }
    }

    /// For each of the legal `moves`, the chance of winning that it would leave the mover's side, as this player sees it.
    pub(super) fn chances(
        &self,
        engine: &Engine,
        state: &State,
        moves: &[Move],
    ) -> Option<Vec<f64>> {
        let side = engine.rules.seats.side[state.seat()];
        match self {
            Player::Search(search) => search.chances(engine, state, moves),
            Player::Perfect(strategy) => {
                Some(strategy.chances(engine, state, moves)?.iter().map(|it| it[side]).collect())
            }
            Player::Random => None,
        }
    }

    /// By how much one of those chances may seem above another that is just as good.
    pub(super) fn blur(&self) -> f64 {
        match self {
            Player::Perfect(strategy) => strategy.precision.max(1e-11),
            Player::Search(_) | Player::Random => 1e-6,
        }
    }

    /// The index of its choice among the legal `moves`, of which there is at least one.
    /// Every player draws one number from the stream of choices, so a change of player changes nobody else's luck.
    pub fn choose(
        &self,
        engine: &Engine,
        state: &State,
        moves: &[Move],
        streams: &mut Streams,
    ) -> usize {
        match self {
            Player::Search(search) if moves.len() > 1 => {
                search.choose(engine, state, moves, streams.pick(u32::MAX as usize) as u64)
            }
            Player::Perfect(strategy) if moves.len() > 1 => {
                // Always to take the same one of the best might go round for ever.
                let best = strategy.best_moves(engine, state, moves);
                best[streams.pick(best.len())]
            }
            Player::Search(_) | Player::Perfect(_) | Player::Random => streams.pick(moves.len()),
        }
    }
}

impl FromStr for Agent {
    type Err = String;

    fn from_str(text: &str) -> Result<Agent, String> {
        match (text.trim(), text.trim().strip_prefix("search:")) {
            ("random", _) => Ok(Agent::Random),
            ("search", _) => Ok(Agent::SEARCH),
            ("perfect", _) => Ok(Agent::Perfect),
            (_, Some(strength)) => match strength.parse() {
                Ok(strength @ 1..=Agent::STRONGEST) => Ok(Agent::Search { strength }),
                _ => Err(format!("the strength of `search` runs from 1 to {}", Agent::STRONGEST)),
            },
            (word, None) => Err(match nearest(word, &["random", "search", "perfect"]) {
                Some(name) => format!("there is no such agent; did you mean `{name}`?"),
                None => "the computer plays as `random`, `search`, `search:N` or `perfect`".into(),
            }),
        }
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Agent::Random => f.write_str("random"),
            Agent::SEARCH => f.write_str("search"),
            Agent::Search { strength } => write!(f, "search:{strength}"),
            Agent::Perfect => f.write_str("perfect"),
        }
    }
}
