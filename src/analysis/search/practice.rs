//! Learning by self-play, with temporal differences.

use super::{
    effort_to_judge,
    judge::{Chances, Judge, reluctance},
};
use crate::{
    analysis::{Job, Stopped},
    budgets,
    engine::{Engine, Meter, Phase, State, Streams, Unsettled, Work},
};

/// A game of practice is given up after this many throws and moves.
const STEPS: usize = 3000;
/// One move in this many is made at random, to see what the best guess would not lead to.
const WANDER: usize = 20;
/// How much of the next state's error is laid to the one before.
const TRACE: f32 = 0.85;
const RATE: f32 = 0.5;

pub fn learn(engine: &Engine, from: &State, strength: u64, job: &Job) -> Result<Judge, Stopped> {
    let mut pupil = Pupil {
        engine,
        judge: Judge::new(engine),
        course: vec![],
        positions: 0,
        meter: Meter::start(),
    };
    job.begin(Some(100));
    for game in 0.. {
        let shares = [
            (game, budgets::PRACTICE_GAMES),
            (pupil.positions, budgets::PRACTICE_POSITIONS),
            (pupil.effort(), budgets::PRACTICE_EFFORT),
        ];
        let shares = shares.map(|(used, all)| used as f32 / all as f32);
        let done = shares.into_iter().fold(0.0, f32::max) / strength as f32;
        if done >= 1.0 {
            break;
        }
        job.reach((100.0 * done) as u64);
        job.go_on()?;
        let steps = pupil
            .play(from, Streams::new(u64::MAX, game))
            .map_err(|error| Stopped::unsettled(&error, engine))?;
        pupil.review(steps, RATE * (1.05 - done));
    }
    Ok(pupil.judge)
}

struct Pupil<'a> {
    engine: &'a Engine,
    judge: Judge,
    /// Begins with the states of the last game; the rest is room.
    course: Vec<State>,
    positions: u64,
    meter: Meter,
}

impl Pupil<'_> {
    fn effort(&self) -> u64 {
        self.meter.read() + self.positions * effort_to_judge(self.engine)
    }

    /// Returns how many states the game went through.
    fn play(&mut self, from: &State, mut streams: Streams) -> Result<usize, Unsettled> {
        let (engine, mut state, mut work) = (self.engine, from.clone(), Work::default());
        let (mut trial, mut trial_work, limit) =
            (from.clone(), Work::default(), self.positions + budgets::PRACTICE_POSITIONS);
        let most_effort = self.effort() + budgets::PRACTICE_EFFORT;
        engine.list_moves(&state, &mut work)?;
        for step in 0..STEPS {
            if step == self.course.len() {
                self.course.push(State::default());
            }
            self.course[step].clone_from(&state);
            self.positions += 1;
            let (moves, side) = (work.moves(), engine.rules.seats.side[state.seat()]);
            if self.effort() > most_effort {
                return Ok(step + 1);
            } else if state.phase() == Phase::Throw {
                let fall = engine.random_fall(&state, &mut streams);
                engine.throw(&mut state, fall, &mut work)?;
                continue;
            } else if moves.is_empty() || self.positions > limit {
                return Ok(step + 1);
            }
            let any = streams.pick(moves.len());
            let mut best = (f32::MIN, moves[any]);
            if moves.len() > 1 && streams.pick(WANDER) > 0 {
                for &tried in moves[any..].iter().chain(&moves[..any]) {
                    if self.effort() > most_effort {
                        return Ok(step + 1);
                    }
                    trial.clone_from(&state);
                    engine.apply(&mut trial, tried, &mut trial_work)?;
                    let chance =
                        self.judge.chances(engine, &trial)[side] - reluctance(engine, tried);
                    best = if chance > best.0 { (chance, tried) } else { best };
                }
                self.positions += moves.len() as u64;
            }
            engine.apply(&mut state, best.1, &mut work)?;
        }
        Ok(STEPS)
    }

    /// Goes back through the game, moving each guess toward what came after it.
    fn review(&mut self, steps: usize, rate: f32) {
        let mut target = self.judge.chances(self.engine, &self.course[steps - 1]);
        for state in self.course[..steps - 1].iter().rev() {
            let guess = self.judge.chances(self.engine, state);
            let errors: Chances = std::array::from_fn(|side| target[side] - guess[side]);
            self.judge.correct(self.engine, state, &errors, rate);
            target = std::array::from_fn(|side| guess[side] + TRACE * errors[side]);
        }
    }
}
