//! What a reader must be told before a question: the passage, the position and the author's terms.
//!
//! None of it may give the answer away, so nothing is told that the rule in question decides.

use super::{
    Inquiry,
    probe::{Outcome, Probe},
    scene::{Scene, Seen, term, whereabouts},
    story::throw_label,
    subjects::Subject,
};
use crate::{
    check::ledger::{Cite, Entry, Ledger},
    engine::{Engine, State, on_step},
    evidence::one_line,
    rules::{Board, Rules, Variables},
    syntax::{
        Span,
        ast::{EffectKind, Statement, StatementKind, Walk},
        list, plural, singular,
    },
};

/// The least that is shown on each side of a passage.
const WORDS_AROUND: usize = 12;
const MOST_BACKGROUND: usize = 2;
const MOST_TRACKS: usize = 4;

/// A place in a source, with its words if the text is at hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    /// The source's reference, and the page if one is cited.
    pub reference: String,
    /// The passage; or else the words by which to find it, if there are any.
    pub words: String,
    /// Where the passage stands, and what comes before and after it.
    pub found: Option<(Span, String, String)>,
}

impl Excerpt {
    pub fn of(ledger: &Ledger, cite: &Cite) -> Excerpt {
        let source = cite.source.map(|at| ledger.document.sources[at].reference.clone());
        let page = cite.citation.witness.as_ref().and_then(|it| it.page.clone());
        let reference = source.into_iter().chain(page).collect::<Vec<_>>().join(", ");
        let Some((text, passage)) = ledger.found(cite) else {
            let words = cite.locator.as_ref().map(|it| it.0.words.clone()).unwrap_or_default();
            return Excerpt { reference, words, found: None };
        };
        let (inner, outer) =
            (passage.bytes.clone(), text.witness.around(passage, WORDS_AROUND).bytes);
        // With a letter beside it, the blank between it and the passage is kept.
        let before = one_line(&format!("{}x", &text.file.text[outer.start..inner.start]));
        let after = one_line(&format!("x{}", &text.file.text[inner.end..outer.end]));
        let span = text.file.span(inner);
        let (before, after) = (before[..before.len() - 1].into(), after[1..].into());
        Excerpt { reference, words: one_line(span.text()), found: Some((span, before, after)) }
    }
}

/// A rule that only gives a name does nothing by itself, so these are the passages of the rules that use it.
pub fn background(inquiry: &Inquiry, subject: &Subject) -> Vec<Excerpt> {
    let Some(name) = declared(subject.rule) else { return vec![] };
    let users = in_force(inquiry).filter(|(_, rule)| rule.names().any(|it| it.word == name));
    let cites = users.flat_map(|(entry, _)| inquiry.ledger.cites_of(entry));
    let others =
        cites.filter(|it| it.passage.is_some() && !subject.is_stated_in([*it].into_iter()));
    let mut found: Vec<Excerpt> = others.map(|it| Excerpt::of(inquiry.ledger, it)).collect();
    found.dedup();
    found.truncate(MOST_BACKGROUND);
    found
}

fn declared(rule: &Statement) -> Option<&str> {
    if let StatementKind::Spaces(set) = &rule.kind {
        Some(&set.name.word)
    } else if let StatementKind::Define(define) = &rule.kind {
        Some(&define.name.word)
    } else {
        None
    }
}

fn in_force<'a>(inquiry: &'a Inquiry) -> impl Iterator<Item = (&'a Entry<'a>, &'a Statement)> {
    let written =
        inquiry.ledger.entries.iter().filter_map(|entry| Some((entry, entry.statement()?)));
    written
        .filter(|it| inquiry.engine.rules.statements.iter().any(|own| own.body().span == it.1.span))
}

/// `said` is the question with its answers, whose terms are explained.
pub fn of(
    inquiry: &Inquiry,
    subject: &Subject,
    probe: &Probe,
    state: Option<&State>,
    said: &str,
) -> Vec<String> {
    let (engine, rules) = (&*inquiry.engine, &inquiry.engine.rules);
    let mut told = state.map(|state| position(engine, state)).unwrap_or_default();
    let lays_out_way = matches!(
        subject.rule.kind,
        StatementKind::Board(_)
            | StatementKind::Track(_)
            | StatementKind::Branch(..)
            | StatementKind::Symmetry(_)
    );
    told.extend(
        state.filter(|_| !lays_out_way).map(|state| routes(engine, state)).unwrap_or_default(),
    );
    let names = names_in(rules, subject.rule);
    let sets = rules
        .regions
        .iter()
        .filter(|it| names.contains(&it.0) && declared(subject.rule) != Some(&it.0));
    told.extend(sets.map(|(name, steps, _)| set_words(rules, name, steps)));
    for (reading, (_, value)) in inquiry.ledger.document.readings.iter().zip(&rules.chosen) {
        if reading.bounds.is_some() && names.contains(&reading.name) {
            let question = reading.question.clone().unwrap_or(format!("{}:", term(&reading.name)));
            told.push(format!("{question} Take it to be {value}"));
        }
    }
    if let Some(Outcome::Throws(all)) = probe.outcome(engine) {
        let named =
            all.iter().filter(|it| rules.throw_of(it.fall).is_some_and(|it| it.name.is_some()));
        let legend = list(
            named.map(|it| {
                format!(
                    "{} ({})",
                    throw_label(rules, it.fall).replace('_', " "),
                    rules.fall_text(it.fall)
                )
            }),
            "and",
        );
        told.extend((!legend.is_empty()).then(|| format!("The throws with names are {legend}")));
    }
    let all = told.concat() + said;
    let used = rules.variables.authors().iter().filter(|it| all.contains(&term(&it.name)));
    told.extend(used.filter_map(|it| gloss(inquiry, &it.name)).collect::<Vec<_>>());
    told.into_iter().map(|sentence| sentence + ".").collect()
}

/// Those of a rule, and of the definitions that it uses.
fn names_in(rules: &Rules, rule: &Statement) -> Vec<String> {
    let mut names: Vec<String> = rule.names().map(|it| it.word.clone()).collect();
    for _ in 0..crate::limits::DEFINE_DEPTH {
        for said in rules.said() {
            if let StatementKind::Define(define) = said
                && names.contains(&define.name.word)
            {
                let new = define
                    .meaning
                    .names()
                    .map(|it| it.word.clone())
                    .filter(|it| !names.contains(it));
                names.extend(new.collect::<Vec<_>>());
            }
        }
    }
    names
}

fn position(engine: &Engine, state: &State) -> Vec<String> {
    let (scene, rules) = (Scene::of(engine, state, &[]), &engine.rules);
    let side = |owner| format!("P{} has {}", owner + 1, spread(&rules.board, scene.side(owner)));
    let mut told: Vec<String> = (0..engine.piece_ranges.len()).map(side).collect();
    told.extend(
        scene
            .pieces
            .iter()
            .any(|it| it.place == "captured")
            .then(|| "No other pieces are in play".into()),
    );
    for piece in 0..state.pieces.len() {
        let (name, owner) = (engine.step_name(state.step(piece)), engine.owner_of(piece) + 1);
        let place = whereabouts(super::scene::place(engine, state.step(piece)));
        let (step, track) = name.split_once('/').unzip();
        let visit = step.unwrap_or(name).split_once('@').map(|it| it.1);
        let facts = match engine.is_carried(state, piece) {
            true => [Some(format!("Pieces {place} are joined, and move as one")), None],
            false => [
                track.map(|it| format!("P{owner}'s piece {place} follows the way {}", term(it))),
                visit.map(|it| format!("P{owner}'s piece {place} has passed there before: this is visit {it} of its way")),
            ],
        };
        for new in facts.into_iter().flatten() {
            told.extend((!told.contains(&new)).then_some(new));
        }
    }
    told.extend(scene.tallies.iter().filter(|it| it.value > 0).map(|it| it.sentence()));
    for seat in 0..rules.seats.count {
        let read = |variable| engine.read(state, variable, seat);
        told.extend(
            (read(Variables::WAITING) > 0).then(|| format!("P{} has not yet begun", seat + 1)),
        );
        let missed = crate::analysis::counted(read(Variables::MISSING), "turn");
        told.extend(
            (read(Variables::MISSING) > 0).then(|| format!("P{} is to miss {missed}", seat + 1)),
        );
    }
    told
}

/// "1 man on each of 4 to 6; 2 men waiting off the board"
pub fn spread(board: &Board, pieces: &[Seen]) -> String {
    let is_off = |piece: &Seen| ["reserve", "finished"].contains(&piece.place.as_str());
    let mut groups: Vec<(&Seen, usize, Vec<&str>)> = vec![];
    for run in pieces.chunk_by(|a, b| a == b).filter(|run| run[0].place != "captured") {
        let (piece, count) = (&run[0], run.len());
        let is_alike = |it: &&mut (&Seen, usize, Vec<&str>)| {
            (&it.0.kind, &it.0.traits, it.1) == (&piece.kind, &piece.traits, count)
                && !is_off(it.0)
                && !is_off(piece)
        };
        match groups.iter_mut().find(is_alike) {
            Some(group) => group.2.push(&piece.place),
            None => groups.push((piece, count, vec![&piece.place])),
        }
    }
    let words = |(piece, count, mut places): (&Seen, usize, Vec<&str>)| {
        places.sort_by_key(|it| board.find(it));
        let noun = if count == 1 { singular(&piece.kind) } else { plural(&piece.kind) };
        let traits =
            list(piece.traits.iter().filter(|it| it.value > 0).map(|it| it.words()), "and");
        let place = match places.iter().map(|it| board.find(it)).collect::<Option<Vec<_>>>() {
            _ if places.len() == 1 => whereabouts(&piece.place),
            Some(spaces) if spaces.len() > 3 => format!("on each of {}", board.runs_text(&spaces)),
            _ => format!("on each of {}", list(places.iter().map(|it| it.to_string()), "and")),
        };
        let traits = if traits.is_empty() { traits } else { format!(" ({traits})") };
        format!("{count} {noun} {place}{traits}")
    };
    match groups.is_empty() {
        true => "no pieces".into(),
        false => groups.into_iter().map(words).collect::<Vec<_>>().join("; "),
    }
}

/// The tracks that the pieces are on; or all of a side's, if it has few.
fn routes(engine: &Engine, state: &State) -> Vec<String> {
    let (rules, tracks) = (&engine.rules, &engine.rules.tracks);
    let is_run = |at: usize| {
        (0..state.pieces.len()).any(|piece| tracks.steps[state.step(piece)].track == Some(at))
    };
    let mut told: Vec<(Vec<String>, String)> = vec![];
    for (at, track) in tracks.tracks.iter().enumerate() {
        let count = tracks.of(track.owner).count();
        if count > MOST_TRACKS && !is_run(at) {
            continue;
        }
        let name = if count > 1 { format!("way {}", term(&track.name)) } else { "way".into() };
        let (seat, words) = (
            format!("P{}", track.owner + 1),
            format!("{name} runs {}", rules.board.track_text(track)),
        );
        match told.iter_mut().find(|it| it.1 == words) {
            Some(known) => known.0.push(seat),
            None => told.push((vec![seat], words)),
        }
    }
    told.into_iter()
        .map(|(seats, words)| format!("For {}, the {words}", list(seats, "and")))
        .collect()
}

fn set_words(rules: &Rules, name: &str, steps: &[bool]) -> String {
    let of = |owner: usize| {
        let own = rules.steps_where(|step| step.owner == owner);
        let both: Vec<bool> = steps.iter().zip(&*own).map(|(a, b)| *a && *b).collect();
        rules.board.runs_text(&rules.spaces_of(&both))
    };
    let each: Vec<String> = (0..rules.seats.owners).map(of).collect();
    let spaces = match each.iter().all(|it| *it == each[0]) {
        true => each[0].clone(),
        false => {
            list(each.iter().enumerate().map(|(at, it)| format!("{it} for P{}", at + 1)), "and")
        }
    };
    format!("{} means {spaces}", term(name))
}

/// The words of the source from which the author made a mark or a counter.
fn gloss(inquiry: &Inquiry, name: &str) -> Option<String> {
    let is_declared = |rule: &Statement| matches!(&rule.kind, StatementKind::Variable(it) if it.name.word == name);
    let is_set = |rule: &Statement| {
        rule.effects().iter().any(|it| matches!(&it.kind, EffectKind::Mark { mark, negated: false, .. } if mark.word == name))
    };
    let rules = in_force(inquiry)
        .filter(|it| is_declared(it.1))
        .chain(in_force(inquiry).filter(|it| is_set(it.1)));
    let cite =
        rules.flat_map(|it| inquiry.ledger.cites_of(it.0)).find(|it| it.passage.is_some())?;
    Some(format!(
        "{} keeps track of this: \"{}\"",
        term(name),
        Excerpt::of(inquiry.ledger, cite).words
    ))
}

pub fn empty_board(engine: &Engine) -> State {
    let mut state = engine.set_out();
    let away = |(at, &piece): (usize, &u32)| {
        on_step(piece, engine.rules.tracks.captured(engine.owner_of(at)))
    };
    let pieces = state.pieces.iter().enumerate().map(away).collect();
    engine.set_pieces(&mut state, pieces);
    state
}
