//! Lays a file out afresh, keeping its meaning, its comments and its line breaks.

use super::{
    Code, Diagnostic, File, Line, Node, Rule, Tree, parse,
    token::{Kind, Token, tokens, words},
};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::Arc};
use unicode_width::UnicodeWidthStr;

const INDENT: usize = 2;
/// A statement wider than this does not push its neighbours' citations to the right.
const WIDEST_ALIGNED: usize = 56;

/// The text of a file, formatted. Fails with its mistakes of syntax, if it has any.
pub fn format(file: &Arc<File>) -> Result<String, Vec<Diagnostic>> {
    let tree = parse(file.clone());
    if !tree.errors.is_empty() {
        return Err(tree.errors);
    }
    let text = align(&Layout::of(&tree).rows());
    let again = parse(File::new("", text.as_str()));
    if !again.errors.is_empty() || meaning(&again) != meaning(&tree) {
        let message = "this file cannot be formatted without changing what it says";
        let hint = "it is left as it was, and works as it did";
        return Err(vec![Diagnostic::error(Code::Syntax, &file.span(0..0), message, hint)]);
    }
    Ok(text)
}

/// All that formatting must keep: the shape of the tree, its words, and the comments.
fn meaning(tree: &Tree) -> Vec<(Rule, usize, Vec<String>)> {
    let of_node = |node: &Node| {
        let words = match node.rule {
            Rule::string => vec![node.string()],
            _ if node.children.is_empty() => {
                words(node.span.text()).iter().map(straightened).collect()
            }
            _ => vec![],
        };
        (node.rule, node.children.len(), words)
    };
    let mut meaning = vec![];
    for line in tree.all_lines() {
        meaning.push((Rule::line, line.block.len(), vec![]));
        meaning.extend(line.node.descendants().into_iter().map(of_node));
    }
    let comments = tokens(&tree.file.text).into_iter().filter(|token| token.kind == Kind::Comment);
    meaning.push((Rule::comment, 0, comments.map(|token| token.text.into()).collect()));
    meaning
}

/// A line of the result.
#[derive(Default)]
struct Row {
    /// With its indentation.
    code: String,
    /// What is aligned with the rows around: the citations that end it, and a comment.
    margin: String,
}

/// What the tree says about the tokens.
struct Layout<'a> {
    text: &'a str,
    /// Every line of the tree, in order.
    statements: Vec<Range<usize>>,
    /// Positions, moves and pages, whose punctuation is their own.
    verbatim: Vec<Range<usize>>,
    /// For the cell of a drawn board that ends at a byte, the blanks that fill its column.
    padding: FxHashMap<usize, usize>,
}

impl<'a> Layout<'a> {
    fn of(tree: &'a Tree) -> Layout<'a> {
        let lines = tree.all_lines();
        let bytes = |node: &Node| node.span.start..node.span.end;
        let nodes = lines.iter().flat_map(|line| line.node.descendants());
        let verbatim =
            nodes.filter(|node| matches!(node.rule, Rule::notation | Rule::move_text | Rule::page));
        let boards = lines.iter().filter(|line| line.body().rule == Rule::board);
        Layout {
            text: &tree.file.text,
            statements: lines.iter().map(|line| bytes(&line.node)).collect(),
            verbatim: verbatim.map(bytes).collect(),
            padding: boards.flat_map(|board| padding(&board.block)).collect(),
        }
    }

    fn rows(&self) -> Vec<Row> {
        let (mut rows, mut depth) = (vec![], 0usize);
        let (mut may_be_blank, mut is_after_blank) = (false, false);
        for line in tokens(self.text).split(|token| token.kind == Kind::LineBreak) {
            let (Some(first), Some(last)) = (line.first(), line.last()) else {
                is_after_blank = true;
                continue;
            };
            if is_after_blank && may_be_blank && !first.is("}") {
                rows.push(Row::default());
            }
            (may_be_blank, is_after_blank) = (!last.is("{"), false);
            let continues = is_inside(&self.statements, first.start);
            let level = depth.saturating_sub(usize::from(first.is("}"))) + usize::from(continues);
            rows.push(self.row(line, level));
            let count = |brace| line.iter().filter(|token| token.is(brace)).count();
            depth = (depth + count("{")).saturating_sub(count("}"));
        }
        rows
    }

    fn row(&self, line: &[Token], level: usize) -> Row {
        let (code, comment) =
            line.split_at(line.partition_point(|token| token.kind != Kind::Comment));
        // In a block on one line, a citation stays beside what it cites.
        let is_one_statement = !code.iter().any(|token| token.is("}"));
        let cited =
            code.iter().position(|token| token.is("[")).filter(|&at| at > 0 && is_one_statement);
        let (code, citations) = code.split_at(cited.unwrap_or(code.len()));
        let mut parts = [code, citations, comment].map(|part| self.join(part)).to_vec();
        parts.retain(|part| !part.is_empty());
        Row { code: " ".repeat(level * INDENT) + &parts.remove(0), margin: parts.join("  ") }
    }

    fn join(&self, tokens: &[Token]) -> String {
        let mut text = tokens.first().map(straightened).unwrap_or_default();
        for pair in tokens.windows(2) {
            text += &" ".repeat(self.gap(&pair[0], &pair[1]));
            text += &straightened(&pair[1]);
        }
        text
    }

    fn gap(&self, before: &Token, after: &Token) -> usize {
        let as_written = usize::from(before.end() < after.start);
        let is_spaced = |token: &Token| {
            matches!(
                token.text,
                "=" | "|" | "<" | ">" | "<=" | ">=" | "!=" | "≤" | "≥" | "≠" | "{" | "}"
            ) || token.kind == Kind::Quoted
        };
        match (before.text, after.text) {
            _ if is_inside(&self.verbatim, after.start) => as_written,
            (_, "}") => usize::from(!before.is("{")),
            _ if self.padding.contains_key(&before.end()) => 1 + self.padding[&before.end()],
            (_, "," | ":" | ")" | "]") | ("(" | "[", _) => 0,
            ("," | ":", _) | (_, "[") => 1,
            _ if is_spaced(before) || is_spaced(after) => 1,
            _ => as_written,
        }
    }
}

/// Whether a byte is in one of these ranges, after its start.
fn is_inside(ranges: &[Range<usize>], byte: usize) -> bool {
    ranges[..ranges.partition_point(|range| range.start < byte)]
        .last()
        .is_some_and(|range| byte < range.end)
}

fn padding(rows: &[Line]) -> Vec<(usize, usize)> {
    let cells = || rows.iter().flat_map(|row| row.node.children.iter().enumerate());
    let mut widths = FxHashMap::<usize, usize>::default();
    for (column, cell) in cells() {
        let widest = widths.entry(column).or_default();
        *widest = cell.span.text().width().clamp(*widest, WIDEST_ALIGNED.max(*widest));
    }
    let fill = |(column, cell): (usize, &Node)| {
        (cell.span.end, widths[&column].saturating_sub(cell.span.text().width()))
    };
    cells().map(fill).collect()
}

/// A word processor's quotation marks and apostrophes, as a keyboard has them.
fn straightened(token: &Token) -> String {
    match token.kind {
        Kind::Quoted => {
            let mut inside = token.text.chars();
            inside.next();
            inside.next_back();
            format!("\"{}\"", inside.as_str())
        }
        Kind::Word => token.text.replace('’', "'"),
        _ => token.text.into(),
    }
}

/// Each paragraph has one column for its citations and comments.
fn align(rows: &[Row]) -> String {
    let mut text = String::new();
    for paragraph in rows.split_inclusive(|row| row.code.is_empty()) {
        let widths =
            paragraph.iter().filter(|row| !row.margin.is_empty()).map(|row| row.code.width());
        let column = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        for row in paragraph {
            text += &row.code;
            if !row.margin.is_empty() {
                text += &" ".repeat(2 + column.saturating_sub(row.code.width()));
                text += &row.margin;
            }
            text.push('\n');
        }
    }
    text
}
