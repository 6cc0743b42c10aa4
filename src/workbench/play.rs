//! Playing by clicks: one throw or move, or a step back or forward.
//!
//! Going back loses nothing: the record stays whole, and only a deed that differs from it cuts it short.

use super::{
    Workbench,
    draft::Draft,
    matches::{Match, Seat},
    problem::{Answer, Problem},
    table,
};
use crate::{
    analysis::{Player, Start},
    engine::Unsettled,
    notation::record::{Act, Session},
    view::svg::Room,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Deserialize)]
pub struct Play {
    draft: Draft,
    r#match: Match,
    act: Option<Wish>,
    #[serde(default)]
    room: Room,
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
    Redo,
    /// Forget what the rules no longer allow.
    Resume,
}

/// What the game waits for.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Waits {
    /// The rules have changed, and allow no more of the record.
    Resuming,
    Nothing,
    Computer,
    Throw,
    Move,
}

pub fn play(bench: &Workbench, Play { draft, r#match: mut game, act, room }: Play) -> Answer {
    let start = if game.record.is_empty() { Start::Usual } else { Start::Given };
    let loaded = draft.game_of(&game.record, &bench.folder)?;
    loaded.require_playable(start)?;
    let engine = loaded.engine();
    game.agents.resize(engine.rules.seats.count, Seat::Search);
    let (mut whole, mut fault) = game.session(engine)?;
    let mut shown = game.moment.unwrap_or(usize::MAX).min(whole.history().len());
    let is_choice = |at: &usize| game.is_human(whole.history()[*at].seat) || !game.has_person();
    let mut is_cut = false;
    match act {
        None => {}
        Some(Wish::Undo) => shown = (0..shown).rfind(is_choice).unwrap_or(0),
        Some(Wish::Redo) => {
            shown =
                (shown + 1..whole.history().len()).find(is_choice).unwrap_or(whole.history().len())
        }
        Some(wish) => {
            let mut session = whole.clone();
            session.rewind(shown);
            grant(bench, &mut session, &game, wish, &whole)?;
            let [new, old] = [&session, &whole].map(|it| it.history().get(shown).map(|it| it.act));
            shown = session.history().len();
            if old.is_none() || new.is_some_and(|it| Some(it) != old) {
                (is_cut, whole) = (fault.take().is_some() || old.is_some(), session);
            }
        }
    }
    if fault.is_none() {
        game.record = whole.record(draft.name_in_records());
    }
    let length = whole.history().len();
    game.moment = Some(shown).filter(|it| *it < length);
    whole.rewind(shown);
    let (session, fault) = (whole, fault.filter(|_| shown == length));
    let waits = match session.ended() {
        _ if fault.is_some() => Waits::Resuming,
        Some(_) => Waits::Nothing,
        None if !game.is_human(session.state().seat()) => Waits::Computer,
        None if session.moves().is_empty() => Waits::Throw,
        None => Waits::Move,
    };
    let voice = game.voice(engine);
    let remark = fault.map(|it| {
        format!("The rules have changed, so the game stops here: {}.", voice.retold(&it.message))
    });
    let mut view = table::view(
        &session,
        &game,
        if waits == Waits::Move { session.moves() } else { &[] },
        room,
    );
    let more = json!({ "match": game, "length": length, "shown": shown, "waits": waits, "remark": remark, "isCut": is_cut });
    more.as_object().into_iter().flatten().for_each(|(key, value)| view[key] = value.clone());
    Ok(view)
}

/// Where the record goes on, the dice and the computer do as they did in it.
fn grant(
    bench: &Workbench,
    session: &mut Session,
    game: &Match,
    wish: Wish,
    whole: &Session,
) -> Result<(), Problem> {
    let (engine, seat) = (session.engine, session.state().seat());
    let not_now = || Problem::refused("that cannot be done now", "choose what is offered");
    let recorded = whole.history().get(session.history().len()).map(|it| it.act);
    let done: Result<(), Unsettled> = match (wish, recorded) {
        (Wish::Resume | Wish::Undo | Wish::Redo, _) => Ok(()),
        _ if session.ended().is_some() => return Err(not_now()),
        (Wish::Throw | Wish::Computer, Some(Act::Fall(fall))) => session.throw(fall),
        (Wish::Computer, Some(Act::Move(made))) => session.play(made),
        (Wish::Throw, _) if session.moves().is_empty() => session.roll(),
        (Wish::Throw, _) => return Err(not_now()),
        (Wish::Move { text }, _) => match session.moves_meant(&text)[..] {
            [chosen] => session.play(chosen),
            _ => return Err(not_now()),
        },
        (Wish::Computer, None) => {
            let needs_thought = game.agents[seat] != Seat::Random && session.moves().len() > 1;
            let player = if needs_thought { bench.opponent.ready(engine)? } else { Player::Random };
            session.advance(|state, moves, streams| player.choose(engine, state, moves, streams))
        }
    };
    Ok(done.map_err(|error| error.diagnostic(engine))?)
}
