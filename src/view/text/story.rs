//! What happened, in sentences.

use super::{Voice, values_text, wrapped};
use crate::{
    engine::{Ended, Engine, Happening, Phase, Sort, State},
    notation::record::{Act, Session, game_result},
    rules::{Rules, StepId, Variables, Zone},
    syntax::{ast::StatementKind, list, printable},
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
    told(&Voice::default(), session, index)
}

pub(super) fn told(voice: &Voice, session: &Session, index: usize) -> String {
    let (engine, entry) = (session.engine, &session.history()[index]);
    let (before, after) = (session.state_at(index), session.state_at(index + 1));
    let mut sentences = vec![deed(voice, session, index)];
    sentences.extend(
        entry
            .happenings
            .iter()
            .filter_map(|it| happening(voice, engine, entry.seat, it))
            .take(MOST_SHOWN),
    );
    let read = |state, variable| engine.read(state, variable, entry.seat);
    if entry.happenings.iter().any(|it| matches!(it, Happening::GameOver { .. })) {
        sentences
            .extend(engine.standing_in_match(after).map(|it| capital(&voice.retold(&it)) + "."));
        sentences.extend((!after.is_over()).then(|| "The next game begins.".into()));
        return printable(&sentences.join(" "));
    } else if engine.is_opening(before) {
        if !engine.is_opening(after) {
            sentences.push(format!("{}.", voice.does(after.seat(), "start")));
        }
    } else if read(after, Variables::WAITING) > 0 && matches!(entry.act, Act::Fall(_)) {
        sentences.push(format!("{} cannot begin yet.", voice.name(entry.seat)));
    } else if after.phase() == Phase::Throw && after.seat() == entry.seat {
        let is_choice = matches!(entry.act, Act::Move(_)) && before.phase() == Phase::Ready;
        sentences
            .extend((!is_choice).then(|| format!("{} again.", voice.does(entry.seat, "throw"))));
    }
    for seat in (0..engine.rules.seats.count).filter(|_| !after.is_over()) {
        let rank = engine.read(after, Variables::RANK, seat);
        if rank != engine.read(before, Variables::RANK, seat) {
            sentences.push(format!("{} place {rank}.", voice.does(seat, "take")));
        }
    }
    printable(&sentences.join(" "))
}

pub(super) fn capital(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// The fall or the move alone.
pub(super) fn deed(voice: &Voice, session: &Session, index: usize) -> String {
    let (engine, entry) = (session.engine, &session.history()[index]);
    let (does, text) = (|verb| voice.does(entry.seat, verb), &entry.text);
    let (throws, made_text) = (does("throw"), voice.notation(text, false));
    match entry.act {
        Act::Fall(_) if engine.is_opening(session.state_at(index)) => {
            format!("{throws} {text} for the first move.")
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
                Some(throw) => format!("{throws} {throw}, worth {worth} ({text})."),
                None if numbers == sorted && choices.len() == 1 => {
                    format!("{throws} {text}.")
                }
                None => format!("{throws} {worth} ({text})."),
            }
        }
        Act::Move(made) => match engine.edge(made).sort {
            Sort::Travel | Sort::Together => {
                match made_text.strip_prefix("reserve to ").filter(|_| !voice.is_of_records()) {
                    Some(place) => format!("{} a piece in at {place}.", does("bring")),
                    None => format!("{} {made_text}.", does("move")),
                }
            }
            Sort::Action if let Some(values) = text.strip_prefix("choose ") => {
                format!("{} {values}.", does("choose"))
            }
            Sort::Action if let Some(throw) = text.strip_prefix("spend ") => {
                format!("{} a saved {throw}.", does("spend"))
            }
            Sort::Action => format!("{} {made_text}.", does("choose")),
            Sort::Pass => format!("{}.", does("pass")),
            Sort::Throw => format!("{} to throw.", does("choose")),
        },
    }
}

/// None for what changes nothing that can be seen.
pub(super) fn happening(
    voice: &Voice,
    engine: &Engine,
    mover: usize,
    happening: &Happening,
) -> Option<String> {
    let zone = |step: StepId| engine.rules.tracks.steps[step].zone;
    match *happening {
        Happening::Sent { from, to, .. } if zone(from) == zone(to) && !voice.is_of_records() => {
            None
        }
        Happening::Sent { rule, owner, from, to } if from != to => {
            let at = if matches!(zone(from), Zone::Board(_)) { "on" } else { "from" };
            let piece = capital(&format!(
                "{} piece {at} {}",
                voice.whose(owner),
                voice.place(engine, from)
            ));
            let is_hit =
                matches!(engine.rules.statements[rule].body().kind, StatementKind::Capture(_));
            let hit =
                if is_hit && owner != engine.rules.seats.owner[mover] && !voice.is_of_records() {
                    " is hit, and"
                } else {
                    ""
                };
            Some(match zone(to) {
                Zone::Captured => format!("{piece} is captured."),
                Zone::Finished => format!("{piece} finishes."),
                Zone::Reserve | Zone::Board(_) => {
                    format!("{piece}{hit} goes to {}.", voice.place(engine, to))
                }
            })
        }
        Happening::Lost { seat, hand } => Some(format!(
            "{} cannot play {}.",
            voice.name(seat),
            voice.notation(&list(engine.hand_words(&hand), "and"), false)
        )),
        Happening::Missed { seat } => Some(format!("{} a turn.", voice.does(seat, "miss"))),
        Happening::Controls { seat, kind } => Some(format!(
            "{} control of the {}.",
            voice.does(seat, "take"),
            engine.rules.kinds[kind].name
        )),
        Happening::TakenBack => Some("The moves of this turn are taken back.".into()),
        Happening::GameOver { .. } => {
            game_result(engine, happening).map(|it| capital(&voice.retold(&it)) + ".")
        }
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
