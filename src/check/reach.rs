//! Finds the spaces and tracks that no piece can reach.

use super::{at_most, counted, note, warning};
use crate::{
    analysis::reach::{Reach, first_span},
    engine::Engine,
    rules::{Rules, SpaceId},
    syntax::{
        Code, Diagnostic,
        ast::{Name, Region, RegionKind, Run, StatementKind},
        list_of,
    },
};

pub fn find_idle_spaces(engine: &Engine) -> Vec<Diagnostic> {
    let (rules, reach) = (&engine.rules, Reach::of(engine));
    let Some(board) = first_span(rules, |it| matches!(it, StatementKind::Board(_))) else {
        return vec![];
    };
    let spaces = |steps: Option<&Vec<bool>>| {
        let mut is_reached = vec![false; rules.board.spaces.len()];
        let steps = (rules.tracks.steps.iter().enumerate())
            .filter(|(id, _)| steps.is_none_or(|steps| steps[*id]));
        let goals = rules.tracks.tracks.iter().filter_map(|track| track.goal);
        let sets = rules.said().filter_map(|it| {
            if let StatementKind::Spaces(set) = it { Some(&set.region) } else { None }
        });
        let scenery = sets.filter(|set| is_off_every_track(rules, set));
        let scenery = scenery.flat_map(|set| listed_spaces(rules, set));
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
    let offered: Vec<&Name> = rules
        .said()
        .flat_map(
            |it| if let StatementKind::Choose(choice) = it { &choice.tracks[..] } else { &[] },
        )
        .collect();
    let mut is_run = vec![None; rules.statements.len()];
    for track in rules.tracks.tracks.iter().filter(|track| track.branch.is_none()) {
        let mut own = track.steps.iter().filter(|&&it| rules.tracks.steps[it].track.is_some());
        *is_run[track.rule].get_or_insert(false) |= own.any(|&step| passed[step]);
    }
    let idle = rules.statements.iter().zip(is_run).filter(|(_, is_run)| *is_run == Some(false));
    idle.filter_map(move |(statement, _)| {
        let StatementKind::Track(track) = &statement.body().kind else { return None };
        let name = &track.name.word;
        let (span, hint) = match offered.iter().find(|it| it.word == *name) {
            Some(offer) => (
                &offer.span,
                "a track is chosen only in reserve, or on a first space that all share; for a fork further on, write a `branch`",
            ),
            None => (
                &track.player.as_ref()?.span,
                "pieces take their first track; put this one first, or give it the name of the track that it stands in for",
            ),
        };
        Some(warning(Code::UnreachableSpace, span, format!("no piece runs on the track `{name}`"), hint))
    })
}

fn has_own_tracks(rules: &Rules) -> bool {
    rules.said().any(|it| {
        matches!(it, StatementKind::Symmetry(_))
            || matches!(it, StatementKind::Track(track) if track.player.is_some())
    })
}

/// Whether the list of a `spaces` line names only spaces where no track runs.
pub fn is_off_every_track(rules: &Rules, set: &Region) -> bool {
    let spaces = listed_spaces(rules, set);
    let is_on_track = |space| rules.tracks.tracks.iter().any(|it| it.spaces.contains(space));
    !spaces.is_empty() && !spaces.iter().any(is_on_track)
}

/// The spaces that a list names one by one, or from one to another.
fn listed_spaces(rules: &Rules, set: &Region) -> Vec<SpaceId> {
    let spaces = |item: &Region| match &item.kind {
        RegionKind::Named(name) => rules.space(name).ok().map(|space| vec![space]),
        RegionKind::Run(Run::Leg(leg)) => rules.leg(leg).ok(),
        RegionKind::Run(Run::Every(_))
        | RegionKind::Steps(_)
        | RegionKind::TheirSteps(..)
        | RegionKind::List(_) => None,
    };
    set.items().iter().filter_map(spaces).flatten().collect()
}
