//! Playing by clicks: one throw or move, and all that the page shows of the game afterwards.

use super::{
    Folder, Workbench,
    draft::Draft,
    matches::{Match, Seat},
    problem::{Answer, Problem},
};
use crate::{
    DrawOptions,
    analysis::{Player, Start},
    engine::{Engine, Move, Unsettled},
    notation::record::{Act, Session},
    rules::{StepId, Zone},
    view::{
        svg,
        text::{self, Reason},
    },
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const LINES_OF_LOG: usize = 60;

#[derive(Deserialize)]
pub struct Play {
    draft: Draft,
    r#match: Match,
    act: Option<Wish>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Wish {
    Throw,
    Move {
        text: String,
    },
    Computer,
    Undo,
    /// Forget what came after the moment that is shown.
    Resume,
}

/// What the game waits for.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Waits {
    /// An earlier moment is shown.
    Looking,
    Nothing,
    Computer,
    Throw,
    Move,
}

/// A click on `place` that made no move, perhaps after picking the piece at `from`.
#[derive(Deserialize)]
pub struct Why {
    draft: Draft,
    r#match: Match,
    from: Option<String>,
    place: String,
}

pub fn play(bench: &Workbench, Play { draft, r#match: mut game, act }: Play) -> Answer {
    let start = if game.record.is_empty() { Start::Usual } else { Start::Given };
    let loaded = draft.game_of(&game.record, &bench.folder)?;
    loaded.require_playable(start)?;
    let engine = loaded.engine();
    game.agents.resize(engine.rules.seats.count, Seat::Search);
    let (mut session, mut fault) = game.session(engine)?;
    if let Some(wish) = act {
        session.rewind(game.moment.take().unwrap_or(usize::MAX));
        grant(bench, &mut session, &game, wish)?;
        (game.record, fault) = (session.record(draft.name_in_records()), None);
    } else if fault.is_none() {
        game.record = session.record(draft.name_in_records());
    }
    let length = session.history().len();
    session.rewind(game.moment.unwrap_or(length));
    let is_looking = fault.is_some() || session.history().len() < length;
    let waits = match session.ended() {
        _ if is_looking => Waits::Looking,
        Some(_) => Waits::Nothing,
        None if !game.is_human(session.state().seat()) => Waits::Computer,
        None if session.moves().is_empty() => Waits::Throw,
        None => Waits::Move,
    };
    let offered = if waits == Waits::Move { session.moves() } else { &[] };
    let remark = fault
        .map(|fault| format!("The rules have changed, so the game stops here: {}.", fault.message));
    let shown = session.history().len();
    let log = (shown.saturating_sub(LINES_OF_LOG)..shown).map(|at| text::sentence(&session, at));
    Ok(json!({
        "match": game,
        "length": length,
        "shown": shown,
        "waits": waits,
        "turn": match session.ended() {
            Some(_) => text::ending(&session),
            None => text::prompt(session.engine, session.state()),
        },
        "board": loaded.state(session.state().clone())?.draw(&DrawOptions::default()),
        "fall": last_fall(&session),
        "moved": last_move(&session),
        "moves": offered.iter().map(|&it| offer(&session, it)).collect::<Vec<_>>(),
        "log": log.collect::<Vec<_>>(),
        "remark": remark,
    }))
}

fn grant(
    bench: &Workbench,
    session: &mut Session,
    game: &Match,
    wish: Wish,
) -> Result<(), Problem> {
    let (engine, seat) = (session.engine, session.state().seat());
    let not_now = || Problem::refused("that cannot be done now", "choose what is offered");
    let done: Result<(), Unsettled> = match wish {
        Wish::Resume => Ok(()),
        Wish::Undo => {
            let history = session.history();
            let last_choice = history.iter().rposition(|entry| game.is_human(entry.seat));
            session.rewind(last_choice.unwrap_or(0));
            Ok(())
        }
        _ if session.ended().is_some() => return Err(not_now()),
        Wish::Throw if session.moves().is_empty() => session.roll(),
        Wish::Throw => return Err(not_now()),
        Wish::Move { text } => match session.moves_meant(&text)[..] {
            [chosen] => session.play(chosen),
            _ => return Err(not_now()),
        },
        Wish::Computer => {
            let needs_thought = game.agents[seat] != Seat::Random && session.moves().len() > 1;
            let player = if needs_thought { bench.opponent.ready(engine)? } else { Player::Random };
            session.advance(|state, moves, streams| player.choose(engine, state, moves, streams))
        }
    };
    Ok(done.map_err(|error| error.diagnostic(engine))?)
}

fn last_fall(session: &Session) -> Option<Value> {
    session.history().iter().enumerate().rev().find_map(|(at, entry)| {
        let Act::Fall(fall) = entry.act else { return None };
        let picture = svg::fall(&session.engine.rules, fall);
        Some(json!({ "picture": picture, "caption": text::sentence(session, at) }))
    })
}

/// Where the latest move began and ended, until the dice are thrown again.
fn last_move(session: &Session) -> Option<[String; 2]> {
    let Act::Move(made) = session.history().last()?.act else { return None };
    let (engine, edge) = (session.engine, session.engine.edge(made));
    let is_travel = engine.has_piece(made) && engine.action_of(edge).is_none();
    is_travel.then(|| [edge.from, edge.to].map(|step| place_of(engine, step.into())))
}

/// Where a step is in the picture: a space's name, or a tray's and its owner's.
fn place_of(engine: &Engine, step: StepId) -> String {
    let step = &engine.rules.tracks.steps[step];
    match step.zone {
        Zone::Board(space) => engine.rules.board.name(space).into(),
        Zone::Reserve => format!("reserve {}", step.owner),
        Zone::Finished => format!("finished {}", step.owner),
        Zone::Captured => format!("captured {}", step.owner),
    }
}

fn offer(session: &Session, legal: Move) -> Value {
    let (engine, text) = (session.engine, session.move_text(legal));
    if !engine.has_piece(legal) {
        return json!({ "text": text, "from": null, "to": [] });
    }
    let (from, edge) = (session.state().step(usize::from(legal.piece)), engine.edge(legal));
    let to = if engine.action_of(edge).is_some() { from } else { usize::from(edge.to) };
    let (tracks, mut places) = (&engine.rules.tracks, vec![place_of(engine, to)]);
    if tracks.steps[to].zone == Zone::Finished {
        let goals = tracks.of(tracks.steps[to].owner).filter_map(|track| track.goal);
        places.extend(goals.map(|goal| engine.rules.board.name(goal).into()));
    }
    json!({ "text": text, "from": place_of(engine, from), "to": places })
}

pub fn why(folder: &Folder, Why { draft, r#match: game, from, place }: Why) -> Answer {
    let loaded = draft.game_of(&game.record, folder)?;
    let engine = loaded.engine();
    let session = game.shown(engine)?;
    let (state, legal) = (session.state(), session.moves());
    let name = |place: &str| place.split(' ').next().unwrap_or_default().to_string();
    let owner = engine.rules.seats.owner[state.seat()];
    let holds_own_piece =
        engine.piece_ranges[owner].clone().any(|it| place_of(engine, state.step(it)) == place);
    let tried = format!("{} to {}", name(from.as_ref().unwrap_or(&place)), name(&place));
    let refused: Vec<Move> =
        engine.refusals(state).unwrap_or_default().iter().map(|it| it.refused).collect();
    let by_rule = from.is_some() && !engine.moves_meant(state, &tried, &refused).is_empty();
    let reasons = if holds_own_piece && !by_rule && !legal.is_empty() {
        let text = format!("The piece at `{}` cannot move now.", name(&place));
        let starts_here = |it: &&Move| place_of(engine, engine.edge(**it).from.into()) == place;
        let texts = refused.iter().filter(starts_here).map(|&it| engine.move_text(state, it, &[]));
        let causes = texts.take(1).flat_map(|it| text::why_illegal(engine, state, legal, &it));
        std::iter::once(Reason { text, rules: vec![] }).chain(causes).collect()
    } else {
        text::why_illegal(engine, state, legal, &tried)
    };
    let reasons = reasons.iter().map(|reason| {
        let rules = reason.rules.iter().map(|&rule| {
            let span = &engine.rules.statements[rule].body().span;
            let line = (span.file.name == draft.name).then(|| span.line());
            json!({ "text": span.text(), "line": line })
        });
        json!({ "text": reason.text, "rules": rules.collect::<Vec<_>>() })
    });
    Ok(json!({ "reasons": reasons.collect::<Vec<_>>(), "byRule": by_rule }))
}
