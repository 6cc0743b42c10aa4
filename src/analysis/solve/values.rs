//! Sweeps the components until their values are known.

use super::{
    components::Components,
    graph::{Graph, Node},
    limits::{Limits, too_slow},
};
use crate::{
    analysis::{Job, Stopped},
    limits::PLAYERS,
};
use std::ops::Range;

/// A component is done when no node has more than this of its chance unaccounted for.
const TOLERANCE: f64 = 1e-13;
/// Moves whose chances are closer than this are equally good.
const TIE: f64 = 1e-11;
/// When the sweeps run out, a result is still given if no more than this is unaccounted for.
const USELESS: f64 = 0.01;

/// What may come of a state.
#[derive(Clone, Debug)]
pub struct Prospect {
    /// By seat. A side's win counts for each of its seats.
    pub wins: Vec<f64>,
    /// The game ends, and nobody wins.
    pub draw: f64,
    pub never_ends: f64,
    /// How many are still to come, on average; none if play may never end.
    pub throws: Option<f64>,
}

pub struct Prospects {
    pub prospects: Vec<Prospect>,
    pub precision: f64,
    pub throws_precision: f64,
}

/// What one node's update did.
struct Update {
    has_risen: bool,
    unaccounted: f64,
}

struct Sweeper<'a> {
    job: &'a Job,
    most_sweeps: u64,
    /// The most sweeps that any component has had.
    longest: u64,
    /// The most that was unaccounted for in a component that was given up while still rising.
    given_up: f64,
}

impl Sweeper<'_> {
    /// `weight` is how many times the usual work a word takes.
    fn new<'a>(graph: &Graph, weight: usize, limits: Limits, job: &'a Job) -> Sweeper<'a> {
        job.begin(Some(graph.len() as u64));
        let most_sweeps = limits.most_sweeps(weight * graph.words());
        Sweeper { job, most_sweeps, longest: 1, given_up: 0.0 }
    }

    /// Updates the nodes until their chances add up to 1, or rise no more.
    #[inline]
    fn settle(
        &mut self,
        component: Range<Node>,
        mut update: impl FnMut(Node) -> Update,
    ) -> Result<(), Stopped> {
        for sweep in 1..=self.most_sweeps {
            self.job.go_on()?;
            let (mut has_risen, mut unaccounted) = (false, 0.0);
            for node in component.clone() {
                let update = update(node);
                has_risen |= update.has_risen;
                unaccounted = larger(unaccounted, update.unaccounted);
            }
            self.longest = self.longest.max(sweep);
            if unaccounted <= TOLERANCE || !has_risen {
                break;
            } else if sweep == self.most_sweeps && unaccounted > USELESS {
                return Err(too_slow("its games go on very long"));
            } else if sweep == self.most_sweeps {
                self.given_up = self.given_up.max(unaccounted);
            }
        }
        self.job.reach(u64::from(component.end));
        Ok(())
    }

    /// An allowance for the rounding of sums, which builds up over as many steps as there were sweeps.
    fn rounding(&self) -> f64 {
        TOLERANCE + 8.0 * f64::EPSILON * self.longest as f64
    }
}

/// `f64::max` without its care for NaN, which costs time and cannot arise.
#[inline]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// For each node, the chance of winning that each of two sides can make sure of.
pub struct Guarantees {
    chances: Vec<[f64; 2]>,
    pub precision: f64,
}

impl Guarantees {
    pub fn new(components: &Components, limits: Limits, job: &Job) -> Result<Guarantees, Stopped> {
        let graph = &components.graph;
        let mut sweeper = Sweeper::new(graph, 1, limits, job);
        let mut chances = vec![[0.0; 2]; graph.len()];
        (0..components.endings as usize - 1).for_each(|side| chances[side][side] = 1.0);
        for component in components.each() {
            sweeper.settle(component, |node| {
                let mut new = [0.0; 2];
                for branch in graph.branches(node) {
                    // The chooser raises its own chance and lowers the other's.
                    let signs = [[1.0, -1.0], [-1.0, 1.0]][branch.chooser()];
                    let best = branch.options.iter().fold([-1.0; 2], |best, &option| {
                        [0, 1].map(|side| {
                            larger(best[side], signs[side] * chances[option as usize][side])
                        })
                    });
                    new = [0, 1].map(|side| new[side] + branch.chance * best[side].abs());
                }
                let old = std::mem::replace(&mut chances[node as usize], new);
                Update { has_risen: new != old, unaccounted: 1.0 - new[0] - new[1] }
            })?;
        }
        Ok(Guarantees { chances, precision: sweeper.given_up + sweeper.rounding() })
    }

    pub fn of(&self, node: Node) -> [f64; 2] {
        self.chances[node as usize]
    }
}

/// The options that give a side its best chance; and of those, the ones that leave the other side least.
pub fn best_of(
    options: impl Iterator<Item = [f64; 2]> + Clone,
    side: usize,
) -> impl Iterator<Item = usize> {
    let most = options.clone().map(|it| it[side]).fold(0.0, larger);
    let best = options.enumerate().filter(move |(_, it)| it[side] >= most - TIE);
    let least = best.clone().map(|(_, it)| it[1 - side]).fold(1.0, f64::min);
    best.filter(move |(_, it)| it[1 - side] <= least + TIE).map(|(at, _)| at)
}

/// A node's values are these two, and then the chance of each ending.
const THROWS: usize = 0;
const NEVER: usize = 1;
const ENDINGS: usize = 2;
/// Rows have a length that the compiler knows: for two sides that never draw, for two, for four, and for any number.
const LEAST: usize = ENDINGS + 2;
const FEW: usize = ENDINGS + 3;
const SOME: usize = ENDINGS + 5;
const MANY: usize = ENDINGS + PLAYERS + 1;

fn row_length(sides: usize) -> usize {
    [FEW, SOME].into_iter().find(|&length| length > ENDINGS + sides).unwrap_or(MANY)
}

pub fn bytes_a_node(sides: usize) -> usize {
    (row_length(sides) + 1) * size_of::<f64>()
}

/// What comes of some nodes when every option is as likely as the next. `sides` has each seat's side.
pub fn prospects(
    components: &Components,
    wanted: &[Node],
    sides: &[usize],
    limits: Limits,
    job: &Job,
) -> Result<Prospects, Stopped> {
    let (graph, draw) = (&components.graph, components.endings - 1);
    let draws = |node| graph.successors(node, 0).any(|(it, _)| it == draw);
    match row_length(draw as usize) {
        FEW if !wanted.contains(&draw) && !(0..graph.len() as Node).any(draws) => {
            prospects_in::<LEAST>(components, wanted, sides, limits, job)
        }
        FEW => prospects_in::<FEW>(components, wanted, sides, limits, job),
        SOME => prospects_in::<SOME>(components, wanted, sides, limits, job),
        _ => prospects_in::<MANY>(components, wanted, sides, limits, job),
    }
}

fn prospects_in<const N: usize>(
    components: &Components,
    wanted: &[Node],
    sides: &[usize],
    limits: Limits,
    job: &Job,
) -> Result<Prospects, Stopped> {
    let (graph, endings) = (&components.graph, components.endings as usize);
    let (mut rows, mut sweeper) =
        (vec![[0.0; N]; graph.len()], Sweeper::new(graph, N.div_ceil(FEW), limits, job));
    (0..endings.min(N - ENDINGS)).for_each(|ending| rows[ending][ENDINGS + ending] = 1.0);
    let unaccounted = |row: &[f64; N]| 1.0 - row[NEVER..].iter().sum::<f64>();
    for component in components.each() {
        let members = component.start as usize..component.end as usize;
        let exits = components.exits(component.clone());
        let Some(longest) = exits.map(|exit| rows[exit as usize][THROWS]).reduce(larger) else {
            // There is no way out.
            rows[members]
                .iter_mut()
                .for_each(|row| (row[THROWS], row[NEVER]) = (f64::INFINITY, 1.0));
            continue;
        };
        if longest.is_infinite() {
            rows[members].iter_mut().for_each(|row| row[THROWS] = f64::INFINITY);
        }
        sweeper.settle(component, |node| {
            let (mut new, mut is_throw) = ([0.0; N], false);
            for branch in graph.branches(node) {
                let chance = branch.chance / branch.options.len() as f64;
                for &option in branch.options {
                    new.iter_mut()
                        .zip(&rows[option as usize])
                        .for_each(|(sum, it)| *sum += chance * it);
                }
                is_throw = branch.is_throw();
            }
            new[THROWS] += f64::from(is_throw);
            let old = std::mem::replace(&mut rows[node as usize], new);
            Update { has_risen: new[NEVER..] != old[NEVER..], unaccounted: unaccounted(&new) }
        })?;
    }
    let precision = rows[endings..].iter().map(|row| unaccounted(row).abs()).fold(0.0, larger)
        + sweeper.rounding();
    // What is unaccounted for can last no longer than the longest game, which is itself short by that share at most.
    let longest = rows.iter().map(|row| row[THROWS]).filter(|it| it.is_finite()).fold(0.0, larger);
    let prospect = |&node: &Node| {
        let row = &rows[node as usize];
        Prospect {
            wins: sides.iter().map(|side| row[ENDINGS + side].min(1.0)).collect(),
            draw: row.get(ENDINGS + endings - 1).map_or(0.0, |it| it.min(1.0)),
            never_ends: row[NEVER].min(1.0),
            throws: Some(row[THROWS]).filter(|it| it.is_finite()),
        }
    };
    Ok(Prospects {
        prospects: wanted.iter().map(prospect).collect(),
        precision,
        throws_precision: precision * longest / (1.0 - precision).max(0.0),
    })
}
