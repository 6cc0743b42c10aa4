//! Says which passages are in a language that could not be read.

use super::{counted, ledger::Ledger, note};
use crate::{
    evidence::{LANGUAGES, Language, Unread},
    rules::Source,
    syntax::{
        Code, Diagnostic,
        ast::{Detail, Item},
        list, nearest,
    },
};

/// One for each source that has any.
pub fn find_unread(ledger: &Ledger) -> Vec<Diagnostic> {
    let of_source = |(index, source): (usize, &Source)| {
        // What is set aside is compared with nothing.
        let rules =
            ledger.entries.iter().filter(|it| !matches!(it.item(), Some(Item::SetAside(_))));
        let cites = rules.flat_map(|entry| &entry.cites);
        let found =
            Vec::from_iter(cites.filter(|it| it.source == Some(index) && it.passage.is_some()));
        let unread = Vec::from_iter(found.iter().filter_map(|it| Some((it, it.unread.as_ref()?))));
        let (first, why) = unread.first()?;
        let (cause, hint) = explain(source, why, 2 * unread.len() < found.len());
        let message = format!(
            "numbers and wording were not compared in {} of `{}`: {cause}",
            counted(unread.len(), "passage"),
            source.name
        );
        let found = note(Code::NotCompared, &source.span, message, hint);
        Some(found.with_note(format!("the first is cited on line {}", first.citation.span.line())))
    };
    ledger.document.sources.iter().enumerate().filter_map(of_source).collect()
}

fn explain(source: &Source, why: &Unread, are_few: bool) -> (String, String) {
    const BY_EYE: &str = "compare each rule with its passage yourself";
    let names = LANGUAGES.each_ref().map(|it| it.name);
    match why {
        Unread::NotRead(name) => {
            let hint = match nearest(name, &names) {
                Some(known) => format!("did you mean `language {known}`?"),
                None => format!(
                    "{BY_EYE}; those that are read are {}",
                    list(names.map(String::from).to_vec(), "and")
                ),
            };
            (format!("`{name}` is not a language that is read"), hint)
        }
        Unread::Mismatch(seems) => {
            let named = source.details.get(Detail::Language);
            let hint = match seems.and_then(Language::named) {
                Some(it) if are_few => format!(
                    "cite such passages through a second `source` line for the same text, with `language {}` and `supporting`",
                    it.name
                ),
                Some(it) if named.is_some() => {
                    format!("if it is, write `language {}` instead", it.name)
                }
                Some(it) => format!("if it is, end the `source` line with `language {}`", it.name),
                None if seems.is_none() && named.is_none() => format!(
                    "end the `source` line with `language` and its name; if that is not read, {BY_EYE}"
                ),
                None => BY_EYE.into(),
            };
            (
                format!(
                    "the text seems to be in {}, not {}",
                    seems.unwrap_or("another language"),
                    named.unwrap_or("English")
                ),
                hint,
            )
        }
    }
}
