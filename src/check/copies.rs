//! Chooses among the copies and editions of a source that a folder holds.

use super::{ledger::locators_of, matched::Matched, note};
use crate::{
    rules::{Document, Source},
    syntax::{Code, Diagnostic, in_quotes, list_of},
};
use std::cmp::Reverse;

/// More editions than this are not worth the time.
const MOST_COMPARED: usize = 16;

/// The one that has most of the game's passages, then of their numbers, and then the least besides.
/// `whole` must not be empty.
/// `partial` are the files that are recognised, but lack some of the cited stretch.
pub fn choose<'a>(
    document: &Document,
    source: &Source,
    whole: Vec<Matched<'a>>,
    partial: &[&str],
) -> (Matched<'a>, Option<Diagnostic>) {
    let mut editions: Vec<Matched> = vec![];
    for copy in whole {
        let is_new = || editions.iter().all(|it| !it.witness.has_same_words(&copy.witness));
        if editions.len() < MOST_COMPARED && is_new() {
            editions.push(copy);
        } else if let Some(same) =
            editions.iter_mut().find(|it| !knows_pages(it) && knows_pages(&copy))
            && same.witness.has_same_words(&copy.witness)
        {
            *same = copy;
        }
    }
    if editions.len() > 1 {
        let locators = locators_of(document, source);
        editions.sort_by_cached_key(|it| {
            let (mut found, mut agreeing) = (0, 0);
            for (locator, words) in &locators {
                let Some(passage) = it.witness.passage_of(locator) else { continue };
                let numbers = it.witness.numbers(&passage).into_iter().filter(|it| !it.soft);
                found += 1;
                agreeing += numbers.filter(|it| words.contains(&it.value.to_string())).count();
            }
            (Reverse((found, agreeing)), it.witness.word_count())
        });
    }
    let chosen = editions.remove(0);
    let others = Vec::from_iter(editions.iter().map(|it| it.file.name.as_str()));
    let remarks = [(&others[..], "other words in"), (partial, "only part of the stretch in")];
    let remarks = remarks.iter().filter(|it| !it.0.is_empty());
    let remarks =
        Vec::from_iter(remarks.map(|(files, what)| format!("{what} {}", list_of(files, "and"))));
    let remark = (!remarks.is_empty()).then(|| {
        let (file, name) = (&chosen.file.name, &source.name);
        let message = format!(
            "`{file}` is taken as the text of `{name}`, which has {}",
            remarks.join(", and ")
        );
        let own_name = file.rsplit(['/', '\\']).next().unwrap_or_default();
        let hint = format!(
            "to say which you cite, end the `source` line with `file {}`",
            in_quotes(own_name)
        );
        note(Code::AmbiguousSource, &source.span, message, hint)
    });
    (chosen, remark)
}

fn knows_pages(copy: &Matched) -> bool {
    !copy.file.pages.starts.is_empty() && !copy.file.pages.are_counted
}
