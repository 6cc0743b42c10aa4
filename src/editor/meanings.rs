//! What a word of the language means, as the reference and the glossary say it.

use crate::view::manual;
use std::sync::LazyLock;

/// A row of one of the reference's tables, or an entry of the glossary.
#[derive(Debug)]
pub struct Meaning {
    /// The ways to write it.
    pub forms: Vec<String>,
    /// Plain words, with the language's own in backticks.
    pub text: String,
    /// The page and section of the manual.
    pub place: String,
}

static FORMS: LazyLock<Vec<Meaning>> = LazyLock::new(|| rows("reference", |it| it.split('`').skip(1).step_by(2).map(|it| it.replace("\\|", "|")).collect()));
static TERMS: LazyLock<Vec<Meaning>> = LazyLock::new(|| {
    let mut terms = rows("glossary", |it| vec![it.into()]);
    terms.retain(|it| it.place.ends_with("astragals-words"));
    terms
});

impl Meaning {
    pub fn in_brief(&self) -> String {
        self.text.split_inclusive(". ").next().unwrap_or_default().trim_end().into()
    }
}

/// The glossary's entry.
pub fn term(word: &str) -> Option<&'static Meaning> {
    let is_it = |it: &&Meaning| crate::syntax::same_noun(&it.forms[0], &word.to_lowercase());
    TERMS.iter().find(is_it)
}

/// Of the forms that have a word, the one that is most like the line around it.
pub fn of(before: &str, word: &str, after: &str) -> Option<&'static Meaning> {
    let (word, mut before, after) = (word.to_lowercase(), words(before), words(after));
    let first = before.first().unwrap_or(&word).clone();
    before.reverse();
    let likeness = |form: &String| {
        let form = words(form);
        let at_place = |at: usize| {
            let left = form[..at].iter().rev().zip(&before).take_while(|(a, b)| a == b).count();
            let right = form[at + 1..].iter().zip(&after).take_while(|(a, b)| a == b).count();
            // A form that has other words before this one says little of it.
            let is_led = left == at || form[0] == first;
            (is_led || left + right > 0).then_some((left + right, form[0] == first, is_led, form.len() == 1))
        };
        (0..form.len()).filter(|&at| form[at] == word).filter_map(at_place).max()
    };
    let found = FORMS.iter().rev().filter_map(|it| Some((it.forms.iter().filter_map(likeness).max()?, it)));
    found.max_by_key(|it| it.0).map(|it| it.1).or_else(|| term(&word))
}

/// Less the numbers, and the words in capitals that stand for others.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '\'');
    words.filter(|it| it.chars().any(char::is_lowercase)).map(str::to_lowercase).collect()
}

fn rows(page: &str, forms: fn(&str) -> Vec<String>) -> Vec<Meaning> {
    let (mut found, mut section, mut is_of_meanings) = (vec![], String::new(), false);
    let mut lines = manual::markdown(page).unwrap_or_default().lines().peekable();
    while let Some(line) = lines.next() {
        let cells = Vec::from_iter(line.trim_matches('|').split(" | ").map(str::trim));
        if line.starts_with('#') {
            section = manual::anchor(line.trim_start_matches('#').trim());
        } else if lines.next_if(|it| it.starts_with("|---")).is_some() {
            is_of_meanings = !["You may write", "Form", "About"].contains(&cells[0]);
        } else if let ([written, text, ..], true) = (&cells[..], is_of_meanings && line.starts_with('|')) {
            let (forms, text) = (forms(written), manual::plain(text));
            found.push(Meaning { forms, text, place: format!("{page}#{section}") });
        }
    }
    found
}
