//! Why a move is illegal.

use super::{
    story::MOST_SHOWN,
    values_text,
    why::{Reason, track_rule},
};
use crate::{
    engine::{Engine, Move, Phase, Refusal, State},
    limits,
    rules::{Overshoot, StepId, Way, Zone},
    syntax::{ast::StatementKind, list_of},
};

/// The moves of the hand that the rules take away, rule by rule, and the pieces that would pass the end.
pub fn why_refused(engine: &Engine, state: &State) -> Vec<Reason> {
    let mut refusals = engine.refusals(state).unwrap_or_default();
    refusals.retain(|refusal| !refusal.is_unmet);
    refusals.sort_by_key(|refusal| refusal.rule);
    let mut reasons: Vec<Reason> = refusals
        .chunk_by(|a, b| a.rule == b.rule)
        .map(|refusals| {
            let text = |it: &Refusal| engine.move_text(state, it.refused, &[]);
            let mut moves: Vec<String> = refusals.iter().take(MOST_SHOWN).map(text).collect();
            moves.dedup();
            let more = if refusals.len() > MOST_SHOWN { " and more" } else { "" };
            Reason::new(format!("Not allowed: {}{more}.", moves.join(", ")), [refusals[0].rule])
        })
        .collect();
    let mut steps: Vec<StepId> = own_pieces(engine, state).map(|it| state.step(it)).collect();
    steps.dedup();
    reasons.extend(steps.into_iter().filter_map(|step| overshoot(engine, state, step)));
    reasons
}

fn own_pieces(engine: &Engine, state: &State) -> impl Iterator<Item = usize> {
    engine.piece_ranges[engine.rules.seats.owner[state.seat()]].clone()
}

/// The steps that are 1, 2, 3 and more ahead, as far as a track goes or a hand could count.
fn ahead(engine: &Engine, from: StepId) -> impl Iterator<Item = Vec<StepId>> {
    let steps = &engine.rules.tracks.steps;
    let onward = move |reached: &Vec<StepId>| {
        let mut next: Vec<_> =
            reached.iter().flat_map(|&it| &steps[it].next).map(|it| it.0).collect();
        next.sort_unstable();
        next.dedup();
        Some(next).filter(|next| !next.is_empty())
    };
    std::iter::successors(Some(vec![from]), onward).skip(1).take(limits::VALUE)
}

/// The values of the hand that are too large for a piece on this step.
fn overshoot(engine: &Engine, state: &State, from: StepId) -> Option<Reason> {
    let tracks = &engine.rules.tracks;
    let (left, last) = ahead(engine, from).fold((0, from), |(left, _), steps| (left + 1, steps[0]));
    let is_finish = tracks.steps[last].zone == Zone::Finished;
    let mut large = engine.numbers_of(&state.turn.hand);
    large.retain(|&it| usize::from(it) > left);
    large.dedup();
    let is_out = matches!(tracks.steps[from].zone, Zone::Finished | Zone::Captured);
    if is_out || large.is_empty() || is_finish && tracks.overshoot != Overshoot::Refused {
        return None;
    }
    let (name, values) = (engine.step_name(from), values_text(&large));
    let text =
        format!("From `{name}`, moving {values} would pass the end of the track, {left} away.");
    let finish =
        engine.rules.rules_where(|it| matches!(it, StatementKind::Finish(_))).find(|_| is_finish);
    Some(Reason::new(text, finish.or(track_rule(engine, from))))
}

/// Why the move that a text names is not among the `legal` ones.
pub fn why_illegal(engine: &Engine, state: &State, legal: &[Move], text: &str) -> Vec<Reason> {
    let plain = |text: String| vec![Reason::new(text, [])];
    let text = text.trim();
    match engine.moves_meant(state, text, legal)[..] {
        [] if state.is_over() => return plain("The game is over.".into()),
        [] if state.phase() == Phase::Throw => {
            return plain(format!("P{} must throw first.", state.seat() + 1));
        }
        [] => {}
        [_] => return plain(format!("`{text}` is legal.")),
        ref several => {
            let texts: Vec<_> =
                several.iter().map(|&it| engine.move_text(state, it, legal)).collect();
            return plain(format!("`{text}` could be {}.", list_of(&texts, "or")));
        }
    }
    let refusals = engine.refusals(state).unwrap_or_default();
    let refused: Vec<Move> = refusals.iter().map(|refusal| refusal.refused).collect();
    let meant = engine.moves_meant(state, text, &refused);
    let mut refusals = refusals.iter().filter(|refusal| meant.contains(&refusal.refused));
    match refusals.next() {
        Some(refusal) if refusal.is_unmet => {
            let text = format!("`{text}` needs this rule, whose condition is not met.");
            vec![Reason::new(text, [refusal.rule])]
        }
        Some(refusal) => vec![Reason::new(format!("`{text}` breaks this rule."), [refusal.rule])],
        None => vec![inconceivable(engine, state, text)],
    }
}

/// Why a text is no move that the tracks and the hand would allow.
fn inconceivable(engine: &Engine, state: &State, text: &str) -> Reason {
    let name = state.seat() + 1;
    let words: Vec<&str> = text.split_whitespace().collect();
    let action = engine.rules.core.allows.iter().find(
        |allow| matches!(&allow.way, Way::Action(action) if words.first() == Some(&&*action.name) || text == action.name),
    );
    match (&words[..], action) {
        ([from, "to", to] | [from, "to", to, "with", _], _) => {
            unreachable_step(engine, state, text, from, to)
        }
        (["pass"], _) => Reason::new(
            format!(
                "P{name} may not pass: a move must be made, unless every legal move is optional."
            ),
            engine.rules.core.optionals.iter().map(|optional| optional.rule),
        ),
        (_, Some(action)) => Reason::new(format!("`{text}` is not on offer now."), [action.rule]),
        _ => Reason::new(format!("`{text}` is not a move. A move is written `FROM to TO`."), []),
    }
}

fn unreachable_step(engine: &Engine, state: &State, text: &str, from: &str, to: &str) -> Reason {
    let (rules, name) = (&engine.rules, state.seat() + 1);
    let place = |word: &'_ str| word.split(['(', '+', '*']).next().unwrap_or(word).to_string();
    let (from, to) = (place(from), place(to));
    let is_known = |place: &str| {
        let space = place.split(['@', '/']).next().unwrap_or(place);
        rules.board.find(space).is_some() || ["reserve", "finished", "captured"].contains(&space)
    };
    if let Some(unknown) = [&from, &to].into_iter().find(|place| !is_known(place)) {
        return Reason::new(format!("There is no space `{unknown}` on the board."), []);
    }
    let there =
        || own_pieces(engine, state).filter(|&it| engine.step_answers_to(state.step(it), &from));
    let Some(step) = there().find(|&it| !engine.is_carried(state, it)).map(|it| state.step(it))
    else {
        let text = match there().next() {
            Some(_) => format!("P{name}'s piece at `{from}` is carried by another."),
            None => format!("P{name} has no piece at `{from}`."),
        };
        return Reason::new(text, []);
    };
    let hand = engine.numbers_of(&state.turn.hand);
    let distances: Vec<u8> = (1..=u8::MAX)
        .zip(ahead(engine, step))
        .filter(|(_, steps)| steps.iter().any(|&step| engine.step_answers_to(step, &to)))
        .map(|(distance, _)| distance)
        .collect();
    let overshoot =
        overshoot(engine, state, step).filter(|_| to == "finished" || distances.is_empty());
    let is_entry = rules.tracks.steps[step].zone == Zone::Reserve;
    let entries =
        rules.rules_where(|it| matches!(it, StatementKind::Enter { .. })).filter(|_| is_entry);
    match (overshoot, distances.first()) {
        _ if hand.is_empty() => Reason::new(format!("P{name} must throw first."), []),
        (Some(reason), _) => reason,
        _ if distances.iter().any(|distance| hand.contains(distance)) => {
            Reason::new(format!("No rule allows `{text}` with this hand."), entries)
        }
        (_, Some(distance)) => {
            let held = values_text(&hand);
            let text = format!(
                "No value fits: `{to}` is {distance} on from `{from}`, and P{name} has {held}."
            );
            Reason::new(text, entries)
        }
        (_, None) => Reason::new(
            format!("`{to}` does not lie ahead of `{from}` on P{name}'s track."),
            track_rule(engine, step),
        ),
    }
}
