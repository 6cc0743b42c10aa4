//! What is taken away as a file: a picture, the rule sheet or the references.

use super::{Workbench, draft::Draft, matches::Match, problem::Answer};
use crate::DrawOptions;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
pub struct Export {
    draft: Draft,
    #[serde(flatten)]
    what: What,
}

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "lowercase")]
enum What {
    Board {
        monochrome: bool,
        tracks: bool,
        caption: String,
        /// Its moment is drawn in place of the start.
        r#match: Option<Match>,
    },
    Rules,
    Markdown,
    References,
    Bibtex,
    Csl,
}

pub fn export(bench: &Workbench, Export { draft, what }: Export) -> Answer {
    let file = draft.with_texts(bench);
    let choices = draft.chosen_in(&file).choices();
    let text = match what {
        What::Board { monochrome, tracks, caption, r#match } => {
            let options =
                DrawOptions::default().plain(!tracks).monochrome(monochrome).caption(&caption);
            match r#match {
                Some(game) => draft.position(Some(&game), &bench.folder)?.draw(&options),
                None => file.draw(&choices, &options)?,
            }
        }
        What::Rules => file.explain(&choices)?.to_string(),
        What::Markdown => file.explain(&choices)?.markdown(),
        What::References => file.references(&choices)?.to_string(),
        What::Bibtex => file.references(&choices)?.bibtex(),
        What::Csl => format!("{:#}\n", file.references(&choices)?.json()),
    };
    Ok(json!({ "text": text }))
}
