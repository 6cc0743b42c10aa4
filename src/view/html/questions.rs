//! A review's questions with their pictures: one for the workbench, or all as a page for a second reader.
//!
//! Neither shows a rule, nor holds anything that tells which answer is the file's.

use super::page::{Scripts, built_in, head};
use crate::{
    check::review::{Excerpt, Question, Survey},
    view::{
        markup::written,
        review::{NONE, UNSAID, in_brief},
        svg::{self, Detail},
    },
};
use maud::{DOCTYPE, Markup, html};

/// A source that is longer than this is shown only around its passages.
const MOST_BYTES_OF_A_TEXT: usize = 40_000;

/// Its radio buttons are called `name`, and each that stands for an outcome has its example as its value.
pub fn question(survey: &Survey, question: &Question, name: &str) -> Markup {
    let engine = &*survey.engine;
    html! {
        @for passage in question.passages.iter().chain(&question.background) { (excerpt(passage)) }
        div.a-scene {
            @if let Some(state) = &question.board {
                figure { (svg::draw_board(&engine.rules, Some((engine, state)), Detail::Bare)) (svg::draw_sides(&engine.rules)) }
            }
            div {
                @if !question.setting.is_empty() { p { (question.setting.join(" ")) } }
                @if let Some(fall) = question.fall { div.a-dice { (svg::draw_fall(&engine.rules, fall)) } }
            }
        }
        fieldset.a-answers {
            legend { (question.asks) }
            @for answer in &question.answers {
                label { input type="radio" name=(name) value=(answer.example); span { (answer.says) } }
            }
            label.a-other { input type="radio" name=(name) value="unsaid"; span { (UNSAID) } }
            label.a-other { input type="radio" name=(name) value="none"; span { (NONE) } }
        }
    }
}

fn excerpt(excerpt: &Excerpt) -> Markup {
    html! {
        blockquote.a-passage {
            @match &excerpt.found {
                Some((_, before, after)) => p { (before) mark { (excerpt.words) } (after) },
                None if excerpt.words.is_empty() => p { "Look at this place in the source:" },
                None => p { "Look up “" (excerpt.words) "” in the source:" },
            }
            footer.a-note { (excerpt.reference) }
        }
    }
}

/// It needs no other file and no network.
pub fn page(survey: &Survey, reader: &str) -> String {
    let (title, count) = (&survey.engine.rules.title, survey.questions.len());
    let texts = survey.texts.iter().filter(|it| it.1.text().len() <= MOST_BYTES_OF_A_TEXT);
    written(html! {
        (DOCTYPE)
        html lang="en" {
            (head(&format!("Questions on {title}"), Scripts::Own))
            body.questions {
                h1 { "Questions on " (title) }
                p {
                    "Each question shows a passage and a moment in the game. Choose what the text would have "
                    "happen. If it leaves that open, say so: a guess does not help. P1 and P2 are the players, "
                    "and the names of the spaces are only labels."
                }
                p.a-note { "This browser keeps your answers as you go. At the end, save them and send the file back." }
                @for (reference, text) in texts {
                    details { summary { "The whole text: " (reference) } p.whole { (text.text()) } }
                }
                form data-game=(title) {
                    @for (at, it) in survey.questions.iter().enumerate() {
                        section data-key=(it.key) data-question=(in_brief(it)) {
                            h2 { "Question " (at + 1) " of " (count) }
                            (question(survey, it, &format!("answer-{at}")))
                            label.a-note { "A remark, if you have one " input name={ "remark-" (at) } type="text"; }
                        }
                    }
                    footer {
                        label { "Your name " input name="reader" type="text" value=(reader) required; }
                        button { "Save my answers" }
                        output role="status" {}
                    }
                }
                script type="module" { (built_in(include_str!("questions.js"))) }
            }
        }
        "\n"
    })
}
