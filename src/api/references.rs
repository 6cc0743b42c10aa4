//! References to publish.

use super::GameFile;
use crate::{
    Error,
    rules::Choices,
    syntax::printable,
    view::references::{self, Reference},
};
use std::fmt;

/// References for a game and its sources. They display as text, and serialise as CSL-JSON.
#[derive(Clone, Debug)]
pub struct References(Vec<Reference>);

impl GameFile {
    /// The first is the game's own, with the readings that are chosen and the fingerprint of its rules.
    pub fn references(&self, choices: &Choices) -> Result<References, Error> {
        Ok(References(references::of(&self.document, &self.rules(choices)?)))
    }
}

impl References {
    /// As a `.bib` file.
    pub fn bibtex(&self) -> String {
        printable(&references::bibtex(&self.0))
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        references::csl(&self.0)
    }
}

serialize_as_json!(References);

impl fmt::Display for References {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let texts = Vec::from_iter(self.0.iter().map(Reference::text));
        writeln!(f, "{}", printable(&texts.join("\n\n")))
    }
}
