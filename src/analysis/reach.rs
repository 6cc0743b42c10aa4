//! Where pieces can get to, and so whether a game can start and finish.
//!
//! Rules that forbid moves are left out of account, so what is called unreachable surely is.

use crate::{
    engine::Engine,
    rules::{Effect, Expr, Fact, Overshoot, Place, Rules, StepId, Way},
    syntax::{
        Code, Diagnostic, Span,
        ast::{Part, StatementKind, Walk},
        list_of,
    },
};

/// Where play is to begin.
#[derive(Clone, Copy)]
pub enum Start {
    Usual,
    /// At a position, which may lie beyond whatever blocks the usual start.
    Given,
}

/// What keeps a game from being played, if anything does.
pub fn obstacle(engine: &Engine, start: Start) -> Option<Diagnostic> {
    match start {
        Start::Usual => find_faults(engine).pop(),
        Start::Given => unreachable_finish(engine),
    }
}

/// A flag for every step.
pub struct Reach {
    pub passed: Vec<bool>,
    pub landed: Vec<bool>,
}

/// What makes a game unplayable although its table is sound.
pub fn find_faults(engine: &Engine) -> Vec<Diagnostic> {
    stuck_start(engine).or_else(|| unreachable_finish(engine)).into_iter().collect()
}

/// Where the first statement that passes a test stands.
pub fn first_span(rules: &Rules, test: fn(&StatementKind) -> bool) -> Option<&Span> {
    rules.rules_where(test).next().map(|rule| &rules.statements[rule].body().span)
}

fn stuck_start(engine: &Engine) -> Option<Diagnostic> {
    let (rules, start) = (&engine.rules, engine.start());
    let (message, hint) = match () {
        _ if start.is_over() => {
            ("the game is over before anyone has thrown", "an end condition holds at the start")
        }
        _ if engine.is_stalled(start) => (
            "nobody can ever move from the start",
            "see that some throw can enter or move a piece, and that no rule forbids it",
        ),
        _ => return None,
    };
    let pieces = first_span(rules, |it| matches!(it, StatementKind::Pieces(_)))?;
    let found = Diagnostic::error(Code::StuckStart, pieces, message, hint);
    let suspects: Vec<usize> = match start.is_over() {
        true => rules.core.endings.iter().map(|it| it.rule).collect(),
        false => rules.core.forbids.iter().map(|it| it.rule).collect(),
    };
    let span = |&rule: &usize| &rules.statements[rule].body().span;
    Some(suspects.iter().take(3).fold(found, |found, it| found.with_related(span(it), "see this")))
}

fn unreachable_finish(engine: &Engine) -> Option<Diagnostic> {
    let (rules, reach) = (&engine.rules, Reach::of(engine)?);
    let has_pieces = |owner: &usize| !engine.piece_ranges[*owner].is_empty();
    let mut owners = (0..rules.seats.owners).filter(has_pieces);
    let owner = owners.find(|&owner| {
        let finished = rules.tracks.finished(owner);
        reach.passed[finished] && !reach.landed[finished]
    });
    let span_of_track = |owner| {
        rules.tracks.of(owner).next().map(|track| &rules.statements[track.rule].body().span)
    };
    if let Some(owner) = owner {
        let values: Vec<String> = engine.values().map(|value| value.to_string()).collect();
        let finish = first_span(rules, |it| matches!(it, StatementKind::Finish(_)));
        return Some(
            Diagnostic::error(
                Code::UnreachableFinish,
                finish.or(span_of_track(owner))?,
                format!("no run of throws brings a piece of P{} exactly to the finish", owner + 1),
                "count the track's spaces again, or write `finish by passing`",
            )
            .with_note(format!("a piece moves by {}", list_of(&values, "or"))),
        );
    }
    let is_ending = |it: &StatementKind| matches!(it, StatementKind::Ending(_));
    let needs_finish =
        |rule: usize| rules.statements[rule].body().parts().iter().any(Part::says_finished);
    let has_finish = (0..rules.seats.owners).any(|it| reach.passed[rules.tracks.finished(it)]);
    (!has_finish
        && rules.variables.fated.is_none()
        && rules.rules_where(is_ending).all(needs_finish))
    .then_some(())?;
    let found = Diagnostic::error(
        Code::UnreachableFinish,
        span_of_track(0)?,
        "the game ends when pieces are finished, but this track has no finish",
        "end it with `, off`, or add `finish exactly` to finish on its last space",
    );
    Some(found.with_related(first_span(rules, is_ending)?, "this waits for the finish"))
}

impl Reach {
    /// None if rules move pieces in ways of their own.
    pub fn of(engine: &Engine) -> Option<Reach> {
        let (core, tracks) = (&engine.rules.core, &engine.rules.tracks);
        let leaps = |effect: &Effect| {
            if let Effect::Send(_, place) | Effect::MoveTo(place) = effect {
                !matches!(place, Place::Start | Place::Captured | Place::From | Place::Reserve)
            } else {
                effect.moves_pieces()
            }
        };
        if core.allows.iter().any(|allow| {
            matches!(allow.way, Way::By { .. } | Way::To(_) | Way::Table(_))
                || matches!(&allow.way, Way::Together(by) if *by != Expr::Fact(Fact::Value))
        }) || !core.stops.is_empty()
            || core.effects().any(leaps)
            || tracks.overshoot == Overshoot::Bounces
        {
            return None;
        }
        let values: Vec<u8> = engine.values().collect();
        let none = vec![false; tracks.steps.len()];
        let mut reach = Reach { passed: none.clone(), landed: none };
        let mut pending: Vec<StepId> =
            (0..engine.start().pieces.len()).map(|piece| engine.start().step(piece)).collect();
        if core.effects().any(|it| matches!(it, Effect::Send(_, Place::Reserve | Place::Start))) {
            let starts_alike = |owner: &usize| {
                let is_one_space = |steps: &Vec<StepId>| steps.iter().all(|it| *it == steps[0]);
                engine.rules.kinds.iter().all(|kind| is_one_space(&kind.starts[*owner]))
                    && !core.effects().any(|it| matches!(it, Effect::Send(_, Place::Reserve)))
            };
            let owners = (0..engine.rules.seats.owners).filter(|owner| !starts_alike(owner));
            pending.extend(owners.map(|owner| tracks.reserve(owner)));
        }
        while let Some(step) = pending.pop() {
            if std::mem::replace(&mut reach.landed[step], true) {
                continue;
            }
            reach.passed[step] = true;
            let mut front = vec![step];
            for distance in 1..=values.last().copied().unwrap_or(0) {
                front =
                    front.iter().flat_map(|&it| &tracks.steps[it].next).map(|it| it.0).collect();
                front.sort_unstable();
                front.dedup();
                for &step in &front {
                    reach.passed[step] = true;
                    let is_finish = step == tracks.finished(tracks.steps[step].owner);
                    let stops = values.binary_search(&distance).is_ok()
                        || is_finish && tracks.overshoot == Overshoot::Finishes;
                    pending.extend((stops && !reach.landed[step]).then_some(step));
                }
            }
        }
        Some(reach)
    }
}
