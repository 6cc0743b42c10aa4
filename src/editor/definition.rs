//! Where a word leads: a name to where it is given, a citation to its passage, `based on` to that game.

use super::names::{self, Sort};
use crate::{
    check::{Cited, SourceText, cited_at, text_matching},
    rules::Document,
    syntax::{
        Span,
        ast::{Header, Item, StatementKind},
        word_at,
    },
};

/// In the game, its bases or its texts. A name that several options give has several.
pub fn definitions(document: &Document, texts: &[SourceText], offset: usize) -> Vec<Span> {
    let holds = |span: &Span| (span.start..=span.end).contains(&offset);
    if based_on(document).is_some_and(holds) {
        return Vec::from_iter(document.base.iter().map(|it| it.tree.file.span(0..0)));
    }
    if let Some(source) = document.sources.iter().find(|it| holds(&it.span)) {
        let text = text_matching(document, source, texts);
        return Vec::from_iter(text.map(|it| it.file.span(0..0)));
    }
    let places = of_name(document, offset);
    if !places.is_empty() {
        return places;
    }
    let mut cited = cited_at(document, texts, offset);
    cited.retain(|it| holds(&it.citation.span));
    // One pair of brackets may hold several quotations.
    let is_quoted_here = |it: &Cited| it.quoted.as_ref().is_some_and(holds);
    if cited.iter().any(is_quoted_here) {
        cited.retain(is_quoted_here);
    }
    cited.into_iter().filter_map(|it| it.passage.ok()).collect()
}

/// The line that names the game's base.
pub(super) fn based_on(document: &Document) -> Option<&Span> {
    let mut lines = document.tree.lines.iter();
    lines.find(|it| matches!(it.item, Item::Header(Header::BasedOn(_)))).map(|it| &it.span)
}

fn of_name(document: &Document, offset: usize) -> Vec<Span> {
    let file = &document.tree.file;
    let Some(word) = word_at(&file.text, offset).map(|it| file.span(it)) else { return vec![] };
    let (names, mut places) = (names::all(document), vec![]);
    for name in names::meant_by(document, &word, &names) {
        let place = if name.sort == Sort::Space { board(document) } else { name.written.clone() };
        places.extend(place.filter(|it| !places.contains(it)));
    }
    places
}

/// The statement that gives the spaces their names.
fn board(document: &Document) -> Option<Span> {
    let selection = document.select(&Default::default()).ok()?;
    let mut statements = selection.statements.iter().map(|it| it.body());
    statements.find(|it| matches!(it.kind, StatementKind::Board(_))).map(|it| it.span.clone())
}
