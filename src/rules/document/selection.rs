//! Picks the statements that are in force under some choices, with replacements made.

use super::{ChoiceError, Choices, Document, edits::Edit, players::choose_seats};
use crate::{
    limits,
    rules::Seats,
    syntax::{
        Diagnostic, Span,
        ast::{self, ChoiceOption, Citation, Item, Line, Name},
    },
};
use std::sync::Arc;

/// A statement that is in force, with where it stands.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(super) body: Arc<ast::Statement>,
    /// With its `replace`, label and citations.
    pub whole: Span,
    pub(super) replaces: bool,
    pub label: Option<String>,
    /// Its own, or else those of the option that it stands in.
    pub citations: Vec<Citation>,
    /// The reading and option that it stands in.
    pub under: Option<(String, String)>,
    /// The title of the game that it is inherited from.
    pub borrowed_from: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub statements: Vec<Statement>,
    pub chosen: Vec<(String, String)>,
    pub seats: Seats,
    /// Every reading that a rule can name, those of inherited games included.
    pub readings: Vec<Chosen>,
    pub errors: Vec<Diagnostic>,
}

/// A reading or variant, with its value.
#[derive(Clone, Debug)]
pub struct Chosen {
    pub name: Name,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Number(i32),
    Option { chosen: String, all: Vec<String> },
}

impl Statement {
    pub fn body(&self) -> &ast::Statement {
        &self.body
    }

    /// Has it say something else, in the same place and with the same citations.
    pub fn reword(&mut self, body: Arc<ast::Statement>) {
        self.body = body;
    }
}

impl Document {
    pub fn select(&self, choices: &Choices) -> Result<Selection, ChoiceError> {
        let chosen = choices.complete(self)?;
        // Which `with N players` blocks count depends on the statement that says who may play.
        let seats =
            choose_seats(&self.gather(&chosen, None).statements, choices.players, &self.title)?;
        let mut selection =
            Selection { seats: seats.clone(), ..self.gather(&chosen, Some(seats.count)) };
        if let Some(extra) = selection.statements.get(limits::STATEMENTS) {
            selection.errors.push(Diagnostic::limit(&extra.body.span, "rules", limits::STATEMENTS));
            selection.statements.clear();
        }
        selection.refuse_repeats();
        Ok(selection)
    }

    fn gather(&self, chosen: &[(String, String)], players: Option<usize>) -> Selection {
        let mut selection = match &self.base {
            Some(base) => {
                base.gather(&Choices::default().complete(base).unwrap_or_default(), players)
            }
            None => Selection::default(),
        };
        for statement in &mut selection.statements {
            statement.borrowed_from = statement
                .borrowed_from
                .take()
                .or(self.base.as_ref().map(|base| base.title.clone()));
            statement.under = None;
        }
        selection.chosen = chosen.to_vec();
        for (reading, (name, value)) in self.readings.iter().zip(chosen) {
            let value = match reading.bounds.and(value.parse().ok()) {
                Some(number) => Value::Number(number),
                None => Value::Option {
                    chosen: value.clone(),
                    all: reading.options.iter().map(|it| it.name.clone()).collect(),
                },
            };
            selection.readings.retain(|known| known.name.word != *name);
            let name = Name { word: name.clone(), span: reading.span.clone() };
            selection.readings.push(Chosen { name, value });
        }
        let mut found = vec![];
        in_force(&self.tree.lines, chosen, players, None, &mut found);
        // An edit reaches the rules above it; failing that, those below.
        let mut later = vec![];
        for edit in found {
            let is_added = matches!(edit, Edit::Add(_));
            if (is_added || selection.statements.len() <= limits::STATEMENTS)
                && selection.edit(&edit).is_err()
            {
                later.push(edit);
            }
        }
        for edit in later.iter().take(limits::ERRORS) {
            if let Err(error) = selection.edit(edit)
                && self.tree.unread.is_empty()
            {
                selection.errors.push(error);
            }
        }
        selection
    }
}

fn in_force<'a>(
    lines: &'a [Line],
    chosen: &[(String, String)],
    players: Option<usize>,
    option: Option<(&str, &ChoiceOption)>,
    found: &mut Vec<Edit<'a>>,
) {
    for line in lines {
        match &line.item {
            Item::Header(_) | Item::SetAside(_) | Item::Example(_) => {}
            Item::Choice(choice) => {
                if let Some((name, value)) = chosen.iter().find(|it| it.0 == choice.name.word)
                    && let Some(option) = choice.options.iter().find(|it| it.name.word == *value)
                {
                    in_force(&option.lines, chosen, players, Some((name, option)), found);
                }
            }
            Item::WithPlayers { count, lines } => {
                if players.is_some_and(|players| count.admits(players)) {
                    in_force(lines, chosen, players, option, found);
                }
            }
            Item::Drop(words) => found.push(Edit::Drop(&line.span, words)),
            Item::Statement { replaces, label, statement } => {
                let inherited = option.filter(|_| line.citations.is_empty());
                let statement = Statement {
                    body: statement.clone(),
                    whole: line.whole.clone(),
                    replaces: *replaces,
                    label: label.as_ref().map(|it| it.word.clone()),
                    citations: inherited.map_or(&line.citations, |it| &it.1.citations).clone(),
                    under: option.map(|(reading, it)| (reading.into(), it.name.word.clone())),
                    borrowed_from: None,
                };
                found.push(if *replaces { Edit::Replace(statement) } else { Edit::Add(statement) });
            }
        }
    }
}
