//! Every line of a game file, in every option, with the passages that it cites.

use super::matched::{Match, Matched};
use crate::{
    evidence::{Locator, Passage, Unread},
    rules::{Citation, Document, Provenance, Source},
    syntax::{
        Span,
        ast::{
            ChoiceOption, Example, HeadCount, Item, Line, Part, Quoted, Statement, StatementKind,
            ThrowRow, Walk,
        },
    },
};

pub struct Ledger<'a> {
    pub document: &'a Document,
    /// One for each of the document's sources.
    pub matches: Vec<Match<'a>>,
    pub entries: Vec<Entry<'a>>,
    /// The size of the game and its bases, less its examples, of which a review may add very many.
    pub bytes_to_lower: usize,
}

pub struct Entry<'a> {
    pub written: Written<'a>,
    pub role: Role,
    pub cites: Vec<Cite>,
    /// The reading and option that it stands in, or that it is.
    pub under: Option<(String, String)>,
    /// The entry of the option that it stands in.
    pub option: Option<usize>,
    /// The head count of the `with ... players` that it stands in.
    pub players: Option<&'a HeadCount>,
}

/// What can have citations.
#[derive(Clone, Copy)]
pub enum Written<'a> {
    Line(&'a Line),
    Option(&'a ChoiceOption),
}

/// What a line stands in, as [`Entry`] gives it.
#[derive(Clone, Default)]
struct Within<'a> {
    under: Option<(String, String)>,
    option: Option<usize>,
    players: Option<&'a HeadCount>,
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
    /// The words to look up, and where they are written.
    pub locator: Option<(Locator, Span)>,
    pub passage: Option<Passage>,
    /// Why the passage's numbers and wording cannot be read, if they cannot.
    pub unread: Option<Unread>,
    /// What a broken locator probably meant, so that one slip is not reported twice.
    pub guess: Option<Passage>,
}

impl<'a> Ledger<'a> {
    pub fn new(document: &'a Document, matches: Vec<Match<'a>>) -> Ledger<'a> {
        let mut ledger = Ledger { document, matches, entries: vec![], bytes_to_lower: 0 };
        ledger.enter(&document.tree.lines, &Within::default());
        let documents = std::iter::successors(Some(document), |it| it.base.as_deref());
        let examples = ledger
            .entries
            .iter()
            .filter_map(|entry| Some(entry.example()?.lines.last()?.span.end - entry.span().start));
        ledger.bytes_to_lower =
            documents.map(|it| it.tree.file.text.len()).sum::<usize>() - examples.sum::<usize>();
        ledger
    }

    fn enter(&mut self, lines: &'a [Line], within: &Within<'a>) {
        for line in lines {
            let mut add = |role| self.add(Written::Line(line), role, &line.citations, within);
            match &line.item {
                Item::Header(_) => add(Role::Heading),
                Item::SetAside(_) => add(Role::SetAside),
                Item::Example(_) => add(Role::Example),
                Item::Drop(_) | Item::Statement { .. } => add(Role::Rule),
                Item::WithPlayers { count, lines } => {
                    add(Role::Choice);
                    self.enter(lines, &Within { players: Some(count), ..within.clone() });
                }
                Item::Choice(choice) => {
                    add(Role::Choice);
                    for option in &choice.options {
                        let under = Some((choice.name.word.clone(), option.name.word.clone()));
                        let (within, at) = (Within { under, ..within.clone() }, self.entries.len());
                        self.add(Written::Option(option), Role::Option, &option.citations, &within);
                        self.enter(&option.lines, &Within { option: Some(at), ..within });
                    }
                }
            }
        }
    }

    fn add(
        &mut self,
        written: Written<'a>,
        role: Role,
        citations: &[Citation],
        within: &Within<'a>,
    ) {
        let cites = citations.iter().map(|it| self.cite(it)).collect();
        let Within { under, option, players } = within.clone();
        self.entries.push(Entry { written, role, cites, under, option, players });
    }

    pub fn cite(&self, citation: &Citation) -> Cite {
        let name = citation.witness.as_ref().map(|witness| &witness.source.word);
        let source = self.document.sources.iter().position(|it| Some(&it.name) == name);
        let has_text = source.is_some_and(|it| self.text(it).is_some());
        let locator = locator_of(citation).or_else(|| after_colon(citation).filter(|_| has_text));
        Cite {
            citation: citation.clone(),
            source,
            locator,
            passage: None,
            unread: None,
            guess: None,
        }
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

impl<'a> Entry<'a> {
    pub fn span(&self) -> &'a Span {
        match self.written {
            Written::Line(Line { span, .. }) | Written::Option(ChoiceOption { span, .. }) => span,
        }
    }

    /// All that it and its braces hold, but for citations.
    pub fn parts(&self) -> Vec<Part<'a>> {
        match self.written {
            Written::Line(line) => line.parts(),
            Written::Option(option) => option.parts(),
        }
    }

    /// None for an option.
    pub fn item(&self) -> Option<&'a Item> {
        if let Written::Line(line) = self.written { Some(&line.item) } else { None }
    }

    pub fn statement(&self) -> Option<&'a Statement> {
        if let Item::Statement { statement, .. } = self.item()? { Some(statement) } else { None }
    }

    pub fn row(&self) -> Option<&'a ThrowRow> {
        if let StatementKind::Throw(row) = &self.statement()?.kind { Some(row) } else { None }
    }

    /// Each reading, with its option, that the line holds under: by where it stands, or by saying so.
    pub fn options(&self) -> Vec<(String, String)> {
        let said = self.example().into_iter().flat_map(Example::readings);
        let said = said.map(|(name, option)| (name.word.clone(), option.word.clone()));
        self.under.iter().cloned().chain(said).collect()
    }

    /// Who answered, if it is an example that says so.
    pub fn reader(&self) -> Option<&'a String> {
        Some(&self.example()?.reader.as_ref()?.text)
    }

    pub fn example(&self) -> Option<&'a Example> {
        if let Item::Example(example) = self.item()? { Some(example) } else { None }
    }
}

impl Cite {
    pub fn is(&self, provenance: Provenance) -> bool {
        self.citation.provenance == provenance
    }

    /// Whether it says that a source has this, outright or by inference.
    pub fn is_claim(&self) -> bool {
        self.source.is_some() && (self.is(Provenance::Attested) || self.is(Provenance::Inferred))
    }

    /// Whether the two share much of their words; or, if they quote none, name the same page.
    pub fn is_same_place(&self, other: &Cite) -> bool {
        let page = |cite: &Cite| cite.citation.witness.as_ref().map(|it| it.page.clone());
        let are_pages = self.locator.is_none() && other.locator.is_none();
        let is_much =
            self.passage.as_ref().zip(other.passage.as_ref()).is_none_or(|(a, b)| a.is_much_of(b));
        self.overlaps(other) && is_much
            || are_pages && self.source == other.source && page(self) == page(other)
    }

    /// Without the text, two passages are known to overlap only if their locators share an end.
    pub fn overlaps(&self, other: &Cite) -> bool {
        let ends = |cite: &Cite| {
            let words = cite.locator.as_ref()?.0.words.replace('…', "...").to_lowercase();
            let plain = |end: &str| end.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
            Some([plain(words.split("...").next()?), plain(words.rsplit("...").next()?)])
        };
        let share_an_end = |([a_first, a_last], [b_first, b_last]): ([String; 2], [String; 2])| {
            a_first.starts_with(&b_first) || b_first.starts_with(&a_first) || a_last == b_last
        };
        self.source == other.source
            && match (&self.passage, &other.passage) {
                (Some(a), Some(b)) => a.overlaps(b),
                _ => ends(self).zip(ends(other)).is_some_and(share_an_end),
            }
    }
}

/// All that cite a source, in any option, each with the words of the line that it is on.
pub fn locators_of(document: &Document, source: &Source) -> Vec<(Locator, Vec<String>)> {
    let unmatched = document.sources.iter().map(|_| Match::Missing).collect();
    let mut found = vec![];
    for entry in Ledger::new(document, unmatched).entries {
        let is_own =
            |it: &&Cite| it.source.is_some_and(|it| document.sources[it].name == source.name);
        let locators = entry
            .cites
            .iter()
            .filter(is_own)
            .filter_map(|it| it.locator.clone().or(after_colon(&it.citation)));
        found.extend(locators.map(|it| (it.0, words_of(&entry.parts()))));
    }
    found
}

fn locator_of(citation: &Citation) -> Option<(Locator, Span)> {
    let witness = citation.witness.as_ref()?;
    let Quoted { text, span } = witness.locator.clone()?;
    let clauses = witness.clauses.unwrap_or(1);
    Some((Locator { words: text, ordinal: witness.ordinal, clauses }, span))
}

fn after_colon(citation: &Citation) -> Option<(Locator, Span)> {
    let Quoted { text, span } = citation.words_after_colon()?.clone();
    // There is no place here to say how many clauses they run over.
    let clauses = 1 + text.matches(['.', ';', ':', '?', '!']).count();
    Some((Locator { words: text, ordinal: None, clauses }, span))
}

/// The names and numbers among some parts, those of positions and moves included.
pub fn words_of(parts: &[Part]) -> Vec<String> {
    let texts = parts.iter().filter_map(|part| match part {
        Part::Name(name) => Some(name.word.clone()),
        Part::Number(number) => Some(number.value.to_string()),
        Part::Notation(text) => Some(text.word()),
        Part::Statement(_)
        | Part::Expr(_)
        | Part::Filter(_)
        | Part::Region(_)
        | Part::Place(_)
        | Part::Route(_)
        | Part::Fall(_)
        | Part::ThrowName(_)
        | Part::HeadCount(_) => None,
    });
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !"_'".contains(c);
    texts.flat_map(|text| text.split(is_gap).map(String::from).collect::<Vec<_>>()).collect()
}
