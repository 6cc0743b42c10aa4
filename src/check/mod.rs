//! Audits a game against its sources and against itself. One file to a check.
//!
//! A historian must be able to trust a finding, so each check says only what it has shown, and those
//! that one unreadable line would set off wait until the file is well written. They know nothing of
//! one another: [`audit`] runs them in turn, and puts what they find in order. Checks of the text
//! read the `ledger`, which has every line of every option, since a reading that is not chosen must
//! be true to its source too. Checks of play run the engine itself, in a `trial` (the game under some
//! choices) and a `sitting` (a game being played), on a budget that is counted and not timed, so
//! that an audit is the same on every machine.

mod audit;
mod cited;
mod copies;
mod coverage;
mod examples;
mod languages;
mod ledger;
mod locators;
mod matched;
mod mistakes;
mod names;
mod numbers;
mod objections;
mod pages;
mod pinning;
mod playout;
mod provenance;
mod random_play;
mod reach;
pub mod review;
mod seats;
mod sitting;
mod sources;
mod standing;
mod traps;
mod trial;
mod tryout;
mod variants;
mod verdicts;
mod wording;

pub use audit::*;
pub use cited::{Cited, Unfound, cited_at};
pub use mistakes::explained;
pub use provenance::of as provenance_of;
pub use sources::{Origin, SourceText, text_matching};
pub use standing::Reviewing;
pub use tryout::{Tryout, try_out};

use crate::{
    analysis::{counted, find_faults},
    limits,
    remedy::Adviser,
    rules::{ChoiceError, Choices, Document},
    syntax::{Code, Diagnostic, Severity, Span},
};
use ledger::Ledger;
use objections::Objections;
use std::borrow::Borrow;
use trial::{Budget, Trial};

/// How much of the audit to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Fast enough to follow typing: no random play, no taking rules away, no pairs of options.
    Quick,
    Full,
}

/// Checks a game, under some choices, against whichever of the texts are its sources.
pub fn audit(
    document: &Document,
    choices: &Choices,
    texts: &[SourceText],
    (depth, reviewing): (Depth, Reviewing),
    adviser: Adviser,
) -> Result<Audit, ChoiceError> {
    let selection = match document.select(choices) {
        Err(error) if document.errors.is_empty() => return Err(error),
        // The line that offers the choice may be one that cannot be read.
        selection => selection.ok(),
    };
    let mut audit = Audit {
        title: document.title.clone(),
        file: document.tree.file.name.clone(),
        texts: texts.iter().map(|text| text.file.name.clone()).collect(),
        chosen: selection.as_ref().map(|it| it.chosen.clone()).unwrap_or_default(),
        provenance: selection
            .as_ref()
            .map(|it| provenance::count(&it.statements))
            .unwrap_or_default(),
        adviser,
        ..Audit::default()
    };
    let mistakes = document.mistakes();
    let is_well_written = mistakes.is_empty();
    audit.extend(document.with_hints(explained(document, choices, mistakes)));

    let mut ledger = Ledger::new(document, sources::identify(document, texts, &mut audit));
    locators::find(&mut ledger, texts, &mut audit);
    audit.extend(pages::compare(&ledger));
    audit.citations.pages_unchecked = pages::count_unchecked(&ledger);
    audit.extend(languages::find_unread(&ledger));
    audit.sources = coverage::mark(&ledger);
    let mut objections = Objections::default();
    // A line that could not be read would set off all of these.
    if is_well_written {
        audit.extend(numbers::compare(&ledger, &mut objections));
        let doubts = wording::find_doubts(&ledger);
        objections.found.extend(doubts.iter().map(|it| (it.span.clone(), Standing::Doubted)));
        audit.extend(at_most(doubts.into_iter()));
        audit.extend(coverage::find_gaps(&ledger));
        audit.extend(provenance::require(&ledger));
        audit.extend(provenance::find_stray_details(document));
        audit.extend(names::find_unused(&ledger));
    }
    if document.errors.is_empty() {
        verdicts::judge_options(&ledger, choices, &mut audit);
    }
    if is_well_written {
        check_play(&ledger, choices, depth, &mut audit, &mut objections);
    }
    let statements = selection.map(|it| it.statements).unwrap_or_default();
    audit.rules = standing::of_rules(&ledger, &statements, is_well_written.then_some(&objections));
    if is_well_written {
        standing::add_review(&ledger, choices, reviewing, &mut audit);
    }
    audit.put_in_order();
    Ok(audit)
}

/// The game's lines with their passages, for those who have no use for what is found on the way.
fn ledger_of<'a>(document: &'a Document, texts: &'a [SourceText]) -> Ledger<'a> {
    let mut unread = Audit::default();
    let mut ledger = Ledger::new(document, sources::identify(document, texts, &mut unread));
    locators::find(&mut ledger, texts, &mut unread);
    ledger
}

fn check_play(
    ledger: &Ledger,
    choices: &Choices,
    depth: Depth,
    audit: &mut Audit,
    objections: &mut Objections,
) {
    let budget = Budget::for_chosen_rules();
    let mut trial = Trial::new(ledger, choices, &budget).for_random_play();
    let engine = match trial.engine(choices) {
        Ok(engine) => engine,
        Err(faults) => return audit.extend(explained(ledger.document, choices, faults)),
    };
    let faults = find_faults(&engine);
    let is_playable = faults.is_empty();
    audit.extend(explained(ledger.document, choices, faults));
    audit.extend(reach::find_idle_spaces(&engine));
    audit.extend(traps::find(ledger, choices, &engine.rules));
    let passed = examples::run_chosen(&mut trial, audit, objections);
    if depth == Depth::Full && is_playable {
        audit.extend(random_play::observe(&engine, ledger, choices, audit.adviser, |watcher| {
            let budget = Budget::for_alternatives();
            let mut trial = trial.with_budget(&budget);
            passed.iter().for_each(|it| _ = examples::run_watched(&mut trial, it, watcher));
        }));
        audit.extend(variants::find_unplayable(ledger, choices, &engine.rules.chosen));
        verdicts::judge_pairs(ledger, audit);
        if audit.examples.failed == 0 {
            audit.extend(pinning::find_loose_rules(ledger, choices, &engine, &passed));
        }
    }
}

fn warning(
    code: Code,
    span: &Span,
    message: impl Into<String>,
    hint: impl Into<String>,
) -> Diagnostic {
    Diagnostic::error(code, span, message, hint).with_severity(Severity::Warning)
}

fn note(
    code: Code,
    span: &Span,
    message: impl Into<String>,
    hint: impl Into<String>,
) -> Diagnostic {
    Diagnostic::error(code, span, message, hint).with_severity(Severity::Note)
}

/// Says what was left undone to keep the audit short.
fn cut_short(span: &Span, what: impl Into<String>) -> Diagnostic {
    note(
        Code::CutShort,
        span,
        what,
        "`check` does a bounded amount of work, and this game needs more",
    )
}

/// The first findings of one kind, and a note of how many more there are.
fn at_most<T: From<Diagnostic> + Borrow<Diagnostic>>(mut found: impl Iterator<Item = T>) -> Vec<T> {
    let mut first: Vec<T> = found.by_ref().take(limits::ERRORS).collect();
    if let Some(next) = found.next() {
        let Diagnostic { code, span, .. } = next.borrow();
        let message = format!("{} more like `{code}` are not shown", 1 + found.count());
        first.push(note(Code::CutShort, span, message, "mend the others, and check again").into());
    }
    first
}
