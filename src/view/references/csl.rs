//! References as CSL-JSON, which Zotero and Pandoc read.

use super::{Kind, Reference};
use crate::{evidence::Language, syntax::ast::Detail};
use serde_json::{Map, Value, json};

pub fn csl(references: &[Reference]) -> Value {
    references.iter().map(item).collect()
}

fn item(reference: &Reference) -> Value {
    let (details, get) =
        (&reference.details, |detail| reference.details.get(detail).map(Value::from));
    let name = |name: &str| match Vec::from_iter(name.split(','))[..] {
        [family, given] => json!({ "family": family.trim(), "given": given.trim() }),
        _ => json!({ "literal": name }),
    };
    let authors = Vec::from_iter(details.all(Detail::Author).map(name));
    let date = |year: &str| match year.parse::<i32>() {
        Ok(year) => json!({ "date-parts": [[year]] }),
        Err(_) => json!({ "literal": year }),
    };
    let code = |name| Language::named(name).map_or(name, |it| it.code()).into();
    let kind = match reference.kind {
        Kind::Game => "software",
        Kind::Book => "book",
        Kind::Article => "article-journal",
        Kind::Other => "document",
    };
    let fields = [
        ("id", Some(json!(reference.key))),
        ("type", Some(json!(kind))),
        ("author", (!authors.is_empty()).then(|| authors.into())),
        ("issued", details.get(Detail::Year).map(date)),
        ("title", Some(json!(reference.title))),
        ("container-title", get(Detail::Journal)),
        ("volume", get(Detail::Volume)),
        ("page", get(Detail::Pages)),
        ("publisher", get(Detail::Publisher)),
        ("publisher-place", get(Detail::Place)),
        ("version", get(Detail::Version)),
        ("language", details.get(Detail::Language).map(code)),
        ("URL", get(Detail::Address)),
        ("note", reference.note().map(Value::from)),
    ];
    Map::from_iter(fields.into_iter().filter_map(|(key, value)| Some((key.into(), value?)))).into()
}
