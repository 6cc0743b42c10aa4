//! Turns the parser's complaint about a line into a rule book's words.
//!
//! First come the faults that show without the grammar, such as a quotation left open. Failing
//! those, the message says what could stand at the place, and shows how such a statement is written.
//!
//! It offers no mended line, since only loading can tell whether one will do. Those that parse are
//! listed in a [`Misread`], for `hints` to try.

mod expected;
mod guesses;
mod layout;
mod mend;
mod misread;
mod pairs;
mod samples;
mod sense;
mod slips;
mod synonyms;

pub use mend::Mend;
pub use misread::{Misread, misread};
pub use sense::{Names, is_built_in};

use super::{
    Diagnostic, Rule, Span,
    node::Grammar,
    spelling::in_digits,
    token::{Token, words},
};
use crate::syntax::Code;
use pest::{
    Parser,
    error::{ErrorVariant, InputLocation},
};
use std::ops::Range;

/// A line that does not parse.
struct Failed<'a> {
    /// What kind of line it should be.
    rule: Rule,
    text: &'a str,
    words: Vec<Token<'a>>,
    /// The index of the first word that the parser could not take.
    at: usize,
    /// What it would have taken there.
    expected: Vec<Rule>,
}

/// A diagnostic whose place is in the text of the line.
struct Fault {
    place: Range<usize>,
    message: String,
    hint: String,
    /// Whether to show how the statement is written.
    with_samples: bool,
}

/// Why `line` is not a `rule`.
pub fn explain(rule: Rule, line: &Span, names: &Names) -> Diagnostic {
    let Some(failed) = Failed::read(rule, line.text()) else {
        return Diagnostic::error(Code::Syntax, line, "this line cannot be read", "write it again");
    };
    let fault = evident_fault(&failed)
        .or_else(|| layout::run_together(&failed, names))
        .unwrap_or_else(|| expected::describe(&failed));
    let span = line.file.span(line.start + fault.place.start..line.start + fault.place.end);
    let samples = if fault.with_samples { samples::of(&failed) } else { &[] };
    let diagnostic = Diagnostic::error(Code::Syntax, &span, fault.message, fault.hint);
    match samples {
        [] => diagnostic,
        _ => diagnostic.with_note(format!("it is written like this:\n  {}", samples.join("\n  "))),
    }
}

/// One that leaves no need to guess what was meant.
fn evident_fault(failed: &Failed) -> Option<Fault> {
    layout::foreign_comment(failed)
        .or_else(|| pairs::unpaired(failed))
        .or_else(|| layout::swallowed_line(failed))
        .or_else(|| layout::wrong_block(failed))
        .or_else(|| layout::leading_when(failed))
        .or_else(|| guesses::moves_victim(failed))
}

fn parses(rule: Rule, text: &str) -> bool {
    Grammar::parse(rule, text).is_ok() || Grammar::parse(rule, &in_digits(text)).is_ok()
}

impl<'a> Failed<'a> {
    /// `None` if the text parses.
    fn read(rule: Rule, text: &'a str) -> Option<Failed<'a>> {
        let failure = |text: &str| {
            let error = Grammar::parse(rule, text).err()?;
            let (InputLocation::Pos(byte) | InputLocation::Span((byte, _))) = error.location;
            Some((byte, error.variant))
        };
        // A number in words is not to blame if the line reads further with its digits.
        let written = failure(text)?;
        let (byte, variant) =
            failure(&in_digits(text)).filter(|it| it.0 > written.0).unwrap_or(written);
        let expected = match variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            ErrorVariant::CustomError { .. } => vec![],
        };
        let words = words(text);
        let at = words.partition_point(|word| word.end() <= byte);
        Some(Failed { rule, text, words, at, expected })
    }

    /// How many words stand before the citations.
    fn body_length(&self) -> usize {
        self.words.iter().position(|word| word.is("[")).unwrap_or(self.words.len())
    }

    fn is_in_citation(&self) -> bool {
        self.at > self.body_length()
    }

    /// The bytes of some words. For none, the point after the word before.
    fn bytes(&self, words: Range<usize>) -> Range<usize> {
        let end = words.end.checked_sub(1).map_or(0, |last| self.words[last].end());
        if words.is_empty() { end..end } else { self.words[words.start].start..end }
    }

    fn starts_line(&self, word: usize) -> bool {
        word > 0 && self.text[self.words[word - 1].end()..self.words[word].start].contains('\n')
    }
}

impl Fault {
    fn new(place: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault { place, message: message.into(), hint: hint.into(), with_samples: false }
    }

    fn at(word: &Token, message: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault::new(word.start..word.end(), message, hint)
    }

    fn with_samples(self) -> Fault {
        Fault { with_samples: true, ..self }
    }
}
