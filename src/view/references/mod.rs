//! References for a game and for its sources, to put in a bibliography.
//!
//! Nothing is guessed from a source's own words: one that gives no `title` is cited by those, whole.

mod bibtex;
mod csl;

pub use bibtex::bibtex;
pub use csl::csl;

use crate::{
    evidence::fold,
    rules::{Document, Rules, Source},
    syntax::{
        ast::{Detail, Details},
        list, pages_cited,
    },
};

#[derive(Clone, Debug)]
pub struct Reference {
    /// Plain letters, and unlike the others'.
    key: String,
    kind: Kind,
    title: String,
    details: Details,
    /// Sentences, without their full stops.
    notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Game,
    Book,
    Article,
    /// Its title is the whole reference, as the author wrote it.
    Other,
}

/// The game first; then its sources, and those of the games that it is based on.
pub fn of(document: &Document, rules: &Rules) -> Vec<Reference> {
    let documents = || std::iter::successors(Some(document), |it| it.base.as_deref());
    let mut sources: Vec<&Source> = vec![];
    for source in documents().flat_map(|it| &it.sources) {
        let is_same = |it: &&Source| of_source(it).text() == of_source(source).text();
        sources.extend((!sources.iter().any(is_same)).then_some(source));
    }
    let what = if sources.is_empty() { "A game" } else { "A reconstruction" };
    let readings =
        Vec::from_iter(rules.chosen.iter().map(|(name, value)| format!("{name}={value}")));
    let notes = [
        Some(format!("{what}, read by Astragal {}", env!("CARGO_PKG_VERSION"))),
        document.base.as_ref().map(|base| format!("Based on {}", base.title)),
        Some(format!("Players: {}", rules.seats.count)),
        (!readings.is_empty()).then(|| format!("Readings: {}", readings.join(", "))),
        Some(format!("Fingerprint of the rules: {:016x}", rules.fingerprint)),
        document.details.get(Detail::Licence).map(|it| format!("Licence: {it}")),
    ];
    let game = Reference {
        key: key(&document.title),
        kind: Kind::Game,
        title: document.title.clone(),
        details: document.details.clone(),
        notes: notes.into_iter().flatten().collect(),
    };
    let mut all = vec![game];
    for source in sources {
        // Keys must also differ from those of another game in the same bibliography.
        let stem = format!("{}-{}", all[0].key, key(&source.name));
        let mut keys =
            [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}{count}")));
        let key = keys.find(|key| all.iter().all(|it| it.key != *key)).unwrap_or_default();
        all.push(Reference { key, ..of_source(source) });
    }
    all
}

fn of_source(source: &Source) -> Reference {
    let title = source.details.get(Detail::Title);
    let notes = [
        source.record.as_ref().map(|id| format!("Record {id} of the Digital Ludeme Project")),
        source.via.as_ref().map(|via| format!("Read through {via}")),
    ];
    Reference {
        key: String::new(),
        kind: match (title, source.details.get(Detail::Journal)) {
            (None, _) => Kind::Other,
            (Some(_), None) => Kind::Book,
            (Some(_), Some(_)) => Kind::Article,
        },
        title: title.unwrap_or(&source.reference).into(),
        details: source.details.clone(),
        notes: notes.into_iter().flatten().collect(),
    }
}

fn key(name: &str) -> String {
    let letters: String = fold(name).chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    if letters.is_empty() { "text".into() } else { letters }
}

impl Reference {
    /// Author and date first.
    pub fn text(&self) -> String {
        // A reference in the author's own words may have a detail already.
        let is_new = |it: &&str| {
            self.kind != Kind::Other || !self.title.contains(it.split(',').next().unwrap_or(it))
        };
        let new = |detail| self.details.all(detail).filter(is_new);
        let get = |detail| new(detail).next().map(String::from);
        let joined = |parts: &[Option<String>], joint| {
            Some(Vec::from_iter(parts.iter().flatten().cloned()).join(joint))
                .filter(|it| !it.is_empty())
        };
        let (authors, title) =
            (Vec::from_iter(new(Detail::Author).map(String::from)), Some(self.title.clone()));
        let mut parts = match authors.is_empty() {
            true => vec![title, get(Detail::Year)],
            false => vec![Some(list(authors, "and")), get(Detail::Year), title],
        };
        let pages = get(Detail::Pages).map(|it| pages_cited(&it).replace('-', "–"));
        let volume = get(Detail::Volume).map(|it| format!("vol. {it}"));
        let imprint = joined(&[get(Detail::Place), get(Detail::Publisher)], ": ");
        parts.push(get(Detail::Version).map(|it| format!("Version {it}")));
        let is_led = imprint.is_some() || get(Detail::Journal).is_some();
        let place = joined(&[get(Detail::Journal), imprint, volume, pages], ", ");
        parts.push(place.map(|it| if is_led { it } else { it[..1].to_uppercase() + &it[1..] }));
        parts.extend(self.notes.iter().cloned().map(Some));
        let sentence =
            |part: String| if part.ends_with(['.', '?', '!']) { part } else { part + "." };
        let sentences = parts.into_iter().flatten().map(sentence).chain(get(Detail::Address));
        Vec::from_iter(sentences).join(" ")
    }

    fn note(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join(". "))
    }
}
