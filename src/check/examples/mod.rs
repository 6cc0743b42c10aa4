//! Runs the examples, and says what each result means under the readings of a trial.
//!
//! Playing an example (`script`) is kept apart from judging it: the same failure is an error under the
//! defaults, a verdict on an option, or just what an example marked `mistaken` should do.

mod chance;
mod expect;
mod expect_moves;
mod expect_track;
mod script;

use super::{
    Audit, Finding, at_most, cut_short,
    ledger::{Cite, Entry, Ledger, Role},
    note,
    objections::Objections,
    sitting::Watcher,
    trial::Trial,
};
use crate::{
    engine::Engine,
    rules::{Choices, Provenance},
    syntax::{Code, Diagnostic, Severity, ast::Example},
};
use std::sync::Arc;

pub enum Outcome {
    Passed,
    /// An expectation was not met.
    Failed(Box<Finding>),
    /// The script could not be played out.
    Stuck(Box<Finding>),
    /// It belongs to an option that is not chosen.
    Elsewhere,
    /// The budget ran out.
    NotRun,
}

pub fn run(trial: &mut Trial, example: &Entry) -> Outcome {
    run_watched(trial, example, &mut |_| {})
}

pub fn run_watched(trial: &mut Trial, example: &Entry, watcher: Watcher) -> Outcome {
    let (Some(written), Some(choices)) = (example.example(), trial.choices_for(example)) else {
        return Outcome::Elsewhere;
    };
    if trial.budget.is_spent() {
        return Outcome::NotRun;
    }
    match trial.engine(&choices) {
        Ok(engine) => script::run(&engine, &written.lines, trial, watcher),
        Err(faults) => {
            let span = written.players().map_or(example.span(), |(line, _)| line);
            let found =
                Diagnostic::error(Code::ExampleStuck, span, &faults[0].message, &faults[0].hint);
            Outcome::Stuck(Box::new(found.into()))
        }
    }
}

/// Plays an example that is not in the file, by rules that may not be the trial's.
pub fn run_by(engine: &Arc<Engine>, example: &Example, trial: &Trial) -> Outcome {
    script::run(engine, &example.lines, trial, &mut |_| {})
}

pub fn title(example: &Entry) -> String {
    let by = example.reader().map(|name| format!(" (the answer of {name})"));
    format!("\"{}\"{}", example.example().map_or("", |it| &it.title.text), by.unwrap_or_default())
}

pub fn is_mistaken(example: &Entry) -> bool {
    example.cites.iter().any(|cite| cite.is(Provenance::Mistaken))
}

/// The citation by which an example speaks for a source.
pub fn claim<'e>(example: &'e Entry) -> Option<&'e Cite> {
    example.cites.iter().find(|it| it.is_claim()).filter(|_| !is_mistaken(example))
}

/// The emendations that are in force, each with its line.
pub fn emendations<'a>(trial: &Trial<'a>) -> Vec<(&'a Entry<'a>, &'a Cite)> {
    let entries = trial.ledger.entries.iter();
    let entries = entries.filter(|it| it.role != Role::Example && trial.is_in_force(it));
    let cites = entries.flat_map(|entry| entry.cites.iter().map(move |cite| (entry, cite)));
    cites.filter(|(_, cite)| cite.is(Provenance::Emended)).collect()
}

/// The emendation that overrules an example. One in the example's own option is what it tests.
pub fn waiver<'a>(emendations: &[(&Entry, &'a Cite)], example: &Entry) -> Option<&'a Cite> {
    claim(example)?;
    let own = example.options();
    let others =
        emendations.iter().filter(|it| it.0.under.as_ref().is_none_or(|it| !own.contains(it)));
    others.map(|it| it.1).find(|emended| example.cites.iter().any(|cite| cite.overlaps(emended)))
}

/// Reports on every example, and returns those that passed.
pub fn run_chosen<'a>(
    trial: &mut Trial<'a>,
    audit: &mut Audit,
    objections: &mut Objections,
) -> Vec<&'a Entry<'a>> {
    let (ledger, emendations) = (trial.ledger, emendations(trial));
    let (mut passed, mut found): (_, Vec<Finding>) = (vec![], vec![]);
    for example in ledger.with_role(Role::Example) {
        let (counts, title) = (&mut audit.examples, title(example));
        let waiver = waiver(&emendations, example).filter(|_| trial.choices_for(example).is_some());
        if let Some(emended) = waiver {
            counts.waived += 1;
            let message = format!("{title} is waived: its passage is emended");
            let waived = note(Code::ExampleWaived, example.span(), message, "");
            found.push(waived.with_related(&emended.citation.span, "the emendation").into());
            continue;
        }
        // The readings that an example was written for are the defaults and its own options.
        let is_at_home = trial.departures.iter().all(|it| example.options().contains(it));
        match run(trial, example) {
            Outcome::Passed if is_mistaken(example) && is_at_home => {
                counts.failed += 1;
                let message = format!("{title} is marked as the source's mistake, but it holds");
                let hint = "remove `mistaken`, or make it expect what the source says";
                found.push(
                    Diagnostic::error(Code::ExampleFailed, example.span(), message, hint).into(),
                );
            }
            Outcome::Passed => {
                counts.passed += 1;
                passed.push(example);
            }
            Outcome::Failed(failure) if is_mistaken(example) => {
                counts.waived += 1;
                let message =
                    format!("the source is mistaken in {title}: {}", failure.diagnostic.message);
                found.push(note(Code::SourceMistaken, example.span(), message, "").into());
            }
            Outcome::Failed(failure) if is_at_home || claim(example).is_some() => {
                counts.failed += 1;
                if claim(example).is_some() {
                    objections.add_contradiction(ledger, example, &failure);
                }
                found.push(describe(ledger, example, *failure));
            }
            Outcome::Stuck(failure) if is_at_home => {
                counts.failed += 1;
                found.push(describe(ledger, example, *failure));
            }
            Outcome::Failed(failure) | Outcome::Stuck(failure) => {
                counts.inapplicable += 1;
                let why = &failure.diagnostic;
                let message =
                    format!("{title} does not apply under these readings: {}", why.message);
                found.push(note(Code::ExampleInapplicable, &why.span, message, "").into());
            }
            Outcome::Elsewhere => {
                counts.inapplicable += 1;
                found.extend(fault_at_home(trial, example));
            }
            Outcome::NotRun => {
                let message = format!("the examples from {title} on were not run");
                let cut = cut_short(example.span(), message);
                found.push(cut.with_severity(Severity::Warning).into());
                break;
            }
        }
    }
    found.sort_by_key(|it| it.diagnostic.severity);
    audit.extend(at_most(found.into_iter()));
    passed
}

/// A fault in an example of an option that is not chosen, which that option's verdict would not show.
fn fault_at_home(trial: &Trial, example: &Entry) -> Option<Finding> {
    let choices = Choices { players: None, readings: example.options() };
    let mut home = Trial::new(trial.ledger, &choices, trial.budget);
    (!trial.budget.is_spent()).then(|| home.engine(&choices).ok())??;
    let failure = match run(&mut home, example) {
        Outcome::Failed(failure) if claim(example).is_none() && !is_mistaken(example) => failure,
        Outcome::Stuck(failure) => failure,
        Outcome::Failed(_) | Outcome::Passed | Outcome::Elsewhere | Outcome::NotRun => return None,
    };
    let mut finding = describe(trial.ledger, example, *failure);
    finding.diagnostic.severity = Severity::Warning;
    Some(finding)
}

/// Adds the example's title to a failure, and the passage that it contradicts.
fn describe(ledger: &Ledger, example: &Entry, mut failure: Finding) -> Finding {
    let found = &mut failure.diagnostic;
    let verb = if found.code == Code::ExampleFailed { "fails" } else { "cannot run" };
    found.message = format!("{} {verb}: {}", title(example), found.message);
    if let Some(cite) = claim(example).filter(|_| found.code == Code::ExampleFailed) {
        found.code = Code::Contradiction;
        found.hint = "mend the rule or choose another reading; if the source is wrong, mark the rule `emends` or the example `mistaken`".into();
        let caption = "this passage is contradicted";
        let place = ledger.passage_span(cite).unwrap_or(cite.citation.span.clone());
        found.related.push((place, caption.into()));
    }
    failure
}
