//! A game beside the bundled ones: the nearest, where it differs from one, and what they do where it is silent.

use super::{
    Folder,
    draft::Draft,
    edit,
    problem::{Answer, Problem},
};
use crate::{Choices, GameFile};
use serde::Deserialize;

const NEAREST: usize = 8;

#[derive(Deserialize)]
pub struct Differ {
    draft: Draft,
    bundled: String,
}

#[derive(Deserialize)]
pub struct Borrow {
    draft: Draft,
    topic: String,
    /// That of the option which is to be the default.
    statement: String,
}

pub fn similar(folder: &Folder, draft: Draft) -> Answer {
    let file = draft.file(folder);
    Ok(file.similar(&draft.chosen_in(&file).choices(), NEAREST)?.json())
}

pub fn differences(folder: &Folder, Differ { draft, bundled }: Differ) -> Answer {
    let (file, other) = (draft.file(folder), GameFile::bundled(&bundled)?);
    Ok(file.diff(&draft.chosen_in(&file).choices(), &other, &Choices::default())?.json())
}

pub fn suggestions(folder: &Folder, draft: Draft) -> Answer {
    Ok(draft.file(folder).suggest()?.json())
}

pub fn borrow(folder: &Folder, Borrow { draft, topic, statement }: Borrow) -> Answer {
    let file = draft.file(folder);
    let found = file.suggest()?;
    let offered = found.gaps.iter().filter(|it| it.topic.name() == topic).find_map(|gap| {
        Some((gap, gap.offers.iter().position(|it| it.statements.join("\n") == statement)?))
    });
    let (gap, place) = offered.ok_or_else(|| {
        Problem::refused("this is no longer suggested", "look for suggestions again")
    })?;
    let written = file.with_suggestion(gap, &[place])?;
    let said = "written as a reading, and marked as borrowed".into();
    Ok(edit::answer(&draft.text, &written.document.tree.file.text, said))
}
