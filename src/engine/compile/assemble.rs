//! Puts a referee together from rules.

use super::{features::watched_by_endings, simplify::simplify, values::held};
use crate::{
    budgets,
    engine::{
        play::{Referee, Sampler, Shortcuts, Uses, Work},
        state::Layout,
    },
    rules::{Core, Rules},
    syntax::{Code, Diagnostic},
};
use std::sync::Arc;

/// A referee for the simplified core, which skips the mechanics that the game does not have.
pub fn simplified<S: Shortcuts + Default>(rules: Rules) -> Result<Referee<S>, Diagnostic> {
    let mut core = rules.core.clone();
    let uses = Uses::of(&rules, &mut core);
    let watched = watched_by_endings(&core).unwrap_or_default();
    let lanes = simplify(&mut core, &rules);
    assemble(Layout::new(rules, &lanes), core, uses, &watched)
}

/// A referee for the core as it was lowered, which takes the game to have every mechanic.
#[cfg(any(test, fuzzing))]
pub fn as_lowered<S: Shortcuts + Default>(rules: Rules) -> Result<Referee<S>, Diagnostic> {
    let mut core = rules.core.clone();
    let found = Uses::of(&rules, &mut core);
    let uses = Uses {
        paths: true,
        plain_tracks: false,
        routes: found.routes,
        fall: true,
        throw_count: true,
        repeats: true,
        // To look through a large hand for no rule's sake could take for ever.
        playable: found.playable,
        spends_more: true,
        narrowing: true,
        no_move_rules: true,
        // Endings that speak of the dice are tried between turns only where something happens there.
        turn_rules: found.turn_rules || !found.restless_endings,
        only_turn_variables: false,
        turn_variables: found.turn_variables,
        loose_actions: found.loose_actions,
        restless_endings: true,
        watched_variables: u128::MAX,
        watched_marks: u32::MAX,
    };
    assemble(Layout::new(rules, &[]), core, uses, &[])
}

/// `watched` are the regions that a move must enter or leave to change an end condition.
fn assemble<S: Shortcuts + Default>(
    layout: Layout,
    core: Core,
    mut uses: Uses,
    watched: &[Arc<[bool]>],
) -> Result<Referee<S>, Diagnostic> {
    let rules = &layout.rules;
    let held = held(rules)?;
    uses.narrowing |= !held.codes.are_plain();
    let mut referee = Referee {
        hands: held.hands,
        plain_falls: Default::default(),
        codes: held.codes,
        samplers: rules.dice.iter().map(|set| Sampler::new(set, &rules.falls)).collect(),
        edges: vec![],
        paths: vec![],
        value_rows: [None; 256],
        value_count: 0,
        cells: vec![],
        start: layout.set_out(),
        shortcuts: S::default(),
        layout,
        core,
        uses,
    };
    referee.add_edges(&held.all, watched)?;
    Ok(referee)
}

/// Refuses rules that could take too long, and runs those of the start. The shortcuts must be ready.
pub fn begin<S: Shortcuts>(referee: Referee<S>) -> Result<Referee<S>, Diagnostic> {
    if referee.worst_effort() > budgets::WORST_DECISION_EFFORT {
        let mut error = referee.too_slow().diagnostic(&referee);
        error.code = Code::Limit;
        return Err(error);
    }
    let mut start = referee.start.clone();
    referee
        .begin_game(&mut start, None, &mut Work::default())
        .map_err(|error| error.diagnostic(&referee))?;
    Ok(Referee { start, ..referee })
}
