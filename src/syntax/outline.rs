//! Cuts a file into lines and blocks, and parses each line by the rule for its block.

use super::{
    Code, Diagnostic, File, Node, Rule, Span, Taken,
    errors::{self, Misread, Names, explain},
    node::Grammar,
    spelling::names_given,
};
use crate::limits;
use pest::Parser;
use std::{iter::Peekable, sync::Arc, vec};

/// What could be read of a file, and what could not.
#[derive(Debug)]
pub struct Tree {
    pub file: Arc<File>,
    pub lines: Vec<Line>,
    /// The comments that stand outside lines.
    pub comments: Vec<Span>,
    pub errors: Vec<Diagnostic>,
    /// The lines that were left out because of an error.
    pub unread: Vec<Span>,
    /// With those of the game that it is based on.
    pub taken: Taken,
    pub names: Vec<String>,
}

/// A statement, an option, a row of a drawn board or a line of an example.
#[derive(Clone, Debug)]
pub struct Line {
    /// A `statement_line`, `option_line`, `row_line` or `script_line`.
    pub node: Node,
    /// The lines between the braces that follow it.
    pub block: Vec<Line>,
}

impl Tree {
    /// Every line, those between braces included, in the order of the text.
    pub fn all_lines(&self) -> Vec<&Line> {
        let (mut found, mut pending) = (vec![], Vec::from_iter(self.lines.iter().rev()));
        while let Some(line) = pending.pop() {
            found.push(line);
            pending.extend(line.block.iter().rev());
        }
        found
    }
}

impl Line {
    /// The line without its `replace`, label and citations.
    pub fn body(&self) -> &Node {
        let is_body =
            |node: &&Node| !matches!(node.rule, Rule::k_replace | Rule::label | Rule::citation);
        self.node.children.iter().find(is_body).unwrap_or(&self.node)
    }

    /// The rule for the lines of the block that this line opens, if it opens one.
    fn block_rule(&self) -> Option<Rule> {
        let body = self.body();
        match body.rule {
            Rule::choice if !body.has(Rule::bounds) => Some(Rule::option_line),
            Rule::board if !body.has(Rule::name) => Some(Rule::row_line),
            Rule::option | Rule::with_players => Some(Rule::statement_line),
            Rule::example => Some(Rule::script_line),
            _ => None,
        }
    }
}

pub fn parse(file: Arc<File>) -> Tree {
    parse_beside(file, &Taken::default())
}

/// `inherited` are the names that come from the game that it is based on.
pub fn parse_beside(file: Arc<File>, inherited: &Taken) -> Tree {
    let (mut tree, errors) = read(file, inherited);
    if !errors.is_empty() {
        let names = Names::of(&tree.all_lines());
        tree.errors = errors.into_iter().map(|error| error.explained(&names)).collect();
        tree.errors.sort_by_key(|error| error.span.start);
    }
    tree
}

/// The tree, and its errors as yet unexplained.
fn read(file: Arc<File>, inherited: &Taken) -> (Tree, Vec<Error>) {
    let whole = file.span(0..file.text.len());
    let mut tree = Tree {
        file: file.clone(),
        lines: vec![],
        comments: vec![],
        errors: vec![],
        unread: vec![],
        taken: Taken::default(),
        names: vec![],
    };
    if file.text.len() > limits::FILE_BYTES {
        tree.errors.push(Diagnostic::limit(
            &file.span(0..0),
            "bytes in a game file",
            limits::FILE_BYTES,
        ));
        tree.unread.push(whole);
        return (tree, vec![]);
    }
    let outline = Grammar::parse(Rule::outline, &file.text)
        .into_iter()
        .flatten()
        .flat_map(|pair| pair.into_inner());
    let (comments, tokens): (Vec<_>, Vec<_>) = outline
        .filter(|pair| pair.as_rule() != Rule::EOI)
        .map(|pair| (pair.as_rule(), whole.of(pair.as_str())))
        .partition(|(rule, _)| *rule == Rule::comment);
    tree.comments = comments.into_iter().map(|(_, span)| span).collect();
    let count = |brace| tokens.iter().filter(|(rule, _)| *rule == brace).count();
    let unclosed = count(Rule::open_brace).saturating_sub(count(Rule::close_brace));
    let read = |taken: Option<Taken>| {
        let (tokens, (errors, unread, open)) =
            (tokens.clone().into_iter().peekable(), Default::default());
        let mut reader = Reader { tokens, errors, unread, open, unclosed, taken };
        (reader.block(Rule::statement_line, None), reader)
    };
    let mut reader;
    (tree.lines, reader) = read(None);
    // Only now is it known which words are the author's, and which are numbers.
    tree.taken = Taken::among(names_given(&tree.all_lines()).into_iter()).with(inherited);
    if !reader.errors.is_empty()
        || tree.all_lines().iter().any(|it| tree.taken.is_misread(&it.node))
    {
        (tree.lines, reader) = read(Some(tree.taken.clone()));
    }
    tree.unread = reader.unread;
    tree.names = names_given(&tree.all_lines());
    (tree, reader.errors)
}

/// The lines of a file that do not parse, with what may have been meant.
pub fn misread_lines(file: &Arc<File>, taken: &Taken) -> Vec<Misread> {
    let (tree, errors) = read(file.clone(), taken);
    let names = Names::of(&tree.all_lines());
    let misread = |error| match error {
        Error::Unparsed(rule, line) => errors::misread(rule, &line, &names),
        Error::Explained(_) => None,
    };
    errors.into_iter().filter_map(misread).collect()
}

/// Where the last line of a text begins, and the rule of the block that it stands in.
pub fn last_line(text: &str) -> Option<(Rule, usize)> {
    let whole = File::new("", text).span(0..text.len());
    let (mut open, mut last) = (vec![], None::<(Option<Rule>, Span)>);
    for pair in Grammar::parse(Rule::outline, text).ok()?.flat_map(|it| it.into_inner()) {
        let span = whole.file.span(pair.as_span().start()..pair.as_span().end());
        match pair.as_rule() {
            Rule::line => last = Some((*open.last().unwrap_or(&Some(Rule::statement_line)), span)),
            Rule::open_brace => open.push(last.take().and_then(|(rule, line)| {
                Line { node: parse_line(rule?, &line, None).ok()?, block: vec![] }.block_rule()
            })),
            Rule::close_brace => drop((open.pop(), last.take())),
            _ => {}
        }
    }
    let (rule, line) = last.filter(|it| check_size(&it.1).is_ok())?;
    Some((rule?, line.start))
}

/// Reads the name, faces or value of a throw, as an example or the command line gives it.
pub fn parse_thrown(span: &Span) -> Result<Node, Diagnostic> {
    let line = parse_line(Rule::thrown_line, span, None);
    line.map(|line| line.last().clone()).map_err(|error| error.explained(&Names::default()))
}

enum Error {
    Explained(Diagnostic),
    /// A line that is not written by its rule. Explaining it waits until the other lines are read.
    Unparsed(Rule, Span),
}

impl Error {
    fn explained(self, names: &Names) -> Diagnostic {
        match self {
            Error::Explained(diagnostic) => diagnostic,
            Error::Unparsed(rule, line) => explain(rule, &line, names),
        }
    }
}

struct Reader {
    tokens: Peekable<vec::IntoIter<(Rule, Span)>>,
    errors: Vec<Error>,
    unread: Vec<Span>,
    /// The line rules of the blocks around the one being read.
    open: Vec<Rule>,
    /// How many `}` the file lacks, less those already reported.
    unclosed: usize,
    /// None while numbers in words are read as names.
    taken: Option<Taken>,
}

impl Reader {
    fn block(&mut self, rule: Rule, brace: Option<&Span>) -> Vec<Line> {
        let mut lines = vec![];
        while let Some((token, span)) = self.tokens.peek().cloned() {
            if self.errors.len() >= limits::ERRORS {
                self.unread.push(span.file.span(span.start..span.file.text.len()));
                self.tokens.by_ref().for_each(drop);
                return lines;
            }
            let parsed =
                (token == Rule::line).then(|| parse_line(rule, &span, self.taken.as_ref()));
            if brace.is_some_and(|brace| self.unclosed > 0 || brace.text() != "{")
                && parsed.as_ref().is_some_and(|parsed| self.belongs_outside(parsed, &span))
            {
                break;
            }
            self.tokens.next();
            match parsed {
                Some(Ok(node)) => lines.push(self.with_block(Line { node, block: vec![] })),
                Some(Err(error)) => {
                    self.errors.push(error);
                    self.unread.push(span);
                    if let Some((_, brace)) =
                        self.tokens.next_if(|(token, _)| *token == Rule::open_brace)
                    {
                        self.skip_block(&brace);
                    }
                }
                None if token == Rule::close_brace && brace.is_some() => return lines,
                None if token == Rule::close_brace => {
                    self.error(&span, "this `}` closes nothing", "remove it")
                }
                None => {
                    let hint = "braces follow a `reading`, a `variant`, an option, an `example` or a drawn `board`";
                    self.error(&span, "this `{` follows a line that takes no braces", hint);
                    self.skip_block(&span);
                }
            }
        }
        if let Some(brace) = brace {
            self.unclosed = self.unclosed.saturating_sub(usize::from(brace.text() == "{"));
            let mut error = Diagnostic::error(
                Code::Syntax,
                brace,
                "this `{` is never closed",
                "write `}` after its last line",
            );
            if let Some((_, next)) = self.tokens.peek() {
                error = error.with_related(next, "the `}` probably belongs before this line");
            }
            self.errors.push(Error::Explained(error));
        }
        lines
    }

    /// Whether a line makes sense only in the enclosing block: the sign of a forgotten `}`.
    fn belongs_outside(&self, parsed: &Result<Node, Error>, span: &Span) -> bool {
        match parsed {
            Ok(node) => node.has(Rule::choice),
            Err(_) => self.open.last().is_some_and(|&outer| match reads_as(outer, span) {
                // Any lone word reads as an option, so ask also for its brace.
                true if outer == Rule::option_line => {
                    span.file.text[span.end..].trim_start().starts_with('{')
                }
                other => other,
            }),
        }
    }

    fn with_block(&mut self, mut line: Line) -> Line {
        let Some(rule) = line.block_rule() else { return line };
        match self.tokens.next_if(|(token, _)| *token == Rule::open_brace) {
            Some((_, brace)) if self.open.len() >= limits::BLOCK_DEPTH => {
                self.error(
                    &brace,
                    "these blocks are nested too deeply",
                    "move this one out of the others",
                );
                self.skip_block(&brace);
            }
            Some((_, brace)) => {
                self.open.push(line.node.rule);
                line.block = self.block(rule, Some(&brace));
                self.open.pop();
            }
            None => {
                let span = &line.node.span;
                let hint =
                    "end this line with `{`, and write `}` after the lines that belong to it";
                self.error(&span.file.span(span.end..span.end), "a `{` is missing here", hint);
                // Read on as if it were there, or each line of the block would be an error too.
                let is_inside =
                    |(token, span): &(Rule, Span)| *token == Rule::line && reads_as(rule, span);
                if self.tokens.peek().is_some_and(is_inside)
                    && self.open.len() < limits::BLOCK_DEPTH
                {
                    let errors = self.errors.len();
                    self.open.push(line.node.rule);
                    line.block = self.block(rule, Some(&line.node.span));
                    self.open.pop();
                    self.errors.truncate(errors);
                }
            }
        }
        line
    }

    fn skip_block(&mut self, brace: &Span) {
        let (mut depth, mut end) = (1, brace.end);
        while depth > 0
            && let Some((token, span)) = self.tokens.next()
        {
            depth += i32::from(token == Rule::open_brace) - i32::from(token == Rule::close_brace);
            end = span.end;
        }
        self.unread.push(brace.file.span(brace.start..end));
    }

    fn error(&mut self, span: &Span, message: &str, hint: &str) {
        self.errors.push(Error::Explained(Diagnostic::error(Code::Syntax, span, message, hint)));
    }
}

fn reads_as(rule: Rule, span: &Span) -> bool {
    check_size(span).is_ok() && Grammar::parse(rule, span.text()).is_ok()
}

fn parse_line(rule: Rule, span: &Span, taken: Option<&Taken>) -> Result<Node, Error> {
    check_size(span).map_err(Error::Explained)?;
    let node = taken.map_or_else(|| Node::parse(rule, span), |taken| taken.parse(rule, span));
    let node = node.ok_or_else(|| Error::Unparsed(rule, span.clone()))?;
    let too_large = |node: &&Node| node.rule == Rule::number && node.word().len() > limits::DIGITS;
    match node.descendants().into_iter().find(too_large) {
        Some(number) => Err(Error::Explained(Diagnostic::limit(
            &number.span,
            "digits in a number",
            limits::DIGITS,
        ))),
        None => Ok(node),
    }
}

/// Refuses, before the parser sees it, a line that would take it too deep.
pub fn check_size(span: &Span) -> Result<(), Diagnostic> {
    let (text, start) = (span.text(), span.file.span(span.start..span.start));
    if text.len() > limits::LINE_BYTES {
        return Err(Diagnostic::limit(&start, "bytes in one statement", limits::LINE_BYTES));
    }
    let uncommented: Vec<&str> = text.lines().filter_map(|line| line.split('#').next()).collect();
    let uncommented = uncommented.join(" ");
    if depth(uncommented.split(['"', '“', '”']).next().unwrap_or_default()) > limits::NESTING {
        return Err(Diagnostic::limit(&start, "conditions inside one another", limits::NESTING));
    }
    Ok(())
}

/// The most brackets and nesting words that can be open at once. Outside brackets, `and`, `or` and a comma close them all.
fn depth(text: &str) -> usize {
    const NESTING: [&str; 6] = ["where", "step", "steps", "with", "by", "of"];
    let (mut open, mut outer, mut deepest) = (0, vec![], 0);
    let words = super::token::words(text);
    for (at, word) in words.iter().enumerate() {
        let is_or_more = || words.get(at + 1).is_some_and(|next| next.is("more"));
        if word.is("(") {
            open += 1;
            outer.push(open);
        } else if word.is(")") {
            // A word before the bracket may still be open.
            open = outer.pop().map_or(open, |open| open - 1);
        } else if NESTING.iter().any(|it| word.is(it)) {
            open += 1;
        } else if word.is(",") || word.is("and") || word.is("or") && !is_or_more() {
            open = outer.last().copied().unwrap_or(0);
        }
        deepest = deepest.max(open);
    }
    deepest
}

#[cfg(test)]
mod tests;
