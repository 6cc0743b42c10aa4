//! The names that a game gives, under any of its options, and in the games that it is based on.

use crate::{
    rules::{
        Choices, Document, Rules,
        resolve::{Declaration, Declared, Names},
    },
    syntax::{Span, ast::Item, highlight, same_noun},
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
    /// The name itself in that statement, or else all of it.
    pub written: Option<Span>,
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

pub fn with_bases(document: &Document) -> impl Iterator<Item = &Document> {
    std::iter::successors(Some(document), |it| it.base.as_deref())
}

/// Those of the `names` that a word of the game may be, the likeliest first. One word may name several things.
pub fn meant_by<'a>(document: &Document, word: &Span, names: &'a [Named]) -> Vec<&'a Named> {
    let (text, written) = (&word.file.text, word.word());
    let Some((_, class)) = highlight(text).into_iter().find(|it| it.0.contains(&word.start)) else {
        return vec![];
    };
    let is_it = |it: &&Named| match (class.name(), it.sort) {
        ("name", Sort::Kind | Sort::Die | Sort::Face) => {
            same_noun(&it.word, &written) && !same_noun(&written, "piece")
        }
        ("citation", sort) => sort == Sort::Source && it.word == written,
        (class, _) => class == "name" && it.word == written,
    };
    let mut found = Vec::from_iter(names.iter().filter(is_it));
    let is_given_here = |it: &&Named| it.written.as_ref() == Some(word);
    if let Some(own) = found.iter().copied().find(is_given_here) {
        return vec![own];
    }
    // Outside its own line and its citations, a source cannot be named.
    found.retain(|it| it.sort != Sort::Source || class.name() == "citation");
    // Many readings have an option of the same name, and the last that the line names is the one in question.
    let before = &text[word.file.line_range(word.line()).start..word.start];
    let reading = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').find_map(|name| {
        with_bases(document).flat_map(|it| &it.tree.lines).find_map(|line| {
            let Item::Choice(choice) = &line.item else { return None };
            (choice.name.word == name).then_some(choice)
        })
    });
    let option = reading.and_then(|it| it.options.iter().find(|it| it.name.word == written));
    match option {
        Some(option) => found.retain(|it| it.written.as_ref() == Some(&option.name.span)),
        None if found.iter().any(|it| it.sort != Sort::Option) => {
            found.retain(|it| it.sort != Sort::Option)
        }
        None => {}
    }
    found
}

pub fn all(document: &Document) -> Vec<Named> {
    let mut found = vec![];
    let mut add = |word: &str, sort, spans: Option<(&Span, &Span)>| {
        let (given, written) = spans.map(|it| (it.0.clone(), it.1.clone())).unzip();
        found.push(Named { word: word.into(), sort, given, written })
    };
    for source in &document.sources {
        let mut lines = document.tree.lines.iter().map(|it| &it.span);
        let line = lines.find(|it| it.end >= source.span.end);
        add(&source.name, Sort::Source, line.map(|it| (it, &source.span)));
    }
    for line in with_bases(document).flat_map(|it| it.tree.all_lines()) {
        if let Item::Choice(choice) = &line.item {
            let sort = if choice.bounds.is_some() { Sort::Number } else { Sort::Reading };
            add(&choice.name.word, sort, Some((&line.span, &choice.name.span)));
            for it in &choice.options {
                add(&it.name.word, Sort::Option, Some((&it.span, &it.name.span)));
            }
        } else if let Item::Statement { label, statement, .. } = &line.item {
            label.iter().for_each(|it| add(&it.word, Sort::Label, Some((&line.span, &it.span))));
            for it in Declaration::all_of(statement) {
                add(&it.name.word, Sort::of(&it.what), Some((&line.span, &it.name.span)));
            }
        }
    }
    let Ok(selection) = document.select(&Choices::default()) else { return found };
    (1..=selection.seats.most).for_each(|seat| add(&format!("P{seat}"), Sort::Seat, None));
    // Those that statements imply, such as `piled`.
    let implied = Names::new(&[], &selection.statements, &selection.seats);
    for it in implied.all().filter(|it| matches!(it.what, Declared::Variable(_))) {
        add(&it.name.word, Sort::of(&it.what), Some((&it.name.span, &it.name.span)));
    }
    let Some(Rules { board, .. }) = Rules::equipment(document, selection) else { return found };
    board.spaces.iter().for_each(|it| add(&it.name, Sort::Space, None));
    let ends = (1..).flat_map(|row| [format!("left{row}"), format!("right{row}")]);
    ends.take_while(|it| board.end_of_row(it).is_some()).for_each(|it| add(&it, Sort::Space, None));
    found
}
