//! A game's text with only what it takes to play it, and so with none of a source's words.

use super::{
    ast::{Header, Item, Tree},
    highlight::{Highlight, highlight},
};
use std::ops::Range;

/// Without comments, citations, sources, what is set aside, and examples. Every rule stays on its line.
pub fn bare(tree: &Tree) -> String {
    let mut bytes = tree.file.text.clone().into_bytes();
    for (range, kind) in highlight(&tree.file.text) {
        if matches!(kind, Highlight::Comment | Highlight::Citation) {
            blank(&mut bytes, range);
        }
    }
    for line in tree.all_lines() {
        let whole = &line.whole;
        let range = match &line.item {
            Item::Header(Header::Source(_)) | Item::SetAside(_) => whole.start..whole.end,
            Item::Example(example) => {
                let last = example.lines.last().map_or(whole.end, |it| it.span.end);
                let brace = bytes[last..].iter().position(|&it| it == b'}');
                whole.start..brace.map_or(last, |at| last + at + 1)
            }
            // A citation may run over several lines.
            Item::Header(_) | Item::Drop(_) | Item::Statement { .. } => line.span.end..whole.end,
            Item::Choice(_) | Item::WithPlayers { .. } => continue,
        };
        blank(&mut bytes, range);
    }
    String::from_utf8_lossy(&bytes).lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn blank(bytes: &mut [u8], range: Range<usize>) {
    bytes[range].iter_mut().filter(|it| **it != b'\n').for_each(|it| *it = b' ');
}
