//! Writes a state as text.

use crate::{
    engine::{Engine, Phase, State},
    rules::Per,
};

impl Engine {
    pub fn position(&self, state: &State) -> String {
        let mut sections = vec![];
        for (owner, range) in self.piece_ranges.iter().enumerate() {
            let pieces: Vec<String> = range
                .clone()
                .filter(|&piece| !self.is_carried(state, piece))
                .map(|piece| self.piece_text(state, piece))
                .collect();
            let runs = pieces.chunk_by(|a, b| a == b).map(|run| {
                if run.len() > 1 {
                    format!(" {}*{}", run[0], run.len())
                } else {
                    format!(" {}", run[0])
                }
            });
            sections.push(format!("P{}:{}", owner + 1, runs.collect::<String>()));
        }
        sections.extend(self.settings(state));
        sections.extend(self.turn_sections(state));
        sections.join("; ")
    }

    /// The marks and counters of players, spaces and the game that are not as they started.
    pub fn settings(&self, state: &State) -> Vec<String> {
        let of = |label: String, pers: &[Per], holder: usize| {
            let all = &self.rules.variables.all;
            let held = (0..all.len())
                .filter(|&id| pers.contains(&all[id].per) && holder < self.holders(id));
            let settings: Vec<String> =
                held.filter_map(|id| self.setting_text(id, self.read(state, id, holder))).collect();
            (!settings.is_empty()).then(|| format!("{label} {}", settings.join(" ")))
        };
        let seats = (0..self.rules.seats.count)
            .map(|seat| of(format!("P{}", seat + 1), &[Per::Player, Per::Team, Per::Seat], seat));
        let has_markers =
            self.rules.variables.all.iter().any(|variable| variable.per == Per::Space);
        let spaces = self
            .rules
            .board
            .spaces
            .iter()
            .enumerate()
            .filter(|_| has_markers)
            .map(|(id, it)| of(format!("space {}", it.name), &[Per::Space], id));
        seats
            .chain(spaces)
            .chain([of("game".into(), &[Per::Turn, Per::Game], 0)])
            .flatten()
            .collect()
    }

    fn turn_sections(&self, state: &State) -> impl Iterator<Item = String> {
        let turn = &state.turn;
        let hand = turn.hand.values().iter().map(|value| format!(" {value}")).collect::<String>();
        let is_bound_to_throw =
            turn.phase == Phase::Throw && (!turn.hand.is_empty() || self.can_act_before_throwing());
        let sections = [
            (turn.thrower > 0).then(|| format!("turn P{}", turn.thrower + 1)),
            (turn.decider != turn.thrower).then(|| format!("mover P{}", turn.decider + 1)),
            (!hand.is_empty()).then(|| format!("hand{hand}")),
            turn.fall.map(|fall| format!("fall {}", self.rules.fall_text(usize::from(fall)))),
            (turn.throws > 0).then(|| format!("throws {}", turn.throws)),
            (turn.repeats > 0).then(|| format!("repeats {}", turn.repeats)),
            turn.again.then(|| "again".into()),
            is_bound_to_throw.then(|| "throwing".into()),
            (turn.phase == Phase::Ready && !hand.is_empty()).then(|| "ready".into()),
            (turn.phase == Phase::Over).then(|| "over".into()),
            (turn.phase == Phase::Drawn).then(|| "drawn".into()),
        ];
        sections.into_iter().flatten()
    }
}
