//! Numbers that a rule works out from its passage.

use super::Figure;
use crate::{
    check::warning,
    syntax::{Code, Diagnostic, ast::Derived},
};

fn value(figure: &Figure) -> i64 {
    i64::from(figure.number.value)
}

/// Whether one step of arithmetic makes `wanted` of two numbers.
fn gives(a: i64, b: i64, wanted: i64) -> bool {
    [a + b, (a - b).abs(), a * b].contains(&wanted) || wanted * b == a || wanted * a == b
}

/// Whether the author says how the number is worked out, or the passage's own numbers give it.
pub fn is_explained(derived: &Derived, figures: &[Figure]) -> bool {
    let (wanted, values) =
        (i64::from(derived.number.value), Vec::from_iter(figures.iter().map(value)));
    let mut pairs = (0..values.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    derived.reason.is_some()
        || values.contains(&wanted)
        || !values.is_empty() && values.iter().sum::<i64>() == wanted
        || pairs.any(|(a, b)| gives(values[a], values[b], wanted))
}

/// Whether a number of a passage goes into one that its citation derives.
pub fn accounts_for(figure: &Figure, figures: &[Figure]) -> bool {
    let others = || figures.iter().filter(|it| it.span != figure.span).map(value).chain([1]);
    figure.cite.citation.derived.iter().any(|derived| {
        let wanted = i64::from(derived.number.value);
        derived.reason.is_some()
            || figures.iter().map(value).sum::<i64>() == wanted
            || others().any(|other| gives(value(figure), other, wanted))
    })
}

pub fn unexplained(Derived { number, .. }: &Derived) -> Diagnostic {
    let value = number.value;
    warning(
        Code::UnexplainedNumber,
        &number.span,
        format!("the numbers of the cited passage do not give {value}"),
        format!("correct the number, or say how you work it out: `derived {value}: \"how\"`"),
    )
}
