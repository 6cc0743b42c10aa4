//! From a document to its rules and its engine, or to all of its mistakes.

use crate::{
    Error,
    engine::Engine,
    rules::{Choices, Document, Rules},
    syntax::Diagnostic,
};

impl Document {
    /// The rules under some choices, which may be unplayable. If they have a mistake, every mistake in the file is given.
    pub(crate) fn rules(&self, choices: &Choices) -> Result<Rules, Error> {
        let selection = self.select(choices).map_err(|error| {
            if self.errors.is_empty() {
                error.into()
            } else {
                Error::from(self.with_hints(self.mistakes()))
            }
        })?;
        Rules::lower(self, selection).map_err(|errors| {
            let mut all = self.mistakes();
            let more: Vec<Diagnostic> = errors
                .into_iter()
                .filter(|error| all.iter().all(|known| known.span != error.span))
                .collect();
            all.extend(more);
            self.with_hints(all).into()
        })
    }

    pub(crate) fn engine(&self, choices: &Choices) -> Result<Engine, Error> {
        Ok(Engine::compile(self.rules(choices)?)?)
    }
}
