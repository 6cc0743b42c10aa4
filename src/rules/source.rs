//! A source, as a file declares it.

use crate::syntax::{Node, Rule, Span};

#[derive(Debug)]
pub struct Source {
    pub span: Span,
    pub name: String,
    pub reference: String,
    pub record: Option<String>,
    pub field: Option<String>,
    pub containing: Option<String>,
    pub stretch: Option<(String, String)>,
    /// What it was read through, when not at first hand.
    pub via: Option<String>,
    pub supporting: bool,
}

impl Source {
    pub(super) fn read(body: &Node) -> Source {
        let part = |rule| {
            body.child(rule).map(|part| {
                if part.last().rule == Rule::string {
                    part.last().string()
                } else {
                    part.last().word()
                }
            })
        };
        Source {
            span: body.children[1].span.clone(),
            name: body.children[1].word(),
            reference: body.children[2].string(),
            record: part(Rule::record),
            field: part(Rule::field),
            containing: part(Rule::containing),
            stretch: body
                .child(Rule::stretch)
                .map(|ends| (ends.children[1].string(), ends.last().string())),
            via: part(Rule::via),
            supporting: body.has(Rule::k_supporting),
        }
    }
}
