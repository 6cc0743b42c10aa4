//! Writes a session as a record. `read` reads it back.

use super::{Act, HEADING, Session, VERSION};
use crate::{
    engine::{Ended, Engine, Sort, State},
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
        let names: Vec<String> = outcome.winners().map(|seat| format!("P{}", seat + 1)).collect();
        let score = outcome.winners().next().map(|seat| outcome.scores()[seat]);
        let scoring = score.filter(|&score| score != 1).map(|score| format!(" scoring {score}"));
        let result = match &names[..] {
            [] if outcome.is_draw() => "draw".into(),
            [] => "nobody wins".into(),
            [name] => format!("{name} wins"),
            _ => format!("{} win", names.join(" and ")),
        };
        Some(result + &scoring.unwrap_or_default())
    }

    /// An entry, with a comment on whatever it changed that the line does not say.
    fn line(&self, index: usize) -> String {
        let (engine, entry) = (self.engine, &self.history()[index]);
        let (seat, text) = (entry.seat + 1, &entry.text);
        let mut comments = changes(engine, self.state_at(index), self.state_at(index + 1));
        let line = match entry.act {
            Act::Fall(fall) => {
                let worth = engine.rules.throw_of(fall).map(Throw::worth);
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

/// How two states differ, in the words of a position: `P2: 10 -> 0`, `P1 credits=2`, `P1 credits=2 -> none`.
fn changes(engine: &Engine, before: &State, after: &State) -> Vec<String> {
    let pieces = |state: &State, owner: usize| -> Vec<String> {
        let free = engine.piece_ranges[owner].clone().filter(|&it| !engine.is_carried(state, it));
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
