//! Rules that no example pins down: take one away, and every example still passes.

use super::{
    at_most, counted, cut_short,
    examples::{self, Outcome},
    ledger::{Entry, Ledger},
    note,
    trial::{Budget, Change, Trial},
};
use crate::{
    engine::Engine,
    rules::{Choices, Statement},
    syntax::{Code, Diagnostic, ast::StatementKind},
};

/// `passed` are the examples that pass with every rule in place.
pub fn find_loose_rules(
    ledger: &Ledger,
    choices: &Choices,
    engine: &Engine,
    passed: &[&Entry],
) -> Vec<Diagnostic> {
    if passed.is_empty() {
        return vec![];
    }
    let rules: Vec<&Statement> = engine.rules.statements.iter().filter(|it| can_go(it)).collect();
    let (budget, mut loose, mut cut) = (Budget::for_alternatives(), vec![], None);
    for (at, rule) in rules.iter().enumerate() {
        let span = &rule.body().span;
        let mut trial = Trial::new(ledger, choices, &budget)
            .changed(vec![Change { rule: span.clone(), body: None }]);
        // A rule that the game cannot be played without needs no example.
        let is_loose = trial.engine(choices).is_ok()
            && passed.iter().all(|it| matches!(examples::run(&mut trial, it), Outcome::Passed));
        if budget.is_spent() {
            let left = counted(rules.len() - at, "rule");
            cut =
                Some(cut_short(span, format!("{left} went without the test of being taken away")));
            break;
        } else if is_loose {
            let hint = "add an example that fails without it";
            loose.push(note(
                Code::UnpinnedRule,
                span,
                "every example passes without this rule",
                hint,
            ));
        }
    }
    at_most(loose.into_iter()).into_iter().chain(cut).collect()
}

/// Inherited rules have their examples in their own game, and the other kinds only set the scene.
fn can_go(statement: &Statement) -> bool {
    use StatementKind::*;
    match statement.body().kind {
        Throw(ref row) if !row.is_conditional() => false,
        Players(_) | Board(_) | Dice(_) | Spaces(_) | Variable(_) | Define(_) => false,
        Teams(_)
        | Track(_)
        | Branch(..)
        | Symmetry(_)
        | Choose(_)
        | Pieces(_)
        | ThrowAgain { .. }
        | Sides(_)
        | Save { .. }
        | Leaps(_)
        | Stop { .. }
        | Toll(_)
        | Naming(_)
        | EnterFirst(_)
        | Match(_)
        | Throw(_)
        | BankThrows
        | AddUpThrows
        | HighestStarts
        | Begin { .. }
        | Enter { .. }
        | Finish(_)
        | Capture(_)
        | Safe { .. }
        | Link(_)
        | PlayMost
        | Forbid { .. }
        | Prefer(_)
        | Optional { .. }
        | Allow(_)
        | Action(_)
        | On(_)
        | Ending(_)
        | RankBy(_) => statement.borrowed_from.is_none(),
    }
}
