//! A game's rules in English.

use super::GameFile;
use crate::{
    Error, Mistake,
    check::{Depth, Reviewing},
    rules::Choices,
    view::english::{self, Sheet},
};
use std::{fmt, sync::Arc};

/// A game's rules in English. It displays and serialises as the command `explain` prints it.
#[derive(Clone)]
pub struct RuleSheet {
    pub(crate) inner: Arc<Sheet>,
    chosen: Vec<(String, String)>,
    faults: Vec<Mistake>,
}

/// One numbered rule of a [`RuleSheet`].
#[derive(Clone, Debug)]
pub struct Rule {
    text: String,
    origin: String,
    statement: Option<(String, usize)>,
}

impl GameFile {
    /// Puts the rules into English, even if they have [faults](RuleSheet::faults).
    /// Each rule that cites a source says how far that has been checked, against the texts that were given.
    pub fn explain(&self, choices: &Choices) -> Result<RuleSheet, Error> {
        let rules = self.rules(choices)?;
        let standings = match self.document.sources.is_empty() {
            true => vec![],
            false => self.audit(choices, &self.texts(), (Depth::Quick, Reviewing::InFull))?.rules,
        };
        Ok(RuleSheet {
            inner: Arc::new(english::sheet(&self.document, &rules, &standings)),
            chosen: rules.chosen,
            faults: rules.faults.into_iter().map(Mistake).collect(),
        })
    }
}

impl RuleSheet {
    /// In the order of their numbers, which run from 1.
    pub fn rules(&self) -> Vec<Rule> {
        let items = self.inner.sections.iter().flat_map(|section| &section.items);
        let rules = items.map(|item| Rule {
            text: item.sentence.clone(),
            origin: item.origin.clone(),
            statement: item.span.as_ref().map(|span| (span.file.name.clone(), span.line())),
        });
        rules.collect()
    }

    /// What keeps these rules from loading though they are well written, such as a fall with no value.
    pub fn faults(&self) -> &[Mistake] {
        &self.faults
    }

    /// The whole sheet as Markdown.
    pub fn markdown(&self) -> String {
        self.inner.markdown()
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        self.inner.json(&self.chosen)
    }
}

impl Rule {
    /// What it says.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where it comes from, in words. Empty if there is nothing to say.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The file and the line that state it; none if it holds because nothing says otherwise.
    pub fn statement(&self) -> Option<(&str, usize)> {
        self.statement.as_ref().map(|(file, line)| (file.as_str(), *line))
    }
}

serialize_as_json!(RuleSheet);

impl fmt::Debug for RuleSheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("RuleSheet").field(&self.inner.title).finish()
    }
}

impl fmt::Display for RuleSheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.inner.text())
    }
}
