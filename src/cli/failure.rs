//! How a command fails, and the exit code that goes with it.

use super::ADVISER;
use crate::{
    Error, analysis::Stopped, cli::disk, rules::ChoiceError, syntax::Diagnostic, workbench,
};
use std::{
    io::{self, Write},
    process::ExitCode,
};

#[derive(Debug)]
pub enum Failure {
    /// The game, position or record is at fault, at these places.
    Mistakes(Vec<Diagnostic>),
    /// The game is at fault or a limit was passed, at no one place.
    Refused { message: String, hint: String },
    /// The command has already printed what it found.
    Found,
    /// The call is at fault, or a file cannot be read or written.
    Call { message: String, hint: String },
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn call(message: impl Into<String>, hint: impl Into<String>) -> Failure {
        Failure::Call { message: message.into(), hint: hint.into() }
    }

    pub fn refused(message: impl Into<String>, hint: impl Into<String>) -> Failure {
        Failure::Refused { message: message.into(), hint: hint.into() }
    }

    pub fn report(self) -> ExitCode {
        let plain = |message: String, hint: String| {
            crate::syntax::printable(&format!("error: {message}\nhint: {hint}\n"))
        };
        let (code, text) = match self {
            Failure::Mistakes(mistakes) => (
                1,
                mistakes
                    .iter()
                    .map(|mistake| mistake.render(true) + "\n")
                    .collect::<Vec<_>>()
                    .join("\n"),
            ),
            Failure::Refused { message, hint } => (1, plain(message, hint)),
            Failure::Found => (1, String::new()),
            Failure::Call { message, hint } => (2, plain(message, hint)),
            // Whoever was reading has seen enough.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                (0, String::new())
            }
            Failure::Output(error) => (2, format!("error: cannot write the result: {error}\n")),
        };
        // If this fails too, there is nowhere left to say so.
        _ = write!(anstream::stderr(), "{text}");
        ExitCode::from(code)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(mistake: Diagnostic) -> Failure {
        Failure::Mistakes(vec![mistake])
    }
}

impl From<ChoiceError> for Failure {
    fn from(error: ChoiceError) -> Failure {
        Failure::call(error.message, error.hint)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Mistakes(mistakes) => {
                Failure::Mistakes(mistakes.into_iter().map(|mistake| mistake.0).collect())
            }
            Error::Choice(error) => error.into(),
            Error::Refused(refusal) => Failure::refused(refusal.message(), refusal.hint()),
            Error::Cancelled => Failure::refused(error.to_string(), "let it run for longer"),
            Error::UnknownGame(_) | Error::Illegal => {
                Failure::call(error.to_string(), "see `astragal --help`")
            }
        }
    }
}

impl From<disk::Error> for Failure {
    fn from(disk::Error { message, hint, is_too_large }: disk::Error) -> Failure {
        if is_too_large {
            Failure::Refused { message, hint }
        } else {
            Failure::Call { message, hint }
        }
    }
}

impl From<workbench::Problem> for Failure {
    fn from(problem: workbench::Problem) -> Failure {
        Failure::call(problem.message, problem.hint)
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Failure {
        Error::stopped(stopped, ADVISER).into()
    }
}
