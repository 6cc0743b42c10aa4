//! Picks the statements that are in force under some choices, with replacements made.

use super::{ChoiceError, Choices, Citation, Document, Seats};
use crate::{
    limits,
    syntax::{Diagnostic, Line, Node, Rule},
};

#[derive(Clone, Debug)]
pub struct Statement {
    pub line: Line,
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
    /// The values of numeric readings, those of inherited games included.
    pub(super) numbers: Vec<(String, i32)>,
    /// Likewise, every other reading.
    pub(super) options: Vec<Options>,
    pub(super) errors: Vec<Diagnostic>,
}

/// What a condition such as `finish is exact` needs to know of a reading.
#[derive(Clone, Debug)]
pub struct Options {
    pub reading: String,
    pub all: Vec<String>,
    pub chosen: String,
}

impl Statement {
    pub fn body(&self) -> &Node {
        self.line.body()
    }
}

impl Document {
    pub fn select(&self, choices: &Choices) -> Result<Selection, ChoiceError> {
        let chosen = choices.complete(self)?;
        // Which `with N players` blocks count depends on the statement that says who may play.
        let seats =
            Seats::choose(&self.gather(&chosen, None).statements, choices.players, &self.title)?;
        let mut selection =
            Selection { seats: seats.clone(), ..self.gather(&chosen, Some(seats.count)) };
        if let Some(extra) = selection.statements.get(limits::STATEMENTS) {
            selection.errors.push(Diagnostic::limit(
                &extra.body().span,
                "rules",
                limits::STATEMENTS,
            ));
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
            selection.numbers.retain(|(known, _)| known != name);
            selection.options.retain(|known| known.reading != *name);
            match reading.bounds.and(value.parse().ok()) {
                Some(number) => selection.numbers.push((name.clone(), number)),
                None => selection.options.push(Options {
                    reading: name.clone(),
                    all: reading.options.iter().map(|it| it.name.clone()).collect(),
                    chosen: value.clone(),
                }),
            }
        }
        let mut found = vec![];
        in_force(&self.tree.lines, chosen, players, None, &mut found);
        // An edit reaches the rules above it; failing that, those below.
        let mut later = vec![];
        for statement in found {
            if statement.body().rule != Rule::drop && !statement.line.node.has(Rule::k_replace) {
                selection.statements.push(statement);
            } else if selection.statements.len() <= limits::STATEMENTS
                && selection.edit(&statement).is_err()
            {
                later.push(statement);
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

fn in_force(
    lines: &[Line],
    chosen: &[(String, String)],
    players: Option<usize>,
    option: Option<(&str, &Line)>,
    found: &mut Vec<Statement>,
) {
    for line in lines {
        let body = line.body();
        match body.rule {
            Rule::game
            | Rule::language
            | Rule::about
            | Rule::source
            | Rule::based_on
            | Rule::set_aside
            | Rule::example => {}
            Rule::choice => {
                let Some((name, value)) =
                    chosen.iter().find(|(name, _)| Some(name) == body.name().as_ref())
                else {
                    continue;
                };
                if let Some(option) =
                    line.block.iter().find(|option| option.body().children[0].word() == *value)
                {
                    in_force(&option.block, chosen, players, Some((name, option)), found);
                }
            }
            Rule::with_players => {
                if players.is_some_and(|count| Seats::admits(&body.children[1], count)) {
                    in_force(&line.block, chosen, players, option, found);
                }
            }
            _ => {
                let cites = if line.node.has(Rule::citation) {
                    line
                } else {
                    option.map_or(line, |(_, option)| option)
                };
                found.push(Statement {
                    line: line.clone(),
                    label: line.node.child(Rule::label).and_then(Node::name),
                    citations: Citation::all_of(&cites.node),
                    under: option.map(|(reading, option)| {
                        (reading.into(), option.body().children[0].word())
                    }),
                    borrowed_from: None,
                });
            }
        }
    }
}
