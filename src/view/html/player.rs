//! The game in a playable report. It is a page of its own in a frame, so that neither's styles reach the other.

use crate::{
    rules::{Choices, Document},
    syntax::bare,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};
use serde_json::{Map, json};
use std::iter::successors;

/// What the WebAssembly build gives a report.
#[derive(Clone)]
pub struct Kit {
    /// A page with places for `@GAME@` and `@CORE@`.
    pub player: String,
    /// The program, compressed.
    pub core: Vec<u8>,
}

impl Kit {
    pub fn frame(&self, document: &Document, choices: &Choices) -> Markup {
        let files = successors(Some(document), |it| it.base.as_deref());
        let files = Vec::from_iter(files.map(|it| (&it.tree.file.name, bare(&it.tree))));
        let readings = choices.readings.iter().map(|(name, value)| (name.clone(), json!(value)));
        let game = json!({
            "files": files,
            "choices": { "players": choices.players, "readings": Map::from_iter(readings) },
        });
        // In this form, nothing that an author writes can be taken for markup.
        let page = self.player.replacen("@GAME@", &BASE64_STANDARD.encode(game.to_string()), 1);
        let page = page.replacen("@CORE@", &BASE64_STANDARD.encode(&self.core), 1);
        html! { iframe #game-only title={ "Play " (document.title) } srcdoc=(page) {} }
    }
}
