//! A rule's number that need not be in its passage, where the passage has another that nothing uses.
//!
//! Prose says "a" for 1, and in a language that cannot be read any number may be a word. So neither is
//! missed by itself; but with a figure left over, the one is likely a slip for the other.

use super::{Figure, quantities::quantities_in};
use crate::{
    check::{
        ledger::{Entry, Ledger},
        warning,
    },
    evidence::{Language, Unread},
    rules::Provenance,
    syntax::{Code, Diagnostic, Span, ast::StatementKind},
};

/// None of a passage whose language only has to be named.
pub fn stated_in_figures(figures: &[Figure]) -> Vec<(u32, Span)> {
    let is_unreadable = |it: &Figure| match &it.cite.unread {
        Some(Unread::Mismatch(seems)) => seems.and_then(Language::named).is_none(),
        Some(Unread::NotRead(_)) => true,
        None => false,
    };
    let stated = figures.iter().filter(|it| it.is_stated() && is_unreadable(it));
    stated.map(|it| (it.number.value, it.span.clone())).collect()
}

pub fn beside_a_figure(number: &Span, value: u32, figure: &Span) -> Diagnostic {
    let message = format!("the cited passage has no figure for this, and nothing uses its {value}");
    let hint = format!(
        "correct the number; if the passage has it in words, cite fewer, or `set aside` those that hold the {value}"
    );
    warning(Code::WrongNumber, number, message, hint)
        .with_related(figure, format!("the text has {value}"))
}

/// Of a rule that says only that there is one of something.
pub fn one_for_another(ledger: &Ledger, unused: &[(&Entry, u32, Span)]) -> Option<Diagnostic> {
    let [(entry, value, figure)] = unused else { return None };
    let (statement, cites) = (entry.statement()?, ledger.cites_of(entry));
    let ones =
        Vec::from_iter(quantities_in(statement, None).into_iter().filter(|it| it.value == 1));
    let is_a_count = matches!(statement.kind, StatementKind::Pieces(_) | StatementKind::Dice(_));
    let one = ones
        .first()
        .filter(|_| is_a_count && cites.iter().all(|it| it.is(Provenance::Attested)))?;
    let mut numbers = cites
        .iter()
        .filter_map(|it| ledger.found(it))
        .flat_map(|(text, it)| text.witness.numbers(it));
    numbers.all(|it| it.value != 1).then(|| {
        let message =
            format!("the cited passage has no 1 for this rule, and nothing uses its {value}");
        let hint = format!(
            "correct the number; or cite fewer words, or `set aside` those that hold the {value}"
        );
        warning(Code::WrongNumber, &one.span, message, hint)
            .with_related(figure, format!("the text has {value}"))
    })
}
