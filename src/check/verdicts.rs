//! Gives each option of each reading its verdict, and finds the pairs that fail only together.

use super::{
    Audit, JudgedOption, JudgedPair, JudgedReading, Judgement, Verdict, at_most, counted,
    cut_short,
    examples::{self, Outcome},
    ledger::{Ledger, Role},
    note,
    trial::{Budget, Trial},
};
use crate::{
    analysis::find_faults,
    remedy::Remedy,
    rules::{Choices, Provenance},
    syntax::{Code, Diagnostic},
};

pub fn judge_options(ledger: &Ledger, choices: &Choices, audit: &mut Audit) {
    let readings = || ledger.document.readings.iter().filter(|reading| !reading.is_variant);
    let budget = Budget::for_alternatives();
    let by_default = readings().next().and_then(|_| judge(ledger, &Choices::default(), &budget));
    for reading in readings() {
        let chosen = choices.readings.iter().find(|it| it.0 == reading.name);
        let chosen = chosen.map_or(&reading.default, |it| &it.1);
        let options = reading.options.iter().map(|option| {
            let is_default = option.name == reading.default;
            let judgement = match is_default {
                true => by_default.clone(),
                false => {
                    judge(ledger, &Choices::default().with(&reading.name, &option.name), &budget)
                }
            };
            let emendation = || emendation_in(ledger, &reading.name, &option.name);
            JudgedOption {
                name: option.name.clone(),
                span: option.span.clone(),
                is_default,
                is_chosen: option.name == *chosen,
                judgement: judgement
                    .map(|it| if it.verdict.fails() { it } else { emendation().unwrap_or(it) }),
            }
        });
        let (name, question) = (reading.name.clone(), reading.question.clone());
        audit.readings.push(JudgedReading { name, question, options: options.collect() });
    }
    let options = audit.readings.iter().flat_map(|reading| &reading.options);
    let unjudged: Vec<&JudgedOption> = options.filter(|it| it.judgement.is_none()).collect();
    let cut = unjudged.first().map(|first| {
        cut_short(&first.span, format!("{} got no verdict", counted(unjudged.len(), "option")))
    });
    audit.extend(cut);
}

/// Whether some readings are unplayable or contradict a source; none if the budget runs out.
fn judge(ledger: &Ledger, choices: &Choices, budget: &Budget) -> Option<Judgement> {
    if budget.is_spent() {
        return None;
    }
    let mut trial = Trial::new(ledger, choices, budget);
    let faults = trial.engine(choices).map_or_else(|faults| faults, |it| find_faults(&it));
    if let Some(Diagnostic { message, span, .. }) = faults.into_iter().next() {
        let verdict = Verdict::Unplayable;
        return Some(Judgement { verdict, reason: message, place: Some(span), passage: None });
    }
    let (emendations, mut passed, mut stuck) = (examples::emendations(&trial), 0, 0);
    for example in ledger.with_role(Role::Example) {
        budget.spend(emendations.len());
        let is_binding = examples::waiver(&emendations, example).is_none();
        let Some(claim) = examples::claim(example).filter(|_| is_binding) else { continue };
        match examples::run(&mut trial, example) {
            Outcome::Passed => passed += 1,
            Outcome::Failed(_) => {
                return Some(Judgement {
                    verdict: Verdict::Contradicts,
                    reason: format!("{} fails", examples::title(example)),
                    place: Some(example.span().clone()),
                    passage: ledger.passage_span(claim),
                });
            }
            Outcome::NotRun => return None,
            Outcome::Stuck(_) => stuck += 1,
            Outcome::Elsewhere => {}
        }
    }
    let mut reason = match passed {
        0 => "no cited example tests it".into(),
        _ => format!("passes {}", counted(passed, "cited example")),
    };
    reason.extend((stuck > 0).then(|| format!("; {stuck} cannot run under it")));
    Some(Judgement { verdict: Verdict::Consistent, reason, place: None, passage: None })
}

fn emendation_in(ledger: &Ledger, reading: &str, option: &str) -> Option<Judgement> {
    let is_inside = |it: &(String, String)| it.0 == reading && it.1 == option;
    let entries = ledger.entries.iter().filter(|it| it.role != Role::Example);
    let mut cites =
        entries.filter(|it| it.under.as_ref().is_some_and(is_inside)).flat_map(|it| &it.cites);
    let cite = cites.find(|cite| cite.is(Provenance::Emended))?;
    Some(Judgement {
        verdict: Verdict::Emends,
        reason: (cite.citation.reason.as_ref())
            .map_or("it corrects the text".into(), |it| it.text.clone()),
        place: Some(cite.citation.span.clone()),
        passage: ledger.passage_span(cite),
    })
}

pub fn judge_pairs(ledger: &Ledger, audit: &mut Audit) {
    let is_sound = |it: &&JudgedOption| {
        !it.is_default && it.judgement.as_ref().is_some_and(|it| !it.verdict.fails())
    };
    let sound: Vec<(&String, &JudgedOption)> = (audit.readings.iter())
        .flat_map(|reading| reading.options.iter().filter(is_sound).map(|it| (&reading.name, it)))
        .collect();
    let pairs =
        sound.iter().enumerate().flat_map(|(at, a)| sound[at..].iter().map(move |b| (a, b)));
    let mut pairs = pairs.filter(|(a, b)| a.0 != b.0);
    let (budget, mut found, mut cut) = (Budget::for_alternatives(), vec![], None);
    while let Some((a, b)) = pairs.next() {
        let options = [a, b].map(|(reading, option)| (reading.to_string(), option.name.clone()));
        let choices = Choices { players: None, readings: options.to_vec() };
        let Some(judgement) = judge(ledger, &choices, &budget) else {
            let left = counted(1 + pairs.count(), "pair");
            cut = Some(cut_short(&a.1.span, format!("{left} of options went untried")));
            break;
        };
        if judgement.verdict.fails() {
            let [one, other] =
                options.each_ref().map(|(reading, option)| format!("{reading}={option}"));
            let message = format!("`{one}` and `{other}` fail only together: {}", judgement.reason);
            let hint = audit.adviser.say(Remedy::ChoosePair([&one, &other]));
            found.push(
                note(Code::FailingPair, &b.1.span, message, hint)
                    .with_related(&a.1.span, "with this"),
            );
            audit.pairs.push(JudgedPair { options, judgement });
        }
    }
    audit.extend(at_most(found.into_iter()).into_iter().chain(cut));
}
