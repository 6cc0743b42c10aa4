//! A source's text, with each passage marked by what accounts for it.

use super::{
    excerpt,
    links::{Links, passage_id},
};
use crate::{
    check::{Mark, MarkedSource, Stretch},
    syntax::Span,
};
use maud::{Markup, html};
use std::ops::Range;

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
    marked(source, &Links::for_editor(), &[])
}

/// As [`whole`], without the middle of each long stretch that nothing cites.
pub(super) fn abridged(source: &MarkedSource, links: &Links) -> Markup {
    marked(source, links, &excerpt::cuts(source))
}

fn marked(source: &MarkedSource, links: &Links, cuts: &[Range<usize>]) -> Markup {
    let cut_in = |span: &Span| {
        cuts.get(cuts.partition_point(|it| it.end <= span.start)).filter(|it| it.start < span.end)
    };
    let show = |Stretch { span, .. }: &Stretch| match cut_in(span) {
        None => runs(span, span.start..span.end),
        Some(cut) => html! {
            (runs(span, span.start..cut.start.max(span.start)))
            @if cut.start >= span.start { (omission(span, cut)) }
            (runs(span, cut.end.min(span.end)..span.end))
        },
    };
    let is_shown = |it: &(usize, &Stretch)| {
        cut_in(&it.1.span).is_none_or(|cut| cut.start >= it.1.span.start || cut.end < it.1.span.end)
    };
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
            @for (index, stretch) in source.stretches.iter().enumerate().filter(is_shown) { (mark(index, stretch)) }
        }
    }
}

/// How much is left out, and the page on which the text goes on.
fn omission(span: &Span, cut: &Range<usize>) -> Markup {
    let words = span.file.text[cut.clone()].split_whitespace().count();
    let page = span.file.pages.of(cut.end..cut.end).map(|it| it.described());
    html! { " [… about " (words) " words are left out" @if let Some(page) = page { "; " (page) } " …] " }
}

/// Lines are run together, but a blank one parts two paragraphs.
fn runs(span: &Span, bytes: Range<usize>) -> Markup {
    let mut end = bytes.start;
    let runs = span.file.text[bytes].split_inclusive("\n\n").map(|run| {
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
