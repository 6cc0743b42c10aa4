//! Citations.

use super::{Parts, name, number, only, quoted, unread};
use crate::syntax::{Node, Rule, ast::*};

/// Those of a line. Each quotation between one pair of brackets is a citation of its own.
pub fn citations(line: &mut Parts) -> Vec<Citation> {
    line.each(Rule::citation, citation).concat()
}

fn citation(node: &Node) -> Vec<Citation> {
    let mut parts = Parts::of(node);
    let reason = parts.take(Rule::reason).map(|it| quoted(only(it)));
    let derived = |node: &Node| {
        let mut parts = Parts::of(node);
        let (number, own) = (number(parts.next()), parts.take(Rule::reason));
        let reason = own.map(|it| only(it).string()).or(reason.as_ref().map(|it| it.text.clone()));
        Derived { number, reason: reason.filter(|it| !it.trim().is_empty()) }
    };
    let despite = |node: &Node| {
        let mut parts = Parts::of(node);
        Despite { word: quoted(parts.next()), reason: only(parts.next()).string() }
    };
    let mut witnesses = parts.take(Rule::witness).map(witnesses).unwrap_or_default().into_iter();
    let first = Citation {
        span: node.span.clone(),
        provenance: parts.take(Rule::provenance).map_or(Provenance::Attested, provenance),
        witness: witnesses.next(),
        derived: parts.each(Rule::derived, derived),
        despite: parts.each(Rule::despite, despite),
        translation: Some(parts.each(Rule::translation, |it| only(it).string()).join(" "))
            .filter(|it| !it.trim().is_empty()),
        reason,
    };
    let bare = Citation {
        derived: vec![],
        despite: vec![],
        translation: None,
        reason: None,
        ..first.clone()
    };
    let others = witnesses.map(|it| Citation { witness: Some(it), ..bare.clone() });
    [first].into_iter().chain(others).collect()
}

fn provenance(word: &Node) -> Provenance {
    match word.last().rule {
        Rule::k_inferred => Provenance::Inferred,
        Rule::k_emends => Provenance::Emended,
        Rule::k_borrowed => Provenance::Borrowed,
        Rule::k_assumed => Provenance::Assumed,
        Rule::k_mistaken => Provenance::Mistaken,
        _ => unread(word.last()),
    }
}

/// At least one.
fn witnesses(node: &Node) -> Vec<Witness> {
    let mut parts = Parts::of(node);
    let (source, page) = (name(parts.next()), parts.take(Rule::page));
    let inside = page.and_then(|it| Node::parse(Rule::page_parts, &it.span));
    let mut in_page: Vec<&Node> = inside.iter().flat_map(|it| &it.children).collect();
    in_page.retain(|it| it.rule != Rule::page_word);
    let page = page.map(|it| page_without(it, &in_page)).filter(|it| !it.is_empty());
    let bare = Witness { source, locator: None, clauses: None, ordinal: None, page };
    let mut found: Vec<Witness> = vec![];
    for part in in_page.into_iter().chain(std::iter::from_fn(|| parts.next_if_any())) {
        let with = |locator| Witness { locator: Some(locator), ..bare.clone() };
        match (part.rule, found.last_mut()) {
            (Rule::string, _) => found.push(with(quoted(part))),
            (Rule::quotation, _) => {
                let text = only(part).word().split_whitespace().collect::<Vec<_>>().join(" ");
                found.push(with(Quoted { text, span: part.span.clone() }));
            }
            (Rule::clauses, Some(last)) => {
                last.clauses.get_or_insert(only(part).number() as usize);
            }
            (Rule::ordinal, Some(last)) => _ = last.ordinal.get_or_insert(part.number() as usize),
            _ => unread(part),
        }
    }
    if found.is_empty() { vec![bare] } else { found }
}

/// What a page says besides some of its parts.
fn page_without(page: &Node, parts: &[&Node]) -> String {
    let (file, mut from, mut kept) = (&page.span.file, page.span.start, vec![]);
    for span in parts.iter().map(|it| &it.span).chain([&file.span(page.span.end..page.span.end)]) {
        let between = file.span(from..span.start).word();
        kept.push(between.trim_matches(|c: char| c == ',' || c.is_whitespace()).to_owned());
        from = span.end;
    }
    kept.retain(|it| !it.is_empty());
    kept.join(" ")
}
