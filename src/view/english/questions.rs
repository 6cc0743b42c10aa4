//! The readings and variants, with what each option would mean.

use super::{
    Answer, Question, Section,
    wording::{Wording, quoted, sentence},
};
use crate::{
    rules::{Reading, ReadingOption, resolve::Declaration},
    syntax::{
        Span,
        ast::{ChoiceOption, Item, Line},
        list,
    },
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
    let chosen = wording.rules.chosen.iter().find(|(name, _)| *name == reading.name);
    let chosen = chosen.map_or(&reading.default, |(_, value)| value).as_str();
    if let Some((least, most)) = reading.bounds {
        let meaning = format!("It could be any number from {least} to {most}.");
        return vec![Answer {
            name: chosen.into(),
            is_chosen: true,
            meaning,
            stated: String::new(),
        }];
    }
    let options = wording.document.tree.lines.iter().find_map(|line| {
        let Item::Choice(choice) = &line.item else { return None };
        (choice.name.span == reading.span).then_some(&choice.options[..])
    });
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
    let answer = |(option, written): (&ReadingOption, &ChoiceOption)| {
        let (is_chosen, stated) = (option.name == chosen, under_option(wording, reading, written));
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
        let stated = description.clone() + &stated.join(" ");
        Answer { name: option.name.clone(), is_chosen, meaning: description + &effect, stated }
    };
    reading.options.iter().zip(options.unwrap_or_default()).map(answer).collect()
}

/// An option is worded with the names that it declares itself.
fn under_option(wording: &Wording, reading: &Reading, option: &ChoiceOption) -> Vec<String> {
    let lines = Line::all_in(&option.lines);
    let own =
        lines.iter().filter_map(|line| line.statement()).flat_map(|it| Declaration::all_of(it));
    let names = wording.rules.names.under(&reading.name, own.collect());
    sentences(&Wording { names: wording.names.with(&names), ..*wording }, &option.lines)
}

fn sentences(wording: &Wording, lines: &[Line]) -> Vec<String> {
    let of_line = |line: &Line| match &line.item {
        Item::Header(_) | Item::Choice(_) | Item::Example(_) | Item::SetAside(_) => None,
        Item::WithPlayers { count, lines } => Some(format!(
            "With {} players: {}",
            count.span.one_line(),
            sentences(wording, lines).join(" ")
        )),
        Item::Drop(words) => {
            let words = Vec::from_iter(words.iter().map(|it| it.word.as_str())).join(" ");
            Some(format!("The rule {} does not apply.", quoted(words.trim_start_matches("rule "))))
        }
        Item::Statement { replaces: true, statement, .. } => {
            Some(format!("Instead of the like rule above: {}", wording.statement(statement)))
        }
        Item::Statement { replaces: false, statement, .. } => Some(wording.statement(statement)),
    };
    lines.iter().filter_map(of_line).collect()
}
