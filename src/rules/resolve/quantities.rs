//! What a word means in a condition or a number: the author's names first, then the built-in ones.

use super::{Declared, Resolver, Time, Variable};
use crate::{
    rules::Variables,
    syntax::{
        ast::{self, Holder, Name, Property},
        built_in::QuantityWord,
        number_words::face_counted,
    },
};

#[derive(Clone, Copy, Debug)]
pub enum Quantity<'a> {
    Variable(Variable),
    /// A numeric reading.
    Number(i32),
    Definition(&'a ast::Define),
    /// How many dice show a face, here with its declared name.
    Face(&'a str),
    /// What the numbered dice of this name show, added up.
    Die,
    /// How many dice show this number.
    Pips(i32),
    /// Whether the move is this action.
    Action,
    BuiltIn(QuantityWord),
}

/// A word, with or without `of` and a holder.
#[derive(Clone, Copy, Debug)]
pub enum Reference<'a, 'p> {
    /// With a holder, always a mark or counter.
    Quantity(Quantity<'a>),
    /// `step of piece`
    StepOf(&'p Holder),
}

/// What `add` and `subtract` change.
#[derive(Clone, Copy, Debug)]
pub enum Store {
    Hand,
    /// Or else a name that is unknown.
    Variable,
}

impl<'a> Resolver<'a> {
    /// A word by itself.
    pub fn quantity(&self, name: &Name) -> Option<Quantity<'a>> {
        let word = name.word.as_str();
        let variable = self.authors_variable(word).map(Quantity::Variable);
        let nouns = || self.names.nouns(word);
        let of_dice = || {
            let face = nouns().find(|it| matches!(it.what, Declared::Face));
            let is_die = nouns().any(|it| matches!(it.what, Declared::Die { is_numbered: true }));
            face.map(|it| Quantity::Face(&it.name.word)).or(is_die.then_some(Quantity::Die))
        };
        let is_action = self.names.called(word).any(|it| matches!(it.what, Declared::Action));
        variable
            .filter(|_| self.time == Time::Play)
            .or_else(|| self.reading_or_definition(word))
            .or_else(|| {
                self.variable(word).filter(|_| self.time == Time::Play).map(Quantity::Variable)
            })
            .or_else(|| of_dice().filter(|_| self.time >= Time::Table))
            .or(is_action.then_some(Quantity::Action))
            .or(QuantityWord::of(word).map(Quantity::BuiltIn))
            // These are too early, and the lowering says so.
            .or_else(|| self.variable(word).map(Quantity::Variable))
            .or_else(of_dice)
            .or_else(|| face_counted(word).map(Quantity::Pips))
    }

    /// `NAME`, or `NAME of HOLDER`.
    pub fn property<'p>(&self, property: &'p Property) -> Option<Reference<'a, 'p>> {
        let Property { name, of } = property;
        let Some(holder) = of else { return self.quantity(name).map(Reference::Quantity) };
        let is_step = QuantityWord::of(&name.word) == Some(QuantityWord::Step);
        let variable = self.variable(&name.word).map(Quantity::Variable);
        variable.map(Reference::Quantity).or(is_step.then_some(Reference::StepOf(holder)))
    }

    /// A word where only a mark or counter can stand.
    pub fn variable(&self, word: &str) -> Option<Variable> {
        self.authors_variable(word)
            .or((word == Variables::WAITING_NAME).then_some(Variable::Waiting))
    }

    pub fn store(&self, property: &Property) -> Store {
        let is_hand = |name: &Name| {
            QuantityWord::of(&name.word) == Some(QuantityWord::Hand) && !self.is_authors(&name.word)
        };
        match property.lone_name().is_some_and(is_hand) {
            true => Store::Hand,
            false => Store::Variable,
        }
    }

    /// The word, if a phrase for pieces is the bare `pieces` and the author has taken that for a number.
    pub fn renamed<'s>(&self, pieces: &'s ast::Selector) -> Option<&'s Name> {
        pieces.lone_name().filter(|name| self.is_authors(&name.word))
    }

    /// Whether the word is the author's name for a mark, a counter, a number or a definition.
    pub(super) fn is_authors(&self, word: &str) -> bool {
        self.time == Time::Play && self.authors_variable(word).is_some()
            || self.reading_or_definition(word).is_some()
    }

    pub(super) fn authors_variable(&self, word: &str) -> Option<Variable> {
        self.names
            .called(word)
            .find_map(|it| if let Declared::Variable(it) = it.what { Some(it) } else { None })
    }

    fn reading_or_definition(&self, word: &str) -> Option<Quantity<'a>> {
        self.names.called(word).find_map(|it| {
            if let Declared::Number(number) = it.what {
                Some(Quantity::Number(number))
            } else if let Declared::Definition(define) = &it.what {
                Some(Quantity::Definition(define))
            } else {
                None
            }
        })
    }
}
