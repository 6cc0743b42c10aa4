//! Adding a source's text, and citing a passage of it.

use super::{
    Kind, Workbench,
    draft::Draft,
    edit,
    problem::{Answer, Problem},
    shelf::name_from,
};
use crate::{
    check::{Origin, SourceText, text_matching},
    evidence::Text,
    files::read_characters,
    rules::{Document, Source},
    syntax::{
        File, append_citation,
        ast::{Detail, Header, Item, Line},
        in_quotes,
    },
    view::starter::source_lines,
};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct AddSource {
    draft: Draft,
    name: String,
    reference: String,
    text: String,
}

/// Bytes of a source's text, and a line of the game.
#[derive(Deserialize)]
pub struct Cite {
    draft: Draft,
    source: String,
    start: usize,
    end: usize,
    line: usize,
}

pub fn cite(bench: &Workbench, Cite { draft, source, start, end, line }: Cite) -> Answer {
    let (document, texts) = (draft.file(&bench.folder).document, bench.texts.of(&bench.folder));
    let declared = document.sources.iter().find(|it| it.name == source);
    let cited = declared.and_then(|source| {
        let text = text_matching(&document, source, &texts)?;
        let passage = text.witness.passage_at(start..end)?;
        let pages = text.file.pages.of(passage.bytes.clone()).map(|it| format!("{it} "));
        Some(format!("{}{}", pages.unwrap_or_default(), text.witness.locator_for(&passage)?))
    });
    let locator = cited.ok_or_else(|| {
        Problem::refused("no words of the source are selected", "select the passage again")
    })?;
    let citation = format!("[{source} {locator}]");
    let text = append_citation(&draft.text, line, &citation).ok_or_else(|| {
        let hint = "click on the rule that the passage supports, and mend it if it has a mistake";
        Problem::refused(format!("there is no rule on line {line}"), hint)
    })?;
    Ok(edit::answer(&draft.text, &text, format!("cited as `{citation}`")))
}

/// Saves the text, and changes the game if it would not recognise it.
pub fn add_source(bench: &Workbench, added: AddSource) -> Answer {
    let (draft, folder) = (&added.draft, &bench.folder);
    let alone = [SourceText::new(pasted(&added)?, Origin::BesideGame)];
    let recognised = |game: &str| {
        let document = draft.file_of(folder, game).document;
        let source =
            document.sources.iter().find(|it| text_matching(&document, it, &alone).is_some());
        source.map(|source| source.name.clone())
    };
    let game = match recognised(&draft.text) {
        Some(_) => draft.text.clone(),
        None => declare(&draft.file(folder).document, &added)?,
    };
    let name = recognised(&game).ok_or_else(|| {
        let hint = "give it a short name that begins with a letter, and that no other source has";
        Problem::refused("the source could not be declared", hint)
    })?;
    let file = folder.free_name(Kind::Source, &name, &[]);
    folder.save(Kind::Source, &file, &format!("{}\n", added.text), None)?;
    Ok(edit::answer(&draft.text, &game, format!("the text is saved as `sources/{file}`")))
}

/// As it will be read from its file.
fn pasted(added: &AddSource) -> Result<Text, Problem> {
    read_characters(&format!("{}.txt", added.name), added.text.clone())
        .map_err(|error| Problem::refused(format!("cannot read the text: {error}"), error.hint()))
}

/// The game's text with a `source` line for the new text, or with its own line completed.
fn declare(document: &Document, added: &AddSource) -> Result<String, Problem> {
    let (file, text) = (&document.tree.file, pasted(added)?);
    let mut taken = document.sources.iter().map(|it| it.name.clone()).collect();
    let proposed = source_lines(&text, &mut taken).join("\n");
    let sources = Document::read(File::new("", proposed.as_str()), &|_| None).sources;
    let no_words = || Problem::refused("the text has no words in it", "paste the account itself");
    let first = sources.first().ok_or_else(no_words)?;
    let known_by = identity(first).ok_or_else(no_words)?;

    let name = name_from(&added.name, "_");
    let statements = document.tree.lines.iter();
    let (at, words) = match document.sources.iter().find(|it| it.name.to_lowercase() == name) {
        Some(source) => {
            if let Some(wanted) = identity(source) {
                let hint = format!(
                    "the game knows it by `{wanted}`; paste all of it, or give another short name"
                );
                return Err(Problem::refused(format!("this is not the text of `{name}`"), hint));
            }
            let mut ends = statements.map(|it| it.span.end);
            (ends.find(|&end| end >= source.span.end), format!(" {known_by}"))
        }
        None => {
            let reference = Some(&added.reference).filter(|it| !it.is_empty());
            let reference = in_quotes(reference.unwrap_or(&first.reference));
            let is_heading = |it: &&Line| {
                matches!(
                    it.item,
                    Item::Header(
                        Header::Game(_) | Header::About(_) | Header::Detail(..) | Header::Source(_)
                    )
                )
            };
            let last = statements.rev().find(is_heading);
            let lines = match sources.len() {
                1 => {
                    let language =
                        first.details.get(Detail::Language).map(|it| format!(" language {it}"));
                    format!(
                        "source {name} {reference}{}\n  {known_by}",
                        language.unwrap_or_default()
                    )
                }
                _ => proposed,
            };
            (last.map(|it| file.line_range(file.line_at(it.span.end)).end), format!("\n{lines}"))
        }
    };
    Ok(match at {
        Some(at) => format!("{}{words}{}", &file.text[..at], &file.text[at..]),
        None => format!("{}\n{}", words.trim_start(), file.text),
    })
}

/// The words of a `source` line that say how its text is recognised.
fn identity(source: &Source) -> Option<String> {
    let phrase = source.containing.as_ref().map(|it| format!("containing {}", in_quotes(it)));
    source.record.as_ref().map(|id| format!("record {id}")).or(phrase)
}
