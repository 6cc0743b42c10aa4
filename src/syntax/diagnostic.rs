//! The one type for everything that is reported about a place in a file.

use super::{Code, Span, list_of};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Has an entry in the manual's list of findings.
    pub code: Code,
    pub message: String,
    pub span: Span,
    /// Other places that bear on it, each with a caption.
    pub related: Vec<(Span, String)>,
    /// Facts shown under the excerpt.
    pub notes: Vec<String>,
    /// What to do about it.
    pub hint: String,
    /// With the hint that it carries out, since a caller may put another in its place.
    pub fix: Option<Box<(Fix, String)>>,
}

/// A change that a hint spells out in full.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    Replace(Span, String),
    /// New statements.
    Add(Vec<String>),
}

impl Diagnostic {
    pub fn error(
        code: Code,
        span: &Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Diagnostic {
        let (message, hint) = (message.into(), hint.into());
        Diagnostic {
            severity: Severity::Error,
            code,
            message,
            span: span.clone(),
            related: vec![],
            notes: vec![],
            hint,
            fix: None,
        }
    }

    /// A name that is not among `known`, with the nearest that is.
    pub fn unknown<S: AsRef<str>>(
        span: &Span,
        what: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Diagnostic {
        let mut seen = rustc_hash::FxHashSet::default();
        let known: Vec<S> =
            known.into_iter().filter(|name| seen.insert(name.as_ref().to_owned())).collect();
        let near = nearest(span.text(), &known);
        let hint = match near {
            Some(name) => format!("did you mean `{name}`?"),
            None if known.is_empty() => format!("this game has no {what} yet; declare one first"),
            None => format!("write {}", list_of(&known, "or")),
        };
        Diagnostic::error(
            Code::UnknownName,
            span,
            format!("there is no {what} called `{}`", span.text()),
            hint,
        )
        .respelt(near.or(known.first().filter(|_| known.len() == 1).map(AsRef::as_ref)))
    }

    /// More of something than Astragal takes.
    pub fn limit(span: &Span, what: &str, most: usize) -> Diagnostic {
        Diagnostic::error(
            Code::Limit,
            span,
            format!("there are too many {what}"),
            format!("the limit is {most}"),
        )
    }

    /// An error if a name has been given before.
    pub fn once(span: &Span, earlier: Option<&Span>) -> Result<(), Diagnostic> {
        let Some(earlier) = earlier else { return Ok(()) };
        let message = format!("the name `{}` is given twice", span.text());
        Err(Diagnostic::error(Code::Duplicate, span, message, "rename one of them")
            .with_related(earlier, "first here"))
    }

    pub fn with_severity(self, severity: Severity) -> Diagnostic {
        Diagnostic { severity, ..self }
    }

    pub fn with_related(mut self, span: &Span, caption: impl Into<String>) -> Diagnostic {
        self.related.push((span.clone(), caption.into()));
        self
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    pub fn with_fix(self, fix: Fix) -> Diagnostic {
        Diagnostic { fix: Some(Box::new((fix, self.hint.clone()))), ..self }
    }

    /// With the fix of writing these words, if there are any, at its place.
    pub fn respelt(self, words: Option<&str>) -> Diagnostic {
        let fix = words.map(|it| Fix::Replace(self.span.clone(), it.into()));
        fix.into_iter().fold(self, Diagnostic::with_fix)
    }

    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_deref().filter(|(_, hint)| self.hint.contains(hint)).map(|it| &it.0)
    }

    /// The message, the lines that it concerns, and the hint.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = level
            .primary_title(&self.message)
            .id(self.code.name())
            .element(excerpt(&self.span, None));
        for (span, caption) in &self.related {
            group = group.element(excerpt(span, Some(caption)));
        }
        for note in &self.notes {
            group = group.element(Level::NOTE.message(printable(note)));
        }
        if !self.hint.is_empty() {
            group = group.element(Level::HELP.with_name("hint").message(printable(&self.hint)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// Only the lines of the span go to the renderer, which would otherwise scan a whole book.
fn excerpt<'a>(
    span: &'a Span,
    caption: Option<&'a str>,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let file = &span.file;
    let start = file.line_range(span.line()).start;
    let end = file.line_range(file.line_at(span.end)).end;
    let kind = if caption.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let caption = match (caption, span.pages().map(|it| it.described())) {
        (Some(caption), Some(page)) => Some(format!("{caption} ({page})")),
        (caption, page) => page.or(caption.map(String::from)),
    };
    Snippet::source(&file.text[start..end])
        .path(format!("{}{}", file.name, if file.is_converted { " (as text)" } else { "" }))
        .line_start(span.line())
        .annotation(kind.span(span.start - start..span.end - start).label(caption))
}

/// Control characters from a file must not reach a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { '\u{FFFD}' } else { c }).collect()
}

/// The known name that `word` is most likely a slip for.
pub fn nearest<'a, S: AsRef<str>>(word: &str, known: &'a [S]) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let slips_allowed = if length > 40 { 0 } else { (length + 1) / 3 };
    let slips = |name: &'a str| (strsim::osa_distance(&word, &name.to_lowercase()), name);
    let close = known
        .iter()
        .map(AsRef::as_ref)
        .filter(|name| name.chars().count().abs_diff(length) <= slips_allowed);
    close
        .map(slips)
        .filter(|&(slips, _)| slips <= slips_allowed)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, name)| name)
}
