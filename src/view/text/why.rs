//! Why something happened: the rule, its place and its citation.

use super::{
    Voice, paragraph,
    story::{MOST_SHOWN, deed, happening},
    why_refused,
};
use crate::{
    engine::{Engine, Happening, Phase},
    notation::record::{Act, Session},
    rules::{Effect, RuleId, StepId},
    syntax::{ast::StatementKind, printable},
};

/// A sentence, and the rules behind it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub text: String,
    pub rules: Vec<RuleId>,
}

impl Reason {
    pub(super) fn new(text: impl AsRef<str>, rules: impl IntoIterator<Item = RuleId>) -> Reason {
        Reason { text: printable(text.as_ref()), rules: rules.into_iter().collect() }
    }

    /// The sentence; under it each rule with its file and line, and under that where it comes from.
    pub fn render(&self, engine: &Engine) -> String {
        let mut lines = vec![paragraph("", &self.text).trim_end().into()];
        let one_line = |text: &str| {
            let lines = text.lines().map(|line| line.split(" #").next().unwrap_or(line));
            lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
        };
        for statement in self.rules.iter().map(|&rule| &engine.rules.statements[rule]) {
            let span = &statement.body().span;
            lines.push(format!("  {}:{}: {}", span.file.name, span.line(), one_line(span.text())));
            let citations = statement.citations.iter().map(|it| one_line(it.span.text()));
            let reading = statement.under.iter().map(|(name, it)| format!("under {name}={it}"));
            let base = statement.borrowed_from.iter().map(|title| format!("from {title}"));
            let origin: Vec<String> = citations.chain(reading).chain(base).collect();
            lines.extend((!origin.is_empty()).then(|| format!("    {}", origin.join(" "))));
        }
        printable(&lines.join("\n"))
    }
}

/// The rules behind an entry of the history, and behind all that it set off.
pub fn why_happened(session: &Session, index: usize) -> Vec<Reason> {
    let (engine, entry) = (session.engine, &session.history()[index]);
    let (rules, before) = (&engine.rules, session.state_at(index));
    let act = if let Act::Fall(fall) = entry.act {
        Act::Fall(engine.counted(before, fall))
    } else {
        entry.act
    };
    let cause = match act {
        Act::Fall(_) if engine.is_opening(before) => {
            rules.rules_where(|it| matches!(it, StatementKind::HighestStarts)).collect()
        }
        Act::Fall(fall) if rules.falls[fall].rows.is_empty() => {
            vec![rules.dice[rules.falls[fall].set].rule]
        }
        Act::Fall(fall) => rules.falls[fall].rows.clone(),
        Act::Move(made) => {
            let edge = engine.edge(made);
            let track =
                || track_rule(engine, edge.to.into()).or(track_rule(engine, edge.from.into()));
            let rule =
                engine.allowed_by(edge).or_else(|| track().filter(|_| engine.has_piece(made)));
            rule.into_iter().chain(engine.stopped_by(edge)).collect()
        }
    };
    let mut reasons = vec![Reason::new(deed(&Voice::default(), session, index), cause)];
    for (at, event) in entry.happenings.iter().enumerate().take(2 * MOST_SHOWN) {
        let sends =
            |it: &Happening, fired| matches!(*it, Happening::Sent { rule, .. } if rule == fired);
        let text = match earns_a_throw(engine, event) {
            Some(_) => "Another throw is earned.".into(),
            None => happening(&Voice::default(), engine, entry.seat, event)
                .unwrap_or_else(|| "This rule applies.".into()),
        };
        match *event {
            // An action's rule has been named already.
            Happening::Fired(rule) if reasons[0].rules == [rule] => {}
            Happening::Fired(rule)
                if entry.happenings.get(at + 1).is_some_and(|it| sends(it, rule)) => {}
            Happening::Fired(rule) | Happening::Sent { rule, .. } => {
                reasons.push(Reason::new(text, [rule]));
            }
            Happening::Missed { .. } | Happening::Controls { .. } | Happening::TakenBack => {
                reasons.push(Reason::new(text, []))
            }
            Happening::GameOver { .. } => {
                reasons.push(Reason::new(text, rules.core.series.iter().map(|it| it.rule)))
            }
            Happening::Lost { seat, hand } => {
                let mut stuck = session.state_at(index + 1).clone();
                stuck.turn = before.turn;
                (stuck.turn.hand, stuck.turn.decider) = (hand, seat as u8);
                if let Act::Fall(fall) = act {
                    stuck.turn.fall = Some(fall as u16);
                }
                reasons.push(Reason::new(text, []));
                match why_refused(engine, &stuck) {
                    none if none.is_empty() => {
                        reasons.push(Reason::new("No piece is free to move.", []))
                    }
                    refusals => reasons.extend(refusals),
                }
            }
        }
    }
    reasons.extend(sheltered(session, index));
    reasons.extend(earned_before(session, index));
    reasons.dedup();
    reasons
}

fn earns_a_throw(engine: &Engine, event: &Happening) -> Option<RuleId> {
    let mut triggers = engine.rules.core.triggers.all();
    let trigger = triggers.find(|trigger| *event == Happening::Fired(trigger.rule))?;
    (trigger.effects == [Effect::ThrowAgain]).then_some(trigger.rule)
}

/// A throw that follows a move may have been earned by the fall before it.
fn earned_before(session: &Session, index: usize) -> Option<Reason> {
    let (before, after) = (session.state_at(index), session.state_at(index + 1));
    let is_taken_now =
        before.turn.again && after.phase() == Phase::Throw && after.seat() == before.seat();
    let turn = session.history()[..index]
        .iter()
        .rev()
        .take_while(|it| is_taken_now && it.seat == before.seat());
    let rule =
        turn.flat_map(|it| &it.happenings).find_map(|it| earns_a_throw(session.engine, it))?;
    Some(Reason::new(format!("P{} throws again.", after.seat() + 1), [rule]))
}

pub(super) fn track_rule(engine: &Engine, step: StepId) -> Option<RuleId> {
    let tracks = &engine.rules.tracks;
    tracks.steps[step].track.map(|track| tracks.tracks[track].rule)
}

/// A capture that did not happen leaves no trace, so it is looked for.
fn sheltered(session: &Session, index: usize) -> Option<Reason> {
    let (engine, entry) = (session.engine, &session.history()[index]);
    let (rules, after) = (&engine.rules, session.state_at(index + 1));
    let Act::Move(made) = entry.act else { return None };
    let space = rules.tracks.steps[usize::from(engine.edge(made).to)].space()?;
    let is_enemy_there = (0..after.pieces.len()).any(|piece| {
        rules.tracks.steps[after.step(piece)].space() == Some(space)
            && rules.seats.side_of_owner(engine.owner_of(piece)) != rules.seats.side[entry.seat]
    });
    let text = format!("Nothing is captured on {}.", rules.board.name(space));
    (engine.has_piece(made) && is_enemy_there && rules.core.safe_spaces.contains(&space)).then(
        || Reason::new(text, rules.rules_where(|it| matches!(it, StatementKind::Safe { .. }))),
    )
}
