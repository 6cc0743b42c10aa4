//! `astragal how`

use super::Failure;
use crate::{cookbook, view::text::paragraph};
use serde_json::json;
use std::io::Write;

/// Find how a rule book's sentence is written in a game file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal how \"a capture earns another throw\"")]
pub struct Args {
    /// One rule, in English
    #[arg(required = true, value_name = "SENTENCE")]
    words: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let recipes = cookbook::nearest(&self.words.join(" "));
        let mut out = anstream::stdout().lock();
        if self.json {
            let recipes =
                recipes.iter().map(|it| json!({ "title": it.title, "statements": it.statements }));
            return Ok(writeln!(out, "{}", json!({ "recipes": Vec::from_iter(recipes) }))?);
        }
        for recipe in &recipes {
            writeln!(out, "{}", recipe.title)?;
            for statement in &recipe.statements {
                writeln!(out, "    {}", statement.replace('\n', "\n    "))?;
            }
            for remark in &recipe.remarks {
                write!(out, "{}", paragraph("  ", remark))?;
            }
            writeln!(out)?;
        }
        let last = match recipes.is_empty() {
            true => "No recipe is near those words. Try one rule at a time, without its names.",
            false => {
                "Found by their words alone: see that the rule is yours, and use your own numbers."
            }
        };
        Ok(write!(out, "{}", paragraph("", last))?)
    }
}
