//! A game as it stands in the editor.

use super::{Folder, Kind, Workbench, advice::ADVISER, matches::Match, problem::Problem};
use crate::{
    Game, GameFile, State,
    notation::record::Record,
    rules::{Choices, Document, bundled},
    syntax::File,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub struct Draft {
    pub name: String,
    /// With line feeds alone, as a browser's text box has it.
    #[serde(deserialize_with = "with_line_feeds")]
    pub text: String,
    #[serde(flatten)]
    chosen: Chosen,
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
    pub fn of(name: &str, text: &str) -> Draft {
        Draft { name: name.into(), text: text.into(), chosen: Chosen::default() }
    }

    /// The game with some text, which may be a change that is being tried.
    pub fn file_of(&self, folder: &Folder, text: &str) -> GameFile {
        let base = |name: &str| Some(folder.read(Kind::Game, name).ok()?.text.clone());
        GameFile::new_with(&self.name, text, base).with_only([]).advised_by(ADVISER)
    }

    /// It has no source texts until it is given some.
    pub fn file(&self, folder: &Folder) -> GameFile {
        self.file_of(folder, &self.text)
    }

    pub fn with_texts(&self, bench: &Workbench) -> GameFile {
        self.file(&bench.folder).with_only(bench.texts.of(&bench.folder))
    }

    /// What is chosen, less what the game no longer offers.
    pub fn chosen_in(&self, file: &GameFile) -> Chosen {
        Chosen::among(&self.chosen.choices(), &file.document)
    }

    /// In the wording that a game in play was begun under.
    pub fn game_of(&self, record: &str, folder: &Folder) -> Result<Game, Problem> {
        let file = self.file(folder);
        let record =
            Record::read_all(&File::new("", record)).ok().and_then(|all| all.into_iter().next());
        let file = record.map_or(file.clone(), |it| file.as_recorded(&it));
        Ok(file.game(&self.chosen_in(&file).choices())?)
    }

    /// The moment that is shown of a game in play, or else the start.
    pub fn position(&self, game: Option<&Match>, folder: &Folder) -> Result<State, Problem> {
        let loaded = self.game_of(game.map_or("", |it| &it.record), folder)?;
        let shown = game.map(|it| it.shown(loaded.engine())).transpose()?;
        Ok(loaded.state(shown.as_ref().map_or(loaded.engine().start(), |it| it.state()).clone())?)
    }

    /// What a record calls the game: a bundled game's name for as long as it is unchanged.
    pub fn name_in_records(&self) -> &str {
        let stem = self.name.trim_end_matches(".game");
        if bundled::file(stem).is_some_and(|it| it.text == self.text) { stem } else { &self.name }
    }
}

fn with_line_feeds<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(String::deserialize(from)?.replace("\r\n", "\n").replace('\r', "\n"))
}
