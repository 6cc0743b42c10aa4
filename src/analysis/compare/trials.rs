//! Plays the candidates one after another, and shares out the work among them.

use super::{Figures, Method, SKILLED};
use crate::{
    analysis::{
        Agent, Effort, Estimate, Job, Limits, Overtime, Plan, Play, Player, Prospect, Stopped,
        Tally, find_faults,
        pilot::{Cost, round_down},
        simulate::play_games,
        solve,
    },
    budgets,
    engine::{Engine, Move},
    remedy::{Adviser, Remedy},
    rules::{Choices, Document, Rules},
    syntax::{Code, Diagnostic},
};

/// What is counted for rules that turn out too large to load.
const EFFORT_TO_REFUSE: u64 = budgets::MOST_CANDIDATE_EFFORT / 4;
/// A game with a skilled player in it takes about this many times as long.
const SKILL_COST: u64 = 5;

/// Why a candidate has no figures.
#[derive(Clone, Debug)]
pub enum Unplayed {
    Unplayable(String),
    /// The game is sound, but the agents that were named cannot play it.
    Unseated(String),
    TooSlow,
}

impl Unplayed {
    /// Words that follow the candidate's name.
    pub fn reason(&self, adviser: Adviser) -> String {
        match self {
            Unplayed::Unplayable(reason) => format!("cannot be played: {reason}"),
            Unplayed::Unseated(reason) => format!("was not played by these agents: {reason}"),
            Unplayed::TooSlow => {
                let remedy = adviser.say(Remedy::WaitForCandidate);
                format!("was not played, as it would take long ({remedy})")
            }
        }
    }
}

pub struct Trials<'a> {
    method: &'a Method,
    job: &'a Job,
    /// How many games a candidate has if it can afford them. The first sets it, if the user has not.
    pub usual_games: Option<u64>,
    candidates_left: u64,
    effort_left: u64,
    /// The most work that loading a candidate has taken.
    loading: u64,
    overtime: Overtime,
    /// What the agents of one candidate may think, and how many games the first had for it.
    thought: u64,
    skilled_games: Option<u64>,
    failed_glances: u64,
}

impl<'a> Trials<'a> {
    pub fn new(method: &'a Method, candidates: usize, job: &'a Job) -> Trials<'a> {
        let games = method.games.unwrap_or(0).saturating_mul(candidates as u64);
        let planned = if method.games.is_some() { 0 } else { budgets::COMPARISON_EFFORT };
        job.begin_parts(candidates as u64);
        Trials {
            method,
            job,
            usual_games: method.games,
            candidates_left: candidates as u64,
            effort_left: if method.plan.is_patient { u64::MAX } else { budgets::COMPARISON_EFFORT },
            loading: budgets::LEAST_CANDIDATE_EFFORT,
            overtime: Overtime::new(&Plan { games, ..method.plan.clone() }).and(planned),
            thought: (budgets::SKILLED_COMPARISON_EFFORT / candidates.max(1) as u64)
                .min(budgets::SKILLED_CANDIDATE_EFFORT),
            skilled_games: method.games,
            failed_glances: 0,
        }
    }

    pub fn measure(
        &mut self,
        document: &Document,
        choices: &Choices,
    ) -> Result<Result<Figures, Unplayed>, Stopped> {
        let figures = match self.try_measure(document, choices) {
            Err(Stopped::Mistake(mistake)) => Err(Unplayed::Unplayable(mistake.message)),
            // Nobody asked for so many games, so the candidates that were played still stand.
            Err(Stopped::Refused { .. })
                if self.method.games.is_none() && self.overtime.has_run_out() =>
            {
                self.effort_left = 0;
                Err(Unplayed::TooSlow)
            }
            other => other?,
        };
        self.candidates_left -= 1;
        self.job.finish_part();
        Ok(figures)
    }

    fn try_measure(
        &mut self,
        document: &Document,
        choices: &Choices,
    ) -> Result<Result<Figures, Unplayed>, Stopped> {
        if self.effort_left == 0 {
            return Ok(Err(Unplayed::TooSlow));
        }
        let share = (self.effort_left / self.candidates_left)
            .clamp(budgets::LEAST_CANDIDATE_EFFORT, budgets::MOST_CANDIDATE_EFFORT);
        let mut effort = Effort::start();
        let planned = self
            .load(document, choices, &mut effort)
            .and_then(|engine| Ok((self.games(&engine, share, &mut effort)?, engine)));
        // Read before the games, of which this thread's meter sees a part that varies.
        self.effort_left = self.effort_left.saturating_sub(effort.read());
        let (games, engine) = planned?;
        let Some(games) = games else { return Ok(Err(Unplayed::TooSlow)) };
        let random = self.play_at_random(&engine, games)?;
        if self.method.is_random() {
            Ok(Ok(random))
        } else {
            self.play_with_agents(&engine, random)
        }
    }

    /// Unlike `Document::engine`, it does not go on to look for the mistakes of the other options.
    fn load(
        &mut self,
        document: &Document,
        choices: &Choices,
        effort: &mut Effort,
    ) -> Result<Engine, Stopped> {
        let first = |mut faults: Vec<Diagnostic>| Stopped::Mistake(Box::new(faults.remove(0)));
        let selection = document.select(choices).map_err(|error| {
            let start = document.tree.file.span(0..0);
            first(vec![Diagnostic::error(Code::BadValue, &start, error.message, error.hint)])
        })?;
        let loaded = Rules::lower(document, selection).and_then(Engine::compile);
        let loading = match &loaded {
            Ok(engine) => Effort::to_load(document, engine),
            Err(faults) if faults.iter().any(|it| it.code == Code::Limit) => EFFORT_TO_REFUSE,
            Err(_) => self.loading,
        };
        effort.add(loading);
        let engine = loaded.map_err(first)?;
        self.loading = self.loading.max(loading);
        let faults = find_faults(&engine);
        if faults.is_empty() { Ok(engine) } else { Err(first(faults)) }
    }

    /// How many games a share of the work pays for, which are counted as played.
    fn games(
        &mut self,
        engine: &Engine,
        share: u64,
        effort: &mut Effort,
    ) -> Result<Option<u64>, Stopped> {
        if self.method.games.is_some() {
            return Ok(self.method.games);
        }
        let cost = Cost::of(engine, &self.method.plan, share, effort, self.job)?;
        // Whoever is patient gets a game at least, however long it is.
        let least = self.method.plan.is_patient.then_some(1);
        let games = cost.map(|cost| {
            let affordable = cost.games_within(share);
            let usual = round_down(
                (budgets::CANDIDATE_THROWS / cost.throws).min(affordable).clamp(100, 100_000),
            );
            let games = affordable.min(*self.usual_games.get_or_insert(usual));
            effort.add(games * cost.effort);
            games
        });
        Ok(games.or(least))
    }

    fn play(&self, engine: &Engine, plan: Plan, players: &[Player]) -> Result<Tally, Stopped> {
        let mut tally = play_games(engine, &plan, players, &self.overtime, self.job)?;
        // No comparison shows them, and they can take a megabyte for each candidate.
        (tally.lengths, tally.watched.spaces) = (vec![], vec![]);
        self.job.go_on().map(|()| tally)
    }

    fn play_at_random(&mut self, engine: &Engine, games: u64) -> Result<Figures, Stopped> {
        let tally = self.play(engine, Plan { games, ..self.method.plan.clone() }, &[])?;
        let mut figures =
            Figures { tally, skill: None, exact: self.exact(engine, Play::Random)?, random: None };
        if self.method.skill {
            let seats = engine.rules.seats.count;
            let mut players = vec![Player::Random; seats];
            players[0] = SKILLED.ready(engine, engine.start(), self.job)?;
            let games = (games / SKILL_COST).max(1).next_multiple_of(seats as u64);
            let plan = Plan { games, rotate: true, watched: Some(0), ..self.method.plan.clone() };
            let skilled = self.play(engine, plan, &players)?;
            figures.skill = Estimate::share(skilled.agent_wins[0], skilled.decided());
        }
        Ok(figures)
    }

    fn play_with_agents(
        &mut self,
        engine: &Engine,
        random: Figures,
    ) -> Result<Result<Figures, Unplayed>, Stopped> {
        let mut plan = self.method.plan.clone();
        plan.agents = match Agent::seated(&plan.agents, engine.rules.seats.count) {
            Ok(agents) => agents,
            Err(error) => return Ok(Err(Unplayed::Unseated(error.message))),
        };
        let players = match plan.ready(engine, engine.start(), self.job) {
            Err(Stopped::Refused { message, .. }) => return Ok(Err(Unplayed::Unseated(message))),
            players => players?,
        };
        plan.games = self.method.games.unwrap_or_else(|| {
            let thought =
                players.iter().map(|it| it.unmetered_effort(engine, &[Move::default(); 4]));
            let choices = 1 + random.tally.choices.total / random.tally.ended().max(1);
            let a_game = choices.max(random.tally.all_throws / random.tally.games / 2)
                * thought.max().unwrap_or(0);
            let affordable =
                round_down((self.thought / a_game.max(1)).max(budgets::LEAST_SKILLED_GAMES));
            let games = affordable.min(random.tally.games);
            games.min(*self.skilled_games.get_or_insert(games))
        });
        let (tally, exact) = (self.play(engine, plan, &players)?, self.exact(engine, Play::Best)?);
        Ok(Ok(Figures { tally, exact, skill: random.skill, random: Some(Box::new(random)) }))
    }

    /// None unless the game is solved in a moment, and to more places than are shown.
    fn exact(&mut self, engine: &Engine, play: Play) -> Result<Option<Prospect>, Stopped> {
        if self.failed_glances == budgets::FAILED_GLANCES {
            return Ok(None);
        }
        let effort = if self.method.is_random() {
            budgets::GLANCE_EFFORT
        } else {
            budgets::SKILLED_GLANCE_EFFORT
        };
        let limits =
            Limits { threads: self.method.plan.threads, glance: Some(effort), ..Limits::default() };
        let solved = solve(engine, engine.start(), play, limits, None, self.job).ok();
        let exact = solved.filter(|it| it.precision < 1e-9 && it.throws_precision < 1e-6);
        self.failed_glances += u64::from(exact.is_none());
        self.job.go_on().map(|()| exact.map(|it| it.prospect))
    }
}
