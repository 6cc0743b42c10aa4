//! The plainest solver that could be right: whole states in a map, every edge kept, no layers and no mirror.

use crate::engine::{Engine, Phase, State, Work};
use std::collections::{HashMap, HashSet};

const MOST_SWEEPS: usize = 3000;

struct Branch {
    chance: f64,
    chooser: usize,
    options: Vec<usize>,
}

pub struct Plain {
    /// Those that are not over.
    pub states: usize,
    /// By side, and then the chance of a draw.
    pub endings: Vec<f64>,
    pub throws: Option<f64>,
}

/// None if there are more states than `most`, the rules never settle, or the values are slow to.
pub fn solve(engine: &Engine, from: &State, is_best: bool, most: usize) -> Option<Plain> {
    let (states, mut graph) = list(engine, from, most)?;
    let (seats, sides) = (&engine.rules.seats, engine.rules.seats.sides());
    let ending = |state: &State| {
        let winner = (0..seats.count).find(|&seat| engine.has_won(state, seat));
        state.is_over().then(|| winner.map_or(sides, |seat| seats.side[seat]))
    };
    let chances = |graph: &[Vec<Branch>], wanted: usize, is_best: bool| {
        let known = |at: usize| f64::from(ending(&states[at]) == Some(wanted));
        settle(graph, known, |branch, values| match is_best {
            true if branch.chooser == wanted => values.iter().copied().fold(0.0, f64::max),
            true => values.iter().copied().fold(1.0, f64::min),
            false => mean(values),
        })
    };
    if is_best {
        let sure = [
            chances(&graph, 0, true)?,
            if sides > 1 { chances(&graph, 1, true)? } else { vec![0.0; graph.len()] },
        ];
        for Branch { chooser, options, .. } in graph.iter_mut().flatten() {
            let most = options.iter().map(|&it| sure[*chooser][it]).fold(0.0, f64::max);
            options.retain(|&it| sure[*chooser][it] >= most - 1e-11);
            let least = options.iter().map(|&it| sure[1 - *chooser][it]).fold(1.0, f64::min);
            options.retain(|&it| sure[1 - *chooser][it] <= least + 1e-11);
        }
    }
    let endings: Vec<Vec<f64>> =
        (0..=sides).map(|it| chances(&graph, it, false)).collect::<Option<_>>()?;
    let (mut reached, mut pending) = (HashSet::from([0]), vec![0]);
    while let Some(at) = pending.pop() {
        pending
            .extend(graph[at].iter().flat_map(|it| &it.options).filter(|&&it| reached.insert(it)));
    }
    let always_ends = reached.iter().all(|&at| endings.iter().any(|it| it[at] > 0.0));
    (0..graph.len()).filter(|at| !reached.contains(at)).for_each(|at| graph[at].clear());
    let thrown = |at: usize| f64::from(states[at].phase() == Phase::Throw);
    let throws =
        if always_ends { Some(settle(&graph, thrown, |_, values| mean(values))?[0]) } else { None };
    let states = states.iter().filter(|it| !it.is_over()).count();
    Some(Plain { states, endings: endings.iter().map(|it| it[0]).collect(), throws })
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn list(engine: &Engine, from: &State, most: usize) -> Option<(Vec<State>, Vec<Vec<Branch>>)> {
    let (mut states, mut numbers) = (vec![from.clone()], HashMap::from([(from.clone(), 0)]));
    let (mut graph, mut work) = (vec![], Work::default());
    while let Some(state) = states.get(graph.len()).cloned() {
        let falls = match state.phase() {
            Phase::Throw => {
                engine.falls(&state).filter(|&it| engine.chance_of(it) > 0.0).map(Some).collect()
            }
            Phase::Decide | Phase::Ready => vec![None],
            Phase::Over | Phase::Drawn => vec![],
        };
        let mut branches = vec![];
        for fall in falls {
            let (mut thrown, mut options) = (state.clone(), vec![]);
            fall.map(|it| engine.throw(&mut thrown, it, &mut work)).transpose().ok()?;
            engine.list_moves(&thrown, &mut work).ok()?;
            for chosen in work.moves().to_vec() {
                engine.apply(options.push_mut(thrown.clone()), chosen, &mut work).ok()?;
            }
            let chooser = engine.rules.seats.side[thrown.seat()];
            options.extend(options.is_empty().then_some(thrown));
            let number = |it: State| {
                *numbers.entry(it.clone()).or_insert_with(|| (states.len(), states.push(it)).0)
            };
            let chance = fall.map_or(1.0, |it| engine.chance_of(it));
            branches.push(Branch {
                chance,
                chooser,
                options: options.into_iter().map(number).collect(),
            });
        }
        graph.push(branches);
        (states.len() <= most).then_some(())?;
    }
    Some((states, graph))
}

/// From 0, until nothing changes.
fn settle(
    graph: &[Vec<Branch>],
    own: impl Fn(usize) -> f64,
    choose: impl Fn(&Branch, &[f64]) -> f64,
) -> Option<Vec<f64>> {
    let (mut values, mut options) = (vec![0.0; graph.len()], vec![]);
    let own = Vec::from_iter((0..graph.len()).map(own));
    for _ in 0..MOST_SWEEPS {
        let before = values.clone();
        for at in (0..graph.len()).rev() {
            let worth = |branch: &Branch| {
                options.clear();
                options.extend(branch.options.iter().map(|&it| values[it]));
                branch.chance * choose(branch, &options)
            };
            values[at] = own[at] + graph[at].iter().map(worth).sum::<f64>();
        }
        if values == before {
            return Some(values);
        }
    }
    None
}
