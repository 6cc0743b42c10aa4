//! Ties a rule to a passage that someone has selected.

use super::Changed;
use crate::{
    Refusal,
    check::{SourceText, text_matching},
    rules::Document,
    syntax::{
        append_citation,
        ast::{Item, Line},
    },
};
use std::ops::Range;

/// `passage` is in bytes of the source's text, and `line` is of the game, from 1.
pub fn cite(
    document: &Document,
    texts: &[SourceText],
    source: &str,
    passage: Range<usize>,
    line: usize,
) -> Result<Changed, Refusal> {
    let file = &document.tree.file;
    let declared = document.sources.iter().find(|it| it.name == source);
    let cited = declared.and_then(|source| {
        let text = text_matching(document, source, texts)?;
        let passage = text.witness.passage_at(passage)?;
        let pages = text.file.pages.of(passage.bytes.clone()).map(|it| format!("{it} "));
        Some((pages.unwrap_or_default(), text.witness.locator_for(&passage)?.to_string()))
    });
    let (pages, locator) = cited.ok_or_else(|| {
        Refusal::new("no words of the source are selected", "select the passage again")
    })?;
    let citation = format!("[{source} {pages}{locator}]");
    let no_rule = || {
        let hint = "click on the rule that the passage supports, and mend it if it has a mistake";
        Refusal::new(format!("there is no rule on line {line}"), hint)
    };
    let text = append_citation(&file.text, line, &citation).ok_or_else(no_rule)?;

    // What it would follow is the line, or the option, that ends where the texts part.
    let end = file.text.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
    let lines = document.tree.all_lines();
    let options = lines
        .iter()
        .filter_map(|it| if let Item::Choice(it) = &it.item { Some(&it.options) } else { None });
    let is_heading = |it: &Line| matches!(it.item, Item::Header(_));
    let wholes = lines
        .iter()
        .map(|it| (&it.whole, is_heading(it)))
        .chain(options.flatten().map(|it| (&it.whole, false)));
    let (whole, is_heading) =
        wholes.filter(|it| it.0.start < end).max_by_key(|it| it.0.start).ok_or_else(no_rule)?;
    if is_heading {
        return Err(no_rule());
    }
    let cites_it = |citation: &str| {
        citation.contains(source)
            && citation.split_once(&locator).is_some_and(|it| {
                !it.1.trim_start_matches([',', ' ']).starts_with(|c: char| c.is_ascii_digit())
            })
    };
    Ok(match whole.text().split('[').skip(1).any(cites_it) {
        true => Changed {
            text: file.text.clone(),
            said: format!("line {} cites this passage already", whole.line()),
        },
        false => Changed { text, said: format!("cited as `{citation}`") },
    })
}
