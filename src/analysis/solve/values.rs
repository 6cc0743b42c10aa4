//! The values of the layers that are still needed, and how far they can be from the truth.

use super::{
    Play, Task,
    archive::{Archive, SavedLayer, Worst, of_other_rules},
    graph::Graph,
    listing::{Edge, Layer, Listing, Node},
    room::require_more,
    sweep::{
        DECISIVE, ENDINGS, FEW, MANY, NEVER, SOME, Sweeper, THROWS, best_of, find_traps,
        full_width, larger, sure_after,
    },
};
use crate::{analysis::Stopped, engine::Engine, remedy::Remedy};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What is left unaccounted for by default, and at least in each layer.
const TOLERANCE: f64 = 1e-13;
const LAYER_TOLERANCE: f64 = 1e-14;
/// The error of a chance is made of at most this many that are each within the tolerance.
const ERRORS: f64 = 4.0;
/// A band costs a sweep as much as so many words of the graph.
const WORDS_A_BAND: u64 = 10;
/// The shares of a layer's time that linking takes, and the sweeps for what the sides can make sure of.
const LINKING: f64 = 0.3;
const GUARANTEEING: f64 = 0.4;

/// One for each side, one for a draw, and one for play that never ends.
pub fn endings(engine: &Engine) -> usize {
    engine.rules.seats.sides() + 2
}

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

pub struct Outlook {
    pub prospect: Prospect,
    /// Under best play, what each side can make sure of; otherwise 0.
    pub sure: [f64; 2],
}

pub struct Values<'a> {
    task: &'a Task<'a>,
    /// The games that are over come first, and play that never ends; then the nodes from this one on.
    first: usize,
    /// Under best play, the chance of winning that each side can make sure of.
    pub sure: Vec<[f64; 2]>,
    /// The prospects, of `width` numbers each.
    rows: Vec<f64>,
    width: usize,
    worst: Worst,
    chances: Vec<f64>,
    /// What all the layers may leave unaccounted for, and what those so far may.
    tolerance: f64,
    allowed: f64,
    most_sweeps: u64,
}

impl<'a> Values<'a> {
    pub fn new(task: &'a Task, listing: &Listing, only_guarantees: bool) -> Values<'a> {
        let (engine, sides) = (task.engine, task.engine.rules.seats.sides());
        let chances = (0..engine.rules.falls.len()).map(|fall| engine.chance_of(fall));
        let tolerance = task.limits.precision.map_or(TOLERANCE, |it| it / ERRORS);
        let words = listing.counts.words + WORDS_A_BAND * listing.bands.len() as u64;
        let weight = full_width(sides).div_ceil(FEW) as u64;
        let mut values = Values {
            task,
            first: 0,
            sure: vec![],
            rows: vec![],
            width: 0,
            worst: Worst::default(),
            chances: [1.0].into_iter().chain(chances).collect(),
            tolerance,
            allowed: 0.0,
            most_sweeps: task.limits.most_sweeps(weight * words),
        };
        match task.play {
            Play::Random => values.widen(),
            Play::Best => {
                values.sure = vec![[0.0; 2]; values.endings()];
                (0..sides).for_each(|side| values.sure[side][side] = 1.0);
                if !only_guarantees {
                    (values.rows, values.width) = ([0.0, 1.0].repeat(values.endings()), DECISIVE);
                }
            }
        }
        values
    }

    fn endings(&self) -> usize {
        endings(self.task.engine)
    }

    /// Where the values of a node lie.
    #[inline]
    fn place(&self, number: usize) -> usize {
        number - self.first + self.endings()
    }

    fn edge(&self, node: Node) -> Edge {
        node.edge(|number| self.place(number))
    }

    pub fn forget_before(&mut self, first: usize) {
        let gone = self.endings()..self.place(first);
        self.rows.drain(gone.start * self.width..gone.end * self.width);
        if self.task.play == Play::Best {
            self.sure.drain(gone);
        }
        self.first = first;
    }

    /// Gives each row a chance for every ending.
    fn widen(&mut self) {
        let (sides, narrow) =
            (self.task.engine.rules.seats.sides(), std::mem::take(&mut self.rows));
        let (width, endings) = (full_width(sides), self.endings());
        self.rows = vec![0.0; width * endings.max(narrow.len() / DECISIVE)];
        let old = narrow.chunks(DECISIVE).zip(&self.sure);
        for (row, (narrow, sure)) in self.rows.chunks_mut(width).zip(old).skip(endings) {
            row[THROWS] = narrow[THROWS];
            row[ENDINGS..][..sides].copy_from_slice(&sure[..sides]);
        }
        (0..=sides).for_each(|ending| self.rows[ending * width + ENDINGS + ending] = 1.0);
        let never = &mut self.rows[(endings - 1) * width..];
        (never[THROWS], never[NEVER]) = (f64::INFINITY, 1.0);
        self.worst.unaccounted += self.worst.slack;
        self.width = width;
    }

    /// `report` is told what share of the work is done.
    pub fn settle(
        &mut self,
        listing: &mut Listing,
        layer: &Layer,
        report: &(dyn Fn(f64) + Sync),
    ) -> Result<(), Stopped> {
        let (task, nodes) = (self.task, layer.nodes.len() as f64);
        self.allowed = self.tolerance * layer.nodes.end as f64 / listing.nodes() as f64;
        let (done, needed) = listing.bands[..layer.bands.end].split_at_mut(layer.first_needed);
        done.iter_mut()
            .rev()
            .take_while(|it| it.keys.is_indexed())
            .for_each(|it| it.keys.drop_index());
        task.crew.map(needed.iter_mut().filter(|it| !it.keys.is_indexed()), |it| it.keys.index(1));
        let (offset, linked) = (self.endings().wrapping_sub(self.first), AtomicUsize::new(0));
        let mut graph = Graph::link(
            task,
            listing,
            layer,
            |number| number.wrapping_add(offset),
            |more| {
                let before = linked.fetch_add(more, Relaxed);
                report(LINKING * before as f64 / nodes);
            },
        )?;
        if layer.bands.end == listing.bands.len() {
            listing.bands.iter_mut().for_each(|it| it.keys.drop_index());
        }
        let mut is_decisive = false;
        if task.play == Play::Best {
            is_decisive = self.guarantee(&graph, &|done| report(LINKING + GUARANTEEING * done))?;
            if self.width == 0 {
                return Ok(());
            }
            let sure = &self.sure;
            graph.narrow(task, |_, chooser, options, kept| match options {
                [only] => kept.push(*only),
                _ => {
                    let chances = options.iter().map(|&it| sure_after(it, sure));
                    kept.extend(best_of(chances, chooser.into()).map(|at| options[at]));
                }
            });
        }
        let traps = find_traps(&graph, task, self.most_sweeps)?;
        if !traps.is_empty() {
            let (first, never) = (graph.nodes.start, self.edge(Node::Ending(self.endings() - 1)));
            graph.narrow(task, |node, _, options, kept| {
                kept.extend(if traps[node - first] {
                    std::slice::from_ref(&never)
                } else {
                    options
                });
            });
        }
        if self.width == DECISIVE && !(is_decisive && traps.is_empty()) {
            let more = full_width(task.engine.rules.seats.sides()) - DECISIVE;
            require_more(task, listing, more * size_of::<f64>())?;
            self.widen();
        }
        let before = LINKING + GUARANTEEING * f64::from(task.play == Play::Best);
        self.follow(&graph, &|done| report(before + (1.0 - before) * done))
    }

    /// `inherited` is what the layers before it have left unaccounted for.
    fn sweeper<'b>(
        &self,
        chances: &'b [f64],
        inherited: f64,
        report: &'b dyn Fn(f64),
    ) -> Sweeper<'b>
    where
        'a: 'b,
    {
        let tolerance = larger(self.allowed, inherited + LAYER_TOLERANCE);
        Sweeper { task: self.task, chances, most_sweeps: self.most_sweeps, tolerance, report }
    }

    /// Returns whether the two sides' chances add up to 1 in every node.
    fn guarantee(&mut self, graph: &Graph, report: &dyn Fn(f64)) -> Result<bool, Stopped> {
        reserve(&mut self.sure, graph.nodes.len())?;
        self.sure.resize(graph.nodes.end, [0.0; 2]);
        let sweeper = self.sweeper(&self.chances, self.worst.slack, report);
        let swept = sweeper.guarantees(graph, &mut self.sure)?;
        self.worst.sweeps = larger(self.worst.sweeps, swept.sweeps as f64);
        let is_decisive = swept.unaccounted <= sweeper.tolerance + self.rounding();
        // Chances that have stopped rising short of 1 lack only what draws and endless play take.
        if is_decisive || !swept.has_stopped {
            self.worst.slack = larger(self.worst.slack, swept.unaccounted);
        }
        Ok(is_decisive)
    }

    fn follow(&mut self, graph: &Graph, report: &dyn Fn(f64)) -> Result<(), Stopped> {
        reserve(&mut self.rows, graph.nodes.len() * self.width)?;
        self.rows.resize(graph.nodes.end * self.width, 0.0);
        // Short rows are rounded up to 1 when their layer is done, so their errors add up.
        let carried = if self.width == DECISIVE { self.worst.unaccounted } else { 0.0 };
        let mut sweeper = self.sweeper(&self.chances, self.worst.unaccounted, report);
        sweeper.tolerance -= carried;
        let swept = match self.width {
            DECISIVE => sweeper.prospects::<DECISIVE>(graph, &mut self.rows),
            FEW => sweeper.prospects::<FEW>(graph, &mut self.rows),
            SOME => sweeper.prospects::<SOME>(graph, &mut self.rows),
            _ => sweeper.prospects::<MANY>(graph, &mut self.rows),
        }?;
        let worst = &mut self.worst;
        worst.unaccounted = larger(worst.unaccounted, carried + swept.unaccounted);
        worst.sweeps = larger(worst.sweeps, swept.sweeps as f64);
        for row in self.rows[graph.nodes.start * self.width..].chunks_mut(self.width) {
            worst.throws =
                larger(worst.throws, if row[THROWS].is_finite() { row[THROWS] } else { 0.0 });
            if self.width == DECISIVE {
                row[NEVER] = 1.0;
            }
        }
        Ok(())
    }

    pub fn save(&self, layer: &Layer, archive: &mut Archive) -> Result<(), Stopped> {
        let first = self.place(layer.nodes.start);
        let rows = self.rows[first * self.width..].iter().copied();
        let sure = self.sure.get(first..).unwrap_or_default().as_flattened();
        archive.keep_layer(
            self.worst,
            sure,
            rows.step_by(if self.is_decisive() { DECISIVE } else { 1 }),
        )
    }

    /// Takes the values of a layer as they were saved.
    pub fn take(&mut self, layer: &Layer, saved: SavedLayer) -> Result<(), Stopped> {
        let nodes = layer.nodes.len();
        if self.is_decisive() && saved.rows.len() > nodes {
            self.widen();
        }
        let pairs = if self.task.play == Play::Best { nodes } else { 0 };
        let width = if self.is_decisive() { 1 } else { self.width };
        if saved.sure.len() != 2 * pairs || width > 0 && saved.rows.len() != width * nodes {
            return Err(of_other_rules());
        }
        reserve(&mut self.sure, pairs)?;
        reserve(&mut self.rows, nodes * self.width)?;
        self.sure.extend(saved.sure.as_chunks::<2>().0);
        match self.width {
            0 => {}
            DECISIVE => self.rows.extend(saved.rows.iter().flat_map(|&throws| [throws, 1.0])),
            _ => self.rows.extend(saved.rows),
        }
        self.worst = saved.worst;
        Ok(())
    }

    fn is_decisive(&self) -> bool {
        self.width == DECISIVE
    }

    /// An allowance for the rounding of sums, which builds up over as many steps as there were sweeps or throws.
    fn rounding(&self) -> f64 {
        TOLERANCE + 8.0 * f64::EPSILON * larger(self.worst.sweeps, self.worst.throws)
    }

    pub fn outlook(&self, node: Node) -> Outlook {
        let (seats, edge) = (&self.task.engine.rules.seats, self.edge(node));
        let (row, turned) = (&self.rows[edge as usize / 2 * self.width..], edge as usize % 2);
        let sure =
            if self.task.play == Play::Best { sure_after(edge, &self.sure) } else { [0.0; 2] };
        let ending = |ending: usize| match self.is_decisive() {
            true if ending < seats.sides() => sure[ending],
            true => f64::from(matches!(node, Node::Ending(it) if it == ending)),
            false => row[ENDINGS + if ending < seats.sides() { ending ^ turned } else { ending }],
        };
        let prospect = Prospect {
            wins: seats.side.iter().map(|&side| ending(side).min(1.0)).collect(),
            draw: ending(seats.sides()).min(1.0),
            never_ends: if self.is_decisive() { 0.0 } else { row[NEVER].min(1.0) },
            throws: Some(row[THROWS]).filter(|it| it.is_finite()),
        };
        Outlook { prospect, sure }
    }

    /// The most that a guarantee can be wrong by.
    pub fn slack(&self) -> f64 {
        self.worst.slack + self.rounding()
    }

    /// The most that a chance can be wrong by, and a number of throws.
    pub fn precision(&self) -> (f64, f64) {
        let Worst { unaccounted, throws, .. } = self.worst;
        let lost = unaccounted + self.rounding();
        // What is unaccounted for can last no longer than the longest game, which is itself short by that share at most.
        let chances = self.slack() + if self.is_decisive() { 0.0 } else { unaccounted };
        (chances, lost * throws / (1.0 - lost).max(0.0))
    }
}

/// Exactly, as a vector that doubled would take more than was reckoned.
fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<(), Stopped> {
    let message = "this game is too large to solve in the memory that the system allows";
    values.try_reserve_exact(more).map_err(|_| Stopped::refused(message, Remedy::SimulateOrShrink))
}
