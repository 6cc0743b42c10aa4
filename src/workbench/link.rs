//! A game in a link: the name of a bundled one, or the text of one's own.
//!
//! Links are handed on and printed, so every later release must read this form.

use super::{
    Folder, Kind,
    draft::{Chosen, Draft},
    problem::{Answer, Problem},
    shelf::name_from,
};
use crate::{
    limits::FILE_BYTES,
    rules::{Choices, Document, bundled},
    syntax::nearest,
};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{collections::BTreeMap, io::Read};

/// Browsers take more, but mail and chat programs cut long links.
const MOST_LETTERS: usize = 16_000;
const MOST_IN_A_NAME: usize = 40;
/// More than a game has readings.
const MOST_PARTS: usize = 100;

#[derive(Deserialize)]
pub struct Arrive {
    /// The keys and values after `#?`.
    parts: Vec<(String, String)>,
    /// The texts that are only in the browser, by the names of their files.
    unsaved: BTreeMap<String, String>,
}

pub fn make(folder: &Folder, draft: Draft) -> Answer {
    let document = draft.file(folder).document;
    if let Some(name) = bundled::name_of(&document.tree.file) {
        return Ok(json!({ "game": name }));
    }
    let instead = "send the game's file, or the playable page";
    if let Some(base) =
        document.base.as_ref().filter(|it| bundled::name_of(&it.tree.file).is_none())
    {
        let message =
            format!("a link cannot carry `{}`, on which this game is based", base.tree.file.name);
        return Err(Problem::refused(message, "send both files, or the playable page"));
    }
    let mut packed = vec![];
    let read =
        ZlibEncoder::new(draft.text.as_bytes(), Compression::best()).read_to_end(&mut packed);
    let packed = BASE64_URL_SAFE_NO_PAD.encode(packed);
    if read.is_err() || packed.len() > MOST_LETTERS || draft.text.len() > FILE_BYTES {
        return Err(Problem::refused("this game is too long for a link", instead));
    }
    Ok(json!({ "name": draft.name.trim_end_matches(Kind::Game.ending()), "text": packed }))
}

/// The game that a link opens, what it chooses, and the parts that could not be honoured. Nothing is saved.
pub fn arrive(folder: &Folder, Arrive { parts, unsaved }: Arrive) -> Answer {
    let part = |key: &str| parts.iter().find(|it| it.0 == key).map(|it| it.1.as_str());
    let damaged = || {
        let hint = "ask for it again, and see that all of it is copied";
        Problem::refused("this link is cut short or damaged", hint)
    };
    let (mut answer, draft) = match (part("text"), part("game")) {
        _ if parts.len() > MOST_PARTS => return Err(damaged()),
        (Some(packed), _) => {
            let text = unpacked(packed).ok_or_else(damaged)?;
            let placed = place(folder, part("name").unwrap_or_default(), &text, unsaved);
            (placed, Draft::of("linked.game", &text))
        }
        (None, Some(name)) => {
            let file = bundled::file(name).ok_or_else(|| unknown(name))?;
            (json!({ "key": format!("bundled/{name}") }), Draft::of(&file.name, &file.text))
        }
        (None, None) => return Err(damaged()),
    };
    let document = draft.file(folder).document;
    let (choices, unmet) = choices_in(&parts, &document);
    answer["choices"] = json!(Chosen::among(&choices, &document));
    answer["unmet"] = json!(unmet);
    Ok(answer)
}

fn unknown(name: &str) -> Problem {
    let mut problem = Problem::from(crate::Error::UnknownGame(name.into()));
    if let Some(near) = nearest(name, &Vec::from_iter(bundled::names())) {
        problem.hint = format!("did the link mean `{near}`?");
    }
    problem
}

/// Readings come first, since they may decide how many can play.
fn choices_in(parts: &[(String, String)], document: &Document) -> (Choices, Vec<String>) {
    let (mut choices, mut unmet) = (Choices::default(), vec![]);
    let (players, others): (Vec<_>, Vec<_>) = parts.iter().partition(|it| it.0 == "players");
    for (key, value) in others.into_iter().chain(players) {
        let more = match key.as_str() {
            "game" | "name" | "text" | "view" => continue,
            "reading" => value.split_once('=').map(|it| choices.clone().with(it.0, it.1)),
            "players" => value.parse().ok().map(|count| choices.clone().players(count)),
            _ => None,
        };
        match more.filter(|it| document.select(it).is_ok()) {
            Some(more) => choices = more,
            None => unmet.push(format!("{key}={value}")),
        }
    }
    (choices, unmet)
}

/// Gives a text a name that takes no other game's place.
fn place(folder: &Folder, name: &str, text: &str, unsaved: BTreeMap<String, String>) -> Value {
    let stem = name_from(&String::from_iter(name.chars().take(MOST_IN_A_NAME)), "-");
    let stem = if stem.is_empty() { "linked".into() } else { stem };
    let own = format!("{stem}{}", Kind::Game.ending());
    let is_saved = !unsaved.contains_key(&own)
        && folder.read(Kind::Game, &own).is_ok_and(|it| it.text == text);
    let here =
        unsaved.iter().find(|it| *it.1 == text).map(|it| it.0.clone()).or(is_saved.then_some(own));
    let is_new = here.is_none();
    let taken = Vec::from_iter(unsaved.into_keys());
    let name = here.unwrap_or_else(|| folder.free_name(Kind::Game, &stem, &taken));
    json!({ "key": format!("file/{name}"), "text": text, "isNew": is_new })
}

fn unpacked(packed: &str) -> Option<String> {
    let (bytes, mut text) = (BASE64_URL_SAFE_NO_PAD.decode(packed).ok()?, String::new());
    ZlibDecoder::new(&bytes[..]).take(FILE_BYTES as u64 + 1).read_to_string(&mut text).ok()?;
    (text.len() <= FILE_BYTES).then(|| crate::files::tidied(&text))
}
