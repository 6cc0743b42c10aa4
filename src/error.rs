//! The library's errors.

use crate::{rules::ChoiceError, syntax::Diagnostic};

/// Why a game could not be loaded, played or measured.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game or the position has mistakes, or its rules never settle.
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n\n"))]
    Mistakes(Vec<Mistake>),
    /// The game does not offer what was chosen.
    #[error(transparent)]
    Choice(#[from] ChoiceError),
    /// No bundled game has this name.
    #[error("there is no bundled game called `{0}`")]
    UnknownGame(String),
    /// The fall or the move is not one of those that the state offers.
    #[error("that cannot happen in this state")]
    Illegal,
    /// The work would pass a limit, or cannot be done for this game or with these options.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The [`Job`](crate::Job) was cancelled.
    #[error("interrupted before there was a result")]
    Cancelled,
}

/// A mistake at a place in a text. It displays with its line and a hint.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.render(false))]
pub struct Mistake(pub(crate) Diagnostic);

/// Why some work was not done.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}\nhint: {hint}")]
pub struct Refusal {
    message: String,
    hint: String,
}

impl From<Vec<Diagnostic>> for Error {
    fn from(diagnostics: Vec<Diagnostic>) -> Error {
        Error::Mistakes(diagnostics.into_iter().map(Mistake).collect())
    }
}

impl Mistake {
    /// The kind of mistake, as listed in the manual.
    pub fn code(&self) -> &str {
        self.0.code.name()
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.0.hint
    }

    /// The name of the file that it is in.
    pub fn file(&self) -> &str {
        &self.0.span.file.name
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.0.span.line()
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.span.column()
    }
}

impl ChoiceError {
    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>, hint: impl Into<String>) -> Refusal {
        Refusal { message: message.into(), hint: hint.into() }
    }

    /// What stands in the way, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}
