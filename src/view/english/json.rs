//! A rule sheet as JSON.

use super::{Answer, Item, Question, Section, Sheet};
use crate::view::figures::readings_json;
use serde_json::{Value, json};

impl Sheet {
    pub fn json(&self, chosen: &[(String, String)]) -> Value {
        let rule = |item: &Item| {
            json!({
                "number": item.number,
                "text": item.sentence,
                "provenance": item.provenance.map(|it| format!("{it:?}").to_lowercase()),
                "standing": item.standing.map(|it| it.name()),
                "origin": item.origin,
                "file": item.span.as_ref().map(|span| &span.file.name),
                "line": item.span.as_ref().map(|span| span.line()),
            })
        };
        let section = |it: &Section| json!({ "heading": it.heading, "rules": Value::from_iter(it.items.iter().map(rule)) });
        let option = |it: &Answer| json!({ "name": it.name, "text": it.meaning });
        let reading = |it: &Question| {
            let options = Value::from_iter(it.answers.iter().map(option));
            json!({ "name": it.name, "question": it.question, "variant": it.is_variant, "options": options })
        };
        json!({
            "game": self.title,
            "chosen": readings_json(chosen),
            "sections": Value::from_iter(self.sections.iter().map(section)),
            "readings": Value::from_iter(self.questions.iter().map(reading)),
        })
    }
}
