//! Looks up the passages that one line cites.

use super::{
    Audit, SourceText,
    ledger::{Cite, Entry, Ledger, Written},
    sources,
};
use crate::{
    evidence::LocateError,
    rules::{Citation, Document},
    syntax::Span,
};

pub struct Cited {
    pub citation: Citation,
    /// The words that are looked up, in the game.
    pub quoted: Option<Span>,
    /// In the source's text. Nothing here has compared it with the line.
    pub passage: Result<Span, Unfound>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfound {
    /// It names none that the game declares.
    NoSource,
    NoWords,
    NoText,
    NotInText,
    Ambiguous,
}

/// For the line or the option at a place of the game. A rule with no citation has those of its option.
pub fn cited_at(document: &Document, texts: &[SourceText], offset: usize) -> Vec<Cited> {
    let ledger = Ledger::new(document, sources::identify(document, texts, &mut Audit::default()));
    let holds = |entry: &&Entry| {
        let whole = match entry.written {
            Written::Line(line) => &line.whole,
            Written::Option(option) => &option.whole,
        };
        (whole.start..=whole.end).contains(&offset)
    };
    let cites = ledger.entries.iter().rfind(holds).into_iter().flat_map(|it| ledger.cites_of(it));
    let cited = |cite: &Cite| Cited {
        citation: cite.citation.clone(),
        quoted: cite.locator.as_ref().map(|it| it.1.clone()),
        passage: passage(&ledger, cite),
    };
    cites.map(cited).collect()
}

fn passage(ledger: &Ledger, cite: &Cite) -> Result<Span, Unfound> {
    let source = cite.source.ok_or(Unfound::NoSource)?;
    let (locator, _) = cite.locator.as_ref().ok_or(Unfound::NoWords)?;
    let text = ledger.text(source).ok_or(Unfound::NoText)?;
    match text.witness.find(locator) {
        Ok(passage) => Ok(text.file.span(passage.bytes)),
        Err(LocateError::Empty) => Err(Unfound::NoWords),
        Err(LocateError::Ambiguous { .. }) => Err(Unfound::Ambiguous),
        Err(
            LocateError::NotFound { .. }
            | LocateError::NoEnd { .. }
            | LocateError::TooManyClauses { .. }
            | LocateError::OrdinalOutOfRange { .. },
        ) => Err(Unfound::NotInText),
    }
}
