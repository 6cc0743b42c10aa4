//! Writes a state as text.

use crate::{
    engine::{Engine, Phase, State},
    rules::{Per, VarId, resolve::Implied},
};

impl Engine {
    pub fn position(&self, state: &State) -> String {
        let mut sections = self.piece_sections(state);
        if let Some(pieces) = self.before_moves(state) {
            let mut before = state.clone();
            self.set_pieces(&mut before, pieces);
            sections.extend(self.piece_sections(&before).iter().map(|it| format!("was {it}")));
        }
        sections.extend(self.settings_less(state, None));
        sections.extend(self.turn_sections(state));
        sections.join("; ")
    }

    fn piece_sections(&self, state: &State) -> Vec<String> {
        let mut sections = vec![];
        for (owner, range) in self.piece_ranges.iter().enumerate() {
            let pieces: Vec<String> = range
                .clone()
                .filter(|&piece| self.is_shown(state, piece))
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
        sections
    }

    /// The marks and counters of players, spaces and the game that are not as they started.
    /// Nobody needs telling that a hand has been begun.
    pub fn settings(&self, state: &State) -> Vec<String> {
        self.settings_less(state, self.rules.implied(Implied::Touched))
    }

    fn settings_less(&self, state: &State, left_out: Option<VarId>) -> Vec<String> {
        let of = |label: String, pers: &[Per], holder: usize| {
            let all = &self.rules.variables.all;
            // What is shared is written for the first who has it.
            let is_first =
                |id: usize| (0..holder).all(|it| self.keeper(id, it) != self.keeper(id, holder));
            let held = (0..all.len()).filter(|&id| Some(id) != left_out).filter(|&id| {
                pers.contains(&all[id].per) && (all[id].per == Per::Space || is_first(id))
            });
            let setting = |id| self.setting_text(id, self.read(state, id, self.keeper(id, holder)));
            let settings: Vec<String> = held.filter_map(setting).collect();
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

    /// Whose value of a mark or counter a seat or a space has.
    pub fn keeper(&self, variable: VarId, holder: usize) -> usize {
        match self.rules.variables.all[variable].per {
            Per::Player => self.rules.seats.owner[holder],
            Per::Team => self.rules.seats.side[holder],
            Per::Piece | Per::Seat | Per::Space | Per::Turn | Per::Game => holder,
        }
    }

    fn turn_sections(&self, state: &State) -> impl Iterator<Item = String> {
        let turn = &state.turn;
        let hand = turn
            .hand
            .values()
            .iter()
            .map(|&it| format!(" {}", self.value_text(it)))
            .collect::<String>();
        let is_bound_to_throw =
            turn.phase == Phase::Throw && (!turn.hand.is_empty() || self.can_act_before_throwing());
        let sections = [
            (turn.thrower > 0).then(|| format!("turn P{}", turn.thrower + 1)),
            (turn.decider != turn.thrower).then(|| format!("mover P{}", turn.decider + 1)),
            (!hand.is_empty()).then(|| format!("hand{hand}")),
            turn.fall.map(|fall| format!("fall {}", self.rules.counted_text(usize::from(fall)))),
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
