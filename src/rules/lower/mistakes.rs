//! Finds the mistakes of a file under every option, and not only those that are chosen.

use crate::{
    budgets, limits,
    rules::{Choices, Document, Rules},
    syntax::Diagnostic,
};

impl Document {
    /// In the units of [`Rules::effort`], the work of choosing its statements.
    fn size(&self) -> usize {
        50 * self.tree.file.text.len() + self.base.as_ref().map_or(0, |base| base.size())
    }

    /// Every mistake in the file: under the defaults, each other option, and other numbers of players.
    pub fn mistakes(&self) -> Vec<Diagnostic> {
        let mut trials = vec![Choices::default()];
        for reading in &self.readings {
            let others = reading.options.iter().filter(|option| option.name != reading.default);
            trials
                .extend(others.map(|option| Choices::default().with(&reading.name, &option.name)));
        }
        if let Ok(selection) = self.select(&Choices::default()) {
            let (least, most) = (selection.seats.least, selection.seats.most);
            let counts =
                (least..most).take(5).chain([most]).filter(|&count| count != selection.seats.count);
            trials.extend(counts.map(|players| Choices::default().players(players)));
        }
        trials.dedup();
        let (mut found, mut effort) = (self.errors.clone(), 0);
        for selection in trials.iter().filter_map(|choices| self.select(choices).ok()) {
            let (rules, errors) = Rules::attempt(self, selection);
            effort += self.size() + rules.effort();
            for error in errors {
                if !found.iter().any(|known| known.span == error.span) {
                    found.push(error);
                }
            }
            // In a monstrous file, an option that is not reached here is still checked when it is chosen.
            if effort > budgets::OTHER_OPTIONS_LOWERING || found.len() >= limits::ERRORS {
                break;
            }
        }
        found.sort_by_key(|error| (error.span.file != self.tree.file, error.span.start));
        found.truncate(limits::ERRORS);
        found
    }
}
