//! Words that name nothing, where a built-in name could stand as well as one of the game's own.

use crate::syntax::{Diagnostic, Span, nearest};

/// A `built_in` name is mentioned only if it is the likely one, so that no name of the game is offered in its place.
pub fn unknown_or_built_in(
    span: &Span,
    what: &str,
    own: Vec<String>,
    built_in: &[&str],
) -> Diagnostic {
    let others = built_in.iter().filter(|it| !it.eq_ignore_ascii_case(span.text()));
    let all = Vec::from_iter(own.iter().cloned().chain(others.map(|it| it.to_string())));
    let is_slip = nearest(span.text(), &all).is_some();
    Diagnostic::unknown(span, what, if is_slip { all } else { own })
}
