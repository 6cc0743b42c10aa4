//! The review: its questions, an answer to one, and a second reader's page and answers.

use super::{Workbench, draft::Draft, edit, problem::Answer};
use crate::{
    ReviewOptions,
    check::review::{Question, answering::Reply},
    syntax::File,
    view::{
        html::{self, Links},
        review::{Returned, disagreements, shortfall},
    },
};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
pub struct Ask {
    draft: Draft,
    /// Empty if the reader is not named.
    reader: String,
}

#[derive(Deserialize)]
pub struct Give {
    draft: Draft,
    reader: String,
    key: String,
    asks: String,
    /// That of the answer chosen; or, if the text does not say, those of all.
    examples: Vec<String>,
    /// None if an answer was chosen.
    opens_reading: Option<bool>,
}

#[derive(Deserialize)]
pub struct Bring {
    draft: Draft,
    name: String,
    text: String,
}

fn named(reader: &str) -> Option<&str> {
    Some(reader.trim()).filter(|it| !it.is_empty())
}

pub fn questions(bench: &Workbench, Ask { draft, reader }: Ask) -> Answer {
    let file = draft.with_texts(bench);
    let options = named(&reader).into_iter().fold(ReviewOptions::default(), ReviewOptions::reader);
    let survey = file.review(&draft.chosen_in(&file).choices(), &options)?.inner;
    let question = |it: &Question| {
        json!({
            "view": html::question(&survey, it),
            "key": it.key,
            "asks": it.heading,
            "line": it.rules[0].line(),
            "can_open_reading": it.can_open_reading,
        })
    };
    Ok(json!({
        "questions": survey.questions.iter().map(question).collect::<Vec<_>>(),
        "has_rules": !survey.rules.is_empty(),
        "shortfall": shortfall(&survey),
    }))
}

/// The rule sheet with the rules that are reviewed, which is too slow to follow typing.
pub fn standings(bench: &Workbench, draft: Draft) -> Answer {
    let file = draft.with_texts(bench);
    let sheet = file.explain(&draft.chosen_in(&file).choices())?;
    Ok(json!({ "rules": html::rule_sheet(&sheet.inner, &Links::default()) }))
}

pub fn answer(
    bench: &Workbench,
    Give { draft, reader, key, asks, examples, opens_reading }: Give,
) -> Answer {
    let reply = match opens_reading {
        Some(opens_reading) => Reply::Unsaid { asks, examples, opens_reading },
        None => Reply::Chose(examples.concat()),
    };
    let (_, amended) = draft.with_texts(bench).answered(&key, &reply, named(&reader))?;
    let mut answer = edit::answer(&draft.text, &amended.text, amended.said());
    answer["agrees"] = amended.agrees.into();
    Ok(answer)
}

pub fn page(bench: &Workbench, draft: Draft) -> Answer {
    let file = draft.with_texts(bench);
    let review =
        file.review(&draft.chosen_in(&file).choices(), &ReviewOptions::default().afresh())?;
    Ok(json!({ "page": html::questions_page(&review.inner, "") }))
}

pub fn take_in(bench: &Workbench, Bring { draft, name, text }: Bring) -> Answer {
    let file = draft.with_texts(bench);
    let returned = Returned::read(&File::new(name, text), file.title(), None)?;
    let (answered, outcomes) = file.with_answers(&returned)?;
    Ok(edit::answer(
        &draft.text,
        &answered.document.tree.file.text,
        disagreements(&returned, &outcomes),
    ))
}
