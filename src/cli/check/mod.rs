//! `astragal check`
//!
//! The library is handed texts and reads no file, so finding them on the disk is done here, in `texts`.
//! `watch` runs the very same check each time that one of them, or a game, is saved.

mod texts;
mod watch;

pub use texts::SourceArgs;

use super::{
    Failure,
    game_args::{ChoiceArgs, game_file},
};
use crate::{
    CheckOptions, GameFile,
    rules::bundled,
    syntax::{list_of, printable},
    view,
};
use std::io::Write;

/// Check games against their sources and against themselves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal check mygame.game --source field-notes.txt --strict")]
pub struct Args {
    /// .game files, or the names of bundled games
    #[arg(required_unless_present = "all", value_name = "GAME")]
    games: Vec<String>,
    /// Check every bundled game
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    choices: ChoiceArgs,
    #[command(flatten)]
    sources: SourceArgs,
    /// Make errors of warnings and of unverified locators
    #[arg(long)]
    strict: bool,
    /// As --strict; and fail while a question of `review` or a doubt is open
    #[arg(long)]
    reviewed: bool,
    /// Check again whenever a game or a text is saved
    #[arg(long)]
    watch: bool,
    /// Print JSON, one object a line for each game
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(mut self) -> Result<(), Failure> {
        let others =
            bundled::names().filter(|name| self.all && !self.games.iter().any(|it| it == name));
        self.games.extend(Vec::from_iter(others.map(String::from)));
        if self.watch { watch::repeat(&self) } else { self.check_all() }
    }

    fn check_all(&self) -> Result<(), Failure> {
        let files: Vec<GameFile> =
            self.games.iter().map(|game| game_file(game)).collect::<Result<_, _>>()?;
        self.sources.refuse_unknown_names(&files)?;
        let (choices, options) = (
            self.choices.choices(),
            CheckOptions::default().strict(self.strict).reviewed(self.reviewed),
        );
        let (mut out, mut failed) = (anstream::stdout().lock(), vec![]);
        let (mut texts, mut written) = (self.sources.texts()?, Ok(()));
        for (index, (game, file)) in self.games.iter().zip(&files).enumerate() {
            let audit = texts.add_to(game, file).check(&choices, &options)?;
            failed.extend((!audit.is_ok()).then_some(game));
            let gap = if index > 0 { "\n" } else { "" };
            let text = match self.json {
                true => format!("{}\n", audit.json()),
                // The stream keeps the colours or strips them.
                false => format!("{gap}{}", view::audit::text(&audit.inner, true)),
            };
            written = written.and_then(|()| write!(out, "{text}"));
        }
        let is_ok = failed.is_empty();
        if self.all && !self.json {
            let faults = if is_ok {
                "all ok".into()
            } else {
                format!("errors in {}", list_of(&failed, "and"))
            };
            written = written
                .and_then(|()| writeln!(out, "\n{} games: {}", files.len(), printable(&faults)));
        }
        // A reader that has gone away does not turn a failed check into a success.
        match written {
            Err(error) if is_ok || self.watch => Err(error.into()),
            _ if is_ok => Ok(()),
            _ => Err(Failure::Found),
        }
    }
}
