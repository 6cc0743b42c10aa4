//! Renaming and removing the folder's files.

use super::{
    Folder, Kind,
    draft::Draft,
    problem::{Answer, Problem},
    version::version_of,
};
use crate::{
    editor::retitled,
    rules::Document,
    syntax::{
        File,
        ast::{Base, Header, Item},
        list_of,
    },
};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
pub struct Rename {
    name: String,
    to: String,
    title: String,
    /// Texts of the game that are only in the browser.
    unsaved: Vec<String>,
}

#[derive(Deserialize)]
pub struct Remove {
    kind: Kind,
    name: String,
}

#[derive(Deserialize)]
pub struct BringBack {
    kind: Kind,
    name: String,
    /// What it was put away as.
    kept: String,
}

/// Gives a game another title and its file another name. Unsaved texts come back with the title too.
pub fn rename(folder: &Folder, Rename { name, to, title, unsaved }: Rename) -> Answer {
    let with_title = |text: &str| {
        let document = Draft::of(&name, text).file(folder).document;
        if document.title == title { text.into() } else { retitled(&document, &title) }
    };
    let saved = folder
        .names(Kind::Game)
        .contains(&name)
        .then(|| folder.read(Kind::Game, &name))
        .transpose()?;
    if to != name {
        folder.require_free(Kind::Game, &to)?;
        refuse_if_built_on(folder, &name, "keep the name of its file, and change only the title")?;
    }
    let mut versions = None;
    if let Some(file) = saved {
        let old = version_of(&file.text);
        versions = Some([
            old.clone(),
            folder.save(Kind::Game, &name, &with_title(&file.text), Some(&old))?,
        ]);
        if to != name {
            folder.rename(Kind::Game, &name, &to)?;
        }
    }
    Ok(
        json!({ "versions": versions, "unsaved": Vec::from_iter(unsaved.iter().map(|it| with_title(it))) }),
    )
}

pub fn remove(folder: &Folder, Remove { kind, name }: Remove) -> Answer {
    if kind == Kind::Game {
        refuse_if_built_on(folder, &name, "delete or change that first")?;
    }
    Ok(json!({ "kept": folder.put_away(kind, &name)? }))
}

pub fn bring_back(folder: &Folder, BringBack { kind, name, kept }: BringBack) -> Answer {
    folder.bring_back(kind, &kept, &name)?;
    Ok(json!({}))
}

fn refuse_if_built_on(folder: &Folder, name: &str, hint: &str) -> Result<(), Problem> {
    let builds_on_it = |other: &String| {
        let Some(file) = folder.read(Kind::Game, other).ok().filter(|it| it.text.contains(name))
        else {
            return false;
        };
        let lines = Document::read(File::new("", file.text.as_str()), &|_| None).tree.lines;
        lines.iter().any(|it| matches!(&it.item, Item::Header(Header::BasedOn(Base::File(base))) if base.text == name))
    };
    let others = Vec::from_iter(
        folder.names(Kind::Game).into_iter().filter(|it| it != name).filter(builds_on_it),
    );
    match others.len() {
        0 => Ok(()),
        count => {
            let verb = if count == 1 { "is" } else { "are" };
            Err(Problem::refused(
                format!("{} {verb} based on `{name}`", list_of(&others, "and")),
                hint,
            ))
        }
    }
}
