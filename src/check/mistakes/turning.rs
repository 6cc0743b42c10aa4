//! Finds the way to turn the tracks that keeps them on the board.

use super::{MOST_TRIED, changes, unplayable};
use crate::{
    rules::{Choices, Document, Selection},
    syntax::{
        Code, Diagnostic,
        ast::{Direction, Statement, StatementKind, Symmetry},
    },
};

/// A line to write for a `tracks turned` that is at fault. It has been loaded, and brought no new mistake.
pub fn cure(document: &Document, choices: &Choices, mistake: &Diagnostic) -> Option<String> {
    (mistake.code == Code::BadTrack).then_some(())?;
    let StatementKind::Symmetry(Symmetry::Turned { direction, .. }) =
        Statement::read(mistake.span.text())?.kind
    else {
        return None;
    };
    let way = if direction == Some(Direction::Anticlockwise) { " anticlockwise" } else { "" };
    let defaults = Choices::default();
    let others = changes(document, &defaults).into_iter().map(|(_, other)| other.on(&defaults));
    let trials = [choices.clone(), defaults.clone()].into_iter().chain(others.take(MOST_TRIED));
    let selections: Vec<Selection> = trials.filter_map(|it| document.select(&it).ok()).collect();
    let is_cure = |line: &String| {
        let Some(body) = Statement::read(line) else { return false };
        let mut was_at_fault = false;
        let is_sound = selections.iter().all(|old| {
            let (before, mut new) = (unplayable(document, old.clone()), old.clone());
            let meant = new.statements.iter_mut().filter(|it| it.body().span == mistake.span);
            meant.for_each(|it| it.reword(body.clone()));
            was_at_fault |= before.iter().any(|it| it.span == mistake.span);
            let is_known = |it: &Diagnostic| before.iter().any(|known| known.span == it.span);
            unplayable(document, new).iter().all(is_known)
        });
        is_sound && was_at_fault
    };
    ["quarters", "halves"].map(|by| format!("tracks turned{way} by {by}")).into_iter().find(is_cure)
}
