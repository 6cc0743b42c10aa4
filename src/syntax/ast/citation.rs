//! Where a rule comes from.

use super::{Name, Number, Quoted};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Citation {
    pub span: Span,
    pub provenance: Provenance,
    pub witness: Option<Witness>,
    pub derived: Vec<Derived>,
    pub despite: Vec<Despite>,
    /// The author's own, which is shown and not checked.
    pub translation: Option<String>,
    pub reason: Option<Quoted>,
}

/// A number of the rule that is worked out, and not in the passage.
#[derive(Clone, Debug)]
pub struct Derived {
    pub number: Number,
    /// Its own, or else the citation's.
    pub reason: Option<String>,
}

/// The author's answer to a doubt about a word.
#[derive(Clone, Debug)]
pub struct Despite {
    pub word: Quoted,
    pub reason: String,
}

impl Citation {
    /// `[cotton p. 162: "six men"]` is how a book is quoted, though the words stand where a reason goes.
    pub fn words_after_colon(&self) -> Option<&Quoted> {
        let needs_reason = self.provenance != Provenance::Attested || !self.derived.is_empty();
        self.reason
            .as_ref()
            .filter(|_| !needs_reason && self.witness.iter().all(|it| it.locator.is_none()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Attested,
    Inferred,
    Emended,
    Borrowed,
    Assumed,
    /// For an example: the source's own mistake, which must fail.
    Mistaken,
}

impl Provenance {
    /// The words that a citation can begin with, other than the name of a source.
    pub const WORDS: [&str; 5] = ["assumed", "inferred", "emends", "borrowed", "mistaken"];
}

/// A source, and a place in it.
#[derive(Clone, Debug)]
pub struct Witness {
    pub source: Name,
    /// The first and last words of the passage.
    pub locator: Option<Quoted>,
    pub clauses: Option<usize>,
    pub ordinal: Option<usize>,
    /// A page or a figure, in the author's words.
    pub page: Option<String>,
}
