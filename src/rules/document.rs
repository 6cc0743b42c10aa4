//! What a file says before anything is chosen: its title, sources, readings and examples.

use super::{Choices, Citation, Provenance, Reading, Rules, Source, bundled};
use crate::{
    budgets, limits,
    syntax::{self, Code, Diagnostic, File, Line, Node, Rule, Span, Tree},
};
use std::sync::Arc;

/// The version of the language that this release reads.
const LANGUAGE: i32 = 1;

/// Finds the file that a game is `based on`, by its name beside that game.
pub type Finder<'a> = &'a dyn Fn(&str) -> Option<Arc<File>>;

#[derive(Debug)]
pub struct Document {
    pub tree: Tree,
    pub title: String,
    pub about: Vec<String>,
    pub base: Option<Box<Document>>,
    pub sources: Vec<Source>,
    /// Readings and variants.
    pub readings: Vec<Reading>,
    pub example_titles: Vec<String>,
    /// Mistakes that hold whatever is chosen, those of syntax included.
    pub errors: Vec<Diagnostic>,
}

impl Document {
    pub fn read(file: Arc<File>, find: Finder) -> Document {
        Document::read_at(file, find, 0)
    }

    fn read_at(file: Arc<File>, find: Finder, depth: usize) -> Document {
        let tree = syntax::parse(file);
        let (lines, errors) = (tree.lines.clone(), tree.errors.clone());
        let (about, sources, readings, example_titles) = Default::default();
        let mut document = Document {
            tree,
            title: String::new(),
            about,
            base: None,
            sources,
            readings,
            example_titles,
            errors,
        };
        for line in &lines {
            if let Err(error) = document.heading(line, find, depth) {
                document.errors.push(error);
                document.tree.unread.push(line.node.span.clone());
            }
        }
        document.look_inside(&lines, true);
        if document.title.is_empty() {
            let name = document.tree.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
            document.title = name.trim_end_matches(".game").into();
        }
        document
    }

    fn heading(&mut self, line: &Line, find: Finder, depth: usize) -> Result<(), Diagnostic> {
        let body = line.body();
        match body.rule {
            Rule::game if !self.title.is_empty() => {
                return Err(Diagnostic::error(
                    Code::Duplicate,
                    &body.span,
                    "the game is named twice",
                    "a file holds one game",
                ));
            }
            Rule::game => self.title = body.last().string(),
            Rule::about => self.about.push(body.last().string()),
            Rule::language if body.last().number() != LANGUAGE => {
                let hint = format!(
                    "this Astragal reads version {LANGUAGE}; a later version needs a newer Astragal"
                );
                return Err(Diagnostic::error(
                    Code::BadValue,
                    &body.last().span,
                    "this version of the language is not known",
                    hint,
                ));
            }
            Rule::based_on => {
                self.base = Some(Box::new(self.read_base(body.last(), find, depth)?))
            }
            Rule::source if self.sources.len() >= limits::SOURCES => {
                return Err(Diagnostic::limit(&body.span, "sources", limits::SOURCES));
            }
            Rule::source => {
                let source = Source::read(body);
                once(
                    &source.span,
                    self.sources
                        .iter()
                        .find(|known| known.name == source.name)
                        .map(|known| &known.span),
                )?;
                self.sources.push(source);
            }
            Rule::choice if self.readings.len() >= limits::READINGS => {
                return Err(Diagnostic::limit(
                    &body.span,
                    "readings and variants",
                    limits::READINGS,
                ));
            }
            Rule::choice => {
                let reading = Reading::read(line, &self.tree)?;
                once(&reading.span, self.reading(&reading.name).map(|known| &known.span))?;
                self.readings.push(reading);
            }
            _ => {}
        }
        Ok(())
    }

    fn read_base(
        &mut self,
        name: &Node,
        find: Finder,
        depth: usize,
    ) -> Result<Document, Diagnostic> {
        if self.base.is_some() {
            return Err(Diagnostic::error(
                Code::Duplicate,
                &name.span,
                "a game can be based on only one other",
                "remove one",
            ));
        }
        if depth >= limits::BASED_ON {
            let hint = format!("the limit is {}; is a game based on itself?", limits::BASED_ON);
            return Err(Diagnostic::error(
                Code::Limit,
                &name.span,
                "the chain of `based on` is too long",
                hint,
            ));
        }
        let file = match name.rule {
            Rule::string => find(&name.string()).ok_or_else(|| {
                let hint = "give the name of a file in the same folder as this one, such as \"other.game\"";
                Diagnostic::error(Code::UnknownName, &name.span, format!("cannot read the file {}", name.span.text()), hint)
            }),
            _ => bundled::file(&name.word()).ok_or_else(|| {
                let note = "a file of your own goes in quotes: based on \"other.game\"";
                Diagnostic::unknown(&name.span, "bundled game", bundled::names()).with_note(note)
            }),
        }?;
        let base = Document::read_at(file, find, depth + 1);
        self.errors.extend(base.errors.iter().cloned());
        Ok(base)
    }

    /// Gathers the examples, and checks what each line cites and where it stands.
    fn look_inside(&mut self, lines: &[Line], is_top: bool) {
        for line in lines {
            let (body, citations) = (line.body(), Citation::all_of(&line.node));
            for source in
                citations.iter().filter_map(|citation| Some(&citation.witness.as_ref()?.source))
            {
                if !self.sources.iter().any(|known| known.name == source.word())
                    && !self.may_be_unread(&source.word())
                {
                    let known = self.sources.iter().map(|known| known.name.as_str());

                    self.errors.push(Diagnostic::unknown(
                        &source.span,
                        "source",
                        known.chain(Provenance::WORDS),
                    ));
                }
            }
            match body.rule {
                Rule::game
                | Rule::language
                | Rule::about
                | Rule::based_on
                | Rule::source
                | Rule::choice
                    if !is_top =>
                {
                    let message =
                        format!("`{}` cannot stand inside braces", body.children[0].word());
                    self.errors.push(Diagnostic::error(
                        Code::Misplaced,
                        &body.span,
                        message,
                        "move it out of the braces",
                    ));
                }
                Rule::choice | Rule::option | Rule::with_players => {
                    self.look_inside(&line.block, false)
                }
                Rule::example => self.example_titles.push(body.last().string()),
                _ => {}
            }
        }
    }

    /// In the units of [`Rules::effort`], the work of choosing its statements.
    fn size(&self) -> usize {
        50 * self.tree.file.text.len() + self.base.as_ref().map_or(0, |base| base.size())
    }

    pub fn reading(&self, name: &str) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.name == name)
    }

    /// Whether a line that could not be read may have declared this word.
    pub(super) fn may_be_unread(&self, word: &str) -> bool {
        self.tree.unread.iter().any(|span| {
            span.text().split(|c: char| !c.is_alphanumeric() && c != '_').any(|w| w == word)
        })
    }

    /// Every mistake in the file: under the defaults, each other option, and other numbers of players.
    pub fn mistakes(&self) -> Vec<Diagnostic> {
        let mut trials = vec![Choices::default()];
        for reading in &self.readings {
            let others = reading.options.iter().filter(|option| option.name != reading.default);
            trials
                .extend(others.map(|option| Choices::default().with(&reading.name, &option.name)));
        }
        if let Ok(selection) = self.select(&Choices::default()) {
            let (least, most) = (selection.seats.least, selection.seats.most);
            let counts =
                (least..most).take(5).chain([most]).filter(|&count| count != selection.seats.count);
            trials.extend(counts.map(|players| Choices::default().players(players)));
        }
        trials.dedup();
        let (mut found, mut effort) = (self.errors.clone(), 0);
        for selection in trials.iter().filter_map(|choices| self.select(choices).ok()) {
            let (rules, errors) = Rules::attempt(self, selection);
            effort += self.size() + rules.effort();
            for error in errors {
                if !found.iter().any(|known| known.span == error.span) {
                    found.push(error);
                }
            }
            // In a monstrous file, an option that is not reached here is still checked when it is chosen.
            if effort > budgets::OTHER_OPTIONS_LOWERING || found.len() >= limits::ERRORS {
                break;
            }
        }
        found.sort_by_key(|error| (error.span.file != self.tree.file, error.span.start));
        found.truncate(limits::ERRORS);
        found
    }
}

/// An error if a name has been given before.
pub(super) fn once(span: &Span, earlier: Option<&Span>) -> Result<(), Diagnostic> {
    let Some(earlier) = earlier else { return Ok(()) };
    let message = format!("the name `{}` is given twice", span.text());
    Err(Diagnostic::error(Code::Duplicate, span, message, "rename one of them")
        .with_related(earlier, "first here"))
}
