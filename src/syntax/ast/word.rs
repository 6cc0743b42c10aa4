//! The leaves of the tree.

use crate::syntax::Span;

/// A word that is not a keyword where it stands: the author's name for something, a built-in name, or a space.
#[derive(Clone, Debug)]
pub struct Name {
    /// With accents composed and apostrophes straight.
    pub word: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Number {
    pub value: i32,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Quoted {
    /// What stands between the quotation marks.
    pub text: String,
    pub span: Span,
}

impl Name {
    /// Where a space can stand, so can digits: `value in (1, 6)`.
    pub fn number(&self) -> Option<i32> {
        self.word.parse().ok()
    }

    /// `d4@2` as `d4` and 2.
    pub fn visit(&self) -> (&str, Option<usize>) {
        match self.word.split_once('@') {
            Some((space, visit)) => (space, Some(visit.parse().unwrap_or(usize::MAX).max(1))),
            None => (&self.word, None),
        }
    }
}
