//! Looks for a few small changes that make a line parse, and seem to make sense.

use super::{
    Failed, Names, parses,
    sense::makes_names,
    slips::{self, Slip, Sort},
    synonyms,
};
use crate::{
    budgets,
    syntax::{
        Code, Diagnostic, Fix, Rule, Span,
        token::{is_keyword, tokens, words},
    },
};

const MOST_CHANGES: usize = 6;
const MOST_MENDS: usize = 3;
const LONGEST_SHOWN: usize = 160;

/// A line as it may have been meant. It parses, but nothing here knows whether it loads.
#[derive(Clone, Debug)]
pub struct Mend {
    /// What would stand in place of the line. Citations are left out, unless the slip is in them.
    pub text: String,
    /// Each word that was taken for a misspelling, with the word that was put for it.
    pub respelt: Vec<(String, String)>,
    /// Whether a word beside a change has become a name, which only loading can vouch for.
    pub makes_names: bool,
    /// What `text` stands in place of.
    place: Span,
    /// The first slip.
    slip: Diagnostic,
    is_of_citation: bool,
    /// Whether the slip's own hint says all that was changed.
    is_one_word: bool,
}

impl Mend {
    /// No change yet to a line that parses, but has this mistake.
    pub fn of(line: &Span, mistake: &Diagnostic) -> Mend {
        let (text, slip) = (line.text().into(), mistake.clone());
        let (makes_names, is_of_citation, is_one_word) = (false, false, false);
        let place = line.clone();
        Mend { text, respelt: vec![], makes_names, place, slip, is_of_citation, is_one_word }
    }

    /// With the language's word for a rule book's, which names nothing at these bytes of the text.
    pub fn renamed(&self, name: std::ops::Range<usize>) -> Option<Mend> {
        let (before, after) = (self.text.get(..name.start)?, self.text.get(name.end..)?);
        let ours = synonyms::built_in_name(before, self.text.get(name)?)?;
        Some(self.with_text(format!("{before}{ours}{after}")))
    }

    /// In place of the statement that it repeats.
    pub fn replacing(&self) -> Option<Mend> {
        let is_new = !words(&self.text).first()?.is("replace");
        is_new.then(|| self.with_text(format!("replace {}", self.text)))
    }

    fn with_text(&self, text: String) -> Mend {
        Mend { text, is_one_word: false, ..self.clone() }
    }

    /// The mistake, with this line for its hint.
    pub fn offered(&self) -> Diagnostic {
        let shown = excerpt(&self.text, self.is_of_citation);
        let mistake = match self.is_one_word || shown.len() > LONGEST_SHOWN {
            true => self.slip.clone(),
            false => Diagnostic { hint: format!("write `{shown}`"), ..self.slip.clone() },
        };
        mistake.with_fix(Fix::Replace(self.place.clone(), closed_up(&self.text)))
    }
}

/// The likeliest first; and a misspelling that is worth telling of even if none of them will do.
pub fn search(failed: &Failed, line: &Span, names: &Names) -> (Vec<Mend>, Option<Mend>) {
    if failed.rule == Rule::row_line {
        return (vec![], None);
    }
    let mut search =
        Search { names, effort: budgets::SUGGESTION_BYTES, found: vec![], misspelling: None };
    search.mend(failed, &Changes::default());
    let mend = |(changes, text): (Changes, String)| {
        let slip = changes.slips.first()?;
        let hint = match slip.sort {
            Sort::Misspelling => format!("did you mean `{}`?", slip.better),
            _ if slip.better.is_empty() => "remove it".into(),
            _ => format!("write `{}` here", slip.better),
        };
        let is_of_citation =
            slip.words.start > failed.body_length() || slip.better.starts_with('[');
        let body = |text: &str| {
            let citation = words(text).into_iter().find(|word| word.is("[") && !is_of_citation);
            text[..citation.map_or(text.len(), |it| it.start)].trim_end().len()
        };
        let place = line.of(&line.text()[failed.bytes(slip.words.clone())]);
        Some(Mend {
            text: text[..body(&text)].into(),
            place: line.of(&line.text()[..body(line.text())]),
            slip: Diagnostic::error(Code::Syntax, &place, &slip.message, hint),
            makes_names: makes_names(failed.rule, &text, &changes.doubted),
            is_of_citation,
            is_one_word: slip.sort == Sort::Misspelling && changes.slips.len() == 1,
            respelt: changes.respelt,
        })
    };
    (search.found.into_iter().filter_map(mend).collect(), search.misspelling.and_then(mend))
}

#[derive(Clone, Default)]
struct Changes {
    slips: Vec<Slip>,
    /// The words that they touch.
    doubted: Vec<String>,
    respelt: Vec<(String, String)>,
}

impl Changes {
    fn and(&self, failed: &Failed, slip: &Slip) -> Changes {
        let mut more = self.clone();
        more.slips.push(slip.clone());
        more.doubted.extend(slip.touched(failed));
        if slip.sort == Sort::Misspelling {
            more.respelt.push((failed.words[slip.words.start].text.into(), slip.better.clone()));
        }
        more
    }

    fn has(&self, sort: Sort) -> bool {
        self.slips.iter().any(|slip| slip.sort == sort)
    }
}

struct Search<'a> {
    names: &'a Names,
    /// The bytes that may still be parsed.
    effort: usize,
    found: Vec<(Changes, String)>,
    misspelling: Option<(Changes, String)>,
}

impl Search<'_> {
    fn mend(&mut self, failed: &Failed, made: &Changes) {
        let mut promising = vec![];
        for slip in slips::possible(failed) {
            let (made, text) = (made.and(failed, &slip), slip.mend(failed));
            // Between them, these two can make anything of anything.
            if made.has(Sort::Order) && made.has(Sort::Omission) {
                continue;
            }
            if self.found.len() >= MOST_MENDS || self.effort < text.len() {
                break;
            }
            self.effort -= text.len();
            let unread = |failed: &Failed| failed.words.len() - failed.at;
            let still = Failed::read(failed.rule, &text).filter(|_| !parses(failed.rule, &text));
            let left = still.map(|still| unread(&still));
            let is_whole =
                left.is_none() && self.names.make_sense_of(failed.rule, &text, &made.doubted);
            let is_better = left
                .is_some_and(|left| left + usize::from(slip.better.is_empty()) < unread(failed));
            if (is_whole || is_better) && made.slips.len() == 1 && is_plain(failed, &slip) {
                self.misspelling.get_or_insert_with(|| (made.clone(), text.clone()));
            }
            if is_whole {
                self.found.push((made, text));
            } else if is_better && made.slips.len() < MOST_CHANGES {
                promising.push((made, text));
            }
        }
        for (made, text) in promising.iter().take(2) {
            if let Some(still) = Failed::read(failed.rule, text) {
                self.mend(&still, made);
            }
        }
    }
}

/// Whether it is a misspelling by one letter, of a word that is not short.
fn is_plain(failed: &Failed, slip: &Slip) -> bool {
    let word = || failed.words[slip.words.start].text;
    slip.sort == Sort::Misspelling
        && word().len() > 3
        && !is_keyword(word())
        && strsim::osa_distance(&word().to_lowercase(), &slip.better) == 1
}

/// Without the blanks that mending leaves round each change, but with its line breaks and comments.
fn closed_up(text: &str) -> String {
    let (mut closed, mut end) = (String::new(), 0);
    for token in tokens(text) {
        let gap = &text[end..token.start];
        let is_joined = end == 0
            || closed.ends_with(['[', '('])
            || matches!(token.text, "," | ":" | "]" | ")" | "\n");
        closed += match closed.ends_with('\n') {
            true => gap,
            false if is_joined || gap.is_empty() => "",
            false => " ",
        };
        closed += token.text;
        end = token.end();
    }
    closed
}

/// The statement or else its citations, on one line.
fn excerpt(text: &str, of_citation: bool) -> String {
    let words = words(text);
    let (body, citations) =
        words.split_at(words.iter().position(|word| word.is("[")).unwrap_or(words.len()));
    let (mut shown, mut end) = (String::new(), None);
    for word in if of_citation || body.is_empty() { citations } else { body } {
        if end.is_some_and(|end| end < word.start) && !matches!(word.text, "," | ":" | "]") {
            shown.push(' ');
        }
        shown.push_str(word.text);
        end = Some(word.end());
    }
    shown
}
