//! A game's rules as an English rule sheet, addressed to the player whose turn it is.
//!
//! Sentences are made from the parse tree, since the core has lost the author's names and shorthand.

mod conditions;
mod defaults;
mod effects;
mod equipment;
mod json;
mod layout;
mod numbers;
mod pieces;
mod places;
mod play;
mod preferences;
mod questions;
mod routes;
mod sheet;
mod throws;
mod wording;

pub use sheet::{Answer, Item, Question, Section, Sheet};

use crate::{
    rules::{Citation, Document, Provenance, Rules, Source, Statement},
    syntax::{Node, Rule},
};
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

pub fn sheet(document: &Document, rules: &Rules) -> Sheet {
    let names = wording::names(document, rules);
    let (wording, defaults) = (Wording::new(document, rules, &names), defaults::all(rules));
    let (mut sections, mut count) = (vec![], 0);
    for (topic, heading) in HEADINGS {
        let unstated = |leads| {
            let defaults = defaults.iter().filter(move |it| it.topic == topic && it.leads == leads);
            defaults.map(|default| unstated(document, &default.sentence))
        };
        let mut statements: Vec<_> =
            rules.statements.iter().filter(|it| place(it.body()).0 == topic).collect();
        statements.sort_by_key(|statement| place(statement.body()).1);
        let stated = statements.into_iter().map(|statement| stated(&wording, statement));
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
        about: document.about.clone(),
        sources: document.sources.iter().map(|it| (it.name.clone(), reference(it))).collect(),
        questions: questions::all(&wording, &sections),
        sections,
    }
}

/// The section of a statement, and its rank there. Statements whose order matters share a rank.
fn place(body: &Node) -> (Topic, u8) {
    use Rule::*;
    match body.rule {
        players => (Topic::Players, 0),
        teams => (Topic::Players, 1),
        board => (Topic::Board, 0),
        track => (Topic::Board, 1),
        branch => (Topic::Board, 2),
        symmetry => (Topic::Board, 3),
        spaces => (Topic::Board, 4),
        pieces => (Topic::Pieces, 0),
        variable => (Topic::Pieces, 1),
        dice => (Topic::Dice, 0),
        throw if body.all(fall).any(|it| wording::lower(it) == "other") => (Topic::Dice, 2),
        throw => (Topic::Dice, 1),
        highest_starts | bank_throws | add_up_throws => (Topic::Turns, 0),
        begin | throw_again => (Topic::Turns, 1),
        on => match body.children[1].children[0].rule {
            k_start => (Topic::Pieces, 2),
            k_turn | k_throw | k_no | k_end => (Topic::Turns, 1),
            k_leaving | k_lap => (Topic::Events, 0),
            k_passing => (Topic::Events, 1),
            k_landing => (Topic::Events, 2),
            k_capture => (Topic::Events, 5),
            k_finishing => (Topic::Events, 6),
            _ => (Topic::Events, 7),
        },
        link => (Topic::Events, 2),
        capture => (Topic::Events, 3),
        safe => (Topic::Events, 4),
        choose | enter | finish => (Topic::Moving, 0),
        allow | action => (Topic::Moving, 1),
        forbid => (Topic::Moving, 2),
        prefer | play_most => (Topic::Moving, 3),
        ending => (Topic::End, 0),
        rank_by => (Topic::End, 1),
        define => (Topic::Terms, 0),
        // `optional`, and whatever has no place of its own.
        _ => (Topic::Moving, 4),
    }
}

fn unstated(document: &Document, sentence: &str) -> Item {
    Item {
        number: 0,
        sentence: sentence.into(),
        figure: vec![],
        provenance: None,
        citations: vec![],
        origin: if document.sources.is_empty() { "" } else { "Not stated; the usual way." }.into(),
        span: None,
    }
}

fn stated(wording: &Wording, statement: &Statement) -> Item {
    let (body, rules) = (statement.body(), wording.rules);
    let mut origins: Vec<String> = match &statement.borrowed_from {
        Some(game) => vec![format!("as in {game}")],
        // These only give a name to something, so they need no source.
        None if statement.citations.is_empty()
            && matches!(body.rule, Rule::variable | Rule::define) =>
        {
            vec![]
        }
        None if statement.citations.is_empty() && !wording.document.sources.is_empty() => {
            vec!["no source is given".into()]
        }
        None => statement.citations.iter().map(origin).collect(),
    };
    origins.extend(statement.under.as_ref().map(|(name, _)| format!("see {} below", quoted(name))));
    let borrowed = statement.borrowed_from.as_ref().map(|_| Provenance::Borrowed);
    let routes = if body.rule == Rule::symmetry { routes::of_others(rules) } else { String::new() };
    Item {
        number: 0,
        sentence: wording.statement(body) + &routes,
        figure: if body.rule == Rule::board { routes::plan(&rules.board) } else { vec![] },
        provenance: borrowed.or(statement.citations.first().map(|citation| citation.provenance)),
        citations: if borrowed.is_some() { vec![] } else { statement.citations.clone() },
        origin: origins.iter().map(|origin| sentence(origin)).collect::<Vec<_>>().join(" "),
        span: Some(body.span.clone()),
    }
}

fn origin(citation: &Citation) -> String {
    let (verb, preposition) = match citation.provenance {
        Provenance::Attested => ("attested", "in"),
        Provenance::Inferred => ("inferred", "from"),
        Provenance::Emended => ("emended", "from"),
        Provenance::Borrowed => ("borrowed", "from"),
        Provenance::Assumed => ("assumed", "beside"),
        Provenance::Mistaken => ("a mistake", "in"),
    };
    let mut text = verb.to_string();
    if let Some(witness) = &citation.witness {
        text += &format!(" {preposition} {}", witness.source.word());
        let place =
            witness.locator.as_ref().map(|words| quoted(&words.string())).or(witness.page.clone());
        text.extend(place.map(|place| format!(", {place}")));
    }
    text.extend(citation.reason.as_ref().map(|reason| format!(": {reason}")));
    text
}

#[cfg(test)]
mod tests;
