//! The passages that a line cites, to show beside it.

use crate::{
    check::{Cited, SourceText, Unfound, cited_at},
    evidence::one_line,
    rules::{Document, Provenance},
    syntax::{Span, printable},
};

/// Goes with any passage that is shown, which a reader might take for a rule's warrant.
pub const ONLY_FOUND: &str =
    "That the words are in the text does not show that this line agrees with them.";

/// A passage may run on for pages.
const MOST_CHARACTERS: usize = 1200;

#[derive(Debug)]
pub struct Passage {
    /// What the line claims of which source, and why there are no words if there are none.
    pub caption: String,
    pub words: Option<String>,
}

/// One for each citation of the line at a place.
pub fn passages(document: &Document, texts: &[SourceText], offset: usize) -> Vec<Passage> {
    cited_at(document, texts, offset).iter().map(shown).collect()
}

fn shown(Cited { citation, passage, .. }: &Cited) -> Passage {
    let (claim, link) = match citation.provenance {
        Provenance::Attested => ("Cited", "from"),
        Provenance::Inferred => ("Inferred", "from"),
        Provenance::Emended => ("Emended", "from"),
        Provenance::Borrowed => ("Borrowed", "from"),
        Provenance::Assumed => ("Assumed", "beside"),
        Provenance::Mistaken => ("Marked as a mistake", "in"),
    };
    let source = citation.witness.as_ref().map(|it| format!(" {link} {}", it.source.word));
    let rest = match passage {
        // The page on which it was found, whichever the citation gives.
        Ok(found) => found.pages().map_or(":".into(), |it| format!(", {}:", it.described())),
        Err(Unfound::NoSource) if source.is_none() => ".".into(),
        Err(Unfound::NoSource) => ", which is no source of this game.".into(),
        Err(Unfound::NoWords) => ", with no words to look up.".into(),
        Err(Unfound::NoText) => ", whose text is not at hand.".into(),
        Err(Unfound::NotInText) => ", in which the passage was not found.".into(),
        Err(Unfound::Ambiguous) => ", which has these words more than once.".into(),
    };
    Passage {
        caption: format!("{claim}{}{rest}", source.unwrap_or_default()),
        words: passage.as_ref().ok().map(|it| excerpt(it, MOST_CHARACTERS)),
    }
}

/// The words of a span on one line, and cut short if they are many.
pub(super) fn excerpt(span: &Span, most_characters: usize) -> String {
    let text = span.text();
    let cut = text.char_indices().nth(most_characters).map(|it| it.0);
    let words = printable(&one_line(&text[..cut.unwrap_or(text.len())]));
    if cut.is_some() { words + " […]" } else { words }
}
