//! The questions that tell each rule from its likely misreadings.

use super::GameFile;
use crate::{
    Error,
    check::review::{self, Readers, Scope, Survey},
    rules::Choices,
    syntax::in_quotes,
    view,
};
use std::{fmt, sync::Arc};

/// What to [review](GameFile::review).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReviewOptions {
    scope: Scope,
}

/// The open questions of a game. It serialises as the command `review` prints its JSON.
#[derive(Clone)]
pub struct Review {
    pub(crate) inner: Arc<Survey>,
}

/// A position, and what might happen there. It displays as a reader is asked it.
#[derive(Clone)]
pub struct Question {
    survey: Arc<Survey>,
    at: usize,
}

/// One thing that might happen.
#[derive(Clone, Debug)]
pub struct Answer(review::Answer);

impl ReviewOptions {
    /// Asks what this reader has not answered, whoever else has. The answers bear the name.
    pub fn reader(mut self, name: &str) -> Self {
        // As the file will have it.
        self.scope.readers = Readers::Only(in_quotes(name).trim_matches('"').into());
        self
    }

    /// Asks only about the rule on this line, counted from 1.
    pub fn line(mut self, line: usize) -> Self {
        self.scope.line = Some(line);
        self
    }

    /// Also asks about the rules that claim no source, to see that they do what their author means.
    pub fn every_rule(mut self, has_every_rule: bool) -> Self {
        self.scope.has_every_rule = has_every_rule;
        self
    }

    /// Asks everything, as of a reader who is not named yet.
    pub(crate) fn afresh(mut self) -> Self {
        self.scope.readers = Readers::Nobody;
        self
    }
}

impl GameFile {
    /// Finds the positions in which a likely misreading of a cited passage would play differently, and that no
    /// example settles yet. To answer a question, add the answer's [example](Answer::example) to the game's text.
    pub fn review(&self, choices: &Choices, options: &ReviewOptions) -> Result<Review, Error> {
        self.rules(choices)?;
        let survey = review::review(&self.document, choices, &self.texts(), &options.scope)?;
        Ok(Review { inner: Arc::new(survey) })
    }
}

impl Review {
    /// Each is what is left to ask if those before it are answered as the file has it.
    pub fn questions(&self) -> Vec<Question> {
        (0..self.inner.questions.len())
            .map(|at| Question { survey: self.inner.clone(), at })
            .collect()
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        view::review::json(&self.inner)
    }
}

impl Question {
    pub(crate) fn inner(&self) -> &review::Question {
        &self.survey.questions[self.at]
    }

    /// That of the rule, counted from 1.
    pub fn line(&self) -> usize {
        self.inner().rules[0].line()
    }

    /// In an order that does not tell which is the file's.
    pub fn answers(&self) -> Vec<Answer> {
        self.inner().answers.iter().cloned().map(Answer).collect()
    }
}

impl Answer {
    /// Whether it is what the file's rules do.
    pub fn is_as_written(&self) -> bool {
        self.0.as_written
    }

    /// What happens, in plain words.
    pub fn says(&self) -> &str {
        &self.0.says
    }

    /// A whole `example`, to go at the end of the game's text. It holds just when this answer is true.
    pub fn example(&self) -> &str {
        &self.0.example
    }
}

serialize_as_json!(Review);

impl fmt::Debug for Review {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Review").field(&self.inner.engine.rules.title).finish()
    }
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Question").field(&self.inner().asks).finish()
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&view::review::text(&self.survey, self.inner()))
    }
}
