//! Listing, opening, starting and saving files.

use super::{
    Folder, Kind, Opening, Workbench,
    carrying::named,
    draft::Draft,
    problem::{Answer, Problem},
    version::version_of,
};
use crate::{
    Choices, GameFile,
    editor::Form,
    files,
    rules::{Card, Rules, Search, bundled},
    syntax::{File, ast::Period},
    view::{
        starter::{copy_of, starter},
        svg,
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

const CARDS_AT_ONCE: usize = 24;
/// The spaces of a larger board would be specks.
const MOST_PICTURED: usize = 600;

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
    form: Option<Form>,
    /// A bundled game to copy.
    like: Option<String>,
}

#[derive(Deserialize)]
pub struct Cards {
    games: Vec<Shelved>,
}

#[derive(Deserialize)]
struct Shelved {
    /// `file/NAME` or `bundled/NAME`
    key: String,
    /// If it is not as it was saved.
    text: Option<String>,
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

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    words: String,
    family: String,
    region: String,
    period: String,
}

pub fn library(Wanted { words, family, region, period }: Wanted) -> Answer {
    let unread =
        || Problem::refused("these are not years", "write 1283, 1800-1900 or 3000 BC to 500");
    let period = (!period.trim().is_empty()).then(|| Period::read(&period).ok_or_else(unread));
    let search = Search { words, family, region, period: period.transpose()? };
    Ok(search.games().into_iter().map(Card::json).collect())
}

/// The title and a small board of each game, as far as it has them.
pub fn cards(folder: &Folder, Cards { games }: Cards) -> Value {
    let card = |Shelved { key, text }: Shelved| {
        let file = match key.split_once('/')? {
            ("bundled", name) => bundled::rules_only(name)?,
            (_, name) => {
                text.map(|it| File::new(name, it)).or_else(|| folder.read(Kind::Game, name).ok())?
            }
        };
        let document = Draft::of(&file.name, &file.text).file(folder).document;
        let rules = document
            .select(&Choices::default())
            .ok()
            .and_then(|it| Rules::equipment(&document, it));
        let picture =
            rules.filter(|it| it.board.spaces.len() <= MOST_PICTURED).map(|it| svg::thumbnail(&it));
        Some(
            json!({ "title": document.title, "about": document.about.join(" "), "picture": picture }),
        )
    };
    games.into_iter().take(CARDS_AT_ONCE).map(|it| card(it).unwrap_or_default()).collect()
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

pub fn start(folder: &Folder, Start { title, taken, form, like }: Start) -> Answer {
    let stem = name_from(&title, "-");
    if stem.is_empty() {
        return Err(Problem::refused("the game needs a name", "type at least one letter"));
    }
    let name = folder.free_name(Kind::Game, &stem, &taken);
    let text = match (like, form) {
        (Some(like), _) => copy_of(&GameFile::bundled(&like)?.document, &title, &[]),
        (None, Some(form)) => form.game(&title)?,
        (None, None) => starter(&title, &[]),
    };
    Ok(json!({ "name": name, "text": text }))
}

/// The text of a file that the user chose in the browser, however it was saved.
pub fn decode(bytes: &[u8]) -> Answer {
    let text = files::decode(bytes).map_err(|error| {
        Problem::refused(format!("cannot read the file: {error}"), error.hint())
    })?;
    Ok(json!({ "text": text }))
}

/// The same for a source, which may be a document of any kind.
pub fn extract(folder: &Folder, body: &[u8]) -> Answer {
    let (name, bytes) = named(body);
    Kind::Source.check_size(&name, bytes)?;
    let text = folder.host.read_source(&name, bytes).map_err(|it| it.in_reading("the file"))?;
    Ok(json!({ "text": text.as_str() }))
}
