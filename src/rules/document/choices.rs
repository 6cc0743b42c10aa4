//! What the user picks: a number of players, and values for readings and variants.

use super::Document;
use crate::syntax::{list_of, nearest};

/// The number of players and the readings to play by. What is not chosen takes its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub(crate) players: Option<usize>,
    pub(crate) readings: Vec<(String, String)>,
}

/// A choice that the game does not offer.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}\nhint: {hint}")]
pub struct ChoiceError {
    pub(crate) message: String,
    pub(crate) hint: String,
}

impl Choices {
    /// Chooses an option of a reading or variant, or the number of a numeric one.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Choices {
        self.readings.retain(|(known, _)| known != name);
        self.readings.push((name.into(), value.into()));
        self
    }

    /// Chooses the number of players.
    #[must_use]
    pub fn players(self, players: usize) -> Choices {
        Choices { players: Some(players), ..self }
    }

    /// A value for every reading and variant of the game, in file order.
    pub(super) fn complete(
        &self,
        document: &Document,
    ) -> Result<Vec<(String, String)>, ChoiceError> {
        let mut chosen: Vec<_> = document
            .readings
            .iter()
            .map(|reading| (reading.name.clone(), reading.default.clone()))
            .collect();
        for (name, value) in &self.readings {
            let Some(index) = chosen.iter().position(|(known, _)| known == name) else {
                let known: Vec<_> = chosen.iter().map(|(name, _)| name).collect();
                let message =
                    format!("{} has no reading or variant called `{name}`", document.title);
                return Err(ChoiceError { message, hint: suggest(name, &known) });
            };
            let reading = &document.readings[index];
            let options: Vec<_> = reading.options.iter().map(|option| &option.name).collect();
            let refuse =
                |hint| ChoiceError { message: format!("`{name}` cannot be `{value}`"), hint };
            chosen[index].1 = match reading.bounds {
                Some((least, most)) => match value.parse::<i32>() {
                    Ok(number) if (least..=most).contains(&number) => number.to_string(),
                    _ => return Err(refuse(format!("give a number from {least} to {most}"))),
                },
                None if options.contains(&value) => value.clone(),
                None => return Err(refuse(suggest(value, &options))),
            };
        }
        Ok(chosen)
    }
}

fn suggest(word: &str, known: &[&String]) -> String {
    match nearest(word, known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "it has none".into(),
        None => format!("choose {}", list_of(known, "or")),
    }
}
