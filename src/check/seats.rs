//! A seat that never wins in random play, and the rule that is to blame.

use super::{
    counted,
    ledger::Ledger,
    note,
    playout::play_by_tables,
    trial::{Budget, Change, Trial},
    warning,
};
use crate::{
    engine::Engine,
    rules::{Choices, Rules},
    syntax::{Code, Diagnostic, Span},
};
use std::sync::Arc;

/// For each seat. With fewer games that someone won, a fair seat might have won none by chance.
const LEAST_GAMES: usize = 20;
/// How many games a cure is given to show that it works.
const TRIAL_GAMES: u64 = 40;

/// `wins` has the games that each seat won, of `games` that someone did.
pub fn find_loser(
    ledger: &Ledger,
    choices: &Choices,
    engine: &Engine,
    (wins, games): (&[usize], usize),
    ending: &Span,
) -> Option<Diagnostic> {
    let seat = wins.iter().position(|&it| it == 0).filter(|_| games >= LEAST_GAMES * wins.len())?;
    let (rules, budget) = (&engine.rules, Budget::for_alternatives());
    let message = format!("P{} won none of {}", seat + 1, counted(games, "random game"));
    let cures = |change: &Change| {
        let cured =
            Trial::new(ledger, choices, &budget).changed(vec![change.clone()]).engine(choices);
        let wins = |engine: &Arc<Engine>, seed| {
            let played = play_by_tables(engine, seed, &budget);
            matches!(played, Ok(Some((_, end))) if engine.has_won(&end, seat))
        };
        cured.is_ok_and(|engine| (0..TRIAL_GAMES).any(|seed| wins(&engine, seed)))
    };
    let mut sets = rules.regions.iter().filter_map(|(name, steps, rule)| {
        let text = format!("spaces {name} = {}", as_steps(rules, steps, rules.seats.owner[seat])?);
        let change = Change {
            rule: rules.statements[*rule].body().span.clone(),
            body: Some(rules.statements[*rule].body().rewritten(&text)?),
        };
        Some((name, text, change))
    });
    Some(match sets.find(|it| cures(&it.2)) {
        Some((name, text, change)) => warning(
            Code::NeverWins,
            &change.rule,
            format!(
                "{message}: `{name}` is the same spaces for every player, though their tracks differ"
            ),
            format!("to give each player their own, count them along the track: `{text}`"),
        ),
        None => note(
            Code::NeverWins,
            ending,
            message,
            "see whether a rule names spaces that suit only one player's track",
        ),
    })
}

/// A set as the first player's steps, if those follow one another and are not the loser's too.
fn as_steps(rules: &Rules, set: &[bool], loser: usize) -> Option<String> {
    let numbers = |owner: usize| {
        let own = rules
            .tracks
            .steps
            .iter()
            .zip(set)
            .filter(|(step, is_in)| **is_in && step.owner == owner);
        own.map(|(step, _)| step.number).collect::<Vec<_>>()
    };
    let meant = numbers(usize::from(loser == 0));
    let (first, last) = (*meant.iter().min()?, *meant.iter().max()?);
    let is_run = (first..=last).all(|it| meant.contains(&it));
    (is_run && numbers(loser) != meant).then(|| format!("steps {first} to {last}"))
}
