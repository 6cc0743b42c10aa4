//! Why a request was not met, as the page shows it.

use super::advice::ADVISER;
use crate::{Error, Refusal, analysis::Stopped, syntax::Diagnostic};
use serde_json::Value;

pub type Answer = Result<Value, Problem>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}; {hint}")]
pub struct Problem {
    pub cause: Cause,
    pub message: String,
    pub hint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The request is not one that the page would send.
    Unreadable,
    /// It was understood, but cannot be met.
    Refused,
    /// It names something that the workbench may not touch.
    Forbidden,
    /// It would save over a file that the page has not read.
    Conflict,
    /// The work panicked.
    Bug,
}

impl Cause {
    /// As HTTP has it. The page goes by this whether there is a server or not.
    pub fn status(self) -> u16 {
        match self {
            Cause::Unreadable => 400,
            Cause::Forbidden => 403,
            Cause::Conflict => 409,
            Cause::Refused => 422,
            Cause::Bug => 500,
        }
    }
}

impl Problem {
    pub fn new(cause: Cause, message: impl Into<String>, hint: impl Into<String>) -> Problem {
        Problem { cause, message: message.into(), hint: hint.into() }
    }

    pub fn refused(message: impl Into<String>, hint: impl Into<String>) -> Problem {
        Problem::new(Cause::Refused, message, hint)
    }

    pub fn in_reading(self, what: &str) -> Problem {
        Problem { message: format!("cannot read {what}: {}", self.message), ..self }
    }

    pub fn bug() -> Problem {
        let hint = "your text is safe; please report this, with the game";
        Problem::new(Cause::Bug, "Astragal has met a bug", hint)
    }
}

impl From<Diagnostic> for Problem {
    fn from(mistake: Diagnostic) -> Problem {
        let (file, line) = (&mistake.span.file.name, mistake.span.line());
        Problem::refused(format!("{} ({file}, line {line})", mistake.message), mistake.hint)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        match error {
            Error::Mistakes(mut mistakes) if !mistakes.is_empty() => mistakes.remove(0).0.into(),
            Error::Choice(error) => Problem::refused(error.message, error.hint),
            Error::Refused(refusal) => refusal.into(),
            Error::Cancelled => Problem::refused(error.to_string(), "let it run for longer"),
            Error::UnknownGame(_) => {
                Problem::refused(error.to_string(), "choose one under All games")
            }
            Error::Mistakes(_) | Error::Illegal => {
                Problem::refused(error.to_string(), "look at the findings")
            }
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Problem {
        Problem::refused(refusal.message(), refusal.hint())
    }
}

impl From<Stopped> for Problem {
    fn from(stopped: Stopped) -> Problem {
        Error::stopped(stopped, ADVISER).into()
    }
}
