//! Where a rule comes from.

use super::{Name, Quoted};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Citation {
    pub span: Span,
    pub provenance: Provenance,
    pub witness: Option<Witness>,
    /// Numbers of the rule that are worked out, and not in the passage.
    pub derived: Vec<i32>,
    pub reason: Option<String>,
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
