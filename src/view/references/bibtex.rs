//! References as BibTeX, in UTF-8.

use super::{Kind, Reference};
use crate::syntax::ast::Detail;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// An address is taken letter for letter, so what would end its field cannot be escaped as in text.
const NOT_IN_AN_ADDRESS: &AsciiSet = &CONTROLS.add(b'{').add(b'}').add(b'\\').add(b' ');

pub fn bibtex(references: &[Reference]) -> String {
    Vec::from_iter(references.iter().map(entry)).join("\n")
}

fn entry(reference: &Reference) -> String {
    let (details, get) = (&reference.details, |detail| reference.details.get(detail).map(escaped));
    // BibTeX would take the last word of any name for a surname.
    let name = |name: &str| match name.matches(',').count() {
        1 if !name.contains(" and ") => escaped(name),
        _ => format!("{{{}}}", escaped(name)),
    };
    let authors = Vec::from_iter(details.all(Detail::Author).map(name)).join(" and ");
    let fields = [
        ("author", Some(authors).filter(|it| !it.is_empty())),
        ("title", Some(format!("{{{}}}", escaped(&reference.title)))),
        ("journal", get(Detail::Journal)),
        ("year", get(Detail::Year)),
        ("volume", get(Detail::Volume)),
        ("pages", get(Detail::Pages).map(|it| it.replace("--", "-").replace(['-', '–'], "--"))),
        ("publisher", get(Detail::Publisher)),
        ("address", get(Detail::Place)),
        ("version", get(Detail::Version)),
        ("language", get(Detail::Language)),
        (
            "url",
            details
                .get(Detail::Address)
                .map(|it| utf8_percent_encode(it, NOT_IN_AN_ADDRESS).to_string()),
        ),
        ("note", reference.note().as_deref().map(escaped)),
    ];
    let kind = match reference.kind {
        Kind::Book => "book",
        Kind::Article => "article",
        Kind::Game | Kind::Other => "misc",
    };
    let fields =
        fields.into_iter().filter_map(|(name, it)| Some(format!("  {name} = {{{}}},\n", it?)));
    format!("@{kind}{{{},\n{}}}\n", reference.key, String::from_iter(fields))
}

/// BibTeX counts braces even after a backslash, so they are given by name.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' => r"\textbackslash{}".into(),
        '{' => r"\textbraceleft{}".into(),
        '}' => r"\textbraceright{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '&' | '%' | '$' | '#' | '_' => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
