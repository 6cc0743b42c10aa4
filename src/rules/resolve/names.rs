//! The table of the author's names.

use super::Implied;
use crate::{
    rules::{
        Seats, Statement,
        document::{Chosen, Value},
    },
    syntax::{
        ast::{self, FaceKind, Name, StatementKind},
        same_noun,
    },
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Names {
    /// Each with the reading whose option declares it.
    all: Vec<(Arc<Declaration>, Option<Arc<str>>)>,
    by_word: FxHashMap<String, Vec<usize>>,
    /// Those that are found by their singular or plural too.
    nouns: Vec<usize>,
    /// The definitions that are plain numbers.
    constants: FxHashMap<String, i32>,
}

#[derive(Debug)]
pub struct Declaration {
    /// For pieces or dice that are given no name, its span is their statement.
    pub name: Name,
    pub what: Declared,
}

#[derive(Debug)]
pub enum Declared {
    /// A numeric reading, with its value.
    Number(i32),
    Reading {
        chosen: String,
        options: Vec<String>,
    },
    Variable(Variable),
    Definition(ast::Define),
    Set(ast::Region),
    Track,
    Branch,
    Kind,
    Die {
        is_numbered: bool,
    },
    Face,
    Throw,
    Action,
}

/// A mark or a counter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Authors {
        per: ast::Per,
        is_mark: bool,
    },
    /// The mark on a player who has not yet made the throw to begin.
    Waiting,
}

impl Variable {
    pub fn per(self) -> ast::Per {
        match self {
            Variable::Authors { per, .. } => per,
            Variable::Waiting => ast::Per::Player,
        }
    }

    pub fn is_mark(self) -> bool {
        match self {
            Variable::Authors { is_mark, .. } => is_mark,
            Variable::Waiting => true,
        }
    }
}

impl Declaration {
    /// The names that a statement gives.
    pub fn all_of(statement: &ast::Statement) -> Vec<Declaration> {
        use StatementKind::*;
        let named = |name: &Name, what| Declaration { name: name.clone(), what };
        let or_unnamed = |name: &Option<Name>, word: &str, what| {
            let unnamed = || Name { word: word.into(), span: statement.span.clone() };
            Declaration { name: name.clone().unwrap_or_else(unnamed), what }
        };
        match &statement.kind {
            Track(it) => vec![named(&it.name, Declared::Track)],
            Branch(it, _) => vec![named(&it.name, Declared::Branch)],
            Spaces(it) => vec![named(&it.name, Declared::Set(it.region.clone()))],
            Pieces(it) => vec![or_unnamed(&it.name, it.kind(), Declared::Kind)],
            Dice(it) => {
                let is_numbered = matches!(it.faces[0].kind, FaceKind::Numbers { .. });
                let die = |lot: &ast::Lot| {
                    or_unnamed(&lot.name, lot.kind(), Declared::Die { is_numbered })
                };
                let faces = it.faces.iter().filter_map(|face| match &face.kind {
                    FaceKind::Named(name) => Some(named(name, Declared::Face)),
                    FaceKind::Numbers { .. } => None,
                });
                it.lots.iter().map(die).chain(faces).collect()
            }
            Throw(it) => it.name.iter().map(|name| named(name, Declared::Throw)).collect(),
            Action(it) => vec![named(&it.name, Declared::Action)],
            Variable(it) => {
                let variable = self::Variable::Authors { per: it.per, is_mark: it.is_mark };
                vec![named(&it.name, Declared::Variable(variable))]
            }
            Define(it) => vec![named(&it.name, Declared::Definition(it.clone()))],
            Players(_)
            | Teams(_)
            | Sides(_)
            | Save { .. }
            | Leaps(_)
            | Stop { .. }
            | Toll(_)
            | Naming(_)
            | EnterFirst(_)
            | Match(_)
            | Board(_)
            | Symmetry(_)
            | Choose(_)
            | ThrowAgain { .. }
            | BankThrows
            | AddUpThrows
            | HighestStarts
            | Begin { .. }
            | Enter { .. }
            | Finish(_)
            | Capture(_)
            | Safe { .. }
            | Link(_)
            | PlayMost
            | Forbid { .. }
            | Prefer(_)
            | Optional { .. }
            | Allow(_)
            | On(_)
            | Ending(_)
            | RankBy(_) => vec![],
        }
    }
}

impl Names {
    pub fn new(readings: &[Chosen], statements: &[Statement], seats: &Seats) -> Names {
        let mut names = Names::default();
        for Chosen { name, value } in readings {
            let what = match value.clone() {
                Value::Number(number) => Declared::Number(number),
                Value::Option { chosen, all } => Declared::Reading { chosen, options: all },
            };
            names.add(Arc::new(Declaration { name: name.clone(), what }), None);
        }
        // What is said for all comes first, as it does among the kinds of piece.
        let (own, common): (Vec<_>, Vec<_>) =
            statements.iter().partition(|it| it.body().player().is_some());
        for statement in common.into_iter().chain(own) {
            let body = statement.body();
            let seat = body.player().and_then(|it| Seats::parse(&it.seat.word, seats.most));
            let is_nobodys = seat.is_some_and(|seat| seat >= seats.owners);
            if !is_nobodys || matches!(body.kind, StatementKind::Pieces(_)) {
                let reading = statement.under.as_ref().map(|(reading, _)| reading.as_str().into());
                Declaration::all_of(body)
                    .into_iter()
                    .for_each(|it| names.add(Arc::new(it), reading.clone()));
            }
        }
        for (implied, statement) in Implied::by(statements) {
            // The author's own names come first.
            let is_quantity = |what: &Declared| {
                use Declared::*;
                matches!(what, Number(_) | Definition(_) | Face | Die { .. } | Action)
            };
            let word = implied.name();
            if names.called(word).chain(names.nouns(word)).any(|it| is_quantity(&it.what)) {
                continue;
            }
            let name = Name { word: implied.name().into(), span: statement.span.clone() };
            let (per, is_mark) = implied.kind();
            let what = Declared::Variable(Variable::Authors { per, is_mark });
            names.add(Arc::new(Declaration { name, what }), None);
        }
        names
    }

    /// The names as they would be with another option of a reading, which declares these.
    pub fn under(&self, reading: &str, own: Vec<Declaration>) -> Names {
        let mut names = Names { constants: self.constants.clone(), ..Names::default() };
        let mut own = Vec::from_iter(own.into_iter().map(Arc::new));
        for (known, under) in self.all.iter().filter(|it| it.1.as_deref() != Some(reading)) {
            let is_alike = |it: &Arc<Declaration>| {
                it.name.word == known.name.word
                    && std::mem::discriminant(&it.what) == std::mem::discriminant(&known.what)
            };
            let replacement = own.iter().position(is_alike).map(|at| own.remove(at));
            names.add(replacement.unwrap_or_else(|| known.clone()), under.clone());
        }
        own.into_iter().for_each(|it| names.add(it, None));
        names
    }

    fn add(&mut self, declaration: Arc<Declaration>, reading: Option<Arc<str>>) {
        if matches!(declaration.what, Declared::Kind | Declared::Die { .. } | Declared::Face) {
            self.nouns.push(self.all.len());
        }
        self.by_word.entry(declaration.name.word.clone()).or_default().push(self.all.len());
        self.all.push((declaration, reading));
    }

    pub fn all(&self) -> impl Iterator<Item = &Declaration> {
        self.all.iter().map(|it| &*it.0)
    }

    /// Everything that is called by exactly this word.
    pub fn called(&self, word: &str) -> impl Iterator<Item = &Declaration> {
        self.places_of(word).map(|(_, it)| it)
    }

    /// As [`Names::called`], each with its place in the table.
    pub(super) fn places_of(
        &self,
        word: &str,
    ) -> impl Iterator<Item = (usize, &Declaration)> + use<'_> {
        self.by_word.get(word).into_iter().flatten().map(|&at| (at, &*self.all[at].0))
    }

    /// The kinds of piece, dice and faces that are called by this word, or by its singular or plural.
    pub(super) fn nouns(&self, word: &str) -> impl Iterator<Item = &Declaration> {
        let nouns = self.nouns.iter().map(|&at| &*self.all[at].0);
        nouns.filter(move |it| same_noun(&it.name.word, word))
    }

    /// The value of a numeric reading, or of a `define` that is a plain number.
    pub fn constant(&self, word: &str) -> Option<i32> {
        let reading = self
            .called(word)
            .find_map(|it| if let Declared::Number(it) = it.what { Some(it) } else { None });
        reading.or_else(|| self.constants.get(word).copied())
    }

    /// Only the lowering can work definitions out.
    pub(in crate::rules) fn settle(&mut self, constants: FxHashMap<String, i32>) {
        self.constants = constants;
    }
}
