//! What the checks have against each rule, before their findings are cut to a readable number.

use super::{
    Finding, Standing,
    ledger::{Entry, Ledger},
};
use crate::syntax::Span;

#[derive(Default)]
pub struct Objections {
    /// Each with a place in the rule or its citations.
    pub found: Vec<(Span, Standing)>,
    /// Rules that have a number which their quotations lack, and another citation that may give it.
    pub unquoted: Vec<Span>,
}

impl Objections {
    /// A cited example that fails contradicts the rules of its passage, and those that made it fail.
    pub fn add_contradiction(&mut self, ledger: &Ledger, example: &Entry, failure: &Finding) {
        let shares = |entry: &&Entry| {
            ledger
                .cites_of(entry)
                .iter()
                .any(|own| example.cites.iter().any(|it| it.is_same_place(own)))
        };
        let rules = ledger.entries.iter().filter(shares).map(Entry::span);
        let blamed = failure.diagnostic.related.iter().map(|it| &it.0);
        self.found.extend(rules.chain(blamed).map(|it| (it.clone(), Standing::Contradicted)));
    }
}
