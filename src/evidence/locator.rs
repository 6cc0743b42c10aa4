//! How a game points at a passage.

use super::fold::one_line;
use super::phrase::Phrase;
use std::fmt;

/// The first and last words of a passage, or all of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Locator {
    /// As written between the quotation marks: `first words ... last words`.
    pub words: String,
    /// Which occurrence of the first words is meant, counting from 1.
    pub ordinal: Option<usize>,
    /// The most clauses that the passage may span: 1, unless the author says more.
    pub clauses: usize,
}

impl Locator {
    /// A locator of one clause, with no ordinal.
    #[cfg(test)]
    pub fn new(words: impl Into<String>) -> Self {
        Self { words: words.into(), ordinal: None, clauses: 1 }
    }

    /// Whether it has no words. This needs no text to tell.
    pub fn is_empty(&self) -> bool {
        self.phrases().is_empty()
    }

    /// The parts between its ellipses. There may be more than two, as when the words that it
    /// quotes have an ellipsis of their own.
    pub(super) fn phrases(&self) -> Vec<Phrase> {
        let words = one_line(&self.words).replace('…', "...").replace(". . .", "...");
        words.split("...").filter_map(Phrase::new).collect()
    }
}

/// As it stands in a citation.
impl fmt::Display for Locator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}\"", self.words)?;
        if self.clauses > 1 {
            write!(f, ", {} clauses", self.clauses)?;
        }
        let Some(number) = self.ordinal else { return Ok(()) };
        let ending = match (number % 100, number % 10) {
            (11..=13, _) => "th",
            (_, 1) => "st",
            (_, 2) => "nd",
            (_, 3) => "rd",
            _ => "th",
        };
        write!(f, ", {number}{ending}")
    }
}

#[cfg(test)]
mod tests {
    use super::Locator;

    #[test]
    fn a_locator_is_written_with_its_clauses_and_ordinal() {
        let written = |ordinal, clauses| Locator { words: "a ... b".into(), ordinal, clauses };
        assert_eq!(written(None, 1).to_string(), r#""a ... b""#);
        assert_eq!(written(Some(22), 3).to_string(), r#""a ... b", 3 clauses, 22nd"#);
        assert_eq!(written(Some(12), 1).to_string(), r#""a ... b", 12th"#);
    }
}
