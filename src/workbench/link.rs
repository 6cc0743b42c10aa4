//! A game in a link: the name of a bundled one, or the text of one's own.
//!
//! Links are handed on and printed, so every later release must read this form.

use super::{
    Folder, Kind,
    draft::Draft,
    problem::{Answer, Problem},
    shelf::name_from,
};
use crate::{limits::FILE_BYTES, rules::bundled};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use serde::Deserialize;
use serde_json::json;
use std::{collections::BTreeMap, io::Read};

/// Browsers take more, but mail and chat programs cut long links.
const MOST_LETTERS: usize = 16_000;
const MOST_IN_A_NAME: usize = 40;

#[derive(Deserialize)]
pub struct Arrive {
    name: String,
    packed: String,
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

/// The text that a link carries, and a name for it that takes no other game's place. Nothing is saved.
pub fn arrive(folder: &Folder, Arrive { name, packed, unsaved }: Arrive) -> Answer {
    let text = unpacked(&packed).ok_or_else(|| {
        let hint = "ask for it again, and see that all of it is copied";
        Problem::refused("this link is cut short or damaged", hint)
    })?;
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
    Ok(json!({ "name": name, "text": text, "isNew": is_new }))
}

fn unpacked(packed: &str) -> Option<String> {
    let (bytes, mut text) = (BASE64_URL_SAFE_NO_PAD.decode(packed).ok()?, String::new());
    ZlibDecoder::new(&bytes[..]).take(FILE_BYTES as u64 + 1).read_to_string(&mut text).ok()?;
    (text.len() <= FILE_BYTES).then(|| crate::files::tidied(&text))
}
