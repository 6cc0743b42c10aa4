//! `astragal list`

use super::Failure;
use crate::{
    cli::disk,
    rules::bundled,
    view::text::{padded, paragraph, widest},
};
use serde_json::json;
use std::io::Write;

/// List the games that are built in
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal list")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let mut games = vec![];
        for name in bundled::names() {
            let document = disk::read_game(name)?;
            games.push((name, document.title, document.about));
        }
        let mut out = anstream::stdout().lock();
        if self.json {
            let games: Vec<_> = games
                .iter()
                .map(|(name, title, about)| {
                    json!({ "name": name, "title": title, "about": about.join(" ") })
                })
                .collect();
            return Ok(writeln!(out, "{}", json!({ "games": games }))?);
        }
        let width = widest(games.iter().map(|(name, ..)| name));
        for (name, title, about) in games {
            let text = about.first().map_or(title.clone(), |about| format!("{title}: {about}"));
            write!(out, "{}", paragraph(&padded(name, width + 2), &text))?;
        }
        Ok(())
    }
}
