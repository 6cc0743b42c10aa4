//! A sheet as plain text or as Markdown.

use super::{Answer, Question, Sheet};
use crate::{syntax::printable, view::text::paragraph};
use unicode_width::UnicodeWidthStr;

impl Sheet {
    pub fn text(&self) -> String {
        let heading =
            |title: &str, line: &str| format!("{title}\n{}\n", line.repeat(title.width()));
        let mut text = heading(&self.title, "=");
        text.extend(self.about.iter().map(|about| paragraph("", about)));
        for section in &self.sections {
            text += &format!("\n{}", heading(section.heading, "-"));
            for item in &section.items {
                let lead = format!("{:2}. ", item.number);
                let indent = " ".repeat(lead.len());
                text += &paragraph(&lead, &item.sentence);
                text.extend(item.figure.iter().map(|row| format!("{indent}  {row}\n")));
                if !item.origin.is_empty() {
                    text += &paragraph(&format!("{indent}  "), &format!("[{}]", item.origin));
                }
            }
        }
        if !self.sources.is_empty() {
            text += &format!("\n{}", heading("Sources", "-"));
            text.extend(
                self.sources
                    .iter()
                    .map(|(name, reference)| paragraph("", &format!("{name}: {reference}"))),
            );
        }
        for questions in self.questions.chunk_by(|a, b| a.is_variant == b.is_variant) {
            text += &format!("\n{}", heading(questions[0].heading(), "-"));
            for question in questions {
                text += &paragraph("", &question.title());
                text.extend(
                    question
                        .answers
                        .iter()
                        .map(|it| paragraph("  - ", &it.line(&it.name, &it.meaning))),
                );
            }
        }
        printable(&text)
    }

    pub fn markdown(&self) -> String {
        let mut text = format!("# {}\n", escaped(&self.title));
        text.extend(self.about.iter().map(|about| format!("\n*{}*\n", escaped(about.trim()))));
        for section in &self.sections {
            text += &format!("\n## {}\n\n", section.heading);
            for item in &section.items {
                let lead = format!("{}. ", item.number);
                text += &format!("{lead}{}", escaped(&item.sentence));
                text += &if item.origin.is_empty() {
                    "\n".into()
                } else {
                    format!(" *{}*\n", escaped(&item.origin))
                };
                if !item.figure.is_empty() {
                    let rows = ["```"]
                        .into_iter()
                        .chain(item.figure.iter().map(String::as_str))
                        .chain(["```"]);
                    text.extend(rows.map(|row| format!("{:1$}{row}\n", "", lead.len())));
                }
            }
        }
        if !self.sources.is_empty() {
            text += "\n## Sources\n\n";
            text.extend(
                self.sources
                    .iter()
                    .map(|(name, reference)| format!("- `{name}`: {}\n", escaped(reference))),
            );
        }
        for questions in self.questions.chunk_by(|a, b| a.is_variant == b.is_variant) {
            text += &format!("\n## {}\n\n", questions[0].heading());
            for question in questions {
                text += &format!("- {}\n", escaped(&question.title()));
                let line = |it: &Answer| {
                    format!("  - {}\n", it.line(&format!("`{}`", it.name), &escaped(&it.meaning)))
                };
                text.extend(question.answers.iter().map(line));
            }
        }
        printable(&text)
    }
}

impl Question {
    fn heading(&self) -> &'static str {
        if self.is_variant { "Other ways to play" } else { "Open questions" }
    }

    fn title(&self) -> String {
        if self.question.is_empty() {
            self.name.clone()
        } else {
            format!("{}: {}", self.name, self.question)
        }
    }
}

impl Answer {
    fn line(&self, name: &str, meaning: &str) -> String {
        format!("{name}{}: {meaning}", if self.is_chosen { " (used here)" } else { "" })
    }
}

/// An author's words stay words, and never become a link, a picture or HTML.
fn escaped(text: &str) -> String {
    let is_markup = |c: &char| "\\`*_[]<>#|&~".contains(*c);
    text.chars().flat_map(|c| is_markup(&c).then_some('\\').into_iter().chain([c])).collect()
}
