//! What a word means where a throw or a face of the dice can stand.

use super::{Declared, Resolver};
use crate::syntax::{
    ast::{self, Name},
    built_in::{FaceWord, FeatWord, QuantityWord},
    number_words::{face_counted, value_of},
    same_noun,
};

/// What follows `throw is`, or `on` in `throw again on`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thrown {
    /// The throws that the table calls by this name.
    Named,
    /// Those that put this value in the hand.
    Value(i32),
    /// Never `any` or `other`.
    Pattern(FaceWord),
}

/// The last word of a part of a fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown<'a> {
    /// With its declared name.
    Face(&'a str),
    /// The dice that show this number.
    Pips(i32),
    /// As many dice as show the commonest face.
    Alike,
    BuiltIn(FaceWord),
}

impl<'a> Resolver<'a> {
    /// As [`Shown::of`], by the named faces of all the dice.
    pub fn shown(&self, showing: &ast::Showing) -> Option<Shown<'a>> {
        let faces = self.names.nouns(&showing.face.as_ref()?.word);
        let faces = faces.filter(|it| matches!(it.what, Declared::Face));
        Shown::of(showing, Vec::from_iter(faces.map(|it| it.name.word.as_str())).into_iter())
    }

    pub fn thrown(&self, name: &Name) -> Option<Thrown> {
        let word = name.word.as_str();
        let is_named = self.names.called(word).any(|it| matches!(it.what, Declared::Throw));
        (is_named.then_some(Thrown::Named))
            .or_else(|| name.number().or(self.names.constant(word)).map(Thrown::Value))
            .or_else(|| {
                let is_pattern = |it: &FaceWord| !matches!(it, FaceWord::Any | FaceWord::Other);
                FaceWord::of(word).filter(is_pattern).map(Thrown::Pattern)
            })
    }

    /// What follows `throw again on`, if it is no throw.
    pub fn feat(&self, name: &Name) -> Option<FeatWord> {
        FeatWord::of(&name.word).filter(|_| self.thrown(name).is_none())
    }
}

impl<'a> Shown<'a> {
    /// Each set of dice reads a fall by its own `faces`.
    pub fn of(
        showing: &ast::Showing,
        faces: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<Self> {
        let word = &showing.face.as_ref()?.word;
        let exact = faces.clone().find(|face| face == word);
        let face = exact.or_else(|| faces.clone().find(|face| same_noun(face, word)));
        let built_in = FaceWord::of(word).filter(|_| showing.number.is_none());
        let is_counted = showing.number.is_some();
        let is_alike = is_counted && QuantityWord::of(word) == Some(QuantityWord::Alike);
        let pips = face_counted(word).or(value_of(word).filter(|_| is_counted));
        (face.map(Shown::Face).or(built_in.map(Shown::BuiltIn)))
            .or(is_alike.then_some(Shown::Alike))
            .or(pips.map(Shown::Pips))
    }

    /// Whether a row is read after all the others, as one that may claim what they leave.
    pub fn comes_last(row: &ast::ThrowRow) -> bool {
        row.falls.iter().any(Shown::is_other)
    }

    pub(in crate::rules) fn is_other(fall: &ast::Fall) -> bool {
        fall.lone_name().is_some_and(|it| FaceWord::of(&it.word) == Some(FaceWord::Other))
    }
}
