//! Finds the spaces and tracks that no piece can reach.

use super::{at_most, counted, note, warning};
use crate::{
    analysis::reach::{Reach, bodies, first_span},
    engine::Engine,
    rules::{Rules, SpaceId},
    syntax::{Code, Diagnostic, Node, Rule, list_of},
};

pub fn find_idle_spaces(engine: &Engine) -> Vec<Diagnostic> {
    let (rules, reach) = (&engine.rules, Reach::of(engine));
    let Some(board) = first_span(rules, Rule::board) else { return vec![] };
    let spaces = |steps: Option<&Vec<bool>>| {
        let mut is_reached = vec![false; rules.board.spaces.len()];
        let steps = (rules.tracks.steps.iter().enumerate())
            .filter(|(id, _)| steps.is_none_or(|steps| steps[*id]));
        let goals = rules.tracks.tracks.iter().filter_map(|track| track.goal);
        let scenery = bodies(rules, Rule::spaces).filter(|it| is_off_every_track(rules, it));
        let scenery = scenery.flat_map(|body| listed_spaces(rules, body));
        for space in steps.filter_map(|(_, step)| step.space()).chain(goals).chain(scenery) {
            is_reached[space] = true;
        }
        is_reached
    };
    let passed = spaces(reach.as_ref().map(|it| &it.passed));
    let landed = spaces(reach.as_ref().map(|it| &it.landed));
    let names = |test: &dyn Fn(SpaceId) -> bool| {
        let idle = (0..passed.len()).filter(|&space| test(space));
        let names: Vec<&str> = idle.map(|space| rules.board.name(space)).collect();
        (!names.is_empty())
            .then(|| format!("{}: {}", counted(names.len(), "space"), list_of(&names, "and")))
    };
    // With fewer players than the board is made for, some of it is meant to lie idle.
    let is_full = rules.seats.count == rules.seats.most || !has_own_tracks(rules);
    let unreached = names(&|space| !passed[space] && is_full).map(|names| {
        let hint = "lead a track there, draw the board without them (`board { ... }`), or name them as scenery in a `spaces` line";
        warning(Code::UnreachableSpace, board, format!("no piece can reach {names}"), hint)
    });
    let skipped = names(&|space| passed[space] && !landed[space]).map(|names| {
        let hint = "no run of throws stops there; see whether the table lacks a value";
        note(Code::UnreachableSpace, board, format!("pieces can only pass over {names}"), hint)
    });
    let idle_tracks = reach.iter().flat_map(|reach| find_idle_tracks(rules, &reach.passed));
    unreached.into_iter().chain(skipped).chain(at_most(idle_tracks)).collect()
}

/// A track that is offered, or is for one player, is meant to be run on. Any other may wait for another reading.
fn find_idle_tracks(rules: &Rules, passed: &[bool]) -> impl Iterator<Item = Diagnostic> {
    let offered: Vec<&Node> =
        bodies(rules, Rule::choose).flat_map(|it| it.all(Rule::name)).collect();
    let mut is_run = vec![None; rules.statements.len()];
    for track in rules.tracks.tracks.iter().filter(|track| track.branch.is_none()) {
        let mut own = track.steps.iter().filter(|&&it| rules.tracks.steps[it].track.is_some());
        *is_run[track.rule].get_or_insert(false) |= own.any(|&step| passed[step]);
    }
    let idle = rules.statements.iter().zip(is_run).filter(|(_, is_run)| *is_run == Some(false));
    idle.filter_map(move |(statement, _)| {
        let (body, name) = (statement.body(), statement.body().name()?);
        let (span, hint) = match offered.iter().find(|it| it.word() == name) {
            Some(offer) => (
                &offer.span,
                "a track is chosen only in reserve, or on a first space that all share; for a fork further on, write a `branch`",
            ),
            None => (
                &body.child(Rule::for_player)?.span,
                "pieces take their first track; put this one first, or give it the name of the track that it stands in for",
            ),
        };
        Some(warning(Code::UnreachableSpace, span, format!("no piece runs on the track `{name}`"), hint))
    })
}

fn has_own_tracks(rules: &Rules) -> bool {
    bodies(rules, Rule::symmetry).next().is_some()
        || bodies(rules, Rule::track).any(|body| body.has(Rule::for_player))
}

/// Whether this is a `spaces` line that names only spaces where no track runs.
pub fn is_off_every_track(rules: &Rules, body: &Node) -> bool {
    let spaces = if body.rule == Rule::spaces { listed_spaces(rules, body) } else { vec![] };
    let is_on_track = |space| rules.tracks.tracks.iter().any(|it| it.spaces.contains(space));
    !spaces.is_empty() && !spaces.iter().any(is_on_track)
}

fn listed_spaces(rules: &Rules, body: &Node) -> Vec<SpaceId> {
    let alone = |leg: &Node| Node { children: vec![leg.clone()], ..leg.clone() };
    let routes = body.last().all(Rule::leg).filter_map(|leg| rules.route(&alone(leg)).ok());
    routes.flat_map(|(spaces, _)| spaces).collect()
}
