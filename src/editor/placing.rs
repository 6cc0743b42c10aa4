//! Puts new statements into a game, where its writer would.

use super::{Changed, spliced};
use crate::{
    rules::Document,
    syntax::{
        Code, File,
        ast::{Header, Item, Line},
        in_quotes, list,
    },
};

/// Each takes the place of a rule that it cannot stand beside, or that begins as one of `dropped` does.
/// The others go under the rule on the line of the `caret`, or else under the last rule.
pub fn with_statements(
    document: &Document,
    statements: &[String],
    dropped: &[String],
    caret: Option<usize>,
) -> Changed {
    let (mut document, mut caret, mut gone) = (document.clone(), caret, vec![]);
    let mut added = 0;
    for statement in statements {
        let plain = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        if document.tree.lines.iter().any(|it| plain(it.span.text()) == plain(statement)) {
            continue;
        }
        let (text, at) = inserted(&document, statement, caret);
        let tried = edited(&document, text);
        let is_dropped = |it: &&Line| {
            let begins =
                |words: &String| it.span.text().starts_with(words) && statement.starts_with(words);
            it.statement().is_some()
                && dropped.iter().any(begins)
                && !statements.iter().any(|new| new == it.span.text())
        };
        let old =
            rival(&document, &tried, at).or_else(|| document.tree.lines.iter().find(is_dropped));
        added += 1;
        document = match old {
            Some(old) => {
                gone.push(format!("`{}`", old.span.one_line()));
                edited(&document, replaced(&document, old, statement))
            }
            None => {
                caret = Some(tried.tree.file.line_at(at + statement.len()));
                tried
            }
        };
    }
    let said = match (added, &gone[..]) {
        (0, _) => "the game has this already".into(),
        (_, []) => "added to the game".into(),
        _ => format!("written in place of {}", list(gone, "and")),
    };
    Changed { text: document.tree.file.text.clone(), said }
}

pub fn retitled(document: &Document, title: &str) -> String {
    let (text, line) = (&document.tree.file.text, format!("game {}", in_quotes(title)));
    match document.tree.lines.iter().find(|it| matches!(it.item, Item::Header(Header::Game(_)))) {
        Some(old) => spliced(text, old.span.start..old.span.end, &line),
        None => format!("{line}\n{text}"),
    }
}

fn edited(document: &Document, text: String) -> Document {
    document.edited(File::new(&document.tree.file.name, text))
}

/// The text with a statement on a line of its own, and where that begins.
fn inserted(document: &Document, statement: &str, caret: Option<usize>) -> (String, usize) {
    let (file, lines) = (&document.tree.file, &document.tree.lines);
    let rules = || lines.iter().filter(|it| it.statement().is_some() && !it.has_braces());
    let last_line = |it: &Line| file.line_at(it.whole.end);
    let at_caret = rules()
        .find(|it| caret.is_some_and(|caret| (it.whole.line()..=last_line(it)).contains(&caret)));
    let end = match at_caret.or(rules().next_back()) {
        Some(rule) => file.line_range(last_line(rule)).end,
        None => file.text.trim_end().len(),
    };
    let new = match (end, end == file.text.len()) {
        (0, _) => format!("{statement}\n"),
        (_, is_last) => format!("\n{statement}{}", if is_last { "\n" } else { "" }),
    };
    (spliced(&file.text, end..end, &new), end + usize::from(end > 0))
}

/// The line of `document` that the statement at a place of `tried` would repeat.
fn rival<'a>(document: &'a Document, tried: &Document, at: usize) -> Option<&'a Line> {
    let new = tried.tree.lines.iter().position(|it| it.whole.start == at)?;
    let index = |start: usize| {
        tried.tree.lines.iter().position(|it| (it.whole.start..it.whole.end).contains(&start))
    };
    let mistakes = tried.mistakes();
    let old = mistakes.iter().filter(|it| it.code == Code::Duplicate).find_map(|it| {
        let spans = [&it.span, &it.related.first()?.0];
        let [a, b] = spans.map(|it| index(it.start).filter(|_| it.file == tried.tree.file));
        [(a?, b?), (b?, a?)].into_iter().find(|it| it.0 == new).map(|it| it.1)
    })?;
    document.tree.lines.get(old - usize::from(old > new)).filter(|it| it.statement().is_some())
}

/// A citation was made for the old rule, and cannot vouch for the new. It is kept as a comment.
fn replaced(document: &Document, old: &Line, statement: &str) -> String {
    let text = &document.tree.file.text;
    let brace = text[old.whole.end..].find('}').filter(|_| old.has_braces());
    let bytes = old.whole.start..brace.map_or(old.whole.end, |at| old.whole.end + at + 1);
    let kept =
        text[bytes.clone()].lines().filter(|_| !old.citations.is_empty() || old.has_braces());
    spliced(
        text,
        bytes.clone(),
        &(String::from_iter(kept.map(|it| format!("# {it}\n"))) + statement),
    )
}
