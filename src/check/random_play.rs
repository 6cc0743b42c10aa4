//! What seeded random games show: those that stall, do not end or are given up, and rules that never fire.

use super::{
    at_most, counted, cut_short,
    ledger::Ledger,
    note,
    playout::{GAMES, MOST_THROWS, SPELL, play_by_tables},
    seats,
    sitting::{Sitting, Watcher, effort},
    trial::Budget,
};
use crate::{
    analysis::{GivingUp, giving_up},
    engine::{Ended, Engine, State, Streams, Unsettled},
    limits,
    remedy::{Adviser, Remedy},
    rules::{Choices, Event, RuleId, bundled},
    syntax::{Code, Diagnostic, Fix, Severity, Span},
};
use std::collections::BTreeSet;

/// Each game that does not end costs as much as a hundred that do.
const ENOUGH_ENDLESS: usize = 10;

/// `show_examples` plays the examples before a watcher.
pub fn observe(
    engine: &Engine,
    ledger: &Ledger,
    choices: &Choices,
    adviser: Adviser,
    show_examples: impl FnOnce(Watcher),
) -> Vec<Diagnostic> {
    let file = &ledger.document.tree.file;
    let (game, seats) = (bundled::name_of(file).unwrap_or(&file.name), engine.rules.seats.count);
    let (players, readings) = (choices.players, &choices.readings[..]);
    let to_see =
        |seed| adviser.say(Remedy::WatchRandomGame { game, seats, players, readings, seed });
    let mut seed = 0;
    let found = play_games(engine, &mut seed).and_then(|games| {
        let mut found = find_endless(engine, &to_see, &Vec::from_iter(games.iter().map(|it| it.0)));
        found.extend(seats::find_loser(ledger, choices, engine, &games, ending(engine)));
        found.extend(giving_up(engine).map(|it| {
            note(
                Code::GivesUp,
                &engine.rules.statements[it.rule].body().span,
                it.message(),
                GivingUp::CURE,
            )
        }));
        Ok([found, find_silent_rules(engine, &mut seed, show_examples)?].concat())
    });
    found.unwrap_or_else(|error| {
        let found = error.diagnostic(engine).with_severity(Severity::Note);
        let message = format!("in a random game, {}", found.message);
        vec![Diagnostic { message, ..found.with_note(to_see(seed)) }]
    })
}

fn ending(engine: &Engine) -> &Span {
    let rule = engine.rules.core.endings.first().map_or(0, |ending| ending.rule);
    &engine.rules.statements[rule].body().span
}

/// How each ended, and where.
fn play_games(engine: &Engine, seed: &mut u64) -> Result<Vec<(Ended, State)>, Unsettled> {
    let (budget, mut games) = (Budget::for_alternatives(), Vec::<(Ended, State)>::new());
    for game in 0..GAMES {
        *seed = game;
        let Some(end) = play_by_tables(engine, game, &budget)? else { break };
        games.push(end);
        if games.iter().filter(|it| it.0 == Ended::CutOff).count() == ENOUGH_ENDLESS {
            break;
        }
    }
    Ok(games)
}

fn find_endless(
    engine: &Engine,
    to_see: &dyn Fn(u64) -> String,
    ends: &[Ended],
) -> Vec<Diagnostic> {
    let report = |code, end: Ended, what: String| {
        let first = ends.iter().position(|it| *it == end)?;
        let (count, games) = (ends.iter().filter(|it| **it == end).count(), ends.len());
        let share = (100.0 * count as f64 / games as f64).round().max(1.0);
        let message = format!("{count} of {} ({share}%) {what}", counted(games, "random game"));
        Some(note(code, ending(engine), message, to_see(first as u64)))
    };
    let stalled =
        report(Code::Stalls, Ended::Stalled, "stalled: nobody could ever move again".into());
    let cure = "to end such games, add `end when nobody can move`";
    let stalled = stalled
        .map(|it| it.with_note(cure).with_fix(Fix::Add(vec!["end when nobody can move".into()])));
    let endless =
        report(Code::Endless, Ended::CutOff, format!("had not ended after {MOST_THROWS} throws"));
    let cut = ends.is_empty().then(|| cut_short(ending(engine), "no random game was played out"));
    [stalled, endless, cut].into_iter().flatten().collect()
}

fn find_silent_rules(
    engine: &Engine,
    seed: &mut u64,
    show_examples: impl FnOnce(Watcher),
) -> Result<Vec<Diagnostic>, Unsettled> {
    let core = &engine.rules.core;
    let mut silent: BTreeSet<RuleId> = (core.triggers.all().map(|it| it.rule))
        .chain(core.endings.iter().map(|it| it.rule))
        .chain(core.forbids.iter().map(|it| it.rule))
        .chain(core.prefers.iter().map(|it| it.rule))
        .chain(core.allows.iter().map(|it| it.rule))
        .collect();
    // The rules of the start have run before any game is watched.
    core.triggers[Event::Start].iter().for_each(|it| _ = silent.remove(&it.rule));
    let (budget, mut games) = (Budget::for_watching(), 0);
    while games < GAMES && !silent.is_empty() {
        *seed = games;
        if !watch(engine, games, &budget, &mut silent)? {
            break;
        }
        games += 1;
    }
    let span = |rule: RuleId| &engine.rules.statements[rule].body().span;
    if !silent.is_empty() {
        // An example may be for other players or variants, where the rules are numbered differently.
        show_examples(&mut |sitting| {
            let rules = sitting.at_work().chain(sitting.refusing().unwrap_or_default());
            for rule in rules.collect::<BTreeSet<_>>() {
                let shown = &sitting.engine.rules.statements[rule].body().span;
                silent.retain(|&it| span(it) != shown);
            }
        });
    }
    if games == 0 && !silent.is_empty() {
        return Ok(vec![cut_short(
            ending(engine),
            "no random game was watched for rules that never fire",
        )]);
    }
    let message =
        format!("this rule never took effect in {}", counted(games as usize, "random game"));
    let hint =
        "it may be rare, or impossible; if it is rare, add an example in which it takes effect";
    Ok(at_most(silent.into_iter().map(|rule| note(Code::NeverFires, span(rule), &message, hint))))
}

/// Strikes off the rules that take effect in one game. Returns false if the budget runs out.
fn watch(
    engine: &Engine,
    seed: u64,
    budget: &Budget,
    silent: &mut BTreeSet<RuleId>,
) -> Result<bool, Unsettled> {
    let (mut sitting, mut streams) =
        (Sitting::new(engine, engine.start().clone())?, Streams::new(seed, 0));
    let (mut idle, mut deeds) = (0, 0);
    let core = &engine.rules.core;
    let refusing: Vec<RuleId> = core
        .forbids
        .iter()
        .map(|it| it.rule)
        .chain(core.prefers.iter().map(|it| it.rule))
        .collect();
    while !sitting.state.is_over()
        && !silent.is_empty()
        && idle < SPELL
        && deeds < 5 * limits::CHAIN
    {
        if budget.is_spent() {
            return Ok(false);
        }
        budget.spend(effort(engine, &sitting.state, sitting.moves().len()));
        if sitting.moves().is_empty() {
            sitting.throw(engine.random_fall(&sitting.state, &mut streams))?;
            idle += 1;
        } else {
            sitting.play(sitting.moves()[streams.pick(sitting.moves().len())])?;
            idle = 0;
        }
        deeds += 1;
        sitting.at_work().for_each(|rule| _ = silent.remove(&rule));
        if refusing.iter().any(|rule| silent.contains(rule)) {
            sitting.refusing()?.iter().for_each(|rule| _ = silent.remove(rule));
        }
    }
    Ok(true)
}
