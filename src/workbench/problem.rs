//! Why a request was not met, as the page shows it.

use crate::{Error, analysis::Stopped, cli::disk, syntax::Diagnostic};
use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

pub type Answer = Result<Value, Problem>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}; {hint}")]
pub struct Problem {
    status: StatusCode,
    pub message: String,
    pub hint: String,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl Into<String>, hint: impl Into<String>) -> Problem {
        Problem { status, message: message.into(), hint: hint.into() }
    }

    /// The request was understood, but cannot be met.
    pub fn refused(message: impl Into<String>, hint: impl Into<String>) -> Problem {
        Problem::new(StatusCode::UNPROCESSABLE_ENTITY, message, hint)
    }

    /// The work panicked.
    pub fn bug() -> Problem {
        let hint = "your text is safe; please report this, with the game";
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "Astragal has met a bug", hint)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "message": self.message, "hint": self.hint }))).into_response()
    }
}

impl From<Diagnostic> for Problem {
    fn from(mistake: Diagnostic) -> Problem {
        let (file, line) = (&mistake.span.file.name, mistake.span.line());
        Problem::refused(format!("{} ({file}, line {line})", mistake.message), mistake.hint)
    }
}

impl From<disk::Error> for Problem {
    fn from(error: disk::Error) -> Problem {
        Problem::refused(error.message, error.hint)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        match error {
            Error::Mistakes(mut mistakes) if !mistakes.is_empty() => mistakes.remove(0).0.into(),
            Error::Choice(error) => Problem::refused(error.message, error.hint),
            other => Problem::refused(other.to_string(), "look at the findings"),
        }
    }
}

impl From<Stopped> for Problem {
    fn from(stopped: Stopped) -> Problem {
        match stopped {
            Stopped::Cancelled => {
                Problem::refused("interrupted before there was a result", "let it run for longer")
            }
            Stopped::Mistake(mistake) => (*mistake).into(),
            Stopped::Refused { message, hint } => Problem::refused(message, hint),
        }
    }
}
