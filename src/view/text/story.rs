//! What happened, in sentences.

use super::{values_text, wrapped};
use crate::{
    engine::{Ended, Engine, Happening, Phase, Sort, State},
    notation::record::{Act, Session, game_result},
    rules::{Rules, StepId, Variables, Zone},
    syntax::{list, printable},
};

/// A chain of events may be a thousand long.
pub(super) const MOST_SHOWN: usize = 24;

/// The game, its players and its readings.
pub fn heading(rules: &Rules) -> String {
    let players = if rules.seats.count == 1 { "player" } else { "players" };
    let mut text = format!("{}, for {} {players}\n", rules.title, rules.seats.count);
    if !rules.chosen.is_empty() {
        let chosen = rules.chosen.iter().map(|(name, value)| format!("{name}={value}"));
        text += &wrapped("Readings: ", chosen, " ");
    }
    printable(&text)
}

/// An entry of the history, and what it set off: "P1 moves 7 to 10. P2 goes from 10 to 0."
pub fn sentence(session: &Session, index: usize) -> String {
    let (engine, entry) = (session.engine, &session.history()[index]);
    let (before, after) = (session.state_at(index), session.state_at(index + 1));
    let mut sentences = vec![deed(session, index)];
    sentences
        .extend(entry.happenings.iter().filter_map(|it| happening(engine, it)).take(MOST_SHOWN));
    let (name, read) = (entry.seat + 1, |state, variable| engine.read(state, variable, entry.seat));
    if entry.happenings.iter().any(|it| matches!(it, Happening::GameOver { .. })) {
        sentences.extend(engine.standing_in_match(after).map(|it| capital(&it) + "."));
        sentences.extend((!after.is_over()).then(|| "The next game begins.".into()));
        return printable(&sentences.join(" "));
    } else if engine.is_opening(before) {
        if !engine.is_opening(after) {
            sentences.push(format!("P{} starts.", after.seat() + 1));
        }
    } else if read(after, Variables::WAITING) > 0 && matches!(entry.act, Act::Fall(_)) {
        sentences.push(format!("P{name} cannot begin yet."));
    } else if after.phase() == Phase::Throw && after.seat() == entry.seat {
        let is_choice = matches!(entry.act, Act::Move(_)) && before.phase() == Phase::Ready;
        sentences.extend((!is_choice).then(|| format!("P{name} throws again.")));
    }
    for seat in (0..engine.rules.seats.count).filter(|_| !after.is_over()) {
        let rank = engine.read(after, Variables::RANK, seat);
        if rank != engine.read(before, Variables::RANK, seat) {
            sentences.push(format!("P{} takes place {rank}.", seat + 1));
        }
    }
    printable(&sentences.join(" "))
}

fn capital(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// The fall or the move alone.
pub(super) fn deed(session: &Session, index: usize) -> String {
    let (engine, entry) = (session.engine, &session.history()[index]);
    let (name, text) = (entry.seat + 1, &entry.text);
    match entry.act {
        Act::Fall(_) if engine.is_opening(session.state_at(index)) => {
            format!("P{name} throws {text} for the first move.")
        }
        Act::Fall(fall) => {
            let throw = engine.rules.throw_of(engine.counted(session.state_at(index), fall));
            let values = throw.map_or(&[][..], |throw| &throw.values);
            let mut numbers: Vec<_> = text.split(", ").map(|it| it.parse().ok()).collect();
            numbers.sort_unstable();
            let mut sorted: Vec<_> = values.iter().copied().map(Some).collect();
            sorted.sort_unstable();
            let words =
                |values: &Vec<u8>| if values.is_empty() { "0".into() } else { values_text(values) };
            let choices = Vec::from_iter(throw.into_iter().flat_map(|it| it.choices()).map(words));
            let worth = choices.join(", or ");
            match throw.and_then(|throw| throw.name.as_ref()) {
                Some(throw) => format!("P{name} throws {throw}, worth {worth} ({text})."),
                None if numbers == sorted && choices.len() == 1 => {
                    format!("P{name} throws {text}.")
                }
                None => format!("P{name} throws {worth} ({text})."),
            }
        }
        Act::Move(made) => match engine.edge(made).sort {
            Sort::Travel | Sort::Together => format!("P{name} moves {text}."),
            Sort::Action if let Some(values) = text.strip_prefix("choose ") => {
                format!("P{name} chooses {values}.")
            }
            Sort::Action if let Some(throw) = text.strip_prefix("spend ") => {
                format!("P{name} spends a saved {throw}.")
            }
            Sort::Action => format!("P{name} chooses {text}."),
            Sort::Pass => format!("P{name} passes."),
            Sort::Throw => format!("P{name} chooses to throw."),
        },
    }
}

/// None for what changes nothing that can be seen.
pub(super) fn happening(engine: &Engine, happening: &Happening) -> Option<String> {
    let zone = |step: StepId| engine.rules.tracks.steps[step].zone;
    match *happening {
        Happening::Sent { owner, from, to, .. } if from != to => {
            let piece = match zone(from) {
                Zone::Board(_) => format!("P{}'s piece on {}", owner + 1, engine.step_name(from)),
                Zone::Reserve | Zone::Finished | Zone::Captured => {
                    format!("P{}'s piece from {}", owner + 1, engine.step_name(from))
                }
            };
            Some(match zone(to) {
                Zone::Captured => format!("{piece} is captured."),
                Zone::Finished => format!("{piece} finishes."),
                Zone::Reserve | Zone::Board(_) => {
                    format!("{piece} goes to {}.", engine.step_name(to))
                }
            })
        }
        Happening::Lost { seat, hand } => {
            Some(format!("P{} cannot play {}.", seat + 1, list(engine.hand_words(&hand), "and")))
        }
        Happening::Missed { seat } => Some(format!("P{} misses a turn.", seat + 1)),
        Happening::Controls { seat, kind } => {
            Some(format!("P{} takes control of the {}.", seat + 1, engine.rules.kinds[kind].name))
        }
        Happening::TakenBack => Some("The moves of this turn are taken back.".into()),
        Happening::GameOver { .. } => game_result(engine, happening).map(|it| capital(&it) + "."),
        Happening::Sent { .. } | Happening::Fired(_) => None,
    }
}

/// What is to be done next: "P1 to play 2 and 6".
pub fn prompt(engine: &Engine, state: &State) -> String {
    let name = state.seat() + 1;
    match state.phase() {
        Phase::Decide => {
            format!("P{name} to play {}", list(engine.hand_words(&state.turn.hand), "and"))
        }
        Phase::Ready => format!("P{name} to choose before throwing"),
        Phase::Throw => format!("P{name} to throw"),
        Phase::Over | Phase::Drawn => "The game is over".into(),
    }
}

/// How the game stands at the end of its history.
pub fn ending(session: &Session) -> String {
    let Some(outcome) = session.engine.outcome(session.state()) else {
        return match session.ended() {
            Some(Ended::Stalled) => "The game is stalled: nobody can ever move again.".into(),
            Some(Ended::Over | Ended::CutOff) | None => {
                format!("The game is not over: {}.", prompt(session.engine, session.state()))
            }
        };
    };
    let is_match = session.engine.rules.core.series.is_some();
    let result = match session.result() {
        Some(result) if is_match && outcome.winners().next().is_some() => {
            format!("{result} the match.")
        }
        _ if is_match => "The match is drawn.".into(),
        Some(result) if outcome.winners().next().is_some() => format!("{result}."),
        _ if outcome.is_draw() => "The game is drawn.".into(),
        _ => "Nobody wins.".into(),
    };
    let mut seats: Vec<usize> = (0..outcome.ranks().len()).collect();
    seats.sort_by_key(|&seat| outcome.ranks()[seat]);
    let places: Vec<String> = seats
        .chunk_by(|&a, &b| outcome.ranks()[a] == outcome.ranks()[b])
        .map(|seats| list(seats.iter().map(|it| format!("P{}", it + 1)), "and"))
        .collect();
    if places.len() > 2 { format!("{result} In order: {}.", places.join("; ")) } else { result }
}
