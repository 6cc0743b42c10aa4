//! The names of steps.

use crate::{
    engine::Engine,
    rules::{Rules, Step, StepId, Zone},
};
use rustc_hash::FxHashMap;

/// `7`; `7@2` for a track's second visit; `7/back` where an owner has several tracks through the space.
fn step_names(rules: &Rules) -> Vec<String> {
    let mut alike: FxHashMap<_, Vec<StepId>> = FxHashMap::default();
    let key = |step: &Step| (step.owner, step.space(), step.zone == Zone::Reserve);
    rules
        .tracks
        .steps
        .iter()
        .enumerate()
        .for_each(|(id, step)| alike.entry(key(step)).or_default().push(id));
    let name = |(id, step): (StepId, &Step)| {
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
        &self.step_names.get_or_init(|| step_names(&self.rules))[step]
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
}
