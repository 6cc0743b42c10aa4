//! The words that fit where someone is typing.

use super::names::{self, Named, Sort};
use crate::{
    rules::{Document, SHAPES, bundled},
    syntax::{Opening, Part, built_in, every_keyword, word_at},
};
use std::ops::Range;

#[derive(Debug, Default)]
pub struct Completions {
    /// What has been typed of the word.
    pub typed: Range<usize>,
    /// The game's own names come first.
    pub words: Vec<Completion>,
}

#[derive(Debug)]
pub struct Completion {
    pub word: String,
    pub is_own: bool,
    pub meaning: String,
}

pub fn completions(document: &Document, offset: usize) -> Completions {
    let (text, names) = (&document.tree.file.text, names::all(document));
    let typed = word_at(text, offset).map_or(offset, |it| it.start)..offset;
    let Some(opening) = Opening::of(&text[..typed.start], names.iter().map(|it| it.word.clone()))
    else {
        return Completions { typed, words: vec![] };
    };
    let begun = text[typed.clone()].to_lowercase();
    let is_begun = |word: &str| word.to_lowercase().starts_with(&begun);
    let (mut sorts, mut built_in) = (vec![], vec![]);
    for part in opening.parts() {
        let (own, ours) = names_for(part, &opening, &names);
        sorts.extend(own);
        built_in.extend(ours);
    }
    // There are too many to list before a letter is typed.
    if begun.is_empty() {
        sorts.retain(|it| *it != Sort::Space);
    }
    let subject = subject(&opening);
    let is_of_subject = |it: &Named| {
        let reading = subject.and_then(|it| document.reading(it));
        it.sort != Sort::Option
            || reading
                .is_none_or(|reading| reading.options.iter().any(|option| option.name == it.word))
    };
    // A number is quicker to type than to choose.
    let is_offered =
        |it: &&Named| !it.word.starts_with(|c: char| c.is_ascii_digit()) && is_begun(&it.word);
    let own =
        names.iter().filter(|it| sorts.contains(&it.sort) && is_of_subject(it)).filter(is_offered);
    let own = own.map(|it| Completion {
        word: it.word.clone(),
        is_own: true,
        meaning: it.sort.described().into(),
    });

    built_in.retain(|it| is_begun(it) && *it != "P1" && !it.contains(' '));
    // The grammar takes any place after `is`, but only its options fit a reading.
    let fits = |word: &str| !sorts.contains(&Sort::Option) || word == "not";
    let keywords = every_keyword()
        .filter(|it| is_begun(it) && fits(it))
        .filter_map(|it| Some((it, Some(opening.keyword(it)?))));
    let mut ours =
        Vec::from_iter(keywords.chain(built_in.into_iter().map(|it| (it, opening.meaning(it)))));
    ours.sort_by_key(|it| it.0);
    let ours = ours.into_iter().map(|(word, meaning)| Completion {
        word: word.into(),
        is_own: false,
        meaning: meaning.map_or("", |it| it.text).into(),
    });
    let mut seen = rustc_hash::FxHashSet::default();
    let words = own.chain(ours).filter(|it| seen.insert(it.word.clone())).collect();
    Completions { typed, words }
}

/// The word before the last `is`, `in` or `=`.
fn subject<'a>(opening: &Opening<'a>) -> Option<&'a str> {
    let words = opening.text.split([' ', '\n', '(', ',']).rev().filter(|it| !it.is_empty());
    words
        .skip_while(|it| !["is", "in", "="].contains(it))
        .find(|it| !["is", "in", "=", "not"].contains(it))
}

/// The sorts of the author's names, and the built-in names, that can play a part.
fn names_for(part: Part, opening: &Opening, names: &[Named]) -> (Vec<Sort>, Vec<&'static str>) {
    use Sort::*;
    use built_in::*;
    const LIES: [&str; 4] = ["doubles", "pair", "triple", "run"];
    let (sorts, built_in): (&[Sort], Vec<&str>) = match part {
        Part::Quantity => (
            &[Definition, Mark, Counter, Number, Reading, Face, Die, Action],
            [
                &QUANTITIES[..],
                &SPOTS,
                &["throw", "aces", "deuces", "treys", "fours", "fives", "sixes"],
            ]
            .concat(),
        ),
        Part::Size => (&[Number, Definition], vec!["players"]),
        Part::Counter => (&[Counter], vec!["hand"]),
        Part::Mark => (&[Mark], vec![]),
        Part::Holder => (&[Seat], [&SPOTS[..], &PLAYERS, &PERIODS].concat()),
        Part::Mover => (&[Seat], MOVERS.into()),
        Part::Seat if opening.text.starts_with("pieces") => (&[Seat], vec!["nobody"]),
        Part::Seat => (&[Seat], vec![]),
        Part::Space => (&[Space, Set], vec![]),
        Part::Leg if opening.text.trim_end().ends_with(',') => (&[Space, Number], vec!["off"]),
        Part::Leg => (&[Space, Number], vec![]),
        Part::Placement => (&[Space], vec!["reserve"]),
        Part::Places => (&[Set, Track, Branch, Space], REGIONS.into()),
        Part::Place => (&[Space, Track], PLACES.into()),
        Part::Quality => match subject(opening).unwrap_or_default() {
            "throw" | "value" => (&[Throw], LIES.into()),
            "player" | "enemy" | "partner" => (&[Mark, Seat], vec!["waiting", "thrower"]),
            "from" | "to" => (&[Set, Space, Mark], REGIONS.into()),
            word if names.iter().any(|it| it.word == word && it.sort == Reading) => {
                (&[Option], vec![])
            }
            _ => (&[Mark, Kind, Set, Track, Space], REGIONS.into()),
        },
        Part::Kind => (&[Kind], vec!["piece", "pieces"]),
        Part::Throw if opening.text.contains("again") => (&[Throw], [LIES, FEATS].concat()),
        Part::Throw => (&[Throw], LIES.into()),
        Part::Fall if opening.text.starts_with('P') => (&[Face, Die, Throw], vec![]),
        Part::Fall => (&[Face, Die], [&FACES[..], &["alike"]].concat()),
        Part::Track => (&[Track], vec![]),
        Part::Branch => (&[Branch], vec![]),
        Part::Shape => (&[], SHAPES.iter().map(|it| it.0).collect()),
        Part::Source => (&[Source], vec![]),
        Part::Game => (&[], bundled::names().collect()),
        Part::Reading => (&[Reading, Number], vec![]),
        Part::Option => (&[Option], vec![]),
        Part::Notation => (&[Space, Seat, Action], vec!["reserve", "finished", "captured", "to"]),
        Part::Dropped => (
            &[Label],
            vec!["capture", "forbid", "prefer", "allow", "on", "safe", "finish", "throw", "win"],
        ),
    };
    (sorts.into(), built_in)
}
