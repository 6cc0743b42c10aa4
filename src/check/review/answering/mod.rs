//! What an answer does to the file.
//!
//! An answer is known by its example alone, and the rival that it stands for is found again by running
//! it. So answers that come back from a second reader after the file has been edited still apply.

mod unsaid;

use super::{
    Inquiry, Scope,
    rivals::Rival,
    script,
    subjects::{self, Subject},
};
use crate::{
    analysis::counted,
    check::{
        SourceText,
        examples::{self, Outcome},
        ledger::Entry,
        ledger_of,
        trial::{Budget, Change},
        wording,
    },
    engine::Engine,
    rules::{Choices, Document},
    syntax::{
        Span,
        ast::{Example, Item, Line},
    },
};
use std::{ops::Range, sync::Arc};

/// What a reader makes of a question.
#[derive(Clone, Debug)]
pub enum Reply {
    /// The example of one answer. If the file does otherwise, a rule is corrected.
    Chose(String),
    /// The same, but the rules are left for their author to settle.
    Holds(String),
    /// The text does not say. With the question, and the examples of all its answers.
    Unsaid { asks: String, examples: Vec<String>, opens_reading: bool },
}

/// The game's new text, and what was done to it.
pub struct Amended {
    pub text: String,
    pub done: Vec<String>,
    /// Whether the file's rules gave the answer. If so, the questions that were to follow still stand.
    pub agrees: bool,
    /// How many lines further down the rule now stands.
    pub shift: usize,
}

impl Amended {
    pub fn said(&self) -> String {
        match &self.done[..] {
            _ if self.agrees => "That is what the file does. It is kept as an example.".into(),
            [] => {
                "The rule is marked as assumed already. What it does is kept as an example.".into()
            }
            done => format!("The file has changed: {}.", done.join("; ")),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("it is not one example")]
    NotAnExample,
    #[error("it no longer fits the game")]
    Stale,
    #[error("the game cannot be played as it was asked")]
    Unplayable,
}

/// The file with changes that are still to be made.
struct Draft<'a> {
    inquiry: Inquiry<'a>,
    /// The rule that was asked about first.
    subjects: Vec<Subject<'a>>,
    edits: Vec<(Range<usize>, String)>,
    done: Vec<String>,
    shift: usize,
}

/// `key` is that of the question.
pub fn amend(
    document: &Document,
    texts: &[SourceText],
    key: &str,
    reply: &Reply,
    reader: Option<&str>,
) -> Result<Amended, Refusal> {
    let (ledger, budget) = (&ledger_of(document, texts), Budget::for_review());
    let choices = &match reply {
        Reply::Chose(text) | Reply::Holds(text) => choices_of(text)?,
        Reply::Unsaid { examples, .. } => {
            choices_of(examples.first().ok_or(Refusal::NotAnExample)?)?
        }
    };
    let inquiry = Inquiry::new(ledger, choices, &budget).map_err(|_| Refusal::Unplayable)?;
    let scope = Scope { has_every_rule: true, ..Scope::default() };
    let mut subjects = subjects::all(ledger, &inquiry.engine.rules, &scope);
    subjects.sort_by_cached_key(|it| it.key() != key);
    if matches!(reply, Reply::Unsaid { .. }) && subjects.first().is_none_or(|it| it.key() != key) {
        return Err(Refusal::Stale);
    }
    let mut draft = Draft { inquiry, subjects, edits: vec![], done: vec![], shift: 0 };
    let (example, agrees) = match reply {
        Reply::Chose(text) => {
            let agrees = draft.holds(&read(text)?.1, &draft.inquiry.engine);
            (Some(if agrees { text.clone() } else { draft.correct(text)? }), agrees)
        }
        Reply::Holds(text) => (Some(text.clone()), draft.weigh(text)?),
        Reply::Unsaid { asks, examples, opens_reading } => {
            (draft.leave_open(asks, examples, *opens_reading)?, false)
        }
    };
    let mut text = ledger.document.tree.file.text.clone();
    draft.edits.sort_by_key(|it| std::cmp::Reverse(it.0.start));
    draft.edits.iter().for_each(|(bytes, new)| text.replace_range(bytes.clone(), new));
    if let Some(example) =
        example.map(|it| signed(&it, reader)).transpose()?.filter(|it| !text.contains(it))
    {
        let gap = ["\n\n", "\n", ""][(text.len() - text.trim_end_matches('\n').len()).min(2)];
        text += &format!("{gap}{example}\n");
    }
    Ok(Amended { text, done: draft.done, agrees, shift: draft.shift })
}

fn read(text: &str) -> Result<(Line, Example), Refusal> {
    script::read_line(text).zip(script::read(text)).ok_or(Refusal::NotAnExample)
}

/// An example says under which players and readings it was asked.
fn choices_of(text: &str) -> Result<Choices, Refusal> {
    let example = read(text)?.1;
    let readings =
        example.readings().map(|(name, option)| (name.word.clone(), option.word.clone()));
    Ok(Choices {
        players: example.players().map(|it| it.1.value as usize),
        readings: readings.collect(),
    })
}

/// Under a reader's name, in place of any other.
fn signed(text: &str, reader: Option<&str>) -> Result<String, Refusal> {
    let (line, example) = read(text)?;
    let by = reader.map(script::by).unwrap_or_default();
    Ok(format!(
        "{}{by}{}",
        &text[line.span.start..example.title.span.end],
        text[line.span.end..].trim_end()
    ))
}

fn bytes(span: &Span) -> Range<usize> {
    span.start..span.end
}

impl<'a> Draft<'a> {
    fn holds(&self, example: &Example, engine: &Arc<Engine>) -> bool {
        matches!(examples::run_by(engine, example, &self.inquiry.trial()), Outcome::Passed)
    }

    /// The likeliest rival that gives an answer, of those that spoil the fewest other examples
    /// and then raise the fewest doubts.
    fn rival_for(&self, line: &Line, example: &Example) -> Option<(usize, Rival)> {
        let (inquiry, passed) = (&self.inquiry, self.inquiry.passed());
        let cites: Vec<_> = line.citations.iter().map(|it| inquiry.ledger.cite(it)).collect();
        for (at, subject) in self.subjects.iter().enumerate() {
            if at > 0 && !subject.is_stated_in(cites.iter()) {
                continue;
            }
            let spoilt = |rival: Rival| {
                (!inquiry.budget.is_spent()).then_some(())?;
                let mut trial = inquiry.trial().changed(rival.clone());
                trial.engine(inquiry.choices).ok().filter(|it| self.holds(example, it))?;
                let doubts = |body| wording::count_doubts(inquiry.ledger, subject.entry, body);
                Some((
                    (
                        self.spoilt_by(&rival, &passed),
                        rival[0].body.as_deref().map_or(usize::MAX, doubts),
                    ),
                    rival,
                ))
            };
            if let Some((_, rival)) =
                inquiry.rivals(subject).filter_map(spoilt).min_by_key(|it| it.0)
            {
                return Some((at, rival));
            }
        }
        None
    }

    /// Makes the file give an answer, and returns that answer's example.
    fn correct(&mut self, text: &str) -> Result<String, Refusal> {
        let (line, example) = read(text)?;
        if let Some(example) = self.change_default(text, &example) {
            return Ok(example);
        }
        let rival = self.rival_for(&line, &example).ok_or(Refusal::Stale)?.1;
        let spoilt = self.spoilt_by(&rival, &self.inquiry.passed());
        for Change { rule, body } in rival {
            let (number, was) = (rule.line(), rule.one_line());
            let Some(new) = body else {
                let whole = &self.whole_of(&rule).ok_or(Refusal::Stale)?;
                let is_last =
                    whole.file.text[whole.end..].lines().next().is_none_or(|it| !it.contains('}'));
                let kept = format!(
                    "# {}{}",
                    whole.text().replace('\n', "\n# "),
                    if is_last { "" } else { "\n" }
                );
                self.edits.push((bytes(whole), kept));
                self.done.push(format!("line {number}, `{was}`, is now only a comment"));
                continue;
            };
            self.edits.push((bytes(&rule), on_its_lines(&new.span, &rule)));
            self.done
                .push(format!("line {number} is now `{}`; it was `{was}`", new.span.one_line()));
        }
        if spoilt > 0 {
            self.done
                .push(format!("`check` will show {} that this spoils", counted(spoilt, "example")));
        }
        Ok(text.into())
    }

    fn spoilt_by(&self, rival: &Rival, examples: &[&Entry]) -> usize {
        let mut trial = self.inquiry.trial().changed(rival.clone());
        examples
            .iter()
            .filter(|it| !matches!(examples::run(&mut trial, it), Outcome::Passed))
            .count()
    }

    fn whole_of(&self, rule: &Span) -> Option<Span> {
        let statements = &self.inquiry.engine.rules.statements;
        statements.iter().find(|it| it.body().span == *rule).map(|it| it.whole.clone())
    }

    /// An answer that another option gives makes that one the default.
    fn change_default(&mut self, text: &str, example: &Example) -> Option<String> {
        let mut siblings = self.inquiry.siblings_of(self.subjects.first()?);
        let sibling = siblings.find(|it| self.holds(example, &it.engine))?;
        let choice = self.inquiry.ledger.entries.iter().find_map(|entry| match entry.item() {
            Some(Item::Choice(choice)) if choice.name.word == sibling.reading => Some(choice),
            _ => None,
        })?;
        let new = choice.options.iter().find(|it| it.name.word == sibling.option)?;
        let old = choice
            .options
            .iter()
            .find_map(|it| Some(it.name.span.end..it.default.as_ref()?.end))?;
        if new.default.is_none() {
            self.edits.extend([
                (old, String::new()),
                (new.name.span.end..new.name.span.end, " default".into()),
            ]);
        }
        self.done.push(format!(
            "the default of the reading `{}` is now `{}`",
            sibling.reading, sibling.option
        ));
        let mut text = text.to_owned();
        if let Some((_, option)) = example.readings().find(|it| it.0.word == sibling.reading) {
            text.replace_range(bytes(&option.span), &sibling.option);
        }
        Some(text)
    }

    /// Whether the file gives an answer. If not, says what would.
    fn weigh(&mut self, text: &str) -> Result<bool, Refusal> {
        let (line, example) = read(text)?;
        match examples::run_by(&self.inquiry.engine, &example, &self.inquiry.trial()) {
            Outcome::Passed => return Ok(true),
            Outcome::Failed(_) => {}
            Outcome::Stuck(_) | Outcome::Elsewhere | Outcome::NotRun => {
                self.rival_for(&line, &example).ok_or(Refusal::Stale)?;
            }
        }
        for Change { rule, body } in
            self.rival_for(&line, &example).map(|it| it.1).unwrap_or_default()
        {
            self.done.push(match body {
                Some(new) => format!(
                    "line {} would be `{}`, not `{}`",
                    rule.line(),
                    new.span.one_line(),
                    rule.one_line()
                ),
                None => format!("line {}, `{}`, would be left out", rule.line(), rule.one_line()),
            });
        }
        Ok(false)
    }
}

/// A rival's text, with the line breaks of the rule if they still join its lines.
fn on_its_lines(new: &Span, old: &Span) -> String {
    let first_words = |span: &Span| {
        Vec::from_iter(
            span.text().lines().skip(1).map(|it| it.split_whitespace().next().map(String::from)),
        )
    };
    let last_marks = |span: &Span| {
        Vec::from_iter(
            span.text()
                .lines()
                .rev()
                .skip(1)
                .map(|it| it.trim_end().ends_with([',', ':', ';', '='])),
        )
    };
    let is_alike = first_words(new) == first_words(old) && last_marks(new) == last_marks(old);
    if is_alike { new.text().into() } else { new.one_line() }
}
