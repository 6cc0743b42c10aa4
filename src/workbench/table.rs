//! All that the page shows of a game at one moment.

use super::matches::Match;
use crate::{
    engine::{Engine, Happening, Move},
    notation::record::{Act, Session},
    rules::{StepId, Zone},
    view::{
        svg::{self, InPlay, Room},
        text::{Voice, commentary},
    },
};
use serde_json::{Value, json};

const LINES_OF_LOG: usize = 80;
const MOST_ARROWS: usize = 8;

/// `offered` are the moves that a person may now make.
pub fn view(session: &Session, game: &Match, offered: &[Move], room: Room) -> Value {
    let (engine, state, history) = (session.engine, session.state(), session.history());
    let (voice, shown, news) = (game.voice(engine), history.len(), news_from(session, game));
    let (headline, task) = commentary::headline(&voice, session);
    let log = (shown.saturating_sub(LINES_OF_LOG)..shown).map(|at| {
        let owner = engine.rules.seats.owner[history[at].seat];
        json!({ "text": commentary::news(&voice, session, at), "side": owner, "isNew": at >= news })
    });
    let travels = Vec::from_iter(
        (news.max(shown.saturating_sub(2 * MOST_ARROWS))..shown)
            .filter_map(|at| travel(session, at)),
    );
    let space = |step: StepId| engine.rules.tracks.steps[step].space();
    let trail =
        travels.iter().filter_map(|&(from, to, owner)| Some((space(from)?, space(to)?, owner)));
    let in_play = InPlay { engine, state, sides: voice.sides.clone(), trail: trail.collect() };
    let words = commentary::choices(&voice, session, offered);
    json!({
        "headline": headline,
        "task": task,
        "seat": session.ended().is_none().then(|| state.seat()),
        "seats": seats(session, &voice),
        "remarks": commentary::remarks(engine, state),
        "board": svg::on_screen(&engine.rules, Some(in_play), room),
        "fall": last_fall(session, &voice),
        "moved": Vec::from_iter(travels.iter().map(|it| place_of(engine, it.1))),
        "flights": flights(session),
        "moves": Vec::from_iter(offered.iter().zip(words).map(|(&it, words)| offer(session, it, words))),
        "log": Vec::from_iter(log),
    })
}

/// The first entry that a person may have missed: all that others did before they threw; or else the last turn.
fn news_from(session: &Session, game: &Match) -> usize {
    let history = session.history();
    let thrown = history
        .iter()
        .rev()
        .take_while(|it| game.is_human(it.seat) && matches!(it.act, Act::Fall(_)))
        .count();
    let others = history.iter().rev().skip(thrown).take_while(|it| !game.is_human(it.seat)).count();
    let turn = history.chunk_by(|a, b| a.seat == b.seat).next_back().map_or(0, <[_]>::len);
    history.len() - if others > 0 && game.has_person() { others + thrown } else { turn }
}

fn seats(session: &Session, voice: &Voice) -> Value {
    let (engine, state) = (session.engine, session.state());
    let seat = |(seat, &owner): (usize, &usize)| {
        json!({
            "name": voice.seats[seat],
            "side": owner,
            "piece": svg::side(owner),
            "isYou": voice.is_you(seat),
            "hasWon": engine.outcome(state).is_some_and(|it| it.winners().any(|it| it == seat)),
            "standing": commentary::standing(engine, state, seat),
        })
    };
    engine.rules.seats.owner.iter().enumerate().map(seat).collect()
}

fn last_fall(session: &Session, voice: &Voice) -> Option<Value> {
    session.history().iter().enumerate().rev().find_map(|(at, entry)| {
        let Act::Fall(fall) = entry.act else { return None };
        let picture = svg::fall(&session.engine.rules, fall);
        Some(json!({ "picture": picture, "caption": commentary::news(voice, session, at), "at": at }))
    })
}

/// Where the move of an entry began and ended, and whose piece it was.
fn travel(session: &Session, at: usize) -> Option<(StepId, StepId, usize)> {
    let Act::Move(made) = session.history()[at].act else { return None };
    let (engine, edge) = (session.engine, session.engine.edge(made));
    let is_travel = engine.has_piece(made) && engine.action_of(edge).is_none();
    is_travel.then(|| (edge.from.into(), edge.to.into(), engine.owner_of(usize::from(made.piece))))
}

/// The pieces that the last entry moved, in order.
fn flights(session: &Session) -> Value {
    let Some(last) = session.history().len().checked_sub(1) else { return json!([]) };
    let sent = session.history()[last].happenings.iter().filter_map(|it| {
        if let Happening::Sent { from, to, owner, .. } = *it {
            Some((from, to, owner))
        } else {
            None
        }
    });
    let flight = |(from, to, owner)| json!({ "from": place_of(session.engine, from), "to": place_of(session.engine, to), "piece": svg::side(owner) });
    travel(session, last).into_iter().chain(sent.take(MOST_ARROWS)).map(flight).collect()
}

/// Where a step is in the picture: a space's name, or a tray's and its owner's.
pub fn place_of(engine: &Engine, step: StepId) -> String {
    let step = &engine.rules.tracks.steps[step];
    match step.zone {
        Zone::Board(space) => engine.rules.board.name(space).into(),
        Zone::Reserve => format!("reserve {}", step.owner),
        Zone::Finished => format!("finished {}", step.owner),
        Zone::Captured => format!("captured {}", step.owner),
    }
}

fn offer(session: &Session, legal: Move, words: String) -> Value {
    let (engine, text) = (session.engine, session.move_text(legal));
    if !engine.has_piece(legal) {
        return json!({ "text": text, "words": words, "from": null, "to": [] });
    }
    let (from, edge) = (session.state().step(usize::from(legal.piece)), engine.edge(legal));
    let to = if engine.action_of(edge).is_some() { from } else { usize::from(edge.to) };
    let (tracks, mut places) = (&engine.rules.tracks, vec![place_of(engine, to)]);
    if tracks.steps[to].zone == Zone::Finished {
        let goals = tracks.of(tracks.steps[to].owner).filter_map(|track| track.goal);
        places.extend(goals.map(|goal| engine.rules.board.name(goal).into()));
    }
    json!({ "text": text, "words": words, "from": place_of(engine, from), "to": places })
}
