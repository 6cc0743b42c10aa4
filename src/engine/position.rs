//! Writes a state as text. `position_reader` reads it back.

use super::{Engine, Phase, Piece, State, state::step_of};
use crate::rules::{Cost, Per, Rules, StepId, VarId, Variables, Zone};
use rustc_hash::FxHashMap;

/// `7`; `7@2` for a track's second visit; `7/back` where an owner has several tracks through the space.
pub(super) fn step_names(rules: &Rules) -> Vec<String> {
    let mut alike: FxHashMap<_, Vec<StepId>> = FxHashMap::default();
    let key = |step: &crate::rules::Step| (step.owner, step.space(), step.zone == Zone::Reserve);
    rules
        .tracks
        .steps
        .iter()
        .enumerate()
        .for_each(|(id, step)| alike.entry(key(step)).or_default().push(id));
    let name = |(id, step): (StepId, &crate::rules::Step)| {
        let (alike, track_of) =
            (&alike[&key(step)], |other: &StepId| rules.tracks.steps[*other].track);
        let visit = alike
            .iter()
            .take_while(|&&other| other < id)
            .filter(|other| track_of(other) == step.track)
            .count()
            + 1;
        let track = step.track.filter(|_| alike.iter().any(|other| track_of(other) != step.track));
        let visit =
            if visit > 1 && step.space().is_some() { format!("@{visit}") } else { String::new() };
        format!(
            "{}{visit}{}",
            zone_name(rules, step.zone),
            track.map_or(String::new(), |track| format!("/{}", rules.tracks.tracks[track].name))
        )
    };
    rules.tracks.steps.iter().enumerate().map(name).collect()
}

fn zone_name(rules: &Rules, zone: Zone) -> &str {
    match zone {
        Zone::Reserve => "reserve",
        Zone::Board(space) => rules.board.name(space),
        Zone::Finished => "finished",
        Zone::Captured => "captured",
    }
}

impl Engine {
    pub fn step_name(&self, step: StepId) -> &str {
        &self.step_names[step]
    }

    /// Whether a step is called this, in full or without its visit or its track.
    pub fn step_answers_to(&self, step: StepId, name: &str) -> bool {
        let (tracks, here) = (&self.rules.tracks, &self.rules.tracks.steps[step]);
        let (place, track) =
            name.split_once('/').map_or((name, None), |(place, track)| (place, Some(track)));
        let own = self.step_name(step).split('/').next().unwrap_or_default();
        let is_goal = || {
            here.zone == Zone::Finished
                && tracks
                    .of(here.owner)
                    .any(|it| it.goal.is_some_and(|goal| self.rules.board.name(goal) == place))
        };
        let is_place = own == place
            || own.split('@').next() == Some(place)
            || place.strip_suffix("@1") == Some(own)
            || is_goal();
        is_place
            && track.is_none_or(|name| {
                tracks.of(here.owner).any(|it| {
                    it.name == name && (it.steps.contains(&step) || it.reserve == Some(step))
                })
            })
    }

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

    fn setting_text(&self, id: VarId, value: u16) -> Option<String> {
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
        let is_bound_to_throw = turn.phase == Phase::Throw
            && (!turn.hand.is_empty() || self.uses.has_loose(Cost::BeforeThrowing));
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
