//! Chooses among the copies and editions of a source that a folder holds.

use super::{ledger::locators_of, matched::Matched, note};
use crate::{
    rules::{Document, Source},
    syntax::{Code, Diagnostic, ast::Detail, in_quotes, list_of},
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
        let name = shortest_name(file, &[&others[..], partial].concat());
        let hint = format!("to say which you cite, {}", how_to_name(source, &name));
        note(Code::AmbiguousSource, &source.span, message, hint)
    });
    (chosen, remark)
}

/// It may be another edition, or the same one saved under another name.
pub fn instead_of_the_named(source: &Source, named: &str, taken: &str) -> Diagnostic {
    let message =
        format!("`{taken}` is taken as the text of `{}`, in place of `{named}`", source.name);
    let rename = how_to_name(source, &shortest_name(taken, &[]));
    let hint = format!("see that it is the edition that is cited; if it is, {rename}");
    note(Code::AmbiguousSource, &source.span, message, hint)
}

fn how_to_name(source: &Source, name: &str) -> String {
    match source.details.get(Detail::File) {
        Some(_) => format!("write `file {}` instead", in_quotes(name)),
        None => format!("end the `source` line with `file {}`", in_quotes(name)),
    }
}

/// With as many of its folders as tell it from the others.
fn shortest_name(file: &str, others: &[&str]) -> String {
    let plain = |path: &str| format!("/{}", path.replace('\\', "/"));
    let path = plain(file);
    let is_own = |end: &&str| !others.iter().any(|it| plain(it).ends_with(end));
    let end = path.rmatch_indices('/').map(|(at, _)| &path[at..]).find(is_own);
    end.unwrap_or(&path)[1..].into()
}

fn knows_pages(copy: &Matched) -> bool {
    !copy.file.pages.starts.is_empty() && !copy.file.pages.are_counted
}
