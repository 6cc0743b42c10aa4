//! Which parts of a source a report shows: what is cited, and a little on each side.

use crate::check::{Mark, MarkedSource};
use std::ops::Range;

/// What is kept at each end of a long stretch, in bytes.
const CONTEXT: usize = 300;
/// One that is no longer than this is shown whole.
const SHORT: usize = 2500;

/// The bytes of the text that are left out, in order.
pub fn cuts(source: &MarkedSource) -> Vec<Range<usize>> {
    let is_uncited = |mark| matches!(mark, Mark::Plain | Mark::Unaccounted);
    let runs = source.stretches.chunk_by(|a, b| is_uncited(a.mark) && is_uncited(b.mark));
    let cut = |run: &[crate::check::Stretch]| {
        let (text, start, end) = (&run[0].span.file.text, run[0].span.start, run.last()?.span.end);
        let next_space = |from: usize| {
            let from = text.ceil_char_boundary(from);
            from + text[from..]
                .bytes()
                .take(40)
                .position(|it| it.is_ascii_whitespace())
                .unwrap_or(0)
        };
        (end - start > SHORT).then(|| next_space(start + CONTEXT)..next_space(end - CONTEXT))
    };
    runs.filter_map(cut).collect()
}
