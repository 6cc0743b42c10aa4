//! Writes a session as a record. `read` reads it back.

use super::{Act, HEADING, Session, VERSION};
use crate::{
    engine::{Ended, Engine, Happening, Sort, State},
    rules::Throw,
};

/// Where the comments begin, if the line leaves room.
const COMMENT_COLUMN: usize = 30;

impl Session<'_> {
    /// The record so far. `game` is a bundled game's name, or a path from the record's folder.
    pub fn record(&self, game: &str) -> String {
        let (engine, rules) = (self.engine, &self.engine.rules);
        let mut lines = vec![
            format!("{HEADING} {VERSION}"),
            format!("game {}", game.replace(char::is_control, "\u{FFFD}")),
            format!("players {}", rules.seats.count),
        ];
        lines.extend(rules.chosen.iter().map(|(name, value)| format!("reading {name}={value}")));
        lines.push(format!("rules {:016x}", rules.fingerprint));
        if self.state_at(0) != engine.start() {
            lines.push(format!("position {}", engine.position(self.state_at(0))));
        }
        lines.join("\n") + "\n\n" + &self.lines_from(0)
    }

    /// The end of the record, from an entry of the history on.
    pub fn lines_from(&self, first: usize) -> String {
        let lines = (first..self.history().len()).map(|index| self.line(index));
        let result = self.result().map(|result| format!("result {result}"));
        lines.chain(result).map(|line| line + "\n").collect()
    }

    /// `P1 wins`, `P1 and P3 win scoring 2`, `draw` or `stalled`; none while the game goes on.
    pub fn result(&self) -> Option<String> {
        let Some(outcome) = self.engine.outcome(self.state()) else {
            return (self.ended() == Some(Ended::Stalled)).then(|| "stalled".into());
        };
        let score = outcome.winners().next().map(|seat| outcome.scores()[seat]);
        let scoring = score.filter(|&score| score != 1).map(|score| format!(" scoring {score}"));
        let result = match score {
            None if outcome.is_draw() => "draw".into(),
            None => "nobody wins".into(),
            Some(_) => winners(outcome.winners().collect()),
        };
        Some(result + &scoring.unwrap_or_default())
    }

    /// An entry, with a comment on whatever it changed that the line does not say.
    fn line(&self, index: usize) -> String {
        let (engine, entry) = (self.engine, &self.history()[index]);
        let (seat, text) = (entry.seat + 1, &entry.text);
        let ends_game = entry.happenings.iter().find_map(|it| game_result(engine, it));
        let (before, after) = (self.state_at(index), self.state_at(index + 1));
        let mut comments = match ends_game {
            Some(result) => vec![result, engine.standing_in_match(after).unwrap_or_default()],
            None => changes(engine, before, after),
        };
        let line = match entry.act {
            Act::Fall(fall) => {
                let worth = engine
                    .rules
                    .throw_of(engine.counted(self.state_at(index), fall))
                    .map(Throw::worth);
                comments.splice(0..0, worth.filter(|worth| *worth != text.replace(' ', "")));
                format!("P{seat} throws {text}")
            }
            Act::Move(made) if engine.edge(made).sort == Sort::Pass => format!("P{seat} passes"),
            Act::Move(made) => {
                let (piece, before) = (usize::from(made.piece), self.state_at(index));
                if engine.has_piece(made) {
                    let plain = format!(
                        "P{}: {} -> {}",
                        engine.owner_of(piece) + 1,
                        engine.piece_text(before, piece),
                        engine.piece_text(before, piece).replacen(
                            engine.step_name(before.step(piece)),
                            engine.step_name(usize::from(engine.edge(made).to)),
                            1
                        )
                    );
                    comments.retain(|comment| *comment != plain);
                }
                format!("P{seat} moves {text}")
            }
        };
        match comments.is_empty() {
            true => line,
            false => format!("{line:COMMENT_COLUMN$} # {}", comments.join("; ")),
        }
    }
}

/// `P1 wins the game scoring 2`, if a game of a match has ended.
pub fn game_result(engine: &Engine, happening: &Happening) -> Option<String> {
    let &Happening::GameOver { winner, score } = happening else { return None };
    let Some(winner) = winner else { return Some("nobody wins the game".into()) };
    let sides = &engine.rules.seats.side;
    let seats = (0..sides.len()).filter(|&seat| sides[seat] == sides[winner]);
    let scoring = if score == 1 { String::new() } else { format!(" scoring {score}") };
    Some(format!("{} the game{scoring}", winners(seats.collect())))
}

/// `P1 wins`, `P1 and P3 win`
fn winners(seats: Vec<usize>) -> String {
    let names = Vec::from_iter(seats.iter().map(|seat| format!("P{}", seat + 1)));
    format!("{} {}", names.join(" and "), if names.len() == 1 { "wins" } else { "win" })
}

impl Engine {
    /// `after 2 games the points are P1 3, P2 0`; none outside a match.
    pub fn standing_in_match(&self, state: &State) -> Option<String> {
        let (series, sides) = (self.rules.core.series.as_ref()?, &self.rules.seats.side);
        let points = (0..self.rules.seats.sides()).map(|side| {
            let seats = (0..sides.len()).filter(|&seat| sides[seat] == side);
            let names = Vec::from_iter(seats.map(|seat| format!("P{}", seat + 1)));
            format!("{} {}", names.join(" and "), self.read(state, series.points, side))
        });
        let games = self.read(state, series.games, 0);
        let noun = if games == 1 { "game" } else { "games" };
        Some(format!("after {games} {noun} the points are {}", Vec::from_iter(points).join(", ")))
    }
}

/// How two states differ, in the words of a position: `P2: 10 -> 0`, `P1 credits=2`, `P1 credits=2 -> none`.
fn changes(engine: &Engine, before: &State, after: &State) -> Vec<String> {
    let pieces = |state: &State, owner: usize| -> Vec<String> {
        let free = engine.piece_ranges[owner].clone().filter(|&it| engine.is_shown(state, it));
        free.map(|piece| engine.piece_text(state, piece)).collect()
    };
    let words = |words: Vec<String>| if words.is_empty() { "none".into() } else { words.join(" ") };
    let mut changes = vec![];
    for owner in (0..engine.piece_ranges.len()).filter(|_| before.pieces != after.pieces) {
        let (gone, come) = difference(pieces(before, owner), pieces(after, owner));
        if gone != come {
            changes.push(format!("P{}: {} -> {}", owner + 1, words(gone), words(come)));
        }
    }
    let (gone, come) = difference(engine.settings(before), engine.settings(after));
    match (gone.is_empty(), come.is_empty()) {
        (true, _) => changes.extend(come),
        (false, true) => changes.push(format!("{} -> none", gone.join(", "))),
        (false, false) => changes.push(format!("{} -> {}", gone.join(", "), come.join(", "))),
    }
    changes
}

/// What is only in the first, and what is only in the second.
fn difference(mut old: Vec<String>, mut new: Vec<String>) -> (Vec<String>, Vec<String>) {
    old.retain(|item| new.iter().position(|it| it == item).map(|at| new.remove(at)).is_none());
    (old, new)
}
