//! An answer as the text of an example.

use super::{Inquiry, Readers, subjects::Subject, telling::Account};
use crate::{
    check::ledger::Cite,
    rules::Provenance,
    syntax::{
        File,
        ast::{Example, Item, Line, Tree},
        in_quotes,
    },
};

const LONGEST_TITLE: usize = 100;

/// What all the answers to a question have in common.
pub struct Script {
    /// What follows the title.
    credits: String,
    /// The lines that say under which choices it holds.
    conditions: Vec<String>,
}

impl Script {
    pub fn new(inquiry: &Inquiry, subject: &Subject, readers: &Readers) -> Script {
        let (document, rules) = (inquiry.ledger.document, &inquiry.engine.rules);
        let by = if let Readers::Only(name) = readers { by(name) } else { String::new() };
        let cited = subject.cites.iter().map(|it| format!(" {}", citation(it))).collect::<String>();
        let credits = if cited.is_empty() { by } else { format!("{by} {cited}") };
        let players = inquiry.choices.players.map(|count| format!("players {count}"));
        let mut script = Script { credits, conditions: players.into_iter().collect() };
        for (reading, (name, value)) in document.readings.iter().zip(&rules.chosen) {
            if reading.default != *value {
                script.hold_only_under(name, value);
            }
        }
        script
    }

    pub fn hold_only_under(&mut self, reading: &str, option: &str) {
        let line = condition(reading, option);
        self.conditions.extend((!self.conditions.contains(&line)).then_some(line));
    }

    pub fn example(&self, account: &Account) -> String {
        let lines = self.conditions.iter().chain(&account.lines).map(|line| format!("  {line}\n"));
        format!(
            "example {}{} {{\n{}}}",
            title(&account.says()),
            self.credits,
            lines.collect::<String>()
        )
    }
}

pub fn by(reader: &str) -> String {
    format!(" by {}", in_quotes(reader))
}

fn condition(reading: &str, option: &str) -> String {
    format!("reading {reading} = {option}")
}

fn title(says: &str) -> String {
    let says = says.trim_end_matches('.');
    let end = says.char_indices().nth(LONGEST_TITLE).and_then(|(most, _)| says[..most].rfind(' '));
    in_quotes(&end.map_or(says.into(), |end| format!("{} ...", &says[..end])))
}

/// The place that a rule cites, without the author's reasons.
fn citation(cite: &Cite) -> String {
    let Some(witness) = &cite.citation.witness else { return String::new() };
    let inferred = cite.is(Provenance::Inferred).then(|| "inferred".into());
    let locator = cite.locator.as_ref().map(|it| it.0.to_string());
    let words = [inferred, Some(witness.source.word.clone()), witness.page.clone(), locator];
    format!("[{}]", words.into_iter().flatten().collect::<Vec<String>>().join(" "))
}

/// The line of a text that is one example and nothing else.
pub fn read_line(text: &str) -> Option<Line> {
    let Tree { mut lines, errors, .. } = Tree::read(File::new("the answer", text));
    let is_alone = errors.is_empty() && lines.len() == 1;
    lines.pop().filter(|line| is_alone && matches!(line.item, Item::Example(_)))
}

pub fn read(text: &str) -> Option<Example> {
    if let Item::Example(example) = read_line(text)?.item { Some(example) } else { None }
}
