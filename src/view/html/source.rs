//! A source's text, with each passage marked by what accounts for it.

use super::{
    Escaped, each,
    links::{Links, passage_id},
};
use crate::check::{Mark, MarkedSource, Stretch};

/// What is kept at each end of a long stretch that nothing cites, in bytes.
const CONTEXT: usize = 240;

pub(super) const KEY: &str = "<span class=\"a-key\"><span class=\"a-cited\">cited</span> \
    <span class=\"a-aside\">set aside</span> \
    <span class=\"a-unaccounted\">unaccounted for</span></span>";

/// The whole text, word for word.
pub fn source(source: &MarkedSource) -> String {
    marked(source, &Links::default(), |stretch| runs(stretch, 0..stretch.span.text().len()))
}

/// As [`source`], without the middle of the long stretches of a supporting source that nothing cites.
pub(super) fn abridged(source: &MarkedSource, links: &Links) -> String {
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
        runs(stretch, 0..gap(CONTEXT).min(tail)) + " […] " + &runs(stretch, tail..text.len())
    })
}

fn marked(source: &MarkedSource, links: &Links, show: impl Fn(&Stretch) -> String) -> String {
    let lines = |index: usize| source.stretches.get(index).map_or(&[][..], |it| &it.lines);
    let text = each(source.stretches.iter().enumerate(), |(index, stretch)| {
        let not_in = |other| stretch.lines.iter().filter(move |line| !lines(other).contains(line));
        let anchors = each(not_in(index.wrapping_sub(1)), |line| {
            format!("<a id=\"{}\"></a>", Escaped(&passage_id(&stretch.span, source, line)))
        });
        let class = match stretch.mark {
            Mark::Cited => "a-cited",
            Mark::SetAside => "a-aside",
            Mark::Unaccounted => "a-unaccounted",
            Mark::Plain => return show(stretch),
        };
        let line = each(stretch.lines.first(), |line| format!(" data-line=\"{}\"", line.line()));
        let (words, onward) = (show(stretch), links.to_lines(not_in(index + 1)));
        format!("<span class=\"{class}\"{line}>{anchors}{words}</span>{onward}")
    });
    format!("<div class=\"a-source\">{text}</div>\n")
}

/// Lines are run together, but a blank one parts two paragraphs.
fn runs(stretch: &Stretch, bytes: std::ops::Range<usize>) -> String {
    let mut start = stretch.span.start + bytes.start;
    each(stretch.span.text()[bytes].split_inclusive("\n\n"), |run| {
        let pause = if run.ends_with("\n\n") { "<span class=\"a-break\"></span>" } else { "" };
        start += run.len();
        format!("<span data-start=\"{}\">{}</span>{pause}", start - run.len(), Escaped(run))
    })
}
