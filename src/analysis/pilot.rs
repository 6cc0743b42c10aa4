//! A few random games, to learn what many would cost. They are played on one thread, whose work can be counted.

use super::{Effort, Job, Overtime, Plan, Stopped};
use crate::{
    budgets,
    engine::{Ended, Engine, Streams, Work},
};

const GAMES: u64 = 100;
/// The work is looked at after this many throws.
const SPELL: u64 = 2000;
/// The pilot takes one part in this many of the work that there is to spend, or all of it for its first game.
const SHARE: u64 = 8;

/// Of a game, on average. Neither is 0.
pub struct Cost {
    pub throws: u64,
    pub effort: u64,
}

impl Cost {
    /// None if not even one game can be played with `to_spend`.
    pub fn of(
        engine: &Engine,
        plan: &Plan,
        to_spend: u64,
        effort: &mut Effort,
        job: &Job,
    ) -> Result<Option<Cost>, Stopped> {
        let (before, mut work, mut all_throws, mut cost) =
            (effort.read(), Work::default(), 0, None);
        for game in 0..GAMES {
            let (mut state, mut left) = (engine.start().clone(), plan.max_throws);
            let mut streams = Streams::new(plan.seed, plan.first_game + game);
            effort.add(Effort::to_step(engine));
            while left > 0 {
                job.go_on()?;
                if effort.read() - before > to_spend / if game == 0 { 1 } else { SHARE } {
                    return Ok(cost);
                }
                let (ended, throws) = engine
                    .play_out_at_random(&mut state, &mut streams, left.min(SPELL), &mut work)
                    .map_err(|error| Stopped::unsettled(&error, engine))?;
                effort.add(Effort::to_play(engine) * throws);
                all_throws += throws;
                left = if ended == Ended::CutOff { left - throws } else { 0 };
            }
            let each = |total: u64| 1 + total / (game + 1);
            cost = Some(Cost { throws: each(all_throws), effort: each(effort.read() - before) });
        }
        Ok(cost)
    }

    /// A round number of games that take no more than some work, or else one.
    pub fn games_within(&self, effort: u64) -> u64 {
        round_down((effort / self.effort).max(1))
    }
}

/// The games of a plan, or fewer if so many would take more than a few seconds.
pub(super) fn affordable_games(engine: &Engine, plan: &Plan, job: &Job) -> Result<u64, Stopped> {
    if plan.is_patient {
        return Ok(plan.games);
    }
    let cost = Cost::of(engine, plan, budgets::SIMULATION_EFFORT, &mut Effort::start(), job)?;
    Ok(plan.games.min(cost.ok_or_else(Overtime::refusal)?.games_within(budgets::SIMULATION_EFFORT)))
}

/// How many of a plan's random games are watched.
pub(super) fn watched_games(engine: &Engine, plan: &Plan, job: &Job) -> u64 {
    use budgets::{LEAST_WATCHED_GAMES, MOST_WATCHED_GAMES, WATCHING_EFFORT};
    if plan.watched.is_some() || plan.games <= LEAST_WATCHED_GAMES {
        return plan.watched.unwrap_or(plan.games);
    }
    // Whatever stops the pilot will stop the run too, at the right game.
    let cost = Cost::of(engine, plan, WATCHING_EFFORT, &mut Effort::start(), job).ok().flatten();
    cost.map_or(0, |it| it.games_within(WATCHING_EFFORT))
        .clamp(LEAST_WATCHED_GAMES, MOST_WATCHED_GAMES)
}

/// To 1, 2 or 5 times a power of ten.
pub fn round_down(number: u64) -> u64 {
    let unit = 10u64.pow(number.ilog10());
    [5, 2].into_iter().map(|digit| digit * unit).find(|&it| it <= number).unwrap_or(unit)
}
