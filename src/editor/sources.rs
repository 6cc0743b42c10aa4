//! Writes the `source` line by which a game knows a text.

use super::spliced;
use crate::{
    Refusal,
    evidence::Text,
    rules::{Document, Source},
    syntax::{
        File, Span,
        ast::{Detail, Item, Line},
        in_quotes,
    },
    view::starter::source_lines,
};

/// The game's text with a `source` line for a new text, or with its own line of that name completed.
/// A text of several records gets a line for each, under names of their own.
pub fn declared(
    document: &Document,
    text: &Text,
    name: &str,
    reference: &str,
) -> Result<String, Refusal> {
    let file = &document.tree.file;
    let (lines, sources) = proposed(document, text)?;
    if let Some(own) = document.sources.iter().find(|it| it.name.to_lowercase() == name) {
        let Some(wanted) = identity(own) else { return known_anew(document, own, text) };
        let hint = format!(
            "the game knows it by `{wanted}`; replace its text instead, or give another short name"
        );
        return Err(Refusal::new(format!("this is not the text of `{name}`"), hint));
    }
    let lines = match &sources[..] {
        [only] => {
            // A pasted text never had the name of a file.
            let own = only.reference.trim_end_matches(".txt");
            let reference = in_quotes(if reference.is_empty() { own } else { reference });
            let language = only.details.get(Detail::Language).map(|it| format!(" language {it}"));
            let known_by = identity(only).unwrap_or_default();
            let line =
                format!("source {name} {reference}{}\n  {known_by}", language.unwrap_or_default());
            if read(&line).is_empty() || crate::rules::Provenance::WORDS.contains(&name) {
                let hint = "give it a short name that begins with a letter, such as the author's";
                return Err(Refusal::new(format!("a source cannot be called `{name}`"), hint));
            }
            line
        }
        _ => lines,
    };
    let is_heading = |it: &&Line| matches!(it.item, Item::Header(_));
    Ok(match document.tree.lines.iter().rfind(is_heading) {
        Some(last) => {
            let end = file.line_range(file.line_at(last.whole.end)).end;
            spliced(&file.text, end..end, &format!("\n{lines}"))
        }
        None => format!("{lines}\n{}", file.text),
    })
}

/// The game's text with a source known by the words of another text, in place of those that it had.
pub fn known_anew(document: &Document, source: &Source, text: &Text) -> Result<String, Refusal> {
    let (_, sources) = proposed(document, text)?;
    let [new] = &sources[..] else {
        let message =
            format!("this text has several records, and none is that of `{}`", source.name);
        return Err(Refusal::new(message, "add it under another short name"));
    };
    Ok(rewritten(
        document,
        source,
        &["containing", "record", "field"],
        &identity(new).unwrap_or_default(),
    ))
}

/// The game's text with a source's `file` named, or with none named.
pub fn naming_file(document: &Document, source: &Source, name: Option<&str>) -> String {
    rewritten(
        document,
        source,
        &["file"],
        &name.map(|it| format!("file {}", in_quotes(it))).unwrap_or_default(),
    )
}

fn read(lines: &str) -> Vec<Source> {
    Document::read(File::new("", lines), &|_| None).sources
}

fn proposed(document: &Document, text: &Text) -> Result<(String, Vec<Source>), Refusal> {
    let mut taken = document.sources.iter().map(|it| it.name.clone()).collect();
    let lines = source_lines(text, &mut taken).join("\n");
    let sources = read(&lines);
    match sources.is_empty() {
        true => Err(Refusal::new("the text has no words in it", "paste the account itself")),
        false => Ok((lines, sources)),
    }
}

/// The words of a `source` line that say how its text is recognised.
fn identity(source: &Source) -> Option<String> {
    let phrase = source.containing.as_ref().map(|it| format!("containing {}", in_quotes(it)));
    let field = source.field.as_ref().map(|it| format!(" field {it}")).unwrap_or_default();
    source.record.as_ref().map(|id| format!("record {id}{field}")).or(phrase)
}

/// With `new` at the end of the source's line, in place of the clauses that begin with some words.
fn rewritten(document: &Document, source: &Source, clauses: &[&str], new: &str) -> String {
    let text = &document.tree.file.text;
    let mut lines = document.tree.lines.iter().map(|it| &it.span);
    let line: &Span = lines.find(|it| it.end >= source.span.end).unwrap_or(&source.span);
    let mut kept = line.text().to_owned();
    for clause in crate::syntax::source_clauses(line, clauses).iter().rev() {
        let start = kept[..clause.start - line.start].trim_end().len();
        kept.replace_range(start..clause.end - line.start, "");
    }
    let new = if new.is_empty() { kept } else { format!("{kept}\n  {new}") };
    spliced(text, line.start..line.end, &new)
}
