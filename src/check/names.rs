//! What is declared and never used.

use super::{
    at_most,
    ledger::{Entry, Ledger, words_of},
    reach::is_off_every_track,
    warning,
};
use crate::{
    limits,
    rules::{Choices, Document, Seats},
    syntax::{Code, Diagnostic, Node, Rule, stem},
};
use rustc_hash::FxHashMap;

pub fn find_unused(ledger: &Ledger) -> Vec<Diagnostic> {
    // How often each word occurs, less the times that it is being declared.
    let mut uses: FxHashMap<String, isize> = FxHashMap::default();
    let documents = std::iter::successors(Some(ledger.document), |it| it.base.as_deref());
    for word in documents.flat_map(|it| &it.tree.lines).flat_map(words_of) {
        *uses.entry(stem(&word)).or_default() += 1;
    }
    let declared: Vec<(&Entry, &Node, &str)> =
        ledger.entries.iter().filter_map(declaration).collect();
    for (_, name, _) in &declared {
        *uses.entry(stem(&name.word())).or_default() -= 1;
    }
    let is_used = |word: &str| uses[&stem(word)] > 0;
    let rules = ledger.document.rules(&Choices::default()).ok();
    let is_scenery =
        |entry: &Entry| rules.as_ref().is_some_and(|it| is_off_every_track(it, entry.line.body()));
    let names = declared
        .iter()
        .filter(|(entry, name, _)| !is_used(&name.word()) && !is_scenery(entry))
        .map(|(_, name, what)| {
            let message = format!("nothing uses the {what} `{}`", name.word());
            warning(
                Code::UnusedName,
                &name.span,
                message,
                "use it in a rule or an example, or remove it",
            )
        });
    let mut is_cited = vec![false; ledger.matches.len()];
    for source in ledger.entries.iter().flat_map(|it| &it.cites).filter_map(|it| it.source) {
        is_cited[source] = true;
    }
    let sources = ledger.document.sources.iter().zip(is_cited);
    let sources =
        sources.filter(|(source, is_cited)| !is_cited && !source.supporting).map(|(it, _)| {
            let message = format!("nothing cites the source `{}`", it.name);
            warning(
                Code::UnusedName,
                &it.span,
                message,
                "cite it, mark it `supporting`, or remove it",
            )
        });
    at_most(names.chain(sources).chain(find_idle_blocks(ledger.document)))
}

/// The `with` blocks for a number of players that no `players` line allows.
fn find_idle_blocks(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let documents = std::iter::successors(Some(document), |it| it.base.as_deref());
    let bodies = documents.flat_map(|it| it.tree.all_lines()).map(|line| line.body());
    let declared: Vec<&Node> = bodies.filter(|body| body.rule == Rule::players).collect();
    let is_allowed =
        |&count: &usize| declared.iter().any(|body| Seats::admits(&body.children[1], count));
    let mut counts: Vec<usize> = (1..=limits::PLAYERS).filter(is_allowed).collect();
    counts.extend(document.rules(&Choices::default()).map(|rules| rules.seats.count));
    let blocks = document.tree.all_lines().into_iter().map(|line| line.body());
    let is_idle = move |body: &&Node| {
        body.rule == Rule::with_players
            && !counts.iter().any(|&count| Seats::admits(&body.children[1], count))
    };
    blocks.filter(is_idle).map(|body| {
        let hint = "allow that many in a line such as `players 2 to 4`, or remove this";
        warning(Code::UnusedName, &body.span, "the game is never played by this many", hint)
    })
}

/// The name that a line gives, if the line does nothing else, and what it is the name of.
fn declaration<'a, 'e>(entry: &'e Entry<'a>) -> Option<(&'e Entry<'a>, &'a Node, &'static str)> {
    let body = entry.line.body();
    let what = match body.rule {
        Rule::spaces => "set of spaces",
        Rule::define => "definition",
        Rule::variable if body.has(Rule::k_mark) => "mark",
        Rule::variable => "counter",
        Rule::choice if body.has(Rule::bounds) => "number",
        _ => return None,
    };
    Some((entry, body.child(Rule::name)?, what))
}
