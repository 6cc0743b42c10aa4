//! `astragal explain`

use super::{Failure, game_args::GameArgs};
use crate::{
    cli::disk,
    view::{
        english::{self, Answer, Item, Question, Section, Sheet},
        figures::readings_json,
    },
};
use serde_json::{Value, json};
use std::io::Write;

/// Write a game's rules in English, each with its source
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal explain mygame.game --markdown > rules.md")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Print Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let document = disk::read_game(&self.game.game)?;
        let rules = document.rules(&self.game.choices.choices())?;
        let sheet = english::sheet(&document, &rules);
        let text = match (self.json, self.markdown) {
            (true, _) => format!("{}\n", to_json(&sheet, &rules.chosen)),
            (_, true) => sheet.markdown(),
            _ => sheet.text(),
        };
        write!(anstream::stdout(), "{text}")?;
        // Such rules can be read, but the reader must know that they cannot be played.
        if rules.faults.is_empty() { Ok(()) } else { Err(Failure::Mistakes(rules.faults)) }
    }
}

fn to_json(sheet: &Sheet, chosen: &[(String, String)]) -> Value {
    let rule = |item: &Item| {
        json!({
            "number": item.number,
            "text": item.sentence,
            "provenance": item.provenance.map(|it| format!("{it:?}").to_lowercase()),
            "origin": item.origin,
            "file": item.span.as_ref().map(|span| &span.file.name),
            "line": item.span.as_ref().map(|span| span.line()),
        })
    };
    let section = |it: &Section| json!({ "heading": it.heading, "rules": Value::from_iter(it.items.iter().map(rule)) });
    let option = |it: &Answer| json!({ "name": it.name, "text": it.meaning });
    let reading = |it: &Question| {
        let options = Value::from_iter(it.answers.iter().map(option));
        json!({ "name": it.name, "question": it.question, "variant": it.is_variant, "options": options })
    };
    json!({
        "game": sheet.title,
        "chosen": readings_json(chosen),
        "sections": Value::from_iter(sheet.sections.iter().map(section)),
        "readings": Value::from_iter(sheet.questions.iter().map(reading)),
    })
}
