//! Compares the page that a citation gives with the one on which its passage stands.

use super::{
    at_most,
    ledger::{Cite, Ledger},
    note, warning,
};
use crate::{
    evidence::roman_value,
    syntax::{Code, Diagnostic, PageRange, ast::Detail, pages_cited},
};
use std::ops::RangeInclusive;

const PAGE_WORDS: [&str; 6] = ["p", "pp", "page", "pages", "pg", "s"];
const LEAF_WORDS: [&str; 6] = ["f", "ff", "fol", "fols", "folio", "folios"];

/// In the order of a book. The sides of a leaf have two numbers, the recto's even.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Page {
    Roman(u32),
    Arabic(u32),
    Side(u32),
}

#[derive(PartialEq)]
enum Verdict {
    Agrees,
    /// What is cited cannot be set against what the file knows.
    Unknown,
    Differs,
    /// The file only counts its pages, and has fewer.
    PastTheEnd,
}

pub fn compare(ledger: &Ledger) -> Vec<Diagnostic> {
    let (mut found, mut sources_faulted) = (vec![], vec![]);
    for cite in ledger.entries.iter().flat_map(|entry| &entry.cites) {
        let Some((index, passage)) = cite.source.zip(ledger.passage_span(cite)) else { continue };
        let Some(pages) = passage.pages() else { continue };
        let (source, place) = (&ledger.document.sources[index], pages.described());
        let Some(cited) = page_cited(ledger, cite) else { continue };
        let is_own = own_page(cite).is_some();
        let span = if is_own { &cite.citation.span } else { &source.span };
        let finding = match judge(ledger, cite) {
            Verdict::Agrees | Verdict::Unknown => continue,
            Verdict::Differs if is_own => {
                let message = format!("the passage is on {place}, not {cited}");
                let other = "; if the book's own numbers differ, write `printed` before yours";
                let hint = format!("write `{pages}`{}", if pages.are_counted { other } else { "" });
                warning(Code::WrongPage, span, message, hint)
            }
            _ if sources_faulted.contains(&index) => continue,
            Verdict::Differs => {
                sources_faulted.push(index);
                let message =
                    format!("a passage of `{}` is on {place}, outside its {cited}", source.name);
                warning(
                    Code::WrongPage,
                    span,
                    message,
                    "correct the source's `pages`, or give the citation a page of its own",
                )
            }
            Verdict::PastTheEnd => {
                sources_faulted.push(index);
                let message = format!(
                    "{cited} was not checked: the passage is on {place}, which has no printed numbers"
                );
                note(Code::WrongPage, span, message, "see that it is right in the book itself")
            }
        };
        found.push(finding.with_related(&passage, "the passage"));
    }
    at_most(found.into_iter())
}

/// The page to show with a citation: the one that was found, unless its own is as good.
pub fn to_show(ledger: &Ledger, cite: &Cite) -> Option<String> {
    let passage = ledger.passage_span(cite)?;
    if let Some(own) = unchecked(ledger, cite) {
        return Some(format!("{own} (page not checked)"));
    }
    let pages = passage.pages()?;
    match (own_page(cite), judge(ledger, cite)) {
        (Some(own), Verdict::Differs) => Some(format!("{} (cited as {own})", pages.described())),
        (Some(_), _) | (None, Verdict::PastTheEnd) => None,
        (None, _) => Some(pages.described()),
    }
}

/// How many citations give a page with their words, where only the words could be looked up.
pub fn count_unchecked(ledger: &Ledger) -> usize {
    let cites = ledger.entries.iter().flat_map(|entry| &entry.cites);
    cites.filter_map(|it| unchecked(ledger, it)).count()
}

fn unchecked<'a>(ledger: &Ledger, cite: &'a Cite) -> Option<&'a String> {
    let own = own_page(cite).filter(|_| cite.passage.is_some())?;
    let is_page_word = |it: &str| PAGE_WORDS.contains(&it) || LEAF_WORDS.contains(&it);
    let is_page = runs(own).is_some() || own.to_lowercase().split([' ', '.']).any(is_page_word);
    (is_page && matches!(judge(ledger, cite), Verdict::Unknown | Verdict::PastTheEnd))
        .then_some(own)
}

fn own_page(cite: &Cite) -> Option<&String> {
    cite.citation.witness.as_ref()?.page.as_ref()
}

fn page_cited(ledger: &Ledger, cite: &Cite) -> Option<String> {
    let of_source =
        || ledger.document.sources[cite.source?].details.get(Detail::Pages).map(pages_cited);
    own_page(cite).cloned().or_else(of_source)
}

fn judge(ledger: &Ledger, cite: &Cite) -> Verdict {
    let judged = || {
        let passage = ledger.passage_span(cite)?;
        let count = passage.file.pages.starts.last()?.1.as_deref().and_then(page);
        Some(verdict(&runs(&page_cited(ledger, cite)?)?, passage.pages()?, count))
    };
    judged().unwrap_or(Verdict::Unknown)
}

fn verdict(
    cited: &[RangeInclusive<Page>],
    found: PageRange,
    last_of_file: Option<Page>,
) -> Verdict {
    let (Some(first), Some(last)) = (page(found.first), page(found.last)) else {
        return Verdict::Unknown;
    };
    let is_side = |page: &Page| matches!(page, Page::Side(_));
    let is_past = |run: &RangeInclusive<Page>| {
        !matches!(run.start(), Page::Arabic(_)) || Some(*run.start()) > last_of_file
    };
    if cited.iter().any(|run| *run.start() <= last && first <= *run.end()) {
        Verdict::Agrees
    } else if found.are_counted && cited.iter().all(is_past) {
        Verdict::PastTheEnd
    } else if cited.iter().any(|run| is_side(run.start()) != is_side(&first)) {
        Verdict::Unknown
    } else {
        Verdict::Differs
    }
}

fn page(label: &str) -> Option<Page> {
    let side = |letter, offset| {
        Some(Page::Side(2 * label.strip_suffix(letter)?.parse::<u16>().ok()? as u32 + offset))
    };
    let number = label.parse().ok().map(Page::Arabic);
    number
        .or_else(|| side('r', 0))
        .or_else(|| side('v', 1))
        .or_else(|| roman_value(label).map(Page::Roman))
}

/// Of `p. 5`, `pp. 161-2, 170 ff.` or `f. 72r, fig. 3`. None if it does not begin with pages.
fn runs(cited: &str) -> Option<Vec<RangeInclusive<Page>>> {
    let cited =
        cited.to_lowercase().replace(['–', '—'], "-").replace(" to ", "-").replace('-', " - ");
    let mut words = cited.split([' ', ',', ';', '.', '&']).filter(|it| !it.is_empty()).peekable();
    let first = words.next_if(|it| PAGE_WORDS.contains(it) || LEAF_WORDS.contains(it));
    let are_leaves = first.is_some_and(|it| LEAF_WORDS.contains(&it));
    // With no word before it, a number may as well be a year or a section's.
    if first.is_none() && !cited.chars().all(|c| c.is_ascii_digit() || " -".contains(c)) {
        return None;
    }
    let whole = |word: &str| match page(word)? {
        Page::Arabic(leaf @ ..100_000) if are_leaves => {
            Some(Page::Side(2 * leaf)..=Page::Side(2 * leaf + 1))
        }
        page @ (Page::Roman(_) | Page::Arabic(_) | Page::Side(_)) => Some(page..=page),
    };
    let mut runs = vec![];
    while let Some((word, run)) = words.next().and_then(|word| Some((word, whole(word)?))) {
        let end = match words.next_if(|it| matches!(*it, "-" | "f" | "ff" | "sq" | "sqq")) {
            None => *run.end(),
            Some("-") => {
                // 161-2 is short for 161-162.
                let end = words.next()?;
                let shared = word
                    .get(..word.len().saturating_sub(end.len()))
                    .filter(|it| it.parse::<u32>().is_ok());
                *whole(&format!("{}{end}", shared.unwrap_or_default()))?.end()
            }
            Some(_) if matches!(run.end(), Page::Side(_)) => Page::Side(u32::MAX),
            Some(_) => Page::Arabic(u32::MAX),
        };
        runs.push(*run.start()..=end);
        words.next_if_eq(&"and");
    }
    (!runs.is_empty()).then_some(runs)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differs(cited: &str, page: &str) -> bool {
        let found = PageRange { first: page, last: page, are_counted: false };
        runs(cited).is_some_and(|runs| verdict(&runs, found, None) == Verdict::Differs)
    }

    #[test]
    fn pages_are_read_as_scholars_write_them() {
        for cited in [
            "p. 162",
            "p.162, fig. 3",
            "pp. 161-2",
            "pp. 99–170",
            "pp. 3, 162",
            "S. 160 ff.",
            "162",
        ] {
            assert!(!differs(cited, "162") && differs(cited, "98"), "{cited}");
        }
        assert!(!differs("pp. ix-xii", "xi") && differs("p. 11", "xi"));
        assert!(
            !differs("ff. 77-78", "78v") && !differs("f. 72r-v", "72v") && differs("f. 72r", "72v")
        );
    }

    #[test]
    fn what_is_not_a_page_of_the_same_count_is_left_alone() {
        for cited in ["fig. 3", "printed p. 3", "f. 77", "vol. 2, p. 3", "1907, plate 2"] {
            assert!(!differs(cited, "162"), "{cited}");
        }
    }
}
