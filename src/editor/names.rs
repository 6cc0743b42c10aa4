//! The names that a game gives, under any of its options, and in the games that it is based on.

use crate::{
    rules::{
        Choices, Document, Rules,
        resolve::{Declaration, Declared, Names},
    },
    syntax::{Span, ast::Item},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Space,
    Set,
    Track,
    Branch,
    Kind,
    Die,
    Face,
    Throw,
    Action,
    Mark,
    Counter,
    Definition,
    Number,
    Reading,
    Option,
    Source,
    Label,
    Seat,
}

pub struct Named {
    pub word: String,
    pub sort: Sort,
    /// The statement that gives it, if one does.
    pub given: Option<Span>,
}

impl Sort {
    pub fn described(self) -> &'static str {
        match self {
            Sort::Space => "A space of the board.",
            Sort::Set => "A set of spaces.",
            Sort::Track => "A track.",
            Sort::Branch => "A branch of a track.",
            Sort::Kind => "A kind of piece.",
            Sort::Die => "A kind of die.",
            Sort::Face => "A face of the dice.",
            Sort::Throw => "A named throw.",
            Sort::Action => "An action.",
            Sort::Mark => "A mark.",
            Sort::Counter => "A counter.",
            Sort::Definition => "A name for a condition or a number.",
            Sort::Number => "A number that is left open.",
            Sort::Reading => "A reading or a variant.",
            Sort::Option => "An option of a reading or a variant.",
            Sort::Source => "A source.",
            Sort::Label => "The label of a rule.",
            Sort::Seat => "A seat.",
        }
    }

    fn of(what: &Declared) -> Sort {
        match what {
            Declared::Number(_) => Sort::Number,
            Declared::Reading { .. } => Sort::Reading,
            Declared::Variable(it) if it.is_mark() => Sort::Mark,
            Declared::Variable(_) => Sort::Counter,
            Declared::Definition(_) => Sort::Definition,
            Declared::Set(_) => Sort::Set,
            Declared::Track => Sort::Track,
            Declared::Branch => Sort::Branch,
            Declared::Kind => Sort::Kind,
            Declared::Die { .. } => Sort::Die,
            Declared::Face => Sort::Face,
            Declared::Throw => Sort::Throw,
            Declared::Action => Sort::Action,
        }
    }
}

pub fn all(document: &Document) -> Vec<Named> {
    let mut found = vec![];
    let mut add = |word: &str, sort, given: Option<&Span>| {
        found.push(Named { word: word.into(), sort, given: given.cloned() })
    };
    for source in &document.sources {
        let mut lines = document.tree.lines.iter().map(|it| &it.span);
        add(&source.name, Sort::Source, lines.find(|it| it.end >= source.span.end));
    }
    let documents = std::iter::successors(Some(document), |it| it.base.as_deref());
    for line in documents.flat_map(|it| it.tree.all_lines()) {
        if let Item::Choice(choice) = &line.item {
            let sort = if choice.bounds.is_some() { Sort::Number } else { Sort::Reading };
            add(&choice.name.word, sort, Some(&line.span));
            choice.options.iter().for_each(|it| add(&it.name.word, Sort::Option, Some(&it.span)));
        } else if let Item::Statement { label, statement, .. } = &line.item {
            label.iter().for_each(|it| add(&it.word, Sort::Label, Some(&line.span)));
            for it in Declaration::all_of(statement) {
                add(&it.name.word, Sort::of(&it.what), Some(&line.span));
            }
        }
    }
    let Ok(selection) = document.select(&Choices::default()) else { return found };
    (1..=selection.seats.most).for_each(|seat| add(&format!("P{seat}"), Sort::Seat, None));
    // Those that statements imply, such as `piled`.
    let implied = Names::new(&[], &selection.statements, &selection.seats);
    for it in implied.all().filter(|it| matches!(it.what, Declared::Variable(_))) {
        add(&it.name.word, Sort::of(&it.what), Some(&it.name.span));
    }
    let Some(Rules { board, .. }) = Rules::equipment(document, selection) else { return found };
    board.spaces.iter().for_each(|it| add(&it.name, Sort::Space, None));
    let ends = (1..).flat_map(|row| [format!("left{row}"), format!("right{row}")]);
    ends.take_while(|it| board.end_of_row(it).is_some()).for_each(|it| add(&it, Sort::Space, None));
    found
}
