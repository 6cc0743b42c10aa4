//! What is declared and never used.

use super::{
    at_most,
    ledger::{Entry, Ledger, words_of},
    reach::is_off_every_track,
    warning,
};
use crate::{
    limits,
    rules::{
        Choices, Document,
        resolve::{Declaration, Declared},
    },
    syntax::{
        Code, Diagnostic,
        ast::{HeadCount, Item, Line, Name, Part, StatementKind, Walk},
        stem,
    },
};
use rustc_hash::FxHashSet;

pub fn find_unused(ledger: &Ledger) -> Vec<Diagnostic> {
    let declared: Vec<Declaration> = ledger.entries.iter().flat_map(declarations).collect();
    let used = used_stems(ledger.document, &declared);
    let rules = ledger.document.rules(&Choices::default()).ok();
    let is_scenery = |what: &Declared| matches!((what, &rules), (Declared::Set(set), Some(rules)) if is_off_every_track(rules, set));
    let names = declared.iter().filter_map(|Declaration { name, what }| {
        let noun =
            idle_noun(what).filter(|_| !used.contains(&stem(&name.word)) && !is_scenery(what))?;
        let message = format!("nothing uses the {noun} `{}`", name.word);
        let hint = "use it in a rule or an example, or remove it";
        Some(warning(Code::UnusedName, &name.span, message, hint))
    });
    let mut is_cited = vec![false; ledger.matches.len()];
    for source in ledger.entries.iter().flat_map(|it| &it.cites).filter_map(|it| it.source) {
        is_cited[source] = true;
    }
    let sources = ledger.document.sources.iter().zip(is_cited);
    let sources =
        sources.filter(|(source, is_cited)| !is_cited && !source.supporting).map(|(it, _)| {
            let message = format!("nothing cites the source `{}`", it.name);
            warning(Code::UnusedName, &it.span, message, "cite it, or remove it")
        });
    at_most(names.chain(sources).chain(find_idle_blocks(ledger.document)))
}

/// The `with` blocks for a number of players that no `players` line allows.
fn find_idle_blocks(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let documents = std::iter::successors(Some(document), |it| it.base.as_deref());
    let statements = documents.flat_map(|it| it.tree.all_lines()).filter_map(Line::statement);
    let declared: Vec<&HeadCount> = statements
        .filter_map(|it| {
            if let StatementKind::Players(players) = &it.kind { Some(&players.count) } else { None }
        })
        .collect();
    let is_allowed = |&count: &usize| declared.iter().any(|it| it.admits(count));
    let mut counts: Vec<usize> = (1..=limits::PLAYERS).filter(is_allowed).collect();
    counts.extend(document.rules(&Choices::default()).map(|rules| rules.seats.count));
    let is_idle = move |line: &&Line| matches!(&line.item, Item::WithPlayers { count, .. } if !counts.iter().any(|&it| count.admits(it)));
    document.tree.all_lines().into_iter().filter(is_idle).map(|line| {
        let hint = "allow that many in a line such as `players 2 to 4`, or remove this";
        warning(Code::UnusedName, &line.span, "the game is never played by this many", hint)
    })
}

/// The names that a line gives.
fn declarations(entry: &Entry) -> Vec<Declaration> {
    if let Some(Item::Choice(choice)) = entry.item()
        && let Some(bounds) = &choice.bounds
    {
        let what = Declared::Number(bounds.default.value);
        return vec![Declaration { name: choice.name.clone(), what }];
    }
    entry.statement().map(Declaration::all_of).unwrap_or_default()
}

/// Of every word that is not being declared, wherever it stands: what a word means can differ from
/// one option to the next, and the resolver knows only those that are chosen.
fn used_stems(document: &Document, declared: &[Declaration]) -> FxHashSet<String> {
    let starts: FxHashSet<usize> = declared.iter().map(|it| it.name.span.start).collect();
    let mut parts = document.tree.lines.parts();
    parts.retain(|it| !matches!(it, Part::Name(Name { span, .. }) if starts.contains(&span.start)));
    let bases = std::iter::successors(document.base.as_deref(), |it| it.base.as_deref());
    parts.extend(bases.flat_map(|it| it.tree.lines.parts()));
    words_of(&parts).iter().map(|word| stem(word)).collect()
}

/// What a name is the name of, if that does nothing until it is used.
fn idle_noun(what: &Declared) -> Option<&'static str> {
    match what {
        Declared::Set(_) => Some("set of spaces"),
        Declared::Definition(_) => Some("definition"),
        Declared::Variable(it) => Some(if it.is_mark() { "mark" } else { "counter" }),
        Declared::Number(_) => Some("number"),
        Declared::Reading { .. }
        | Declared::Track
        | Declared::Branch
        | Declared::Kind
        | Declared::Die { .. }
        | Declared::Face
        | Declared::Throw
        | Declared::Action => None,
    }
}
