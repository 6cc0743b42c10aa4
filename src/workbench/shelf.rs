//! Listing, opening, starting and saving files.

use super::{
    Folder, Kind, Opening, Workbench,
    problem::{Answer, Problem},
    version::version_of,
};
use crate::{
    files,
    rules::{Document, bundled},
    view::starter::starter,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::OnceLock;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Open {
    Bundled { bundled: String },
    File { kind: Kind, name: String },
}

#[derive(Deserialize)]
pub struct Save {
    kind: Kind,
    name: String,
    text: String,
    version: Option<String>,
}

#[derive(Deserialize)]
pub struct Start {
    title: String,
    /// The names of games that are only in the browser so far.
    taken: Vec<String>,
}

pub fn folder(Workbench { folder, opening, .. }: &Workbench) -> Value {
    let place = folder.place();
    json!({
        "path": place.path,
        "name": place.name,
        "games": folder.names(Kind::Game),
        "records": folder.names(Kind::Record),
        "opening": opening.as_ref().map(|opening| match opening {
            Opening::Bundled(name) => format!("bundled/{name}"),
            Opening::File(name) => format!("file/{name}"),
        }),
    })
}

pub fn library() -> Value {
    static CARDS: OnceLock<Value> = OnceLock::new();
    let card = |name| {
        let game = Document::read(bundled::file(name)?, &|_| None);
        let about = game.about.first().map_or("", String::as_str);
        Some(json!({ "name": name, "title": game.title, "about": about }))
    };
    CARDS.get_or_init(|| bundled::names().filter_map(card).collect()).clone()
}

pub fn open(folder: &Folder, wanted: Open) -> Answer {
    let (file, version) = match wanted {
        Open::Bundled { bundled: name } => {
            let unknown = || crate::Error::UnknownGame(name.clone());
            (bundled::file(&name).ok_or_else(unknown)?, None)
        }
        Open::File { kind, name } => {
            let file = folder.read(kind, &name)?;
            let version = version_of(&file.text);
            (file, Some(version))
        }
    };
    Ok(json!({ "name": file.name, "text": file.text, "version": version }))
}

pub fn save(folder: &Folder, Save { kind, name, text, version }: Save) -> Answer {
    Ok(json!({ "version": folder.save(kind, &name, &text, version.as_deref())? }))
}

/// The words of a title in lower case, joined to make a name.
pub fn name_from(title: &str, joint: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(joint).to_lowercase()
}

pub fn start(folder: &Folder, Start { title, taken }: Start) -> Answer {
    let stem = name_from(&title, "-");
    if stem.is_empty() {
        return Err(Problem::refused("the game needs a name", "type at least one letter"));
    }
    let name = folder.free_name(Kind::Game, &stem, &taken);
    Ok(json!({ "name": name, "text": starter(&title, &[]) }))
}

/// The text of a file that the user chose in the browser, however it was saved.
pub fn decode(bytes: &[u8]) -> Answer {
    let text = files::decode(bytes).map_err(|error| {
        Problem::refused(format!("cannot read the file: {error}"), error.hint())
    })?;
    Ok(json!({ "text": text }))
}

/// The same for a source, which may be a document of any kind. The body is its name, a line feed, and its bytes.
pub fn extract(body: &[u8]) -> Answer {
    let (name, bytes) =
        body.split_at(body.iter().position(|&it| it == b'\n').map_or(0, |at| at + 1));
    let text =
        files::read_source(String::from_utf8_lossy(name).trim_end(), bytes).map_err(|error| {
            Problem::refused(format!("cannot read the file: {error}"), error.hint())
        })?;
    Ok(json!({ "text": text.as_str() }))
}
