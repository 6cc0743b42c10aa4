//! Files going in and out of the folder, one by one or as an archive.

use super::{
    Folder, Kind,
    problem::{Answer, Problem},
};
use crate::{
    files::{self, TEXTS_FOLDER, archive},
    limits::FOLDER_BYTES,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

const KINDS: [Kind; 3] = [Kind::Game, Kind::Record, Kind::Source];

#[derive(Deserialize)]
pub struct Fetch {
    kind: Kind,
    name: String,
}

#[derive(Deserialize)]
pub struct Pack {
    /// The name and the text of each game that has changes which are only in the browser.
    unsaved: Vec<(String, String)>,
}

/// A body that is a file's name, a line feed, and its bytes.
pub fn named(body: &[u8]) -> (String, &[u8]) {
    let (name, bytes) =
        body.split_at(body.iter().position(|&it| it == b'\n').map_or(0, |at| at + 1));
    (String::from_utf8_lossy(name).trim_end().into(), bytes)
}

fn path_of(kind: Kind, name: &str) -> String {
    if kind == Kind::Source { format!("{TEXTS_FOLDER}/{name}") } else { name.into() }
}

fn all(folder: &Folder) -> impl Iterator<Item = (Kind, String)> {
    KINDS.into_iter().flat_map(|kind| folder.names(kind).into_iter().map(move |name| (kind, name)))
}

pub fn files(folder: &Folder) -> Value {
    let listed = all(folder);
    listed
        .map(|(kind, name)| json!({ "kind": kind, "path": path_of(kind, &name), "name": name }))
        .collect()
}

/// All of a file, or none of it.
fn whole(folder: &Folder, kind: Kind, name: &str) -> Result<Vec<u8>, Problem> {
    let bytes = folder.bytes(kind, name)?;
    kind.check_size(name, &bytes).map(|()| bytes)
}

pub fn fetch(folder: &Folder, Fetch { kind, name }: Fetch) -> Answer {
    Ok(json!({ "bytes": BASE64_STANDARD.encode(whole(folder, kind, &name)?) }))
}

pub fn pack(folder: &Folder, Pack { unsaved }: Pack) -> Answer {
    let size: u64 = KINDS.iter().flat_map(|&kind| folder.list(kind)).map(|it| it.size).sum();
    if size > FOLDER_BYTES as u64 {
        let message = format!("the files come to more than {} MB", FOLDER_BYTES >> 20);
        return Err(Problem::refused(message, "download them one by one"));
    }
    let saved =
        all(folder).map(|(kind, name)| Ok((path_of(kind, &name), whole(folder, kind, &name)?)));
    let mut entries = saved.collect::<Result<Vec<_>, Problem>>()?;
    for (name, text) in unsaved {
        let taken = Vec::from_iter(entries.iter().map(|it| it.0.clone()));
        let stem = name.trim_end_matches(Kind::Game.ending());
        let stem = if taken.contains(&name) { format!("{stem}-unsaved") } else { stem.into() };
        entries.push((folder.free_name(Kind::Game, &stem, &taken), text.into()));
    }
    let bytes = archive::pack(&entries).map_err(|error| {
        Problem::refused(
            format!("cannot make the archive: {error}"),
            "download the files one by one",
        )
    })?;
    Ok(json!({ "bytes": BASE64_STANDARD.encode(bytes) }))
}

/// Takes in a file, or those of an archive. Says what became of each.
pub fn import(folder: &Folder, body: &[u8]) -> Answer {
    let (name, bytes) = named(body);
    // A Word document is a zip file too.
    if !(name.to_lowercase().ends_with(".zip") && files::is_zip(bytes)) {
        let kind = kind_by_ending(&name).unwrap_or(Kind::Source);
        if kind == Kind::Source {
            kind.check_size(&name, bytes)?;
            folder
                .host
                .read_source(&name, bytes)
                .map_err(|it| it.in_reading(&format!("`{name}`")))?;
        }
        return Ok(json!([take_in(folder, kind, &name, bytes)?]));
    }
    let entries = archive::unpack(bytes).map_err(|error| {
        let hint = "unpack it on your computer, and add its files";
        Problem::refused(format!("cannot read `{name}`: {error}"), hint)
    })?;
    let wanted = entries.iter().filter(|(path, _)| !path.split('/').any(files::is_litter));
    let outcomes = wanted.map(|(path, bytes)| {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let is_text = folders.split('/').any(|it| it == TEXTS_FOLDER);
        let left = |why: String| json!({ "path": path, "left": why });
        match kind_by_ending(name).or(is_text.then_some(Kind::Source)) {
            Some(kind) => take_in(folder, kind, name, bytes).unwrap_or_else(|it| left(it.message)),
            None => left(format!("it is not a game, a record or a text in `{TEXTS_FOLDER}`")),
        }
    });
    Ok(outcomes.collect())
}

/// Some programs add `.txt` to what they save, and some write endings in capitals.
fn own_name(kind: Kind, name: &str) -> Option<String> {
    let cut = |name: &'_ str, ending: &str| {
        let (stem, its) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        its.eq_ignore_ascii_case(ending).then(|| stem.to_owned())
    };
    let name = cut(name, ".txt").unwrap_or(name.into());
    Some(cut(&name, kind.ending())? + kind.ending())
}

fn kind_by_ending(name: &str) -> Option<Kind> {
    [Kind::Game, Kind::Record].into_iter().find(|&kind| own_name(kind, name).is_some())
}

fn take_in(folder: &Folder, kind: Kind, name: &str, bytes: &[u8]) -> Answer {
    let name = own_name(kind, name).filter(|_| kind != Kind::Source).unwrap_or(name.into());
    if kind != Kind::Source {
        kind.text_of(&name, bytes)?;
    }
    let Some(given) = folder.take_in(kind, &name, bytes)? else {
        return Ok(json!({ "path": path_of(kind, &name), "left": "you have it already" }));
    };
    let renamed = (given != name).then(|| path_of(kind, &given));
    Ok(json!({ "path": path_of(kind, &name), "renamed": renamed }))
}
