//! The rules that a careless reader might have written instead.
//!
//! A rival is the rule's own text with one slip in it, so that choosing it corrects the file in the
//! author's words. Slips are made freely, and the grammar and the compiler throw out those that
//! make no sense. Each kind is made both ways where it can be, since the file may be the slip.

mod conditions;
mod lists;
mod numbers;
mod words;

use crate::{
    check::trial::Change,
    engine::Engine,
    syntax::{
        Span,
        ast::{Name, Statement, StatementKind},
    },
};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// What is changed in the game. Only two values that are swapped take more than one rule.
pub type Rival = Vec<Change>;

/// A rule, and the slips that have been made in it so far.
struct Slips<'a> {
    rule: &'a Statement,
    words: Vec<Name>,
    texts: Vec<String>,
}

/// The likeliest first. `named` are the numbers of the rule's passages.
pub fn of(rule: &Statement, engine: &Engine, named: &[u32]) -> impl Iterator<Item = Rival> + use<> {
    let mut slips = Slips { rule, words: rule.words(), texts: vec![] };
    // No board could show another number of players or other dice. Their numbers are checked.
    let can_be_shown = !matches!(rule.kind, StatementKind::Players(_) | StatementKind::Dice(_));
    let mut others = vec![];
    if can_be_shown {
        words::swap(&mut slips);
        conditions::reverse(&mut slips);
        lists::turn_round(&mut slips);
        numbers::miscount(&mut slips);
        lists::lengthen(&mut slips, engine, named);
        lists::shorten(&mut slips);
        conditions::drop(&mut slips);
        others = numbers::swap_with_other_rows(rule, &engine.rules);
        others.push(vec![Change { rule: rule.span.clone(), body: None }]);
    }
    let (span, mut seen) = (rule.span.clone(), FxHashSet::from_iter([rule.plain_text()]));
    let original = rule.clone();
    let bodies = slips.texts.into_iter().filter_map(move |text| original.rewritten(&text));
    let new =
        bodies.filter(move |body| !lists::repeats_an_item(body) && seen.insert(body.plain_text()));
    new.map(move |body| vec![Change { rule: span.clone(), body: Some(body) }]).chain(others)
}

impl Slips<'_> {
    fn put(&mut self, bytes: Range<usize>, new: &str) {
        self.texts.push(rewritten(self.rule, &[(bytes, new)]));
    }

    /// Leaves out each of some parts in turn, with what joins it to its neighbour.
    fn leave_out_each(&mut self, parts: &[Range<usize>]) {
        for (at, pair) in parts.windows(2).enumerate() {
            if at == 0 {
                self.put(pair[0].start..pair[1].start, "");
            }
            self.put(pair[0].end..pair[1].end, "");
        }
    }

    fn word_before(&self, byte: usize) -> Option<&Name> {
        self.words.iter().rfind(|it| it.span.end <= byte)
    }
}

fn bytes(span: &Span) -> Range<usize> {
    span.start..span.end
}

/// The rule's text with other words at some bytes of its file, which are given in order.
fn rewritten(rule: &Statement, edits: &[(Range<usize>, &str)]) -> String {
    let (whole, mut from, mut text) = (&rule.span.file.text, rule.span.start, String::new());
    for (bytes, new) in edits {
        let kept = &whole[from..bytes.start];
        let is_joint = whole[bytes.end..].starts_with([' ', ',', ':', ')']);
        text += if new.is_empty() && is_joint { kept.trim_end_matches(' ') } else { kept };
        text += new;
        from = bytes.end;
    }
    (text + &whole[from..rule.span.end]).trim().into()
}
