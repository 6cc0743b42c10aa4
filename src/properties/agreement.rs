//! Holds every way that an engine plays equal to the reference, which has no shortcut.

use crate::{
    budgets,
    engine::{
        Ended, Engine, Meter, Mode, Phase, State, Streams, Unsettled, Work,
        reference::{Reference, as_kept_by, parts_of},
    },
    limits,
};

/// At the start of a game, so many of the moves that are not chosen are tried too.
const THROWS_EXPLORED: u64 = 40;
const MOVES_TRIED: usize = 8;

#[derive(Clone, Copy, Debug)]
enum Deed {
    Fall(usize),
    /// An index into the legal moves.
    Move(usize),
}

/// One game, as the reference plays it and as the engine does in each mode.
#[derive(Clone)]
struct Lockstep<'a> {
    engine: &'a Engine,
    reference: &'a Reference,
    expected: (State, Work),
    fastest: (State, Work),
    rule_by_rule: (State, Work),
}

/// What a playout shows when it stops: the state, and its turns, captures and choices.
type Progress = (State, [u64; 3]);

impl<'a> Lockstep<'a> {
    /// None if the rules cannot be played from the start.
    fn new(engine: &'a Engine, reference: &'a Reference, is_traced: bool) -> Option<Lockstep<'a>> {
        let start = |work| (engine.start().clone(), work);
        let mut all = Lockstep {
            engine,
            reference,
            expected: (reference.start().clone(), Work::default().with_trace()),
            // A trace must change nothing.
            fastest: start(if is_traced { Work::default().with_trace() } else { Work::default() }),
            rule_by_rule: start(Work::new(Mode::RuleByRule).with_trace()),
        };
        reference.list_moves(&all.expected.0, &mut all.expected.1).ok()?;
        for (state, work) in [&mut all.fastest, &mut all.rule_by_rule] {
            engine.list_moves(state, work).ok()?;
        }
        all.compare(&|| "the start".into());
        Some(all)
    }

    /// Returns false if the rules never settle, or take too long.
    fn take(&mut self, deed: Deed) -> bool {
        let (engine, before, meter) = (self.engine, self.fastest.0.clone(), Meter::start());
        let (state, work) = &mut self.expected;
        let expected = match deed {
            Deed::Fall(fall) => self.reference.throw(state, fall, work),
            Deed::Move(at) => self.reference.apply(state, work.moves()[at], work),
        };
        let results = [&mut self.fastest, &mut self.rule_by_rule].map(|(state, work)| match deed {
            Deed::Fall(fall) => engine.throw(state, fall, work),
            Deed::Move(at) => engine.apply(state, work.moves()[at], work),
        });
        let place = || format!("{deed:?} at {}", engine.position(&before));
        if expected.is_err() || results.iter().any(Result::is_err) {
            // They do different amounts of work, so one alone may run out.
            let is_too_slow = meter.read() > budgets::LOOKAHEAD_EFFORT;
            let all_fail = expected.is_err() && results.iter().all(Result::is_err);
            assert!(is_too_slow || all_fail, "{}: {expected:?}, but {results:?}", place());
            return false;
        }
        self.compare(&place);
        true
    }

    fn compare(&mut self, place: &dyn Fn() -> String) {
        let (engine, reference, (state, work)) = (self.engine, self.reference, &self.expected);
        let (kept, moves) = (as_kept_by(engine, state), parts_of(reference, work.moves()));
        let counts = |work: &Work| (work.turns, work.captures, work.capped);
        for (mode, (own, own_work)) in
            [(Mode::Fastest, &self.fastest), (Mode::RuleByRule, &self.rule_by_rule)]
        {
            let place = || format!("in mode {mode:?}, after {}", place());
            let text = |state| engine.position(state);
            assert!(*own == kept, "{}:\n{}\nshould be\n{}", place(), text(own), text(&kept));
            assert_eq!(parts_of(engine, own_work.moves()), moves, "legal moves {}", place());
            assert_eq!(engine.outcome(own), reference.outcome(state), "outcome {}", place());
            assert_eq!(counts(own_work), counts(work), "counts {}", place());
        }
        assert_eq!(self.rule_by_rule.1.trace, work.trace, "what happened after {}", place());
        for (_, work) in [&mut self.expected, &mut self.fastest, &mut self.rule_by_rule] {
            work.trace.iter_mut().for_each(Vec::clear);
        }
    }

    /// Plays at random, and returns the progress that has been made when each throw is due or the game is over.
    fn play(mut self, mut streams: Streams, throws: u64) -> Vec<Progress> {
        let (mut progress, mut choices, mut decisions) = (vec![], 0, 0);
        while decisions <= limits::CHAIN {
            let (state, work) = &self.expected;
            let legal = work.moves().len();
            let deed = if legal > 0 {
                let chosen = streams.pick(legal);
                (choices, decisions) = (choices + u64::from(legal > 1), decisions + 1);
                if progress.len() as u64 <= THROWS_EXPLORED && decisions <= limits::HAND {
                    for other in (1..legal).take(MOVES_TRIED) {
                        self.clone().take(Deed::Move((chosen + other) % legal));
                    }
                }
                Deed::Move(chosen)
            } else {
                progress
                    .push((as_kept_by(self.engine, state), [work.turns, work.captures, choices]));
                if state.phase() != Phase::Throw || progress.len() as u64 > throws {
                    break;
                }
                decisions = 0;
                let fall = self.engine.random_fall(&self.fastest.0, &mut streams.clone());
                assert_eq!(fall, self.reference.random_fall(state, &mut streams), "other dice");
                Deed::Fall(fall)
            };
            if !self.take(deed) {
                break;
            }
        }
        progress
    }
}

/// Stops a playout after each `spell` of throws, to see that it is where it should be.
fn follow_playout(
    engine: &Engine,
    mut streams: Streams,
    spell: usize,
    expected: &[Progress],
) -> Result<(), Unsettled> {
    let (mut state, mut work, mut throws) = (engine.start().clone(), Work::default(), 0);
    while throws + 1 < expected.len() {
        let most = spell.min(expected.len() - 1 - throws) as u64;
        let (ended, more) = engine.play_out_at_random(&mut state, &mut streams, most, &mut work)?;
        throws += more as usize;
        let (wanted, counts) = &expected[throws];
        let place = || format!("a playout in spells of {spell}, after {throws} throws");
        let text = |state| engine.position(state);
        assert!(state == *wanted, "{}:\n{}\nshould be\n{}", place(), text(&state), text(wanted));
        assert_eq!([work.turns, work.captures, work.choices], *counts, "{}", place());
        if ended != Ended::CutOff {
            assert_eq!(ended == Ended::Over, wanted.is_over(), "{}", place());
            assert!(expected[throws..].iter().all(|it| it.0.pieces == state.pieces), "no stall");
            break;
        }
    }
    Ok(())
}

/// Plays one random game to its end, or for so many throws. Returns whether the end was among what was compared.
pub fn agrees_with_reference(
    engine: &Engine,
    reference: &Reference,
    game: u64,
    throws: u64,
) -> bool {
    let Some(all) = Lockstep::new(engine, reference, game % 2 == 1) else { return false };
    let progress = all.play(Streams::new(4, game), throws);
    for spell in [1, 7, usize::MAX] {
        let meter = Meter::start();
        let followed = follow_playout(engine, Streams::new(4, game), spell, &progress);
        assert!(followed.is_ok() || meter.read() > budgets::LOOKAHEAD_EFFORT, "{followed:?}");
    }
    progress.last().is_some_and(|(state, _)| state.is_over())
}
