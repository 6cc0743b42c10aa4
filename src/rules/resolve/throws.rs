//! What a word means where a throw or a face of the dice can stand.

use super::{Declared, Resolver};
use crate::syntax::{
    ast::{self, Name},
    built_in::FaceWord,
    same_noun,
};

/// What follows `throw is`, or `on` in `throw again on`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thrown {
    /// The throws that the table calls by this name.
    Named,
    /// Those that put this value in the hand.
    Value(i32),
    Doubles,
}

/// The last word of a part of a fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown<'a> {
    /// With its declared name.
    Face(&'a str),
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
            .or_else(|| (FaceWord::of(word) == Some(FaceWord::Doubles)).then_some(Thrown::Doubles))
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
        face.map(Shown::Face).or(built_in.map(Shown::BuiltIn))
    }

    /// Whether a row is read after all the others, as one that may claim what they leave.
    pub fn comes_last(row: &ast::ThrowRow) -> bool {
        row.falls.iter().any(Shown::is_other)
    }

    pub(in crate::rules) fn is_other(fall: &ast::Fall) -> bool {
        fall.lone_name().is_some_and(|it| FaceWord::of(&it.word) == Some(FaceWord::Other))
    }
}
