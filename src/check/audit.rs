//! What an audit finds.

use crate::{
    engine::{Engine, State},
    remedy::Adviser,
    rules::Provenance,
    syntax::{Code, Diagnostic, File, PageRange, Severity, Span},
};
use std::{borrow::Borrow, sync::Arc};

#[derive(Debug, Default)]
pub struct Audit {
    pub title: String,
    /// The name of the game's file.
    pub file: String,
    /// The names of the files that were looked at for its sources.
    pub texts: Vec<String>,
    /// Every reading and variant, with the value that was checked.
    pub chosen: Vec<(String, String)>,
    /// Errors, then warnings, then notes; each in the order of the game file, then of the texts.
    pub findings: Vec<Finding>,
    pub citations: CitationCounts,
    pub provenance: ProvenanceCounts,
    /// The file's own rules that are in force, in its order.
    pub rules: Vec<RuleStanding>,
    /// How many rules a review would ask about, if any, and how to begin one.
    pub rules_in_question: Option<(usize, String)>,
    /// How many there was no time to look at for that.
    pub rules_unseen: usize,
    pub examples: ExampleCounts,
    /// The readings in file order. Variants get no verdicts, and are left out.
    pub readings: Vec<JudgedReading>,
    /// Options that fail only together.
    pub pairs: Vec<JudgedPair>,
    /// One for each source that the game declares.
    pub sources: Vec<MarkedSource>,
    /// Words the hints that depend on who is asking.
    pub adviser: Adviser,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// For an example that went wrong: the position at that moment.
    pub board: Option<(Arc<Engine>, State)>,
}

/// Over the whole file, whatever is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CitationCounts {
    pub verified: usize,
    pub unverified: usize,
    pub broken: usize,
    /// Those of a page or a figure alone, which cannot be verified.
    pub pages: usize,
    /// Of those verified, the ones that also give a page which the text cannot confirm.
    pub pages_unchecked: usize,
}

/// The chosen rules, by where they come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProvenanceCounts {
    pub attested: usize,
    pub inferred: usize,
    pub emended: usize,
    pub borrowed: usize,
    pub assumed: usize,
    pub unstated: usize,
}

#[derive(Clone, Debug)]
pub struct RuleStanding {
    pub span: Span,
    pub provenance: Option<Provenance>,
    /// None if it cites no source, or if what it cites vouches for none of its numbers.
    pub standing: Option<Standing>,
    pub derived: Vec<i32>,
    /// The pages to show for those of its citations that give none or a wrong one, each by its locator.
    pub pages: Vec<(Span, String)>,
    /// The named readers whose answers would each be enough to call it reviewed.
    pub readers: Vec<String>,
}

/// How far a rule's claim on its source has been checked. Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Contradicted,
    Doubted,
    Unverified,
    PageOnly,
    /// Its words are in the text, in a language that could not be read.
    NotCompared,
    Quoted,
    Reviewed,
}

/// Under the chosen readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExampleCounts {
    pub passed: usize,
    pub failed: usize,
    /// An emendation overrules their passage, or they fail as the source's own mistake.
    pub waived: usize,
    /// They belong to other options.
    pub inapplicable: usize,
}

#[derive(Clone, Debug)]
pub struct JudgedReading {
    pub name: String,
    pub question: Option<String>,
    pub options: Vec<JudgedOption>,
}

#[derive(Clone, Debug)]
pub struct JudgedOption {
    pub name: String,
    pub span: Span,
    pub is_default: bool,
    pub is_chosen: bool,
    /// None if the audit was cut short before it.
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Debug)]
pub struct JudgedPair {
    /// Each as a reading and its option.
    pub options: [(String, String); 2],
    pub judgement: Judgement,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// What decides it, in a line: a fault, an example or an emendation.
    pub reason: String,
    /// Where that stands in the game file. Nothing in particular decides `consistent`.
    pub place: Option<Span>,
    /// The passage that it cites, if the text is at hand.
    pub passage: Option<Span>,
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Unplayable,
    Contradicts,
    Emends,
    Consistent,
}

#[derive(Clone, Debug)]
pub struct MarkedSource {
    pub name: String,
    /// The text that was matched to it, if one was.
    pub file: Option<Arc<File>>,
    /// The part of that text which the game cites, whole and in order.
    pub stretches: Vec<Stretch>,
    pub words: usize,
    /// The words of the unaccounted stretches.
    pub unaccounted_words: usize,
}

/// Some of a source's text, all marked alike.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub span: Span,
    pub mark: Mark,
    /// The lines of the game that cite it or set it aside, without their citations.
    pub lines: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cited,
    SetAside,
    Unaccounted,
    /// Punctuation, a few joining words, or what is not cited of a supporting source.
    Plain,
}

impl MarkedSource {
    /// Those of the part that the game cites, if its text knows them.
    pub fn pages(&self) -> Option<PageRange<'_>> {
        let mut marked =
            self.stretches.iter().filter(|it| it.mark != Mark::Plain).map(|it| &it.span);
        let first = marked.next()?;
        first.file.pages.of(first.start..marked.next_back().unwrap_or(first).end)
    }
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Standing::Contradicted => "contradicted",
            Standing::Doubted => "doubted",
            Standing::Unverified => "unverified",
            Standing::PageOnly => "cited by page only",
            Standing::NotCompared => "not compared",
            Standing::Quoted => "quoted",
            Standing::Reviewed => "reviewed",
        }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Unplayable => "unplayable",
            Verdict::Contradicts => "contradicts",
            Verdict::Emends => "emends",
            Verdict::Consistent => "consistent",
        }
    }

    pub fn fails(self) -> bool {
        self <= Verdict::Contradicts
    }
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Finding {
        Finding { diagnostic, board: None }
    }
}

impl Borrow<Diagnostic> for Finding {
    fn borrow(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

impl Audit {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|it| it.diagnostic.severity == severity).count()
    }

    pub fn is_ok(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    pub fn verdict(&self, reading: &str, option: &str) -> Option<Verdict> {
        let options = &self.readings.iter().find(|it| it.name == reading)?.options;
        Some(options.iter().find(|it| it.name == option)?.judgement.as_ref()?.verdict)
    }

    /// Makes errors of the warnings, of locators that could not be verified, and if `with_doubts`, of those.
    pub fn make_strict(&mut self, with_doubts: bool) {
        for Finding { diagnostic, .. } in &mut self.findings {
            let is_doubt = with_doubts && diagnostic.code == Code::DoubtfulWording;
            if diagnostic.severity == Severity::Warning
                || diagnostic.code == Code::Unverified
                || is_doubt
            {
                diagnostic.severity = Severity::Error;
            }
        }
        self.findings.sort_by_key(|it| it.diagnostic.severity);
    }

    pub(super) fn extend(&mut self, found: impl IntoIterator<Item = impl Into<Finding>>) {
        self.findings.extend(found.into_iter().map(Into::into));
    }

    pub(super) fn put_in_order(&mut self) {
        self.findings.sort_by_cached_key(|Finding { diagnostic, .. }| {
            let Span { file, start, .. } = &diagnostic.span;
            (diagnostic.severity, file.name != self.file, file.name.clone(), *start)
        });
        self.findings.dedup_by(|a, b| a.diagnostic == b.diagnostic);
    }
}
