//! Works out, at load, every move that the board, the tracks and the dice make conceivable.

use super::{Engine, Move, eval::Context};
use crate::{
    limits,
    rules::{
        Action, Cost, Effect, Expr, Fact, Overshoot, Place, RuleId, Spending, StepId, Way, Zone,
    },
    syntax::Diagnostic,
};
use std::{ops::Range, sync::Arc};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    /// A piece goes somewhere.
    #[default]
    Travel,
    /// Several pieces go somewhere as one.
    Together,
    Action,
    Pass,
    Throw,
}

/// One way to spend a value from one step, legal or not.
#[derive(Clone, Debug, Default)]
pub struct Edge {
    pub sort: Sort,
    pub from: u16,
    pub to: u16,
    pub distance: u8,
    /// What goes back into the hand.
    pub left: u8,
    pub(super) value: u8,
    pub(super) overshoots: bool,
    pub(super) backward: bool,
    pub(super) laps: bool,
    /// It crosses the border of a region that an end condition counts.
    pub(super) may_end: bool,
    /// An index into the allows; none for an ordinary move.
    pub(super) allow: Option<u16>,
    pub(super) branches: u32,
    pub(super) path: Range<u32>,
    pub(super) plan: u32,
}

/// The edges that are in no cell come first: these two, then one for each allow.
pub(super) const PASS: u32 = 0;
pub(super) const THROW: u32 = 1;
pub(super) const FIRST_ALLOW: u32 = 2;

/// Where a walk along a track has got to.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Walk {
    pub step: StepId,
    before: StepId,
    pub backward: bool,
    overshoots: bool,
    pub laps: bool,
    branches: u32,
    path: Vec<u16>,
}

/// Other actions are too rare to earn a place in the table.
pub(super) fn is_in_table(action: &Action) -> bool {
    action.of_piece && action.cost == Cost::Value
}

impl Edge {
    /// The branches that it takes, as indices into those of the tracks.
    pub fn branches(&self) -> impl Iterator<Item = usize> + use<> {
        super::eval::bits(self.branches)
    }
}

impl Walk {
    pub fn new(step: StepId, backward: bool) -> Walk {
        Walk {
            step,
            before: step,
            backward,
            overshoots: false,
            laps: false,
            branches: 0,
            path: vec![],
        }
    }
}

impl Engine {
    #[inline]
    pub fn edge(&self, of: Move) -> &Edge {
        &self.edges[of.edge as usize]
    }

    /// The rule that allows a move that is not an ordinary one.
    pub fn allowed_by(&self, edge: &Edge) -> Option<RuleId> {
        edge.allow.map(|allow| self.core.allows[usize::from(allow)].rule)
    }

    pub fn action_of(&self, edge: &Edge) -> Option<&Action> {
        if let Way::Action(action) = &self.core.allows[usize::from(edge.allow?)].way {
            Some(action)
        } else {
            None
        }
    }

    /// Whether a piece makes the move.
    pub fn has_piece(&self, of: Move) -> bool {
        let edge = self.edge(of);
        self.action_of(edge)
            .map_or(matches!(edge.sort, Sort::Travel | Sort::Together), |action| action.of_piece)
    }

    /// The values that a hand can hold, in rising order.
    pub fn values(&self) -> impl Iterator<Item = u8> {
        (1..=u8::MAX).filter(|&value| self.value_rows[usize::from(value)].is_some())
    }

    pub(super) fn cell_of(&self, value: u8, step: StepId) -> Range<u32> {
        self.value_rows[usize::from(value)]
            .map_or(0..0, |row| self.cells[usize::from(row) * self.steps.len() + step].clone())
    }

    /// Each way to go one step further, the main track first.
    pub(super) fn stride<'a>(&'a self, walk: &'a Walk) -> impl Iterator<Item = Walk> + 'a {
        let (tracks, here) = (&self.rules.tracks, &self.rules.tracks.steps[walk.step]);
        let to = move |step| Walk { step, before: walk.step, path: vec![], ..*walk };
        let turned = match (here.zone, tracks.overshoot) {
            (Zone::Finished, Overshoot::Finishes) => {
                Some(Walk { overshoots: true, ..to(walk.step) })
            }
            (Zone::Finished, Overshoot::Bounces) => {
                Some(Walk { overshoots: true, backward: true, ..to(walk.before) })
            }
            (Zone::Board(_), _) if walk.backward => {
                here.previous.or(walk.overshoots.then_some(walk.step)).map(to)
            }
            _ => None,
        };
        let onward = here.next.iter().filter(|_| !walk.backward);
        turned.into_iter().chain(onward.map(move |&(step, branch)| Walk {
            laps: walk.laps
                || step <= walk.step && tracks.steps[step].track == here.track && branch.is_none(),
            branches: walk.branches | branch.map_or(0, |it| 1 << it),
            ..to(step)
        }))
    }

    /// Extends `reach`, where the walks of each length end, as far as a distance.
    fn walk_to(
        &self,
        reach: &mut Vec<Vec<Walk>>,
        distance: usize,
        budget: &mut usize,
    ) -> Option<()> {
        while reach.len() <= distance {
            let mut further: Vec<Walk> = vec![];
            for walk in &reach[reach.len() - 1] {
                for mut next in self.stride(walk) {
                    if self.uses.paths {
                        let passed = (reach.len() > 1 && self.steps[walk.step].on_board)
                            .then_some(walk.step as u16);
                        next.path = walk.path.iter().copied().chain(passed).collect();
                    }
                    *budget = budget.checked_sub(1 + (next.path.len() + further.len()) / 8)?;
                    if !further.contains(&next) {
                        further.push(next);
                    }
                }
            }
            reach.push(further);
        }
        Some(())
    }

    fn possible_values(&self) -> Vec<u8> {
        let mut values: Vec<i32> = self
            .rules
            .throws
            .iter()
            .flat_map(|throw| &throw.values)
            .map(|&value| i32::from(value))
            .collect();
        let mut is_open = self.core.spending == Spending::AddedUp;
        for effect in self.core.effects() {
            match effect {
                Effect::AddToHand { value: Expr::Const(value), .. } => values.push(*value),
                Effect::AddToHand { value: Expr::OfFall(table), .. } => values.extend(table.iter()),
                Effect::AddToHand { value, .. } => is_open |= *value != Expr::Fact(Fact::Value),
                _ => {}
            }
        }
        let is_split = self.core.allows.iter().any(|allow| matches!(allow.way, Way::Split));
        let greatest = values.iter().copied().max().unwrap_or(0);
        let is_possible =
            |value: &i32| is_open || is_split && *value < greatest || values.contains(value);
        (1..=limits::VALUE as i32).filter(is_possible).map(|value| value as u8).collect()
    }

    pub(super) fn add_edges(&mut self, watched: &[Arc<[bool]>]) -> Result<(), Diagnostic> {
        let loose = |sort, allow| Edge { sort, allow, ..Edge::default() };
        let mut edges = vec![loose(Sort::Pass, None), loose(Sort::Throw, None)];
        edges.extend(
            (0..self.core.allows.len()).map(|allow| loose(Sort::Action, Some(allow as u16))),
        );
        let (values, steps) = (self.possible_values(), self.steps.len());
        let (mut cells, mut paths, mut budget) =
            (vec![0..0; values.len() * steps], vec![], 4 * limits::MOVE_TABLE);
        let too_large = || self.too_large("possible moves to work out", limits::MOVE_TABLE);
        for from in (0..steps).filter(|&step| self.rules.tracks.steps[step].is_in_play()) {
            let mut reach = [false, true].map(|backward| vec![vec![Walk::new(from, backward)]]);
            for (row, &value) in values.iter().enumerate() {
                let first = edges.len();
                for allow in [None]
                    .into_iter()
                    .chain((0..self.core.allows.len()).map(|allow| Some(allow as u16)))
                {
                    let edge = Edge {
                        from: from as u16,
                        to: from as u16,
                        value,
                        allow,
                        ..Edge::default()
                    };
                    budget = budget.checked_sub(1).ok_or_else(too_large)?;
                    self.add_way(edge, &mut reach, &mut edges, &mut paths, &mut budget)
                        .ok_or_else(too_large)?;
                }
                if edges.len() > limits::MOVE_TABLE || paths.len() > 8 * limits::MOVE_TABLE {
                    return Err(too_large());
                }
                cells[row * steps + from] = first as u32..edges.len() as u32;
            }
        }
        let mut watched = watched.to_vec();
        watched.sort();
        watched.dedup();
        let crosses = |edge: &Edge| {
            watched.len() > 16
                || watched
                    .iter()
                    .any(|steps| steps[usize::from(edge.from)] != steps[usize::from(edge.to)])
        };
        edges
            .iter_mut()
            .for_each(|edge| edge.may_end = self.uses.restless_endings || crosses(edge));
        values
            .iter()
            .enumerate()
            .for_each(|(row, &value)| self.value_rows[usize::from(value)] = Some(row as u8));
        (self.edges, self.cells, self.paths) = (edges, cells, paths);
        Ok(())
    }

    /// Adds the edges of one kind of move, for the step and value of `edge`.
    fn add_way(
        &self,
        edge: Edge,
        reach: &mut [Vec<Vec<Walk>>; 2],
        edges: &mut Vec<Edge>,
        paths: &mut Vec<u16>,
        budget: &mut usize,
    ) -> Option<()> {
        let (value, context) = (i32::from(edge.value), Context::of_edge(self, &edge));
        let way = edge.allow.map(|allow| &self.core.allows[usize::from(allow)].way);
        let (distances, backward) = match way {
            None | Some(Way::Together) => (value..=value, false),
            Some(Way::Split) => (1..=value - 1, false),
            Some(Way::By { least, most, backward }) => {
                let [least, most] =
                    [least, most].map(|end| self.number(end, &self.start, &context));
                (least.max(1)..=most.min(i32::from(u8::MAX)), *backward)
            }
            Some(Way::To(place)) => {
                let steps = &self.rules.tracks.steps;
                let jump = |to: StepId| {
                    let backward =
                        steps[to].is_in_play() && steps[to].number < steps[context.from].number;
                    Edge { to: to as u16, backward, ..edge.clone() }
                };
                edges.extend(self.ends_of_jump(place, &context).into_iter().map(jump));
                return Some(());
            }
            Some(Way::Action(action)) => {
                edges.extend(
                    is_in_table(action).then(|| Edge { sort: Sort::Action, ..edge.clone() }),
                );
                return Some(());
            }
        };
        let reach = &mut reach[usize::from(backward)];
        for distance in distances {
            self.walk_to(reach, distance as usize, budget)?;
            *budget = budget.checked_sub(1)?;
            for walk in &reach[distance as usize] {
                let path = paths.len() as u32..(paths.len() + walk.path.len()) as u32;
                paths.extend(&walk.path);
                edges.push(Edge {
                    sort: if matches!(way, Some(Way::Together)) {
                        Sort::Together
                    } else {
                        Sort::Travel
                    },
                    to: walk.step as u16,
                    distance: distance as u8,
                    left: if matches!(way, Some(Way::Split)) {
                        (value - distance) as u8
                    } else {
                        0
                    },
                    overshoots: walk.overshoots,
                    backward: walk.backward,
                    laps: walk.laps,
                    branches: walk.branches,
                    path,
                    ..edge.clone()
                });
            }
        }
        Some(())
    }

    /// Where a move to a place can end: for a piece that has yet to choose its track, once on each.
    fn ends_of_jump(&self, place: &Place, context: &Context) -> Vec<StepId> {
        let (tracks, owner) = (&self.rules.tracks, context.owner);
        let kind = self.rules.kinds.iter().position(|kind| !kind.starts[owner].is_empty());
        let seen_from = |near| {
            let piece = self.new_piece(kind.unwrap_or(0), near);
            self.step_at(place, owner, piece, &self.start, context)
        };
        let mut ends = Vec::from_iter(seen_from(context.from));
        if ends.iter().all(|&end| tracks.steps[end].track.is_some()) {
            for end in tracks.ways_out(context.from).into_iter().filter_map(seen_from) {
                ends.extend((!ends.contains(&end)).then_some(end));
            }
        }
        ends.retain(|&end| end != context.from);
        ends
    }

    pub(super) fn path(&self, edge: &Edge) -> &[u16] {
        &self.paths[edge.path.start as usize..edge.path.end as usize]
    }
}
