//! A game as it stands in the editor.

use super::{Folder, Kind, problem::Problem};
use crate::{
    engine::Engine,
    rules::{Choices, Document, bundled},
    syntax::File,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Draft {
    pub name: String,
    pub text: String,
    #[serde(flatten)]
    pub chosen: Chosen,
}

/// What differs from the game's defaults.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Chosen {
    #[serde(default)]
    pub players: Option<usize>,
    #[serde(default)]
    pub readings: BTreeMap<String, String>,
}

impl Chosen {
    pub fn choices(&self) -> Choices {
        Choices { players: self.players, readings: self.readings.clone().into_iter().collect() }
    }

    /// Those of the choices that the game offers, and does not make by default.
    pub fn among(choices: &Choices, document: &Document) -> Chosen {
        let is_offered = |choices: &Choices| document.select(choices).is_ok();
        let is_kept = |(name, value): &&(String, String)| {
            document.reading(name).is_some_and(|reading| reading.default != *value)
                && is_offered(&Choices::default().with(name, value))
        };
        let readings = choices.readings.iter().filter(is_kept).cloned().collect();
        let mut chosen = Chosen { players: None, readings };
        let usual = document.select(&chosen.choices()).map(|it| it.seats.count).ok();
        chosen.players = choices
            .players
            .filter(|&count| Some(count) != usual && is_offered(&chosen.choices().players(count)));
        chosen
    }
}

impl Draft {
    /// The game with some text, which may be a change that is being tried.
    pub fn document_of(&self, folder: &Folder, text: &str) -> Document {
        Document::read(File::new(self.name.as_str(), text), &|name| {
            folder.read(Kind::Game, name).ok()
        })
    }

    pub fn document(&self, folder: &Folder) -> Document {
        self.document_of(folder, &self.text)
    }

    pub fn engine(&self, folder: &Folder) -> Result<Engine, Problem> {
        let document = self.document(folder);
        Ok(document.engine(&Chosen::among(&self.chosen.choices(), &document).choices())?)
    }

    /// What a record calls the game: a bundled game's name for as long as it is unchanged.
    pub fn name_in_records(&self) -> &str {
        let stem = self.name.trim_end_matches(".game");
        if bundled::file(stem).is_some_and(|it| it.text == self.text) { stem } else { &self.name }
    }
}
