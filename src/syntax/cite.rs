//! Finds where a citation goes in a statement, and where the parts of a `source` line are.

use super::{File, Line, Node, Rule, Span, parse};

/// The text with `citation`, brackets included, at the end of the statement on a line (counted from 1).
/// A row of a board or a line of an example stands for the whole.
/// `None` if no statement is there, or if `citation` is not one citation.
pub fn append_citation(text: &str, line: usize, citation: &str) -> Option<String> {
    let alone = parse(File::new("", format!("bank throws {citation}")));
    let cited = alone.lines.first()?.node.child(Rule::citation)?;
    if cited.span.text() != citation {
        return None;
    }
    let tree = parse(File::new("", text));
    let end = statement_at(&tree.lines, line)?.node.span.end;
    Some(format!("{} {citation}{}", &text[..end], &text[end..]))
}

/// The clauses of a `source` line that begin with one of some keywords.
pub fn source_clauses(line: &Span, keywords: &[&str]) -> Vec<Span> {
    let Some(line) = Node::parse(Rule::statement_line, line) else { return vec![] };
    let is_wanted = |it: &&Node| {
        it.children.first().is_some_and(|it| keywords.contains(&&*it.word().to_lowercase()))
    };
    let clauses = line.all(Rule::source).flat_map(|it| &it.children);
    clauses.filter(is_wanted).map(|it| it.span.clone()).collect()
}

fn statement_at(lines: &[Line], number: usize) -> Option<&Line> {
    let is_on = |line: &Line| {
        let span = &line.node.span;
        (span.line()..=span.file.line_at(span.end)).contains(&number)
    };
    let is_part = |line: &Line| matches!(line.node.rule, Rule::row_line | Rule::script_line);
    lines.iter().find_map(|line| match statement_at(&line.block, number) {
        Some(inner) if is_part(inner) => Some(line),
        inner => inner.or(is_on(line).then_some(line)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "safe 1,\n  2 # why\n\nreading r {\n  a default { bank throws }\n}\nexample \"e\" {\n  expect draw\n}\n";

    #[test]
    fn a_citation_goes_at_the_end_of_its_statement() {
        for (line, before) in [(1, "  2"), (2, "  2"), (5, "bank throws"), (8, "example \"e\"")] {
            let expected = TEXT.replace(before, &format!("{before} [note \"a ... b\"]"));
            assert_eq!(append_citation(TEXT, line, "[note \"a ... b\"]"), Some(expected));
        }
    }

    #[test]
    fn only_a_citation_is_added_and_only_to_a_statement() {
        assert_eq!(append_citation(TEXT, 3, "[assumed]"), None);
        assert_eq!(append_citation(TEXT, 99, "[assumed]"), None);
        assert_eq!(append_citation(TEXT, 1, "[assumed]\nplayers 3"), None);
        assert_eq!(append_citation(TEXT, 1, "[note \"open]"), None);
    }
}
