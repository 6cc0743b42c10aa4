//! Recognises what an editor or transcriber added to a text. Marks of a single character, such as
//! `_` and `*`, need no help: they are not letters.

use super::fold::{after_prefix, has_prefix};
use super::pages::page_mark_at;

/// A mark that is never closed must cost no more than this, and must not swallow the book.
const LONGEST_NOTE: usize = 1000;
const LONGEST_MARK: usize = 32;

/// The length of the markup that `rest` starts with, if it starts with any.
pub fn markup_length(rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'!', b'[', ..] => image(rest),
        [b']', b'(', ..] => link_target(rest),
        [b'[', ..] => note(rest)
            .or_else(|| reference_mark(rest, b']'))
            .or_else(|| Some(page_mark_at(rest)?.length)),
        [b'{', ..] => reference_mark(rest, b'}'),
        [b'<', ..] => html_tag(rest),
        [b'&', ..] => html_entity(rest),
        _ => None,
    }
}

/// The length up to and including the first `close`.
fn through(rest: &str, close: u8, limit: usize) -> Option<usize> {
    rest.bytes().take(limit).position(|byte| byte == close).map(|at| at + 1)
}

fn image(rest: &str) -> Option<usize> {
    let bracket = through(rest, b']', LONGEST_NOTE)? - 1;
    Some(bracket + link_target(&rest[bracket..])?)
}

fn link_target(rest: &str) -> Option<usize> {
    rest.starts_with("](").then(|| through(rest, b')', LONGEST_NOTE))?
}

fn note(rest: &str) -> Option<usize> {
    // A footnote's words may state a rule, so only its label goes.
    if has_prefix(rest, "[Footnote") {
        return through(rest, b':', LONGEST_MARK);
    }
    let openings = ["[Illustration", "[Sidenote", "[Blank Page"];
    openings.iter().find(|opening| has_prefix(rest, opening))?;
    let mut depth = 0;
    let close = rest.bytes().take(LONGEST_NOTE).position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    });
    close.map(|at| at + 1)
}

/// A footnote mark such as `[12]`, `[A]` or `[^note]`, or a page mark such as `[Pg 12]`.
fn reference_mark(rest: &str, close: u8) -> Option<usize> {
    let length = through(rest, close, LONGEST_MARK)?;
    let inside = &rest[1..length - 1];
    let after = &rest[length..];
    let is_page = |prefix: &&str| {
        let number = after_prefix(inside, prefix).unwrap_or_default();
        number.trim_start().starts_with(|c: char| c.is_ascii_digit())
    };
    let is_mark = inside.starts_with('^')
        || inside.bytes().all(|byte| byte.is_ascii_digit())
        || (inside.len() == 1 && !after.starts_with(char::is_alphabetic))
        || ["p", "p.", "pg", "pg.", "page", "v."].iter().any(is_page);
    let is_link_text = after.starts_with('(') && !after.starts_with("(#");
    (is_mark && !is_link_text).then(|| length + anchor(&rest[length - 1..]))
}

/// The length of the target of a footnote mark that is also a link, as in `[3](#note)`.
fn anchor(from_bracket: &str) -> usize {
    link_target(from_bracket).map_or(0, |length| length - 1)
}

fn html_tag(rest: &str) -> Option<usize> {
    const TAGS: [&str; 12] =
        ["a", "b", "br", "div", "em", "i", "p", "sc", "span", "strong", "tb", "u"];
    let inside = rest[1..].strip_prefix('/').unwrap_or(&rest[1..]);
    let name =
        &inside[..inside.bytes().take(LONGEST_MARK).take_while(u8::is_ascii_alphabetic).count()];
    let is_tag = inside.starts_with("!--") || TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
    is_tag.then(|| through(rest, b'>', LONGEST_NOTE))?
}

fn html_entity(rest: &str) -> Option<usize> {
    let length = through(rest, b';', 8)?;
    let name = &rest[1..length - 1];
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'#');
    (is_name && name.len() >= 2).then_some(length)
}
