//! Checking a game against its sources and against itself.

use super::GameFile;
use crate::{
    Error,
    check::{self, Depth, Reviewing, SourceText},
    rules::{ChoiceError, Choices},
    syntax, view,
};
use std::{fmt, sync::Arc};

/// How to [check](GameFile::check).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CheckOptions {
    is_strict: bool,
    is_quick: bool,
    is_reviewed: bool,
}

/// What a check found. It displays and serialises as the command `check` prints it.
#[derive(Clone, Debug)]
pub struct Audit {
    pub(crate) inner: Arc<check::Audit>,
}

/// Something that a check found at a place in a file. It displays with its line and a hint.
#[derive(Clone, Debug)]
pub struct Finding(check::Finding);

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The check fails.
    Error,
    /// A strict check fails.
    Warning,
    /// Worth knowing.
    Note,
}

/// What is known of an option of a reading, with the other readings at their defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The game cannot be played with it.
    Unplayable,
    /// It fails an example that is drawn from a source.
    Contradicts,
    /// It overrules a source, and says so.
    Emends,
    /// It passes all that was tested.
    Consistent,
}

impl CheckOptions {
    /// Makes errors of warnings, and of citations whose text is not at hand.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// As [`strict`](CheckOptions::strict); and makes errors of doubts, and of the open questions of a [review](GameFile::review).
    pub fn reviewed(self, is_reviewed: bool) -> Self {
        Self { is_reviewed, ..self }
    }

    /// Leaves out the checks that are too slow to follow typing, such as random play.
    pub fn quick(self, is_quick: bool) -> Self {
        Self { is_quick, ..self }
    }
}

impl GameFile {
    /// Checks the game against the texts that it was given, and against itself. The work is bounded.
    ///
    /// Mistakes in the game are findings. It is an error only to choose what the game does not offer.
    pub fn check(&self, choices: &Choices, options: &CheckOptions) -> Result<Audit, Error> {
        let depth = if options.is_quick { Depth::Quick } else { Depth::Full };
        let reviewing = match depth {
            _ if options.is_reviewed => Reviewing::Required,
            Depth::Quick => Reviewing::Never,
            Depth::Full => Reviewing::AtAGlance,
        };
        let mut audit = self.audit(choices, &self.texts(), (depth, reviewing))?;
        if options.is_strict || options.is_reviewed {
            audit.make_strict(options.is_reviewed);
        }
        Ok(Audit { inner: Arc::new(audit) })
    }

    pub(super) fn audit(
        &self,
        choices: &Choices,
        texts: &[SourceText],
        depth: (Depth, Reviewing),
    ) -> Result<check::Audit, ChoiceError> {
        check::audit(&self.document, choices, texts, depth, self.adviser)
    }
}

impl Audit {
    /// Whether no finding is an error.
    pub fn is_ok(&self) -> bool {
        self.inner.is_ok()
    }

    /// Errors, then warnings, then notes.
    pub fn findings(&self) -> Vec<Finding> {
        self.inner.findings.iter().cloned().map(Finding).collect()
    }

    /// The verdict on an option of a reading, if there is such an option and it was judged.
    pub fn verdict(&self, reading: &str, option: &str) -> Option<Verdict> {
        self.inner.verdict(reading, option).map(Verdict::of)
    }

    /// How many citations were found in their texts.
    pub fn citations_verified(&self) -> usize {
        self.inner.citations.verified
    }

    /// How many examples passed, under the readings that were chosen.
    pub fn examples_passed(&self) -> usize {
        self.inner.examples.passed
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        view::audit::json(&self.inner)
    }
}

impl Finding {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        match self.0.diagnostic.severity {
            syntax::Severity::Error => Severity::Error,
            syntax::Severity::Warning => Severity::Warning,
            syntax::Severity::Note => Severity::Note,
        }
    }

    /// The kind of finding, as listed in the manual.
    pub fn code(&self) -> &str {
        self.0.diagnostic.code.name()
    }

    /// What was found, in one line.
    pub fn message(&self) -> &str {
        &self.0.diagnostic.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.0.diagnostic.hint
    }

    /// The name of the game's file, or of a text.
    pub fn file(&self) -> &str {
        &self.0.diagnostic.span.file.name
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.0.diagnostic.span.line()
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.diagnostic.span.column()
    }

    fn json(&self) -> serde_json::Value {
        view::audit::finding_json(&self.0)
    }
}

impl Verdict {
    pub(super) fn of(verdict: check::Verdict) -> Verdict {
        match verdict {
            check::Verdict::Unplayable => Verdict::Unplayable,
            check::Verdict::Contradicts => Verdict::Contradicts,
            check::Verdict::Emends => Verdict::Emends,
            check::Verdict::Consistent => Verdict::Consistent,
        }
    }
}

serialize_as_json!(Audit);
serialize_as_json!(Finding);

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&view::audit::text(&self.inner, false))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(view::audit::in_full(&self.0, false).trim_end())
    }
}
