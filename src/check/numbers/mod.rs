//! Compares the numbers of each rule with those of the passages that it cites, both ways.
//!
//! The two ways ask for different numbers. The passage must have each quantity that a rule states
//! (`quantities`); but a passage's number is accounted for by any that the rule uses, be it a label or
//! what a name stands for (`mentions`). So neither way raises an alarm over a space's name.

mod derived;
mod mentions;
mod quantities;
mod rows;
mod unsaid;

use super::{
    Standing, at_most,
    ledger::{Cite, Entry, Ledger, Role, Written},
    objections::Objections,
    warning,
};
use crate::{
    evidence::{Cue, Language, Number, Setting},
    rules::{Choices, DiceSet, Kind, Provenance, Rules},
    syntax::{
        Code, Diagnostic, Severity, Span,
        ast::{Derived, Line, StatementKind},
        list_of, same_noun,
    },
};
use mentions::mentioned;
use quantities::{Quantity, stated};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// More numbers than this in what one line cites are a table or a book, and the rest go unread.
const MOST_FIGURES: usize = 200;

/// A number in a cited passage.
struct Figure<'a> {
    number: Number,
    setting: Setting<'a>,
    span: Span,
    cite: &'a Cite,
}

impl Figure<'_> {
    /// Whether some rule should use it.
    fn is_stated(&self) -> bool {
        self.number.value >= 2 && !self.number.soft
    }
}

pub fn compare(ledger: &Ledger, objections: &mut Objections) -> Vec<Diagnostic> {
    let is_verified = |cite: &Cite| cite.passage.is_some();
    if !ledger.entries.iter().flat_map(|it| &it.cites).any(is_verified) {
        return vec![];
    }
    let mut rule_books = RuleBooks::default();
    let (mut wrong, mut used, mut cited) = (vec![], FxHashSet::default(), BTreeMap::new());
    let mut uncertain = vec![];
    for entry in ledger.entries.iter().filter(|it| ledger.cites_of(it).iter().any(is_verified)) {
        let (cites, rules) = (ledger.cites_of(entry), rule_books.for_entry(ledger, entry));
        let figures = figures(ledger, cites);
        let mismatch = rules.and_then(|rules| find_mismatch(ledger, entry, rules, &figures));
        let is_read = cites.iter().all(|it| it.unread.is_none());
        let (mismatch, in_figures) = if is_read { (mismatch, None) } else { (None, mismatch) };
        uncertain
            .extend(in_figures.map(|found| (entry, found, unsaid::stated_in_figures(&figures))));
        let mentioned = mentioned(entry, ledger.document, rules);
        for figure in &figures {
            let key = (figure.span.file.name.clone(), figure.span.start);
            // What a rule has got wrong is reported once.
            if mismatch.is_some()
                || matches!(entry.role, Role::SetAside | Role::Heading)
                || figure.cite.is(Provenance::Emended)
                || figure.cite.is(Provenance::Mistaken)
                || mentioned.contains(&figure.number.value)
                || derived::accounts_for(figure, &figures)
                || is_incidental(figure, rules)
            {
                used.insert(key);
            } else if figure.is_stated() && figure.cite.unread.is_none() {
                cited.entry(key).or_insert((entry, figure.number.value, figure.span.clone()));
            }
        }
        if let Some(found) = &mismatch {
            let is_wrong = found.severity == Severity::Error;
            let standing = if is_wrong { Standing::Contradicted } else { Standing::Doubted };
            objections.found.push((entry.span().clone(), standing));
        } else if rules.is_none_or(|rules| rests_on_another(ledger, entry, rules, &figures)) {
            objections.unquoted.push(entry.span().clone());
        }
        wrong.extend(mismatch);
    }
    for (entry, found, figures) in uncertain {
        let is_spare = |it: &&(u32, Span)| !used.contains(&(it.1.file.name.clone(), it.1.start));
        if let Some((value, span)) = figures.iter().find(is_spare) {
            objections.found.push((entry.span().clone(), Standing::Doubted));
            wrong.push(unsaid::beside_a_figure(&found.span, *value, span));
        }
    }
    let unused = cited.into_iter().filter(|(key, _)| !used.contains(key));
    let mut unused: Vec<_> = unused.map(|(_, unused)| unused).collect();
    unused.sort_by_key(|(entry, ..)| entry.span().start);
    let unused = unused.chunk_by(|a, b| a.0.span() == b.0.span()).map(|unused| {
        let one = unsaid::one_for_another(ledger, unused);
        objections
            .found
            .extend(one.iter().map(|_| (unused[0].0.span().clone(), Standing::Doubted)));
        one.unwrap_or_else(|| unused_numbers(unused))
    });
    let unused = Vec::from_iter(unused).into_iter();
    let swapped = rows::find_swapped_names(ledger);
    objections.found.extend(swapped.iter().map(|it| (it.span.clone(), Standing::Contradicted)));
    [at_most(wrong.into_iter()), at_most(unused), swapped].concat()
}

/// Whether a rule that cites a page or an assumption beside a quotation has a number that the quotation lacks.
fn rests_on_another(ledger: &Ledger, entry: &Entry, rules: &Rules, figures: &[Figure]) -> bool {
    let cites = ledger.cites_of(entry);
    let is_quotation = |it: &Cite| it.is(Provenance::Attested) && it.passage.is_some();
    let derived = cites.iter().flat_map(|it| &it.citation.derived);
    let explained: Vec<&Derived> =
        derived.filter(|it| derived::is_explained(it, figures)).collect();
    cites.iter().any(is_quotation)
        && !cites.iter().all(is_quotation)
        && find_missing(ledger, entry, rules, Pool::new(figures, &explained)).is_some()
}

/// The numbers that one line cites and nothing uses.
fn unused_numbers(unused: &[(&Entry, u32, Span)]) -> Diagnostic {
    let mut values: Vec<String> = vec![];
    for value in unused.iter().map(|it| it.1.to_string()) {
        values.extend((!values.contains(&value)).then_some(value));
    }
    let message = format!("nothing that cites this passage uses its {}", list_of(&values, "or"));
    let hint =
        "use it in a rule or an example, cite fewer words, or `set aside` the words that hold it";
    let found = warning(Code::UnusedNumber, unused[0].0.span(), message, hint);
    unused.iter().take(3).fold(found, |found, it| found.with_related(&it.2, "not used"))
}

/// Whether it measures the equipment, or says in passing how many dice or pieces the game has.
fn is_incidental(figure: &Figure, rules: Option<&Rules>) -> bool {
    let (Some(noun), value) = (figure.setting.after[0], figure.number.value as usize) else {
        return false;
    };
    let is_noun = |name: &str| same_noun(&name.to_lowercase(), noun);
    let counts_dice = |set: &DiceSet| {
        set.lots.iter().map(|lot| lot.count).sum::<usize>() == value
            && (figure.setting.is_before(Cue::Dice, 1)
                || set.lots.iter().any(|lot| is_noun(&lot.name)))
    };
    let counts_pieces =
        |kind: &Kind| is_noun(&kind.name) && kind.starts.iter().any(|it| it.len() == value);
    figure.setting.is_before(Cue::Measure, 1)
        || rules
            .is_some_and(|it| it.dice.iter().any(counts_dice) || it.kinds.iter().any(counts_pieces))
}

/// The rules under the defaults, and under each option that has dice of its own.
#[derive(Default)]
struct RuleBooks(FxHashMap<Option<usize>, Option<Rules>>);

impl RuleBooks {
    fn for_entry(&mut self, ledger: &Ledger, entry: &Entry) -> Option<&Rules> {
        let is_dice = |line: &Line| {
            line.statement().is_some_and(|it| matches!(it.kind, StatementKind::Dice(_)))
        };
        let has_dice = |&option: &usize| matches!(ledger.entries[option].written, Written::Option(it) if it.lines.iter().any(is_dice));
        let option = entry.option.filter(has_dice).filter(|_| entry.row().is_some());
        let readings = option.and(entry.under.clone()).into_iter().collect();
        let read = || ledger.document.rules(&Choices { players: None, readings }).ok();
        self.0.entry(option).or_insert_with(read).as_ref()
    }
}

fn figures<'a>(ledger: &'a Ledger, cites: &'a [Cite]) -> Vec<Figure<'a>> {
    let mut figures: Vec<Figure> = vec![];
    for cite in cites {
        let Some((text, passage)) = ledger.found(cite) else { continue };
        let language = text.witness.language_of(passage).unwrap_or(Language::english());
        for number in text.witness.numbers(passage).into_iter().take(MOST_FIGURES - figures.len()) {
            let span = text.file.span(number.bytes.clone());
            if figures.iter().all(|known| known.span != span) {
                figures.push(Figure {
                    setting: text.witness.setting(&number, language),
                    number,
                    span,
                    cite,
                });
            }
        }
    }
    figures
}

/// Only a rule that claims to be what the text says is held to its numbers.
fn find_mismatch(
    ledger: &Ledger,
    entry: &Entry,
    rules: &Rules,
    figures: &[Figure],
) -> Option<Diagnostic> {
    let cites = ledger.cites_of(entry);
    let is_seen = |it: &Cite| it.passage.is_some();
    if !matches!(entry.role, Role::Rule | Role::Choice) || !cites.iter().all(is_seen) {
        return None;
    }
    let derived: Vec<&Derived> = cites.iter().flat_map(|it| &it.citation.derived).collect();
    if !cites.iter().all(|it| it.is(Provenance::Attested)) {
        return rows::find_silent_emendation(ledger, entry, &mut Pool::new(figures, &derived));
    }
    let missing =
        |derived: &[&Derived]| find_missing(ledger, entry, rules, Pool::new(figures, derived));
    missing(&derived).or_else(|| {
        let (explained, bare): (Vec<&Derived>, Vec<&Derived>) =
            derived.iter().partition(|it| derived::is_explained(it, figures));
        // A mark that the rule has no need of vouches for nothing, and does no harm.
        let wanting = missing(&explained)?;
        let number =
            bare.iter().find(|it| wanting.span.text() == it.number.span.text()).or(bare.first())?;
        Some(point_at_passage(
            derived::unexplained(number),
            ledger,
            cites,
            &Pool::new(figures, &[]),
        ))
    })
}

fn find_missing(
    ledger: &Ledger,
    entry: &Entry,
    rules: &Rules,
    mut pool: Pool,
) -> Option<Diagnostic> {
    let cites = ledger.cites_of(entry);
    let found = if let Some(row) = entry.row() {
        rows::find_mismatch(ledger, entry, row, rules, &mut pool)
    } else {
        let ways = stated(entry.item()?, rules.resolver());
        let is_met = |way: &Vec<Quantity>| pool.clone().first_missing(way).is_none();
        let values = Vec::from_iter(pool.free.iter().map(|it| it.number.value));
        let too_few = |quantity: &Quantity| match values.contains(&quantity.value) {
            true => {
                let message =
                    format!("the cited passage has {} less often than this rule", quantity.value);
                Diagnostic { message, ..missing(quantity) }
            }
            false => missing(quantity),
        };
        (!ways.iter().any(is_met)).then(|| pool.first_missing(&ways[0]).map(too_few))?
    }?;
    Some(point_at_passage(found, ledger, cites, &pool))
}

/// The numbers of a passage that nothing in the rule has been matched with yet.
#[derive(Clone)]
struct Pool<'a> {
    free: Vec<&'a Figure<'a>>,
    derived: Vec<u32>,
}

impl<'a> Pool<'a> {
    fn new(figures: &'a [Figure<'a>], derived: &[&Derived]) -> Pool<'a> {
        let derived = derived.iter().map(|it| it.number.value as u32).collect();
        Pool { free: figures.iter().collect(), derived }
    }

    fn take(&mut self, value: u32, is_fit: impl Fn(&Figure) -> bool) -> bool {
        let at = self.free.iter().position(|it| it.number.value == value && is_fit(it));
        // "Three men apiece" serves for several spaces.
        let is_shared = |it: &Figure| it.setting.is_before(Cue::Each, 2);
        if let Some(at) = at.filter(|&at| !is_shared(self.free[at])) {
            self.free.remove(at);
        }
        at.is_some()
    }

    fn take_derived(&mut self, value: u32) -> bool {
        let at = self.derived.iter().position(|&it| it == value);
        at.map(|at| self.derived.remove(at)).is_some()
    }

    fn first_missing<'q>(&mut self, quantities: &'q [Quantity]) -> Option<&'q Quantity> {
        let mut is_missing = |it: &&Quantity| {
            let mut values = [it.value].into_iter().chain(it.or);
            !values.any(|value| self.take(value, |_| true))
                && !self.take_derived(it.value)
                && !it.may_go_unsaid()
        };
        // All are matched first, so that what is left over is what the passage has instead.
        quantities.iter().filter(&mut is_missing).collect::<Vec<_>>().first().copied()
    }
}

fn missing(quantity: &Quantity) -> Diagnostic {
    let value = quantity.value;
    Diagnostic::error(
        Code::WrongNumber,
        &quantity.span,
        format!("the cited passage has no {value} for this rule"),
        format!(
            "correct the number; if it is worked out from the passage, end the citation with `, derived {value}: \"how\"`"
        ),
    )
}

/// Shows the one number that the passage has instead, or else the whole passage.
fn point_at_passage(found: Diagnostic, ledger: &Ledger, cites: &[Cite], pool: &Pool) -> Diagnostic {
    let left: Vec<_> = pool.free.iter().filter(|it| !it.number.soft).collect();
    match left[..] {
        _ if !found.related.is_empty() => found,
        [only] => found.with_related(&only.span, format!("the text has {}", only.number.value)),
        _ => (cites.iter().filter_map(|cite| ledger.passage_span(cite)).take(3))
            .fold(found, |found, span| found.with_related(&span, "the passage")),
    }
}
