//! Answers a line that cannot be read: with the line that was meant, or else with the nearest recipe.
//!
//! No word is reserved, so a mended line may parse and yet mean nothing. `syntax` therefore only
//! proposes lines, and one is offered here once the writer's own file has been loaded with it.

mod trial;

use crate::{
    cookbook,
    rules::Document,
    syntax::{Code, Diagnostic, Mend, Misread, is_keyword, misread_lines},
};

const MOST_RECIPES: usize = 2;

impl Document {
    /// Its mistakes as they are shown to the writer.
    pub fn with_hints(&self, mut mistakes: Vec<Diagnostic>) -> Vec<Diagnostic> {
        if let Some(base) = &self.base {
            mistakes = base.with_hints(mistakes);
        }
        if mistakes.iter().all(|it| it.span.file != self.tree.file) {
            return mistakes;
        }
        let mut lines = misread_lines(&self.tree.file, &self.tree.taken);
        for line in &mut lines {
            line.mends.retain(keeps_its_words);
            line.misspelling.take_if(|it| !keeps_its_words(it));
        }
        for misnamed in mistakes.iter().filter_map(|it| self.misnamed(it)) {
            if lines.iter().all(|known| known.line != misnamed.line) {
                lines.push(misnamed);
            }
        }
        lines.sort_by_key(|it| it.line.start);
        for (line, mend) in lines.iter().zip(trial::mends_that_load(self, &lines)) {
            let Some(mistake) = mistakes.iter_mut().find(|it| it.span == line.error) else {
                continue;
            };
            match mend.as_ref().or(line.misspelling.as_ref()) {
                Some(mend) => *mistake = mend.offered(),
                None => add_recipes(mistake, line),
            }
        }
        mistakes
    }

    /// A statement that parses only because a rule book's word, such as `bar`, was taken for a name.
    fn misnamed(&self, mistake: &Diagnostic) -> Option<Misread> {
        let name = &mistake.span;
        if mistake.code != Code::UnknownName || name.file != self.tree.file {
            return None;
        }
        let mut statements =
            self.tree.all_lines().into_iter().filter(|it| it.statement().is_some());
        let line = statements.find(|it| it.span.start <= name.start && name.end <= it.span.end)?;
        let line = name.file.span(line.whole.start..line.span.end);
        let mend = Mend::of(&line, mistake).renamed(name.start - line.start..name.end - line.start);
        let is_of_rule_books = cookbook::knows(name.text()) && !is_keyword(name.text());
        Some(Misread {
            error: name.clone(),
            mends: Vec::from_iter(mend),
            misspelling: None,
            rule: is_of_rule_books.then(|| line.one_line()),
            has_advice: true,
            line,
        })
    }
}

/// A word of the rule books is no slip for another: `hit` is not `it`.
fn keeps_its_words(mend: &Mend) -> bool {
    mend.respelt.iter().all(|(word, ours)| !cookbook::knows(word) || cookbook::same(word, ours))
}

fn add_recipes(mistake: &mut Diagnostic, line: &Misread) {
    let Some(rule) = &line.rule else { return };
    let shown = |(recipe, place): (&&cookbook::Recipe, usize)| {
        let lead = if place == 0 { "the nearest recipe in the cookbook is" } else { "the next is" };
        let lines = match &recipe.statements[..] {
            [] => recipe.remarks.clone(),
            statements => statements.iter().map(|it| format!("`{it}`")).collect(),
        };
        let lines = lines.iter().map(|it| format!("\n{it}").replace('\n', "\n  "));
        format!("{lead} \"{}\":{}", recipe.title, String::from_iter(lines))
    };
    let recipes = Vec::from_iter(cookbook::nearest(rule).iter().zip(0..MOST_RECIPES).map(shown));
    match line.has_advice {
        _ if recipes.is_empty() => {}
        true => mistake.notes.push(recipes.join("\n")),
        false => mistake.hint = recipes.join("\n"),
    }
}
