//! Why a move that someone tried is not legal.

use super::{Folder, draft::Draft, matches::Match, problem::Answer, table::place_of};
use crate::{
    engine::Move,
    notation::record::Session,
    view::{
        english,
        text::{self, Reason},
    },
};
use serde::Deserialize;
use serde_json::json;

/// A click on `place` that made no move, perhaps after picking the piece at `from`. With neither, all that is refused.
#[derive(Deserialize)]
pub struct Why {
    draft: Draft,
    r#match: Match,
    from: Option<String>,
    place: Option<String>,
}

pub fn why(folder: &Folder, Why { draft, r#match: game, from, place }: Why) -> Answer {
    let loaded = draft.game_of(&game.record, folder)?;
    let (engine, document) = (loaded.engine(), draft.file(folder).document);
    let (session, voice) = (game.shown(engine)?, game.voice(engine));
    let (reasons, by_rule) = match place {
        Some(place) => of_click(&session, from.as_deref(), &place),
        None => (text::why_refused(engine, session.state()), true),
    };
    let reasons = reasons.iter().map(|reason| {
        let rules = reason.rules.iter().map(|&rule| {
            let body = engine.rules.statements[rule].body();
            let line = (body.span.file.name == draft.name).then(|| body.span.line());
            json!({ "text": body.span.text(), "english": english::rule(&document, &engine.rules, rule), "line": line })
        });
        let text = match reason.text.strip_prefix("Not allowed: ") {
            Some(moves) => format!("Not allowed: {}.", Vec::from_iter(moves.trim_end_matches('.').split(", ").map(|it| voice.notation(it, false))).join(", ")),
            None => voice.retold(&reason.text),
        };
        json!({ "text": text, "rules": rules.collect::<Vec<_>>() })
    });
    Ok(json!({ "reasons": reasons.collect::<Vec<_>>(), "byRule": by_rule }))
}

/// With whether a rule took away just that move.
fn of_click(session: &Session, from: Option<&str>, place: &str) -> (Vec<Reason>, bool) {
    let (engine, state, legal) = (session.engine, session.state(), session.moves());
    let name = |place: &str| place.split(' ').next().unwrap_or_default().to_string();
    let owner = engine.rules.seats.owner[state.seat()];
    let holds_own_piece =
        engine.piece_ranges[owner].clone().any(|it| place_of(engine, state.step(it)) == place);
    let tried = format!("{} to {}", name(from.unwrap_or(place)), name(place));
    let refused: Vec<Move> =
        engine.refusals(state).unwrap_or_default().iter().map(|it| it.refused).collect();
    let by_rule = from.is_some() && !engine.moves_meant(state, &tried, &refused).is_empty();
    let starts_here = |it: &&Move| {
        engine.has_piece(**it) && place_of(engine, state.step(usize::from(it.piece))) == place
    };
    if !holds_own_piece || by_rule || legal.is_empty() || legal.iter().any(|it| starts_here(&it)) {
        return (text::why_illegal(engine, state, legal, &tried), by_rule);
    }
    let text = format!("The piece at `{}` cannot move now.", name(place));
    let texts = refused.iter().filter(starts_here).map(|&it| engine.move_text(state, it, &[]));
    let causes = texts.take(1).flat_map(|it| text::why_illegal(engine, state, legal, &it));
    (std::iter::once(Reason { text, rules: vec![] }).chain(causes).collect(), false)
}
