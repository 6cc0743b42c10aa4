//! Writes a reader's answers into a game.

use super::GameFile;
use crate::{
    Error, Refusal,
    check::review::answering::{self, Amended, Reply},
    rules::Choices,
    syntax::{File, format::format},
    view::review::{Given, Outcome, Returned},
};

impl GameFile {
    /// The file with one answer in it, and what that did. `key` is the question's.
    pub(crate) fn answered(
        &self,
        key: &str,
        reply: &Reply,
        reader: Option<&str>,
    ) -> Result<(GameFile, Amended), Error> {
        let refused = |why: String| {
            Refusal::new(format!("this answer cannot be written: {why}"), "ask the question again")
        };
        self.rules(&Choices::default())?;
        let amended = answering::amend(&self.document, &self.texts(), key, reply, reader);
        let mut amended = amended.map_err(|refusal| refused(refusal.to_string()))?;
        // A tidy file stays tidy, and any other keeps its author's layout.
        let before = &self.document.tree.file;
        if format(before).is_ok_and(|tidy| tidy == before.text) {
            amended.text = format(&File::new("", amended.text.as_str())).unwrap_or(amended.text);
        }
        let file = self.edited(&amended.text);
        match file.document.mistakes().first() {
            Some(mistake) => Err(refused(format!("with it, {}", mistake.message)).into()),
            None => Ok((file, amended)),
        }
    }

    /// The file with a second reader's answers, and what came of each. No rule is changed.
    pub(crate) fn with_answers(
        &self,
        returned: &Returned,
    ) -> Result<(GameFile, Vec<Outcome>), Error> {
        let (mut file, mut outcomes) = (self.clone(), vec![]);
        for Given { key, example, .. } in &returned.answers {
            let written = example
                .clone()
                .map(|it| file.answered(key, &Reply::Holds(it), Some(&returned.reader)));
            outcomes.push(match written {
                None => Outcome::Unanswered,
                Some(Err(Error::Refused(refusal))) => Outcome::Unusable(refusal.message().into()),
                Some(Err(error)) => return Err(error),
                Some(Ok((next, amended))) => {
                    file = next;
                    if amended.agrees { Outcome::Agrees } else { Outcome::Disagrees(amended.done) }
                }
            });
        }
        Ok((file, outcomes))
    }
}
