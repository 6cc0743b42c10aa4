//! Works out, at load, every move that the board, the tracks and the dice make conceivable.

use crate::{
    engine::play::{Context, Edge, Referee, Shortcuts, Sort, Value, Walk},
    limits,
    rules::{Action, Cost, Expr, Place, Rules, StepId, Way},
    syntax::Diagnostic,
};
use std::{ops::Range, sync::Arc};

/// Other actions are too rare to earn a place in the cells.
pub fn is_in_table(action: &Action) -> bool {
    action.of_piece && action.cost == Cost::Value
}

/// Where the walks of each length from one step end. It is two flat lists, as a check compiles many games.
#[derive(Default)]
struct Reach {
    walks: Vec<Walk>,
    /// Those of length n are between the bounds n and n + 1.
    bounds: Vec<usize>,
}

impl Reach {
    fn begin(&mut self, walk: Walk) {
        self.walks.splice(.., [walk]);
        self.bounds.splice(.., [0, 1]);
    }

    fn of_length(&self, distance: usize) -> Range<usize> {
        self.bounds[distance]..self.bounds[distance + 1]
    }
}

impl<S: Shortcuts> Referee<S> {
    fn walk_to(&self, reach: &mut Reach, distance: usize, budget: &mut usize) -> Option<()> {
        for length in reach.bounds.len() - 2..distance {
            let first = reach.walks.len();
            for at in reach.of_length(length) {
                let walk = reach.walks[at].clone();
                for mut next in self.steps_on(&walk) {
                    if self.uses.paths {
                        let passed = (length > 0 && self.steps[walk.step].on_board)
                            .then_some(walk.step as u16);
                        next.path = walk.path.iter().copied().chain(passed).collect();
                    }
                    let further = &reach.walks[first..];
                    *budget = budget.checked_sub(1 + (next.path.len() + further.len()) / 8)?;
                    if !further.contains(&next) {
                        reach.walks.push(next);
                    }
                }
            }
            reach.bounds.push(reach.walks.len());
        }
        Some(())
    }

    pub(super) fn add_edges(
        &mut self,
        values: &[u8],
        watched: &[Arc<[bool]>],
    ) -> Result<(), Diagnostic> {
        let loose = |sort, allow| Edge { sort, allow, ..Edge::default() };
        let mut edges = vec![loose(Sort::Pass, None), loose(Sort::Throw, None)];
        edges.extend(
            (0..self.core.allows.len()).map(|allow| loose(Sort::Action, Some(allow as u16))),
        );
        let steps = self.steps.len();
        let (mut cells, mut paths, mut budget) =
            (vec![0..0; values.len() * steps], vec![], 4 * limits::MOVE_TABLE);
        let too_many = || too_large(&self.rules, "possible moves to work out", limits::MOVE_TABLE);
        let mut reach: [Reach; 2] = Default::default();
        for from in (0..steps).filter(|&step| self.rules.tracks.steps[step].is_in_play()) {
            reach[0].begin(Walk::new(from, false));
            reach[1].begin(Walk::new(from, true));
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
                    budget = budget.checked_sub(1).ok_or_else(too_many)?;
                    self.add_way(edge, &mut reach, &mut edges, &mut paths, &mut budget)
                        .ok_or_else(too_many)?;
                }
                if edges.len() > limits::MOVE_TABLE || paths.len() > 8 * limits::MOVE_TABLE {
                    return Err(too_many());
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
        self.value_count = values.len();
        Ok(())
    }

    /// Adds the edges of one kind of move, for the step and value of `edge`.
    fn add_way(
        &self,
        edge: Edge,
        reach: &mut [Reach; 2],
        edges: &mut Vec<Edge>,
        paths: &mut Vec<u16>,
        budget: &mut usize,
    ) -> Option<()> {
        let (held, context) = (self.codes.value(edge.value), Context::of_edge(self, &edge));
        let allow = edge.allow.map(|allow| &self.core.allows[usize::from(allow)]);
        let (value, way) = (i32::from(held.number), allow.map(|it| &it.way));
        let far = |distance: &Expr| self.number(distance, &self.start, &context);
        let between = |least, most| far(least).max(1)..=far(most).min(i32::from(u8::MAX));
        let (distances, backward) = match way {
            None => (value..=value, false),
            Some(Way::Together(distance)) => (between(distance, distance), false),
            Some(Way::Split { once: true }) if held.is_divided => return Some(()),
            Some(Way::Split { .. }) => (1..=value - 1, false),
            Some(Way::By { least, most, backward }) => (between(least, most), *backward),
            Some(Way::To(place)) => {
                edges.extend(self.jumps(place, &edge));
                return Some(());
            }
            Some(Way::Table(table)) => {
                let row = table.iter().find(|(from, _)| from[context.from]);
                edges.extend(row.into_iter().flat_map(|(_, place)| self.jumps(place, &edge)));
                return Some(());
            }
            Some(Way::Action(action)) => {
                edges.extend(
                    is_in_table(action).then(|| Edge { sort: Sort::Action, ..edge.clone() }),
                );
                return Some(());
            }
        };
        let sort =
            if matches!(way, Some(Way::Together(_))) { Sort::Together } else { Sort::Travel };
        let mut add = |walk: &Walk, distance: i32, left: u8, stopped: u8| {
            let path = paths.len() as u32..(paths.len() + walk.path.len()) as u32;
            paths.extend(&walk.path);
            let &Walk { overshoots, backward, laps, branches, .. } = walk;
            let (to, distance) = (walk.step as u16, distance as u8);
            edges.push(Edge {
                sort,
                to,
                distance,
                left,
                overshoots,
                backward,
                laps,
                stopped,
                branches,
                path,
                ..edge.clone()
            });
        };
        let reach = &mut reach[usize::from(backward)];
        for distance in distances.clone() {
            self.walk_to(reach, distance as usize, budget)?;
            *budget = budget.checked_sub(1)?;
            let left = if let Some(&Way::Split { once }) = way {
                let rest = Value {
                    number: (value - distance) as u8,
                    is_divided: once || held.is_divided,
                    ..held
                };
                let Some(left) = self.codes.code(rest) else { continue };
                left
            } else {
                0
            };
            reach.walks[reach.of_length(distance as usize)]
                .iter()
                .for_each(|it| add(it, distance, left, 0));
        }
        // A split ends where the player likes, so it is never cut short.
        let is_cut = !(self.core.stops.is_empty()
            || distances.is_empty()
            || matches!(way, Some(Way::Split { .. })));
        for distance in (1..*distances.end()).filter(|_| is_cut) {
            *budget = budget.checked_sub(1)?;
            for walk in &reach.walks[reach.of_length(distance as usize)] {
                let stops =
                    self.core.stops.iter().zip(1..).filter(|((_, steps), _)| steps[walk.step]);
                stops
                    .filter(|_| self.steps[walk.step].on_board)
                    .for_each(|(_, stop)| add(walk, distance, 0, stop));
            }
        }
        Some(())
    }

    fn jumps(&self, place: &Place, edge: &Edge) -> Vec<Edge> {
        let (steps, context) = (&self.rules.tracks.steps, Context::of_edge(self, edge));
        let jump = |to: StepId| {
            let backward = steps[to].is_in_play() && steps[to].number < steps[context.from].number;
            Edge { to: to as u16, backward, ..edge.clone() }
        };
        self.ends_of_jump(place, &context).into_iter().map(jump).collect()
    }

    /// Where a move to a place can end: for a piece that has yet to choose its track, once on each.
    fn ends_of_jump(&self, place: &Place, context: &Context) -> Vec<StepId> {
        let (tracks, owner) = (&self.rules.tracks, context.owner);
        // An edge is for any kind, and one that keeps to another track has another reserve.
        let track = |step: StepId| tracks.steps[step].track;
        let kind = self.rules.kinds.iter().position(|kind| {
            !kind.starts[owner].is_empty()
                && kind.reserves[owner].is_none_or(|it| track(it) == track(context.from))
        });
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
}

pub fn too_large(rules: &Rules, what: &str, most: usize) -> Diagnostic {
    let span = &rules.statements[rules.tracks.tracks[0].rule].body().span;
    Diagnostic::limit(span, what, most)
        .with_note("shorter tracks, smaller throws, fewer branches or fewer rules would help")
}
