//! A piece as text, with its marks and those that it carries.

use super::words::tidy;
use crate::{
    engine::{Engine, Piece, State, step_of},
    rules::{Per, VarId, Variables},
    syntax::same_noun,
};

impl Engine {
    /// A piece's kind, marks and counters where they are not the usual ones: `(king,awake,age=2)`.
    pub fn traits_text(&self, piece: Piece) -> String {
        let variables = &self.rules.variables;
        let kind = variables.kind.get(piece) as usize;
        let kind = (kind > 0).then(|| self.rules.kinds[kind].name.clone());
        let on_pieces = (0..variables.all.len()).filter(|&id| variables.all[id].per == Per::Piece);
        let traits: Vec<String> =
            kind.into_iter()
                .chain(on_pieces.filter_map(|id| {
                    self.setting_text(id, variables.all[id].field.get(piece) as u16)
                }))
                .collect();
        if traits.is_empty() { String::new() } else { format!("({})", traits.join(",")) }
    }

    pub(super) fn setting_text(&self, id: VarId, value: u16) -> Option<String> {
        let variable = &self.rules.variables.all[id];
        (value != variable.initial).then(|| {
            if (variable.is_mark || id == Variables::OPENING) && value == 1 {
                variable.name.clone()
            } else if id == Variables::OPENING {
                format!("{}={}", variable.name, value - Variables::THROWN)
            } else {
                format!("{}={value}", variable.name)
            }
        })
    }

    /// A free piece with its place, and those that it carries: `5(awake)+P2+P1`.
    pub fn piece_text(&self, state: &State, piece: usize) -> String {
        let carried = self.stack_of(state, piece).filter(|&other| other != piece);
        let carried: String = carried
            .map(|other| {
                format!("+P{}{}", self.owner_of(other) + 1, self.traits_text(state.pieces[other]))
            })
            .collect();
        format!(
            "{}{}{carried}",
            self.step_name(step_of(state.pieces[piece])),
            self.traits_text(state.pieces[piece])
        )
    }

    /// Whether `5`, `5(awake)` or `5+P2` could be said of a piece.
    pub(super) fn piece_answers_to(&self, state: &State, piece: usize, text: &str) -> bool {
        let text = tidy(text);
        let (own, carried) = text.split_once('+').unwrap_or((&text, ""));
        let (place, traits) = own.split_once('(').unwrap_or((own, ""));
        let (record, variables) = (state.pieces[piece], &self.rules.variables);
        let has = |setting: &str| {
            let (name, value) = setting.split_once('=').unwrap_or((setting, "1"));
            same_noun(&self.rules.kinds[variables.kind.get(record) as usize].name, name)
                || variables
                    .find(name)
                    .is_some_and(|id| value.parse() == Ok(variables.all[id].field.get(record)))
        };
        let sorted = |carried: &str| {
            let mut members: Vec<String> = carried.split('+').map(String::from).collect();
            members.sort();
            members
        };
        self.step_answers_to(state.step(piece), place)
            && traits.split([',', ')']).filter(|it| !it.is_empty()).all(has)
            && (carried.is_empty()
                || self
                    .piece_text(state, piece)
                    .split_once('+')
                    .is_some_and(|(_, own)| sorted(own) == sorted(carried)))
    }
}
