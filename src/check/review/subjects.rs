//! The rules that a review asks about, and the examples that can settle each.

use super::{Readers, Scope};
use crate::{
    check::ledger::{Cite, Entry, Ledger},
    rules::{Provenance, Rules},
    syntax::{
        Span,
        ast::{Statement, StatementKind, Walk},
    },
};
use siphasher::sip::SipHasher;

pub struct Subject<'a> {
    pub entry: &'a Entry<'a>,
    pub rule: &'a Statement,
    /// What a reader is to go by. None, if the rule claims no source.
    pub cites: Vec<&'a Cite>,
    /// The rule whose citations those are, if it has none.
    pub lender: Option<&'a Span>,
    /// The author has said that the passage does not settle all of it.
    pub is_partly_assumed: bool,
}

/// In the order of the file.
pub fn all<'a>(ledger: &'a Ledger, rules: &Rules, scope: &Scope) -> Vec<Subject<'a>> {
    let subject = |entry: &'a Entry<'a>| {
        let (rule, cites) = (entry.statement()?, ledger.cites_of(entry));
        rules.statements.iter().find(|it| it.body().span == rule.span)?;
        // An emendation departs from its passage on purpose.
        let is_emended = cites.iter().any(|it| it.is(Provenance::Emended));
        Some(Subject {
            entry,
            rule,
            cites: cites.iter().filter(|it| it.is_claim() && !is_emended).collect(),
            lender: None,
            is_partly_assumed: cites.iter().any(|it| it.is(Provenance::Assumed)),
        })
    };
    let mut all: Vec<Subject> = ledger.entries.iter().filter_map(subject).collect();
    lend_citations(ledger, &mut all);
    all.retain(|it| scope.has_every_rule || !it.cites.is_empty());
    all.retain(|it| scope.line.is_none_or(|line| it.is_on(line)));
    all
}

/// A definition needs no citation, so it answers to that of the first rule that uses it.
fn lend_citations(ledger: &Ledger, all: &mut [Subject]) {
    for _ in 0..crate::limits::DEFINE_DEPTH {
        for at in 0..all.len() {
            let StatementKind::Define(define) = &all[at].rule.kind else { continue };
            if !all[at].cites.is_empty() || !ledger.cites_of(all[at].entry).is_empty() {
                continue;
            }
            let uses = |it: &&Subject| {
                !it.cites.is_empty() && it.rule.names().any(|it| it.word == define.name.word)
            };
            if let Some(user) = all.iter().find(uses) {
                let lent = (user.cites.clone(), user.lender.or(Some(&user.rule.span)));
                (all[at].cites, all[at].lender) = lent;
            }
        }
    }
}

impl Subject<'_> {
    fn is_on(&self, line: usize) -> bool {
        let span = &self.rule.span;
        (span.line()..=span.file.line_at(span.end)).contains(&line)
    }

    /// Finds the rule again after other lines have changed, and does not show it.
    pub fn key(&self) -> String {
        format!("{:016x}", SipHasher::new().hash(self.rule.plain_text().as_bytes()))
    }

    /// A reading cannot stand inside braces.
    pub fn can_open_reading(&self) -> bool {
        self.entry.under.is_none() && self.entry.players.is_none()
    }

    /// Whether someone who reads these has the rule's own words before them.
    pub fn is_stated_in<'c>(&self, mut cites: impl Iterator<Item = &'c Cite>) -> bool {
        cites.any(|cite| self.cites.iter().any(|own| own.is_same_place(cite)))
    }

    pub fn heeds(&self, example: &Entry, readers: &Readers) -> bool {
        let is_heard = match readers {
            Readers::Anyone => true,
            Readers::Only(name) => example.reader() == Some(name),
            Readers::Nobody => false,
        };
        let speaks =
            |it: &&Cite| it.is_claim() || self.is_partly_assumed && it.is(Provenance::Assumed);
        let is_guess = example.cites.iter().any(|it| it.is(Provenance::Assumed));
        let is_stated = self.is_stated_in(example.cites.iter().filter(speaks));
        is_heard && (self.cites.is_empty() || is_stated && (self.is_partly_assumed || !is_guess))
    }

    /// The numbers of its passages.
    pub fn numbers(&self, ledger: &Ledger) -> Vec<u32> {
        let found = self.cites.iter().filter_map(|cite| ledger.found(cite));
        let numbers = found.flat_map(|(text, passage)| text.witness.numbers(passage));
        numbers.filter(|it| !it.soft).map(|it| it.value).collect()
    }
}
