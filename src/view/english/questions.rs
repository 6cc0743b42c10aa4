//! The readings and variants, with what each option would mean.

use super::{
    Answer, Question, Section,
    wording::{Wording, sentence},
};
use crate::{
    rules::{Reading, ReadingOption},
    syntax::{Line, Rule, Span, list},
};

pub fn all(wording: &Wording, sections: &[Section]) -> Vec<Question> {
    let question = |reading: &Reading| Question {
        name: reading.name.clone(),
        question: reading.question.clone().unwrap_or_default(),
        is_variant: reading.is_variant,
        answers: answers(wording, reading, sections),
    };
    let mut questions: Vec<Question> = wording.document.readings.iter().map(question).collect();
    questions.sort_by_key(|question| !question.is_variant);
    questions
}

fn answers(wording: &Wording, reading: &Reading, sections: &[Section]) -> Vec<Answer> {
    let chosen = wording.chosen(&reading.name).unwrap_or(&reading.default);
    if let Some((least, most)) = reading.bounds {
        let meaning = format!("It could be any number from {least} to {most}.");
        return vec![Answer { name: chosen.into(), is_chosen: true, meaning }];
    }
    let is_here = |line: &&Line| {
        line.body().rule == Rule::choice && line.body().children[1].span == reading.span
    };
    let lines =
        wording.document.tree.lines.iter().find(is_here).map_or(&[][..], |line| &line.block);
    let is_within = |span: &Span| {
        let mut statements = wording.rules.statements.iter();
        statements.any(|it| {
            it.body().span == *span
                && it.under.as_ref().is_some_and(|(name, _)| *name == reading.name)
        })
    };
    let items = sections.iter().flat_map(|section| &section.items);
    let numbers: Vec<String> = items
        .filter(|it| it.span.as_ref().is_some_and(is_within))
        .map(|it| it.number.to_string())
        .collect();
    let in_force = format!(
        "{} {}",
        if numbers.len() == 1 { "rule" } else { "rules" },
        list(numbers.clone(), "and")
    );
    let answer = |(option, line): (&ReadingOption, &Line)| {
        let (is_chosen, stated) = (option.name == chosen, sentences(wording, &line.block));
        let effect = match (is_chosen, stated.is_empty(), numbers.is_empty()) {
            (true, _, false) => sentence(&format!("see {in_force}")),
            (true, true, true) => "The rules stand as above.".into(),
            (false, true, false) => format!("Leave out {in_force}."),
            (false, true, true) => "No rule is added.".into(),
            (false, false, false) => format!("In place of {in_force}: {}", stated.join(" ")),
            (_, false, true) => stated.join(" "),
        };
        let description =
            option.description.as_ref().map_or(String::new(), |words| sentence(words) + " ");
        Answer { name: option.name.clone(), is_chosen, meaning: description + &effect }
    };
    reading.options.iter().zip(lines).map(answer).collect()
}

fn sentences(wording: &Wording, lines: &[Line]) -> Vec<String> {
    let of_line = |line: &Line| match line.body().rule {
        Rule::example | Rule::set_aside => None,
        Rule::with_players => {
            let count = line.body().children[1].plain_text();
            Some(format!("With {count} players: {}", sentences(wording, &line.block).join(" ")))
        }
        _ if line.node.has(Rule::k_replace) => {
            Some(format!("Instead of the like rule above: {}", wording.statement(line.body())))
        }
        _ => Some(wording.statement(line.body())),
    };
    lines.iter().filter_map(of_line).collect()
}
