//! What each reading does to a game: its options are played side by side.
//!
//! Playing (`trials.rs`) is kept apart from judging (`effect.rs`). All candidates have the same seed, and
//! rules that stand in several groups are played once, so the defaults show the same figures everywhere.

mod disagreement;
mod effect;
mod trials;

pub use disagreement::Disagreement;
pub use effect::{Change, Measure, Weight};
pub use trials::Unplayed;

use super::{Agent, Estimate, Job, Plan, Prospect, Stopped, Tally};
use crate::{
    remedy::Adviser,
    rules::{Choices, Document, Reading},
};
use trials::Trials;

pub const SKILLED: Agent = Agent::Search { strength: 1 };

/// How to compare.
#[derive(Clone, Debug, Default)]
pub struct Method {
    /// For each candidate; by default a round number that takes a moment.
    pub games: Option<u64>,
    /// Also play a skilled player against random ones.
    pub skill: bool,
    /// Gives the agents, the seed, the threads, the patience and where games are cut off.
    pub plan: Plan,
    /// Words what is said of a candidate that is not played.
    pub adviser: Adviser,
}

impl Method {
    pub fn is_random(&self) -> bool {
        self.plan.agents.iter().all(|&it| it == Agent::Random)
    }
}

#[derive(Clone, Debug)]
pub struct Comparison {
    /// Readings, those that matter most first; then variants.
    pub groups: Vec<Group>,
    pub method: Method,
    /// How many games a candidate had, unless its tally says fewer.
    pub games: u64,
}

/// Candidates that are set against each other: the options of a reading, a grid of several, or separate games.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub is_variant: bool,
    /// The others are measured against the first.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub name: String,
    /// Which of the documents it is, and all that is chosen of it.
    pub document: usize,
    pub choices: Choices,
    /// The options that set it apart in its group.
    pub options: Vec<(String, String)>,
    pub is_default: bool,
    /// What the source says of it. That is for `check` to find, and for the caller to fill in.
    pub verdict: Option<String>,
    pub figures: Result<Figures, Unplayed>,
}

#[derive(Clone, Debug)]
pub struct Figures {
    /// Of the agents' play.
    pub tally: Tally,
    /// If the game is small: the exact figures of random play; or of best play, where agents were named.
    pub exact: Option<Prospect>,
    /// Where agents were named, the figures of random play.
    pub random: Option<Box<Figures>>,
    /// A skilled player's share of the games that were won, against random ones, with seats rotated.
    pub skill: Option<Estimate>,
}

impl Candidate {
    fn new(name: String, document: usize, choices: Choices) -> Candidate {
        let (options, figures) = (vec![], Err(Unplayed::TooSlow));
        Candidate { name, document, choices, options, is_default: false, verdict: None, figures }
    }
}

impl Group {
    /// A group for each reading and variant that `fixed` leaves open.
    pub fn each_reading(document: &Document, fixed: &Choices) -> Vec<Group> {
        let is_open = |it: &&Reading| fixed.readings.iter().all(|(name, _)| *name != it.name);
        document.readings.iter().filter(is_open).map(|it| Group::grid(&[it], fixed)).collect()
    }

    /// A group for every reading and variant, with the others as they are chosen.
    pub fn each_in_turn(document: &Document, chosen: &Choices) -> Vec<Group> {
        let group = |reading: &Reading| {
            let mut others = chosen.clone();
            others.readings.retain(|(name, _)| *name != reading.name);
            Group::grid(&[reading], &others)
        };
        document.readings.iter().map(group).collect()
    }

    /// Every combination of the options of some readings, the defaults first.
    pub fn grid(readings: &[&Reading], fixed: &Choices) -> Group {
        let mut combinations: Vec<Vec<(String, String)>> = vec![vec![]];
        for reading in readings {
            let others =
                reading.options.iter().map(|it| &it.name).filter(|it| **it != reading.default);
            let options: Vec<&String> = [&reading.default].into_iter().chain(others).collect();
            let extend = |known: Vec<(String, String)>| {
                let with = move |option: &&String| {
                    [&known[..], &[(reading.name.clone(), (*option).clone())]].concat()
                };
                options.iter().map(with)
            };
            combinations = combinations.into_iter().flat_map(extend).collect();
        }
        let candidate = |(at, options): (usize, Vec<(String, String)>)| {
            let choices =
                options.iter().fold(fixed.clone(), |all, (name, value)| all.with(name, value));
            let values: Vec<&str> = options.iter().map(|(_, value)| value.as_str()).collect();
            let candidate = Candidate::new(values.join(", "), 0, choices);
            Candidate { options, is_default: at == 0, ..candidate }
        };
        Group {
            name: readings.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", "),
            is_variant: readings.iter().all(|it| it.is_variant),
            candidates: combinations.into_iter().enumerate().map(candidate).collect(),
        }
    }

    /// Separate games: a name and choices for each document.
    pub fn games(games: impl IntoIterator<Item = (String, Choices)>) -> Group {
        let candidate = |(at, (name, choices))| Candidate::new(name, at, choices);
        let candidates = games.into_iter().enumerate().map(candidate).collect();
        Group { name: "game".into(), is_variant: false, candidates }
    }
}

/// Plays every candidate of the groups, and ranks the groups.
pub fn compare(
    documents: &[&Document],
    mut groups: Vec<Group>,
    method: &Method,
    job: &Job,
) -> Result<Comparison, Stopped> {
    // The defaults stand in every group, and are played once.
    let key = |candidate: &Candidate| {
        let readings = &documents[candidate.document].readings;
        let mut departures = candidate.choices.readings.clone();
        departures.retain(|(name, value)| {
            !readings.iter().any(|it| it.name == *name && it.default == *value)
        });
        (candidate.document, Choices { readings: departures, ..candidate.choices.clone() })
    };
    let (mut distinct, mut places) = (vec![], vec![]);
    for key in groups.iter().flat_map(|group| &group.candidates).map(key) {
        places.push(distinct.iter().position(|known| *known == key).unwrap_or_else(|| {
            distinct.push(key);
            distinct.len() - 1
        }));
    }
    let mut trials = Trials::new(method, distinct.len(), job);
    let results = distinct.iter().map(|(at, choices)| trials.measure(documents[*at], choices));
    let results = results.collect::<Result<Vec<_>, _>>()?;
    for (candidate, at) in groups.iter_mut().flat_map(|group| &mut group.candidates).zip(places) {
        candidate.figures = results[at].clone();
    }
    let rank = |group: &Group| {
        (!group.is_variant, group.weight(), group.largest_change().map_or(0.0, |it| it.size()))
    };
    groups.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
    let most = results.iter().flatten().map(|it| it.tally.games).max();
    let games = most.or(trials.usual_games).unwrap_or(0);
    Ok(Comparison { groups, method: method.clone(), games })
}
