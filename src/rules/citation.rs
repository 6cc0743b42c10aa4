//! Where a rule comes from.

use crate::syntax::{Node, Rule, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Attested,
    Inferred,
    Emended,
    Borrowed,
    Assumed,
    /// For an example: the source's own mistake, which must fail.
    Mistaken,
}

impl Provenance {
    /// The words that a citation can begin with, other than the name of a source.
    pub const WORDS: [&str; 5] = ["assumed", "inferred", "emends", "borrowed", "mistaken"];
}

#[derive(Clone, Debug)]
pub struct Citation {
    pub span: Span,
    pub provenance: Provenance,
    pub witness: Option<Witness>,
    /// Numbers of the rule that are worked out, and not in the passage.
    pub derived: Vec<i32>,
    pub reason: Option<String>,
}

/// A source, and a place in it.
#[derive(Clone, Debug)]
pub struct Witness {
    pub source: Node,
    /// A `string`: the first and last words of the passage.
    pub locator: Option<Node>,
    pub clauses: Option<usize>,
    pub ordinal: Option<usize>,
    /// A page or a figure, in the author's words.
    pub page: Option<String>,
}

impl Citation {
    /// The citations at the end of a line.
    pub fn all_of(line: &Node) -> Vec<Citation> {
        line.all(Rule::citation).map(Citation::read).collect()
    }

    fn read(node: &Node) -> Citation {
        let provenance = match node.child(Rule::provenance).map(|word| word.last().rule) {
            None => Provenance::Attested,
            Some(Rule::k_inferred) => Provenance::Inferred,
            Some(Rule::k_emends) => Provenance::Emended,
            Some(Rule::k_borrowed) => Provenance::Borrowed,
            Some(Rule::k_mistaken) => Provenance::Mistaken,
            Some(_) => Provenance::Assumed,
        };
        let witness = node.child(Rule::witness).map(|witness| Witness {
            source: witness.children[0].clone(),
            locator: witness.child(Rule::string).cloned(),
            clauses: witness.child(Rule::clauses).map(|count| count.number() as usize),
            ordinal: witness.child(Rule::ordinal).map(|ordinal| ordinal.number() as usize),
            page: witness.child(Rule::page).map(Node::word),
        });
        Citation {
            span: node.span.clone(),
            provenance,
            witness,
            derived: node.all(Rule::derived).map(|derived| derived.last().number()).collect(),
            reason: node.child(Rule::reason).map(|reason| reason.last().string()),
        }
    }
}
