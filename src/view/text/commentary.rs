//! What someone at the board is told besides each deed: whose turn it is, who is held, and how each seat stands.

use super::{
    Voice,
    story::{self, capital},
};
use crate::{
    analysis::counted,
    engine::{Engine, Move, Phase, State},
    notation::record::Session,
    rules::{Per, VarId, Variables, resolve::Implied},
    syntax::list,
};

/// The deed, what it set off, and the pieces that it took or freed.
pub fn news(voice: &Voice, session: &Session, index: usize) -> String {
    let (engine, before, after) =
        (session.engine, session.state_at(index), session.state_at(index + 1));
    let mut sentences = vec![story::told(voice, session, index)];
    let captured = |state: &State, owner: usize| {
        engine.piece_ranges[owner]
            .clone()
            .filter(|&it| state.step(it) == engine.rules.tracks.captured(owner))
            .count()
    };
    for (owner, (was, is)) in
        prisoners(engine, before).into_iter().zip(prisoners(engine, after)).enumerate()
    {
        // Those that have left the game have been told of already.
        let freed =
            (was + captured(before, owner)).saturating_sub(is + captured(after, owner)).min(was);
        for (count, fate) in [(is.saturating_sub(was), "taken prisoner"), (freed, "set free")] {
            let (which, verb) =
                if count == 1 { ("one".into(), "is") } else { (count.to_string(), "are") };
            sentences.extend((count > 0).then(|| {
                capital(&format!("{which} of {} pieces {verb} {fate}.", voice.whose(owner)))
            }));
        }
    }
    sentences.join(" ").replace('_', " ")
}

/// For each owner, the pieces that an enemy carries.
fn prisoners(engine: &Engine, state: &State) -> Vec<usize> {
    let (seats, mut counts) = (&engine.rules.seats, vec![0; engine.rules.seats.owners]);
    let side = |piece| seats.side_of_owner(engine.owner_of(piece));
    for carrier in (0..state.pieces.len()).filter(|&it| engine.is_shown(state, it)) {
        let held = engine.stack_of(state, carrier).filter(|&it| side(it) != side(carrier));
        held.for_each(|it| counts[engine.owner_of(it)] += 1);
    }
    counts
}

/// Whose turn it is, or who has won; and a line to go under that.
pub fn headline(voice: &Voice, session: &Session) -> (String, String) {
    let (engine, state) = (session.engine, session.state());
    if session.ended().is_some() {
        let ending = story::ending(session);
        let winners = Vec::from_iter(engine.outcome(state).iter().flat_map(|it| it.winners()));
        let who = match winners[..] {
            [] => return (voice.retold(&ending).trim_end_matches('.').into(), String::new()),
            [only] => voice.does(only, "win"),
            _ => format!("{} win", list(winners.iter().map(|&it| voice.name(it)), "and")),
        };
        let says_more = !ending.ends_with("wins.") && !ending.ends_with("win.");
        return (who, if says_more { voice.retold(&ending) } else { String::new() });
    }
    let seat = state.seat();
    let task = match state.phase() {
        Phase::Decide => {
            let values =
                engine.hand_words(&state.turn.hand).into_iter().map(|it| voice.notation(&it, true));
            format!("To play: {}", list(values, "and"))
        }
        Phase::Ready => "To choose, before throwing".into(),
        Phase::Throw if engine.is_opening(state) => "To throw for the first move".into(),
        Phase::Throw | Phase::Over | Phase::Drawn => "To throw".into(),
    };
    (
        if voice.is_you(seat) {
            "Your turn".into()
        } else {
            format!("{}'s turn", voice.name(seat))
        },
        task,
    )
}

/// The words for each legal move: as few as tell it from the others.
pub fn choices(voice: &Voice, session: &Session, moves: &[Move]) -> Vec<String> {
    let texts = Vec::from_iter(moves.iter().map(|&it| session.move_text(it)));
    let short = Vec::from_iter(texts.iter().map(|it| voice.notation(it, false)));
    let mut counts = rustc_hash::FxHashMap::<&str, usize>::default();
    short.iter().for_each(|it| *counts.entry(it).or_default() += 1);
    Vec::from_iter(
        texts.iter().zip(&short).map(|(text, short)| voice.notation(text, counts[&**short] > 1)),
    )
}

/// A seat's place, the turns that it must miss, its prisoners, and its marks and counters.
pub fn standing(engine: &Engine, state: &State, seat: usize) -> Vec<String> {
    let read = |variable| engine.read(state, variable, seat);
    let held = prisoners(engine, state)[engine.rules.seats.owner[seat]];
    let facts = [
        (read(Variables::RANK) > 0 && engine.rules.seats.sides() > 2)
            .then(|| format!("place {}", read(Variables::RANK))),
        (read(Variables::MISSING) > 0)
            .then(|| format!("misses {}", counted(usize::from(read(Variables::MISSING)), "turn"))),
        (read(Variables::WAITING) > 0).then(|| "yet to begin".into()),
        (held > 0).then(|| format!("{held} held prisoner")),
    ];
    let own = kept(engine, state, &[Per::Player, Per::Team, Per::Seat], seat);
    facts.into_iter().flatten().chain(own).collect()
}

/// The marks and counters of the game and of its spaces.
pub fn remarks(engine: &Engine, state: &State) -> Vec<String> {
    let spaces = engine.rules.board.spaces.iter().enumerate().filter_map(|(id, space)| {
        let kept = kept(engine, state, &[Per::Space], id);
        (!kept.is_empty()).then(|| format!("on {}: {}", space.name, kept.join(", ")))
    });
    kept(engine, state, &[Per::Game], 0).into_iter().chain(spaces).collect()
}

fn kept(engine: &Engine, state: &State, pers: &[Per], holder: usize) -> Vec<String> {
    let (rules, all) = (&engine.rules, &engine.rules.variables);
    let hidden = [Implied::Started, Implied::Decided, Implied::Began].map(|it| rules.implied(it));
    let words = |id: VarId| {
        let (variable, value) = (&all.all[id], engine.read(state, id, engine.keeper(id, holder)));
        let is_told = value > 0 || !variable.is_mark && variable.initial > 0;
        let name = variable.name.replace('_', " ");
        is_told.then(|| if variable.is_mark { name } else { format!("{name}: {value}") })
    };
    let is_shown = |id: &VarId| pers.contains(&all.all[*id].per) && !hidden.contains(&Some(*id));
    (all.built_in..all.all.len()).filter(is_shown).filter_map(words).collect()
}
