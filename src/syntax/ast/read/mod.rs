//! Builds the typed syntax from the parser's tree. The parser has accepted all that comes here.
//!
//! It is the one place where the grammar's rules are given a meaning. A rule or a part that it does not
//! know stops the program instead of passing for another, and the frozen games, which must use every
//! form of the grammar, bring that out in the tests.

mod citations;
mod equipment;
mod examples;
mod exprs;
mod lines;
mod places;
mod play;
#[cfg(test)]
mod shortenings;

use super::{Fall, Name, Number, Quoted, Statement, Tree, Walk};
use crate::syntax::{Diagnostic, File, Node, Rule, Span, Taken, outline};
use std::sync::Arc;

impl Tree {
    pub fn read(file: Arc<File>) -> Tree {
        Tree::read_beside(file, &Taken::default())
    }

    /// For a file that is based on a game which has given things names such as `six`.
    pub fn read_beside(file: Arc<File>, inherited: &Taken) -> Tree {
        let outline::Tree { file, lines, comments: _, errors, unread, taken, names } =
            outline::parse_beside(file, inherited);
        Tree { file, lines: lines.iter().map(lines::line).collect(), errors, unread, taken, names }
    }
}

impl Statement {
    /// One that is made from this, and so is within the limits. A mistake is not explained, which is slow.
    pub fn rewritten(&self, text: &str) -> Option<Arc<Statement>> {
        Statement::read_beside(text, &Taken::among(self.names().map(|it| it.word.clone())))
    }

    /// As [`Statement::rewritten`], for one that has no name of an author's.
    pub fn read(text: &str) -> Option<Arc<Statement>> {
        Statement::read_beside(text, &Taken::default())
    }

    fn read_beside(text: &str, taken: &Taken) -> Option<Arc<Statement>> {
        let node = taken.parse(Rule::statement_line, &File::new("", text).span(0..text.len()))?;
        lines::line(&outline::Line { node, block: vec![] }).statement().cloned()
    }
}

impl Fall {
    /// Reads the name, faces or value of a throw, as an example gives it.
    pub fn read(text: &Span) -> Result<Fall, Diagnostic> {
        outline::parse_thrown(text).map(|thrown| equipment::fall(&thrown))
    }
}

/// The children of a node that are still to be read. Keywords may be left over, but nothing else:
/// a part that is added to the grammar and not read here fails every test that has it.
struct Parts<'a> {
    of: &'a Node,
    rest: Vec<&'a Node>,
}

impl<'a> Parts<'a> {
    fn of(node: &'a Node) -> Parts<'a> {
        Parts { of: node, rest: node.children.iter().filter(|it| !it.is_sign()).collect() }
    }

    fn has(&self, keyword: Rule) -> bool {
        self.of.has(keyword)
    }

    /// The meaning of whichever of some keywords the node has.
    fn which<T: Copy>(&self, keywords: &[(Rule, T)]) -> Option<T> {
        keywords.iter().find(|(word, _)| self.has(*word)).map(|(_, meaning)| *meaning)
    }

    fn span_of(&self, keyword: Rule) -> Option<Span> {
        self.of.child(keyword).map(|word| word.span.clone())
    }

    fn next(&mut self) -> &'a Node {
        self.rest.remove(0)
    }

    fn next_if_any(&mut self) -> Option<&'a Node> {
        (!self.rest.is_empty()).then(|| self.next())
    }

    /// The next part, if the node has the keyword that leads to it.
    fn after(&mut self, keyword: Rule) -> Option<&'a Node> {
        self.has(keyword).then(|| self.next())
    }

    fn all(&mut self, rule: Rule) -> Vec<&'a Node> {
        self.rest.extract_if(.., |it| it.rule == rule).collect()
    }

    /// Where the grammar lets a part be repeated, the first counts.
    fn take(&mut self, rule: Rule) -> Option<&'a Node> {
        self.all(rule).first().copied()
    }

    fn each<T>(&mut self, rule: Rule, read: impl Fn(&Node) -> T) -> Vec<T> {
        self.all(rule).into_iter().map(read).collect()
    }

    fn others<T>(&mut self, read: impl Fn(&Node) -> T) -> Vec<T> {
        self.rest.drain(..).map(read).collect()
    }
}

impl Drop for Parts<'_> {
    fn drop(&mut self) {
        debug_assert!(self.rest.is_empty() || std::thread::panicking(), "unread: {:?}", self.rest);
    }
}

/// The one part of a phrase such as `up to 5`.
fn only(node: &Node) -> &Node {
    Parts::of(node).next()
}

/// For a rule that the grammar has gained, and this reader has not.
fn unread(node: &Node) -> ! {
    unreachable!("`{:?}` has no typed form", node.rule)
}

fn name(node: &Node) -> Name {
    Name { word: node.word(), span: node.span.clone() }
}

fn number(node: &Node) -> Number {
    Number { value: node.number(), span: node.span.clone() }
}

fn quoted(node: &Node) -> Quoted {
    Quoted { text: node.string(), span: node.span.clone() }
}
