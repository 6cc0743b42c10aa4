//! What a word means where a space, a set of spaces or a destination can stand.

use super::{Declared, Resolver};
use crate::{
    rules::SpaceId,
    syntax::{
        ast::{self, Leg, Name},
        built_in::{PlaceWord, RegionWord},
    },
};

/// What follows `in`.
#[derive(Clone, Copy, Debug)]
pub enum Area<'a> {
    /// A named set of spaces, as it is declared.
    Set(&'a ast::Region),
    /// With a visit, only the step of that visit.
    Space {
        space: SpaceId,
        visit: Option<usize>,
    },
    /// The pieces that are running on the tracks or branches of this name.
    Track,
    BuiltIn(RegionWord),
}

/// Where a piece is sent.
#[derive(Clone, Copy, Debug)]
pub enum Destination<'a> {
    /// A named set, which must be of one space.
    Set(&'a ast::Region),
    Space {
        space: SpaceId,
        visit: Option<usize>,
    },
    /// The same space, on the track of this name.
    Track,
    BuiltIn(PlaceWord),
}

impl<'a> Resolver<'a> {
    /// A space by its name or by a named number, with any visit to it: `d4@2` is the second.
    pub fn space(&self, name: &Name) -> Option<(SpaceId, Option<usize>)> {
        let (word, visit) = name.visit();
        let numbered = || self.board.find(&self.names.constant(word)?.to_string());
        let end_of_row =
            || self.board.end_of_row(word).filter(|_| self.names.called(word).next().is_none());
        Some((self.board.find(word).or_else(numbered).or_else(end_of_row)?, visit))
    }

    pub fn area(&self, name: &Name) -> Option<Area<'a>> {
        (self.set(name).map(Area::Set))
            .or_else(|| self.space(name).map(|(space, visit)| Area::Space { space, visit }))
            .or_else(|| self.is_track(name).then_some(Area::Track))
            .or_else(|| RegionWord::of(&name.word).map(Area::BuiltIn))
    }

    pub fn destination(&self, name: &Name) -> Option<Destination<'a>> {
        (self.set(name).map(Destination::Set))
            .or_else(|| self.space(name).map(|(space, visit)| Destination::Space { space, visit }))
            .or_else(|| self.is_track(name).then_some(Destination::Track))
            .or_else(|| PlaceWord::of(&name.word).map(Destination::BuiltIn))
    }

    /// Whether a part of a route, other than its first, leaves the board.
    pub fn is_off(&self, leg: &Leg) -> bool {
        self.is_unless_a_space(leg, "off")
    }

    /// Whether pieces that start at this place start off the board.
    pub fn is_reserve(&self, leg: &Leg) -> bool {
        self.is_unless_a_space(leg, "reserve")
    }

    fn is_unless_a_space(&self, leg: &Leg, word: &str) -> bool {
        let is_word =
            |it: &Name| it.word.eq_ignore_ascii_case(word) && self.board.find(&it.word).is_none();
        leg.lone_name().is_some_and(is_word)
    }

    fn set(&self, name: &Name) -> Option<&'a ast::Region> {
        let set_called = |word: &str| {
            self.names.places_of(word).find_map(|(at, it)| {
                if let Declared::Set(region) = &it.what { Some((at, region)) } else { None }
            })
        };
        let (at, region) = set_called(&name.word)?;
        let own = self.defining.and_then(|own| set_called(&own.word));
        own.is_none_or(|(own, _)| at < own).then_some(region)
    }

    fn is_track(&self, name: &Name) -> bool {
        self.names
            .called(&name.word)
            .any(|it| matches!(it.what, Declared::Track | Declared::Branch))
    }
}
