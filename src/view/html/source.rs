//! A source's text, with each passage marked by what accounts for it.

use super::links::{Links, passage_id};
use crate::check::{Mark, MarkedSource, Stretch};
use maud::{Markup, html};

/// What is kept at each end of a long stretch that nothing cites, in bytes.
const CONTEXT: usize = 240;

/// What the marks mean.
pub fn key() -> Markup {
    html! {
        span.a-key {
            span.a-cited { "cited" } " "
            span.a-aside { "set aside" } " "
            span.a-unaccounted { "unaccounted for" }
        }
    }
}

pub fn whole(source: &MarkedSource) -> Markup {
    marked(source, &Links::default(), |stretch| runs(stretch, 0..stretch.span.text().len()))
}

/// As [`whole`], without the middle of the long stretches of a supporting source that nothing cites.
pub(super) fn abridged(source: &MarkedSource, links: &Links) -> Markup {
    marked(source, links, |stretch| {
        let text = stretch.span.text();
        if stretch.mark != Mark::Plain || text.len() < 5 * CONTEXT {
            return runs(stretch, 0..text.len());
        }
        let gap = |from: usize| {
            let from = text.ceil_char_boundary(from);
            from + text[from..].find(char::is_whitespace).unwrap_or(0)
        };
        let tail = gap(text.len() - CONTEXT);
        let head = gap(CONTEXT).min(tail);
        html! { (runs(stretch, 0..head)) " […] " (runs(stretch, tail..text.len())) }
    })
}

fn marked(source: &MarkedSource, links: &Links, show: impl Fn(&Stretch) -> Markup) -> Markup {
    let lines = |index: usize| source.stretches.get(index).map_or(&[][..], |it| &it.lines);
    let mark = |index: usize, stretch: &Stretch| {
        let not_in = |other| stretch.lines.iter().filter(move |line| !lines(other).contains(line));
        let class = match stretch.mark {
            Mark::Cited => "a-cited",
            Mark::SetAside => "a-aside",
            Mark::Unaccounted => "a-unaccounted",
            Mark::Plain => return show(stretch),
        };
        html! {
            span class=(class) data-line=[stretch.lines.first().map(|it| it.line())] {
                @for line in not_in(index.wrapping_sub(1)) {
                    a id=(passage_id(&stretch.span, source, line)) {}
                }
                (show(stretch))
            }
            (links.to_lines(not_in(index + 1)))
        }
    };
    html! {
        div.a-source {
            @for (index, stretch) in source.stretches.iter().enumerate() { (mark(index, stretch)) }
        }
    }
}

/// Lines are run together, but a blank one parts two paragraphs.
fn runs(stretch: &Stretch, bytes: std::ops::Range<usize>) -> Markup {
    let mut end = stretch.span.start + bytes.start;
    let runs = stretch.span.text()[bytes].split_inclusive("\n\n").map(|run| {
        end += run.len();
        (end - run.len(), run)
    });
    html! {
        @for (start, run) in runs {
            span data-start=(start) { (run) }
            @if run.ends_with("\n\n") { span.a-break {} }
        }
    }
}
