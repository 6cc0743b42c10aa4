//! Whether each rule says where it comes from.

use super::{
    ProvenanceCounts, at_most,
    ledger::{Ledger, Role},
    warning,
};
use crate::{
    rules::{Document, Provenance, Statement},
    syntax::{
        Code, Diagnostic,
        ast::{self, Detail, Header, Item, StatementKind},
    },
};

/// A rule with several citations counts under the one that is furthest from the text.
pub fn of(statement: &Statement) -> Option<Provenance> {
    use Provenance::*;
    let is =
        |provenance: &Provenance| statement.citations.iter().any(|it| it.provenance == *provenance);
    let own = [Emended, Assumed, Borrowed, Inferred, Attested].into_iter().find(is);
    statement.borrowed_from.as_ref().map(|_| Borrowed).or(own)
}

pub fn count(statements: &[Statement]) -> ProvenanceCounts {
    let mut counts = ProvenanceCounts::default();
    for statement in statements {
        *match of(statement) {
            _ if statement.citations.is_empty() && only_names(statement.body()) => continue,
            Some(Provenance::Emended) => &mut counts.emended,
            Some(Provenance::Assumed) => &mut counts.assumed,
            Some(Provenance::Borrowed) => &mut counts.borrowed,
            Some(Provenance::Inferred) => &mut counts.inferred,
            Some(Provenance::Attested) => &mut counts.attested,
            Some(Provenance::Mistaken) | None => &mut counts.unstated,
        } += 1;
    }
    counts
}

/// A mark, a counter or a definition does nothing until a rule uses it.
fn only_names(body: &ast::Statement) -> bool {
    use StatementKind::*;
    match body.kind {
        Variable(_) | Define(_) => true,
        Players(_)
        | Teams(_)
        | Board(_)
        | Track(_)
        | Branch(..)
        | Symmetry(_)
        | Choose(_)
        | Spaces(_)
        | Pieces(_)
        | Dice(_)
        | Throw(_)
        | ThrowAgain { .. }
        | Sides(_)
        | Save { .. }
        | Leaps(_)
        | Stop { .. }
        | Toll(_)
        | Naming(_)
        | EnterFirst(_)
        | Match(_)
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
        | Action(_)
        | On(_)
        | Ending(_)
        | RankBy(_) => false,
    }
}

pub fn require(ledger: &Ledger) -> Vec<Diagnostic> {
    let Some(source) = ledger.document.sources.first() else { return vec![] };
    let hint =
        format!("add `[{} \"first words ... last words\"]`, or `[assumed: \"why\"]`", source.name);
    let unstated = ledger
        .with_role(Role::Rule)
        .filter(|entry| {
            ledger.cites_of(entry).is_empty() && !entry.statement().is_some_and(only_names)
        })
        .map(|entry| {
            warning(
                Code::NoProvenance,
                entry.span(),
                "this rule does not say where it comes from",
                &hint,
            )
        });
    let others = ledger.entries.iter().filter(|entry| entry.role != Role::Example);
    let misplaced = others.flat_map(|entry| &entry.cites).filter(|it| it.is(Provenance::Mistaken));
    let misplaced = misplaced.map(|cite| {
        let hint = "a rule that corrects its source `emends` it";
        warning(Code::Misplaced, &cite.citation.span, "only an example can be `mistaken`", hint)
    });
    at_most(unstated.chain(misplaced))
}

/// A line that is the game's, but stands as if it went on from a source.
pub fn find_stray_details(document: &Document) -> Vec<Diagnostic> {
    let file = &document.tree.file;
    let stray = |pair: &[ast::Line]| {
        let (Item::Header(Header::Source(source)), Item::Header(Header::Detail(detail, _))) =
            (&pair[0].item, &pair[1].item)
        else {
            return None;
        };
        let is_next = pair[1].span.line() == file.line_at(pair[0].whole.end) + 1;
        (is_next && matches!(detail, Detail::Author | Detail::Year | Detail::Address)).then(|| {
            let message = format!("this is read as the game's, not that of `{}`", source.name);
            let hint =
                "indent it if it is the source's; if it is the game's, put a blank line before it";
            warning(Code::Misplaced, &pair[1].span, message, hint)
        })
    };
    document.tree.lines.windows(2).filter_map(stray).collect()
}
