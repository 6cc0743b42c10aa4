//! Playing many games, on many threads.

use super::{
    Agent, Effort, Job, Overtime, Player, Stopped, Strategy, Tally, Watched,
    crew::{Crew, cores},
    pilot::{affordable_games, watched_games},
    tally::{Played, agent_at},
    watch::Watcher,
};
use crate::{
    budgets,
    engine::{Ended, Engine, Meter, Move, State, Streams, Unsettled, Work},
};
use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

/// Where a game is cut off, unless the user says otherwise.
pub const MAX_THROWS: u64 = 100_000;

/// A thread takes random games in batches of about this many throws, and looks up between them.
const BATCH_THROWS: u64 = 20_000;

#[derive(Clone, Debug)]
pub struct Plan {
    pub games: u64,
    /// The number of the first game. A game depends only on the seed and its number.
    pub first_game: u64,
    pub seed: u64,
    pub max_throws: u64,
    pub threads: usize,
    /// One for each seat, or none for random play.
    pub agents: Vec<Agent>,
    /// The agents move on by one seat with each game.
    pub rotate: bool,
    /// Any amount of work may be done.
    pub is_patient: bool,
    /// How many of the first games are watched. By default, as many as take a moment.
    pub watched: Option<u64>,
    /// What the perfect player goes by, if it is not to solve the game first.
    pub solution: Option<Arc<Strategy>>,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan {
            games: 10_000,
            first_game: 0,
            seed: 1,
            max_throws: MAX_THROWS,
            threads: cores(),
            agents: vec![],
            rotate: false,
            is_patient: false,
            watched: None,
            solution: None,
        }
    }
}

/// If it is cancelled, the tally is of the first games of the plan, with none left out.
pub fn simulate(engine: &Engine, plan: &Plan, job: &Job) -> Result<Tally, Stopped> {
    let players = plan.ready(engine, engine.start(), job)?;
    job.begin(Some(plan.games));
    play_games(engine, plan, &players, &Overtime::new(plan), job)
}

/// As [`simulate`], but cuts the plan down to the games that a few seconds pay for. It refuses only if that is none.
pub fn simulate_affordable(engine: &Engine, plan: &mut Plan, job: &Job) -> Result<Tally, Stopped> {
    plan.games = affordable_games(engine, plan, job)?;
    let players = plan.ready(engine, engine.start(), job)?;
    let play = |plan: &Plan| {
        let overtime = Overtime::new(plan).and(budgets::SIMULATION_EFFORT);
        job.begin(Some(plan.games));
        play_while_paid(engine, plan, &players, &overtime, job)
            .map(|it| (it, overtime.has_run_out()))
    };
    let (mut tally, mut has_run_out) = play(plan)?;
    // The pilot's games were not typical. Only on one thread are those that were paid for the first.
    if has_run_out && plan.threads > 1 {
        job.go_on()?;
        (tally, has_run_out) = play(&Plan { threads: 1, ..plan.clone() })?;
    }
    if has_run_out {
        plan.games = tally.games;
    }
    if plan.games == 0 { Err(Overtime::refusal()) } else { Ok(tally) }
}

/// As [`simulate`], with players that are ready, as one part of a job.
pub(super) fn play_games(
    engine: &Engine,
    plan: &Plan,
    players: &[Player],
    overtime: &Overtime,
    job: &Job,
) -> Result<Tally, Stopped> {
    let tally = play_while_paid(engine, plan, players, overtime, job)?;
    if overtime.has_run_out() { Err(Overtime::refusal()) } else { Ok(tally) }
}

/// Leaves out the game in which the overtime runs out, and begins no more.
fn play_while_paid(
    engine: &Engine,
    plan: &Plan,
    players: &[Player],
    overtime: &Overtime,
    job: &Job,
) -> Result<Tally, Stopped> {
    let allowance = Overtime::allowance(players);
    let is_random = players.iter().all(|player| matches!(player, Player::Random));
    let watched = if is_random {
        watched_games(engine, plan, job)
    } else {
        plan.watched.unwrap_or(plan.games)
    };
    let run = Run {
        engine,
        plan,
        players,
        is_random,
        watched,
        allowance,
        overtime,
        job,
        taken: AtomicU64::new(0),
    };
    let parts = Crew::new(plan.games.min(plan.threads as u64) as usize).broadcast(|| run.work());
    let faults = parts.iter().filter_map(|part| part.as_ref().err());
    if let Some((_, error)) = faults.min_by_key(|(game, _)| *game) {
        return Err(Stopped::unsettled(error, engine));
    }
    let mut tally = Tally::new(engine);
    parts.iter().flatten().for_each(|part| tally.add(part));
    Ok(tally)
}

struct Run<'a> {
    engine: &'a Engine,
    plan: &'a Plan,
    players: &'a [Player],
    is_random: bool,
    /// How many of the first games are watched.
    watched: u64,
    allowance: u64,
    overtime: &'a Overtime,
    job: &'a Job,
    /// How many games have been handed out.
    taken: AtomicU64,
}

impl Run<'_> {
    /// With the players' choices, and shown to `watched` if there is any.
    #[inline(never)]
    fn play_slowly(
        &self,
        shift: usize,
        (state, streams, work): (&mut State, &mut Streams, &mut Work),
        effort: &mut Effort,
        watched: Option<&mut Watched>,
    ) -> Result<(Ended, u64), Unsettled> {
        let engine = self.engine;
        let mut watcher = watched.is_some().then(|| Watcher::new(engine, state));
        let mut watching = 0;
        let choose = |state: &State, moves: &[Move], streams: &mut Streams| {
            // A game that will not be counted is not worth a thought.
            if self.is_random
                || !self.overtime.could_pay(effort.read().saturating_sub(self.allowance))
            {
                return streams.pick(moves.len());
            }
            let player = &self.players[agent_at(state.seat(), shift, self.players.len())];
            effort.add(player.unmetered_effort(engine, moves));
            player.choose(engine, state, moves, streams)
        };
        let watch = |state: &State, made: Option<Move>, work: &Work| {
            let meter = Meter::start();
            watcher.iter_mut().for_each(|it| it.see(state, made, work));
            watching += meter.read();
        };
        let (ended, throws) =
            engine.play_out(state, streams, self.plan.max_throws, work, choose, watch)?;
        effort.forgive(watching);
        if let Some((watcher, watched)) = watcher.zip(watched) {
            watcher.finish(state, throws, watched);
        }
        Ok((ended, throws))
    }

    /// The numbers of some games that nobody has played.
    fn take(&self, size: u64) -> Option<Range<u64>> {
        let Plan { games, first_game, .. } = *self.plan;
        let end = |start: u64| start.saturating_add(size).min(games);
        let next = |start| (start < games && !self.job.is_cancelled()).then(|| end(start));
        let start = self.taken.fetch_update(Relaxed, Relaxed, next).ok()?;
        Some(first_game + start..first_game + end(start))
    }

    #[inline(never)]
    fn work(&self) -> Result<Tally, (u64, Unsettled)> {
        let (engine, &Plan { seed, rotate, first_game, max_throws, .. }) = (self.engine, self.plan);
        let batch_throws = if self.is_random { BATCH_THROWS } else { 0 };
        let seats = engine.rules.seats.count;
        let (mut state, mut work) = (engine.start().clone(), Work::default());
        let (mut tally, mut size) = (Tally::new(engine), 1);
        let effort_a_throw = Effort::to_play(engine);
        while let Some(batch) = self.take(size) {
            for game in batch.clone() {
                let shift = if rotate { (game % seats as u64) as usize } else { 0 };
                let (mut streams, mut effort) = (Streams::new(seed, game), Effort::start());
                state.clone_from(engine.start());
                (work.turns, work.captures, work.choices, work.capped) = (0, 0, 0, false);
                let mut seen = (game - first_game < self.watched).then(Box::<Watched>::default);
                let played = match self.is_random && seen.is_none() {
                    true => {
                        engine.play_out_at_random(&mut state, &mut streams, max_throws, &mut work)
                    }
                    false => self.play_slowly(
                        shift,
                        (&mut state, &mut streams, &mut work),
                        &mut effort,
                        seen.as_deref_mut(),
                    ),
                };
                let (ended, throws) = played.map_err(|error| {
                    self.taken.store(self.plan.games, Relaxed);
                    (game, error)
                })?;
                effort.add(effort_a_throw * throws);
                if effort.read() > self.allowance {
                    self.overtime.spend(effort.read() - self.allowance);
                    if self.overtime.has_run_out() {
                        self.taken.store(self.plan.games, Relaxed);
                        return Ok(tally);
                    }
                }
                seen.into_iter().for_each(|it| tally.watched.add(&it));
                tally.record(engine, Played { state: &state, work: &work, ended, throws, shift });
            }
            self.job.advance(batch.end - batch.start);
            size = (2 * size).min(1 + batch_throws / (1 + tally.all_throws / tally.games));
        }
        Ok(tally)
    }
}
