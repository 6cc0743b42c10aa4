//! A game's rules as an English rule sheet, addressed to the player whose turn it is.
//!
//! Sentences are made from the typed syntax, since the core has lost the author's names and shorthand.
//! What a name means is asked of the resolver that the lowering asks, so the sheet says what is played.

mod conditions;
mod defaults;
mod effects;
mod equipment;
mod events;
mod json;
mod layout;
mod membership;
mod moves;
mod numbers;
mod origins;
mod parties;
mod pieces;
mod places;
mod preferences;
mod questions;
mod routes;
mod sheet;
mod statements;
mod throws;
mod wording;

pub use sheet::{Answer, Item, Question, Section, Sheet};

use crate::{
    check::RuleStanding,
    kinship,
    rules::{Document, Provenance, RuleId, Rules, Source, Statement},
    syntax::ast::{self, StatementKind},
};
use statements::place;
use wording::{Wording, quoted, sentence};

/// The sections of a sheet, in order.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Players,
    Board,
    Pieces,
    Dice,
    Turns,
    Moving,
    Events,
    End,
    Terms,
}

const HEADINGS: [(Topic, &str); 9] = [
    (Topic::Players, "Players"),
    (Topic::Board, "The board"),
    (Topic::Pieces, "Pieces"),
    (Topic::Dice, "Throws"),
    (Topic::Turns, "Turns"),
    (Topic::Moving, "Moving"),
    (Topic::Events, "What a move sets off"),
    (Topic::End, "The end"),
    (Topic::Terms, "Terms"),
];

pub fn sheet(document: &Document, rules: &Rules, standings: &[RuleStanding]) -> Sheet {
    let (wording, defaults) = (Wording::new(document, rules), defaults::all(rules));
    let (mut sections, mut count) = (vec![], 0);
    for (topic, heading) in HEADINGS {
        let unstated = |leads| {
            let defaults = defaults.iter().filter(move |it| it.topic == topic && it.leads == leads);
            defaults.map(|default| unstated(document, &default.sentence))
        };
        let mut statements: Vec<_> =
            rules.statements.iter().filter(|it| place(it.body()).0 == topic).collect();
        statements.sort_by_key(|statement| place(statement.body()).1);
        let stated = statements.into_iter().map(|statement| stated(&wording, statement, standings));
        let mut items: Vec<Item> = unstated(true).chain(stated).chain(unstated(false)).collect();
        for item in &mut items {
            count += 1;
            item.number = count;
        }
        sections.extend((!items.is_empty()).then_some(Section { heading, items }));
    }
    let reference = |source: &Source| match &source.via {
        Some(via) => format!("{} (read through {via})", source.reference),
        None => source.reference.clone(),
    };
    Sheet {
        title: rules.title.clone(),
        about: document.description(),
        sources: document.sources.iter().map(|it| (it.name.clone(), reference(it))).collect(),
        questions: questions::all(&wording, &sections),
        sections,
    }
}

pub fn rule(document: &Document, rules: &Rules, rule: RuleId) -> String {
    Wording::new(document, rules).statement(rules.statements[rule].body())
}

/// What some statements say on a topic; with no statements, what holds for want of one.
pub fn sentences(
    document: &Document,
    rules: &Rules,
    topic: kinship::Topic,
    stated: &[RuleId],
) -> Vec<String> {
    let wording = Wording::new(document, rules);
    let said = |&rule: &RuleId| {
        let body = rules.statements[rule].body();
        match matches!(body.kind, StatementKind::Board(ast::Board::Drawn(_))) {
            true => format!("The board is drawn, and has {} spaces.", rules.board.spaces.len()),
            false => wording.statement(body),
        }
    };
    let usual = [
        (kinship::Topic::Players, "the game is for 2 players"),
        (kinship::Topic::Finish, moves::finish(ast::Finish::Exactly)),
        (
            kinship::Topic::Values,
            if rules.faults.is_empty() {
                "a throw counts the total of the dice"
            } else {
                "some falls have no value"
            },
        ),
    ];
    let usual = usual.into_iter().filter(|it| it.0 == topic && stated.is_empty());
    stated.iter().map(said).chain(usual.map(|it| sentence(it.1))).collect()
}

fn unstated(document: &Document, sentence: &str) -> Item {
    Item {
        number: 0,
        sentence: sentence.into(),
        figure: vec![],
        provenance: None,
        standing: None,
        citations: vec![],
        origin: if document.sources.is_empty() { "" } else { "Not stated; the usual way." }.into(),
        span: None,
    }
}

fn stated(wording: &Wording, statement: &Statement, standings: &[RuleStanding]) -> Item {
    let checked = standings.iter().find(|it| it.span == statement.body().span);
    let (body, rules) = (statement.body(), wording.rules);
    let mut origins: Vec<String> = match &statement.borrowed_from {
        Some(game) => vec![format!("as in {game}")],
        // These only give a name to something, so they need no source.
        None if statement.citations.is_empty()
            && matches!(body.kind, StatementKind::Variable(_) | StatementKind::Define(_)) =>
        {
            vec![]
        }
        None if statement.citations.is_empty() && !wording.document.sources.is_empty() => {
            vec!["no source is given".into()]
        }
        None => origins::of(&statement.citations, checked, &wording.document.sources),
    };
    origins.extend(statement.under.as_ref().map(|(name, _)| format!("see {} below", quoted(name))));
    let borrowed = statement.borrowed_from.as_ref().map(|_| Provenance::Borrowed);
    let is_symmetry = matches!(body.kind, StatementKind::Symmetry(_));
    let is_board = matches!(body.kind, StatementKind::Board(_));
    let routes = if is_symmetry { routes::of_others(rules) } else { String::new() };
    Item {
        number: 0,
        sentence: wording.statement(body) + &routes,
        figure: if is_board { routes::plan(&rules.board) } else { vec![] },
        provenance: borrowed.or(statement.citations.first().map(|citation| citation.provenance)),
        standing: checked.and_then(|it| it.standing),
        citations: if borrowed.is_some() { vec![] } else { statement.citations.clone() },
        origin: origins.iter().map(|origin| sentence(origin)).collect::<Vec<_>>().join(" "),
        span: Some(body.span.clone()),
    }
}

#[cfg(test)]
mod tests;
