//! Every line of a game file, in every option, with the passages that it cites.

use super::sources::{Match, Matched};
use crate::{
    evidence::Passage,
    rules::{Citation, Document, Provenance},
    syntax::{Line, Node, Rule, Span},
};

pub struct Ledger<'a> {
    pub document: &'a Document,
    /// One for each of the document's sources.
    pub matches: Vec<Match<'a>>,
    pub entries: Vec<Entry<'a>>,
}

pub struct Entry<'a> {
    pub line: &'a Line,
    pub role: Role,
    pub cites: Vec<Cite>,
    /// The reading and option that it stands in, or that it is.
    pub under: Option<(String, String)>,
    /// The entry of the option that it stands in.
    pub option: Option<usize>,
    /// The head count of the `with ... players` that it stands in.
    pub players: Option<&'a Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Rule,
    /// A reading, a variant or `with ... players`.
    Choice,
    Option,
    Example,
    SetAside,
    /// It tells of the game, and not how to play it.
    Heading,
}

pub struct Cite {
    pub citation: Citation,
    /// An index into the document's sources.
    pub source: Option<usize>,
    pub passage: Option<Passage>,
    /// What a broken locator probably meant, so that one slip is not reported twice.
    pub guess: Option<Passage>,
}

impl<'a> Ledger<'a> {
    pub fn new(document: &'a Document, matches: Vec<Match<'a>>) -> Ledger<'a> {
        let mut ledger = Ledger { document, matches, entries: vec![] };
        ledger.enter(&document.tree.lines, None);
        ledger
    }

    fn enter(&mut self, lines: &'a [Line], parent: Option<usize>) {
        for line in lines {
            let role = match line.body().rule {
                Rule::choice | Rule::with_players => Role::Choice,
                Rule::option => Role::Option,
                Rule::example => Role::Example,
                Rule::set_aside => Role::SetAside,
                Rule::game | Rule::language | Rule::about | Rule::source | Rule::based_on => {
                    Role::Heading
                }
                _ => Role::Rule,
            };
            let cites = Citation::all_of(&line.node).into_iter().map(|it| self.cite(it)).collect();
            let mut entry = Entry { line, role, cites, under: None, option: None, players: None };
            if let Some(outer) = parent.map(|parent| &self.entries[parent]) {
                let (body, own_name) = (outer.line.body(), || line.body().children[0].word());
                entry.under = match role {
                    Role::Option => body.name().map(|reading| (reading, own_name())),
                    _ => outer.under.clone(),
                };
                entry.option = parent.filter(|_| outer.role == Role::Option).or(outer.option);
                entry.players = body.child(Rule::head_count).or(outer.players);
            }
            self.entries.push(entry);
            if matches!(role, Role::Choice | Role::Option) {
                self.enter(&line.block, Some(self.entries.len() - 1));
            }
        }
    }

    fn cite(&self, citation: Citation) -> Cite {
        let name = citation.witness.as_ref().map(|witness| witness.source.word());
        let source = self.document.sources.iter().position(|it| Some(&it.name) == name.as_ref());
        Cite { citation, source, passage: None, guess: None }
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.role == role)
    }

    /// A line's own citations; or for a rule that has none, those of its option.
    pub fn cites_of<'s>(&'s self, entry: &'s Entry) -> &'s [Cite] {
        match entry.option {
            Some(option) if entry.role == Role::Rule && entry.cites.is_empty() => {
                &self.entries[option].cites
            }
            _ => &entry.cites,
        }
    }

    pub fn text(&self, source: usize) -> Option<&Matched<'a>> {
        if let Match::Found(found) = &self.matches[source] { Some(found) } else { None }
    }

    /// The text and the passage of a citation that was verified.
    pub fn found<'s>(&'s self, cite: &'s Cite) -> Option<(&'s Matched<'a>, &'s Passage)> {
        Some((self.text(cite.source?)?, cite.passage.as_ref()?))
    }

    pub fn passage_span(&self, cite: &Cite) -> Option<Span> {
        self.found(cite).map(|(text, passage)| text.file.span(passage.bytes.clone()))
    }
}

impl Entry<'_> {
    pub fn span(&self) -> &Span {
        &self.line.body().span
    }

    /// The `players` line of an example.
    pub fn stated_players(&self) -> Option<&Node> {
        self.line.block.iter().map(Line::body).find(|it| it.rule == Rule::script_players)
    }
}

impl Cite {
    pub fn is(&self, provenance: Provenance) -> bool {
        self.citation.provenance == provenance
    }

    pub fn locator(&self) -> Option<&Node> {
        self.citation.witness.as_ref()?.locator.as_ref()
    }
}

/// Every node of a line and of the lines in its braces, but for citations.
pub fn nodes_of(line: &Line) -> Vec<&Node> {
    let parts = line.node.children.iter().filter(|node| node.rule != Rule::citation);
    parts.flat_map(Node::descendants).chain(line.block.iter().flat_map(nodes_of)).collect()
}

/// The names and numbers in a line and its braces, those of positions and moves included.
pub fn words_of(line: &Line) -> Vec<String> {
    use Rule::{move_text, name, notation, noun, number, selector, space};
    // A name may shadow `pieces`, and is then parsed as a selector.
    let texts = nodes_of(line).into_iter().filter(|node| {
        matches!(node.rule, name | noun | space | number | notation | move_text)
            || node.rule == selector && node.children.len() == 1
    });
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !"_'".contains(c);
    texts.flat_map(|node| node.word().split(is_gap).map(String::from).collect::<Vec<_>>()).collect()
}
