//! What a word means where a piece, a player or a kind of piece can stand.

use super::{Declared, Resolver};
use crate::{
    rules::{Seats, SpaceId},
    syntax::{
        ast::Name,
        built_in::{MoverWord, PeriodWord, PlayerWord, SpotWord},
        same_noun,
    },
};

/// What has a mark or counter, or what an effect acts on. Here the built-in names come first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keeper {
    Spot(SpotWord),
    Period(PeriodWord),
    /// A kind of piece, which does not say which piece.
    Kind,
    Person(Person),
    Space(SpaceId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Person {
    Relative(PlayerWord),
    /// Counted from 0.
    Seat(usize),
}

/// Who comes before `can move`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mover {
    Any(MoverWord),
    /// Never `everyone`.
    Person(Person),
}

/// What follows `own` or `enemy`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noun<'a> {
    AnyPiece,
    /// With its declared name.
    Kind(&'a str),
}

impl<'a> Resolver<'a> {
    pub fn keeper(&self, name: &Name) -> Option<Keeper> {
        let word = name.word.to_lowercase();
        let is_kind = || {
            let mut kinds = self.names.all().filter(|it| matches!(it.what, Declared::Kind));
            kinds.any(|it| same_noun(&it.name.word.to_lowercase(), &word))
        };
        let space = || self.space(name).filter(|(_, visit)| visit.unwrap_or(1) == 1);
        (SpotWord::of(&word).map(Keeper::Spot))
            .or_else(|| PeriodWord::of(&word).map(Keeper::Period))
            .or_else(|| is_kind().then_some(Keeper::Kind))
            .or_else(|| self.person(name).map(Keeper::Person))
            .or_else(|| space().map(|(space, _)| Keeper::Space(space)))
    }

    pub fn person(&self, name: &Name) -> Option<Person> {
        let seat = || Seats::parse(&name.word, self.seats).map(Person::Seat);
        PlayerWord::of(&name.word).map(Person::Relative).or_else(seat)
    }

    pub fn mover(&self, name: &Name) -> Option<Mover> {
        let person = self.person(name).filter(|it| *it != Person::Relative(PlayerWord::Everyone));
        MoverWord::of(&name.word).map(Mover::Any).or(person.map(Mover::Person))
    }

    pub fn noun(&self, name: &Name) -> Option<Noun<'a>> {
        match same_noun(&name.word.to_lowercase(), "piece") {
            true => Some(Noun::AnyPiece),
            false => self.kind(name).map(Noun::Kind),
        }
    }

    pub fn kind(&self, name: &Name) -> Option<&'a str> {
        let kind = self.names.nouns(&name.word).find(|it| matches!(it.what, Declared::Kind));
        kind.map(|it| it.name.word.as_str())
    }
}
