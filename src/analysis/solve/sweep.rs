//! Sweeps one layer until its values are known.
//!
//! Values start at 0 and only rise, so what a node's chances lack of 1 bounds their error. The bands are
//! swept from the furthest on, so that most of what each reads is fresh. Within a band every node reads what
//! the last sweep left, so it makes no difference which thread has it.

use super::{
    Task,
    graph::{BLOCK, Block, Graph, read_head},
    limits::too_slow,
    listing::Edge,
};
use crate::{analysis::Stopped, limits::PLAYERS};

/// Moves whose chances are closer than this are equally good.
const TIE: f64 = 1e-11;
/// When the sweeps run out, a result is still given if no more than this is unaccounted for.
const USELESS: f64 = 0.01;

/// A node's prospects are these two, and then the chance of each ending.
pub const THROWS: usize = 0;
pub const NEVER: usize = 1;
pub const ENDINGS: usize = 2;

/// Rows have a length that the compiler knows. The shortest is for best play in which somebody is sure to win:
/// the guarantees then say who, and a row has only the throws and the chance that they account for.
pub const DECISIVE: usize = 2;
pub const FEW: usize = ENDINGS + 3;
pub const SOME: usize = ENDINGS + 5;
pub const MANY: usize = ENDINGS + PLAYERS + 1;

pub fn full_width(sides: usize) -> usize {
    [FEW, SOME].into_iter().find(|&width| width > ENDINGS + sides).unwrap_or(MANY)
}

/// `f64::max` without its care for NaN, which costs time and cannot arise.
#[inline(always)]
pub fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The options that give a side its best chance; and of those, the ones that leave the other side least.
#[inline(always)]
pub fn best_of(
    options: impl Iterator<Item = [f64; 2]> + Clone,
    side: usize,
) -> impl Iterator<Item = usize> {
    let most = options.clone().map(|it| it[side]).fold(0.0, larger);
    let best = options.enumerate().filter(move |(_, it)| it[side] >= most - TIE);
    let least = best.clone().map(|(_, it)| it[1 - side]).fold(1.0, smaller);
    best.filter(move |(_, it)| it[1 - side] <= least + TIE).map(|(at, _)| at)
}

/// What each side can make sure of after an option.
#[inline(always)]
pub fn sure_after(edge: Edge, sure: &[[f64; 2]]) -> [f64; 2] {
    let (pair, turned) = (&sure[edge as usize / 2], edge as usize % 2);
    [pair[turned], pair[1 - turned]]
}

pub struct Swept {
    pub sweeps: u64,
    /// The most that any node's chances lack of 1.
    pub unaccounted: f64,
    /// Another sweep would change nothing.
    pub has_stopped: bool,
}

pub struct Sweeper<'a> {
    pub task: &'a Task<'a>,
    /// Certainty, for a node where no dice fall; then the chance of each fall.
    pub chances: &'a [f64],
    pub most_sweeps: u64,
    /// The sweeps end when no more than this is unaccounted for.
    pub tolerance: f64,
    /// Is told what share of them is done.
    pub report: &'a dyn Fn(f64),
}

impl Sweeper<'_> {
    /// The chance of winning that each of two sides can make sure of.
    pub fn guarantees(&self, graph: &Graph, sure: &mut [[f64; 2]]) -> Result<Swept, Stopped> {
        let chances = self.chances;
        self.settle(graph, sure, 0, |block, sure, new| {
            for (shape, words) in block.runs() {
                let chooser = usize::from(shape.chooser) % 2;
                match usize::from(shape.options) {
                    1 => add_guarantees(words, 1, chooser, chances, sure, new),
                    2 => add_guarantees(words, 2, chooser, chances, sure, new),
                    3 => add_guarantees(words, 3, chooser, chances, sure, new),
                    options => add_guarantees(words, options, chooser, chances, sure, new),
                }
            }
        })
    }

    /// What comes of each node when every option is as likely as the next.
    pub fn prospects<const N: usize>(
        &self,
        graph: &Graph,
        rows: &mut [f64],
    ) -> Result<Swept, Stopped> {
        let chances = self.chances;
        self.settle(graph, rows.as_chunks_mut::<N>().0, NEVER, |block, rows, new| {
            for (shape, words) in block.runs() {
                match usize::from(shape.options) {
                    1 => add_prospects(words, 1, chances, rows, new),
                    options => add_prospects(words, options, chances, rows, new),
                }
            }
        })
    }

    /// `add` adds up the new values of a block's nodes. Those from `first_chance` on are chances.
    #[inline(always)]
    fn settle<const N: usize>(
        &self,
        graph: &Graph,
        values: &mut [[f64; N]],
        first_chance: usize,
        add: impl Fn(&Block, &[[f64; N]], &mut [[f64; N]; BLOCK]) + Sync,
    ) -> Result<Swept, Stopped> {
        let widest = graph.bands.iter().map(Vec::len).max().unwrap_or(0);
        let mut fresh = vec![[[0.0; N]; BLOCK]; widest];
        let mut swept = Swept { sweeps: 0, unaccounted: 1.0, has_stopped: false };
        while swept.unaccounted > self.tolerance && !swept.has_stopped {
            if swept.sweeps == self.most_sweeps {
                let is_useless = swept.unaccounted > USELESS;
                return if is_useless {
                    Err(too_slow("its games go on very long"))
                } else {
                    Ok(swept)
                };
            }
            swept = Swept { sweeps: swept.sweeps + 1, unaccounted: 0.0, has_stopped: true };
            for (at, band) in graph.bands.iter().enumerate() {
                self.task.job.go_on()?;
                let end = graph.bands.get(at + 1).map_or(graph.nodes.end, |it| it[0].0);
                let update = |((first, block), new): (&(usize, Block), &mut [[f64; N]; BLOCK])| {
                    let old = &values[*first..end.min(first + BLOCK)];
                    new[..old.len()].fill([0.0; N]);
                    block.warm(values);
                    add(block, values, new);
                    change(old, new, first_chance)
                };
                let parts = band.iter().zip(&mut fresh);
                let note = |(unaccounted, is_same): (f64, bool)| {
                    swept.unaccounted = larger(swept.unaccounted, unaccounted);
                    swept.has_stopped &= is_same;
                };
                match band.len() {
                    1 => parts.map(update).for_each(note),
                    _ => self.task.crew.map(parts, update).into_iter().for_each(note),
                }
                let band = &mut values[band[0].0..end];
                band.copy_from_slice(&fresh.as_flattened()[..band.len()]);
            }
            (self.report)((swept.unaccounted.ln() / self.tolerance.ln()).clamp(0.0, 1.0));
        }
        Ok(swept)
    }
}

/// The most that is unaccounted for, and whether no chance has changed.
#[inline(always)]
fn change<const N: usize>(old: &[[f64; N]], new: &[[f64; N]], first_chance: usize) -> (f64, bool) {
    let (mut least, mut is_same) = (1.0, true);
    for (old, new) in old.iter().zip(new) {
        least = smaller(least, new[first_chance..].iter().sum());
        is_same = (first_chance..N).fold(is_same, |is_same, at| is_same & (new[at] == old[at]));
        // That play may never end spreads one node at a time, however slight the chance.
        if N > ENDINGS && new[THROWS] == f64::INFINITY && old[THROWS] != f64::INFINITY {
            (least, is_same) = (0.0, false);
        }
    }
    (1.0 - least, is_same)
}

#[inline(always)]
fn add_guarantees(
    words: &[u32],
    options: usize,
    chooser: usize,
    chances: &[f64],
    sure: &[[f64; 2]],
    new: &mut [[f64; 2]; BLOCK],
) {
    for branch in words.chunks_exact(1 + options) {
        // The chooser raises its own chance and lowers the other's.
        let after = |&edge: &Edge| sure_after(edge ^ chooser as Edge, sure);
        let best = branch[2..]
            .iter()
            .map(after)
            .fold(after(&branch[1]), |best, it| [larger(best[0], it[0]), smaller(best[1], it[1])]);
        let (node, fall) = read_head(branch[0]);
        new[node][chooser] += chances[fall] * best[0];
        new[node][1 - chooser] += chances[fall] * best[1];
    }
}

#[inline(always)]
fn add_prospects<const N: usize>(
    words: &[u32],
    options: usize,
    chances: &[f64],
    rows: &[[f64; N]],
    new: &mut [[f64; N]; BLOCK],
) {
    for branch in words.chunks_exact(1 + options) {
        let (node, fall) = read_head(branch[0]);
        let (chance, mut sum) = (chances[fall] / options as f64, new[node]);
        for &edge in &branch[1..] {
            let (row, turned) = (&rows[edge as usize / 2], edge as usize % 2);
            for (at, sum) in sum.iter_mut().enumerate() {
                let is_a_win = at == ENDINGS || at == ENDINGS + 1;
                let thrown = f64::from(at == THROWS && fall > 0);
                *sum += chance * (row[if is_a_win { at ^ turned } else { at }] + thrown);
            }
        }
        new[node] = sum;
    }
}

/// For each node of a layer, whether play can never leave the layer from it. Empty if there is no such node.
pub fn find_traps(graph: &Graph, task: &Task, most_sweeps: u64) -> Result<Vec<bool>, Stopped> {
    let first = graph.nodes.start;
    let mut is_trap = vec![true; graph.nodes.len()];
    let mut blocks = Vec::from_iter(graph.blocks());
    for _ in 0..most_sweeps {
        task.job.go_on()?;
        let mut has_changed = false;
        blocks.retain(|(start, block)| {
            for (head, _, options) in block.branches() {
                let node = start + read_head(head).0 - first;
                let is_out = |&edge: &Edge| {
                    (edge as usize / 2).checked_sub(first).is_none_or(|it| !is_trap[it])
                };
                if is_trap[node] && options.iter().any(is_out) {
                    (is_trap[node], has_changed) = (false, true);
                }
            }
            is_trap[start - first..].iter().take(BLOCK).any(|&it| it)
        });
        if blocks.is_empty() {
            return Ok(vec![]);
        } else if !has_changed {
            return Ok(is_trap);
        }
    }
    Err(too_slow("its games go on very long"))
}
