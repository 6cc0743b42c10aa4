//! Which states of one layer lead to which. It is made when the layer's turn comes, and dropped afterwards.

use super::{
    Task,
    archive::of_other_rules,
    expand::{Expander, ending},
    levels::Place,
    listing::{Edge, Layer, Listing},
    packing::Packer,
    rows::warm,
};
use crate::{analysis::Stopped, limits};

/// The nodes of a block, which one thread sweeps at a time.
pub const BLOCK: usize = 256;
const _: () = assert!((limits::FALLS + 1) * BLOCK <= u32::MAX as usize);

/// The branches of some nodes. Those with as many options follow one another, so that the processor
/// foresees where each loop ends, which makes a sweep several times faster.
pub struct Block {
    runs: Vec<Run>,
    /// For each branch, its head and then its options.
    words: Box<[u32]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub options: u16,
    pub chooser: u8,
}

struct Run {
    shape: Shape,
    words: usize,
}

/// The node of a branch within its block, and 1 more than its fall: 0 where no dice fall.
#[inline(always)]
pub fn read_head(head: u32) -> (usize, usize) {
    (head as usize % BLOCK, head as usize / BLOCK)
}

/// Gathers branches by their shape.
#[derive(Default)]
struct Builder(Vec<Vec<u32>>);

impl Builder {
    #[inline(always)]
    fn add(&mut self, head: u32, chooser: u8, options: &[Edge]) {
        let at = 2 * options.len() + usize::from(chooser) * usize::from(options.len() > 1);
        if at >= self.0.len() {
            self.0.resize(at + 1, vec![]);
        }
        self.0[at].push(head);
        self.0[at].extend_from_slice(options);
    }

    fn finish(self) -> Block {
        let runs = self.0.iter().enumerate().filter(|it| !it.1.is_empty()).map(|(at, words)| Run {
            shape: Shape { options: (at / 2) as u16, chooser: (at % 2) as u8 },
            words: words.len(),
        });
        Block { runs: runs.collect(), words: self.0.concat().into() }
    }
}

impl Block {
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = (Shape, &[u32])> {
        let mut words = &self.words[..];
        self.runs.iter().map_while(move |run| Some((run.shape, words.split_off(..run.words)?)))
    }

    /// Touches the values of the options. In so short a loop they all wait for memory at once.
    #[inline(always)]
    pub fn warm<const N: usize>(&self, values: &[[f64; N]]) {
        let touch = |&word: &u32| values.get(word as usize / 2).map_or(0, |it| it[0].to_bits());
        std::hint::black_box(self.words.iter().map(touch).fold(0, u64::wrapping_add));
    }

    /// Each with its head, its chooser and its options.
    #[inline(always)]
    pub fn branches(&self) -> impl Iterator<Item = (u32, u8, &[Edge])> {
        self.runs().flat_map(|(shape, words)| {
            let branches = words.chunks_exact(1 + usize::from(shape.options));
            branches.map(move |it| (it[0], shape.chooser, &it[1..]))
        })
    }
}

pub struct Graph {
    /// The blocks of each band, with the place of the first node of each among the values.
    pub bands: Vec<Vec<(usize, Block)>>,
    /// The places of the layer's nodes.
    pub nodes: std::ops::Range<usize>,
}

impl Graph {
    /// `place` gives the place of a node among the values. The bands that the layer leads to are indexed.
    pub fn link(
        task: &Task,
        listing: &Listing,
        layer: &Layer,
        place: impl Fn(usize) -> usize + Sync,
        report: impl Fn(usize) + Sync,
    ) -> Result<Graph, Stopped> {
        let bands = &listing.bands[layer.bands.clone()];
        let parts = bands.iter().flat_map(|band| {
            band.keys.words().chunks(BLOCK).zip((place(band.first)..).step_by(BLOCK))
        });
        let blocks = task.crew.map(parts, |(keys, first)| {
            let block = link_block(task, listing, keys, &place)?;
            report(keys.len());
            Ok((first, block))
        });
        let mut blocks = blocks.into_iter();
        let bands =
            bands.iter().map(|it| blocks.by_ref().take(it.keys.len().div_ceil(BLOCK)).collect());
        let first = place(layer.nodes.start);
        Ok(Graph {
            bands: bands.collect::<Result<_, Stopped>>()?,
            nodes: first..first + layer.nodes.len(),
        })
    }

    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = &(usize, Block)> {
        self.bands.iter().flatten()
    }

    /// Gives each branch the options that `keep` gives for the place of its node, its chooser and its old ones.
    pub fn narrow(
        &mut self,
        task: &Task,
        keep: impl Fn(usize, u8, &[Edge], &mut Vec<Edge>) + Sync,
    ) {
        task.crew.map(self.bands.iter_mut().flatten(), |(first, block)| {
            let (mut builder, mut kept) = (Builder::default(), vec![]);
            for (head, chooser, options) in block.branches() {
                kept.clear();
                keep(*first + read_head(head).0, chooser, options, &mut kept);
                builder.add(head, chooser, &kept);
            }
            *block = builder.finish();
        });
    }
}

fn link_block(
    task: &Task,
    listing: &Listing,
    keys: &[u64],
    place: &impl Fn(usize) -> usize,
) -> Result<Block, Stopped> {
    let engine = task.engine;
    let mut expander = Expander::new(engine, &listing.packing, u64::MAX, task.job);
    let mut packer = Packer::new(engine, &listing.packing);
    let (mut branches, mut edges) = (vec![], Vec::<Edge>::new());
    let mut wanted = Vec::<(usize, u64, Place)>::new();
    for (node, &key) in keys.iter().enumerate() {
        expander.expand(key, |_, after| {
            if after.is_over() {
                return edges.push(2 * ending(engine, after) as Edge);
            }
            let packed = packer.pack(after);
            wanted.push((edges.len(), packed.key, listing.levels.place(engine, after)));
            edges.push(packed.is_turned.into());
        })?;
        branches.extend(expander.branches.iter().map(|it| {
            let fall = it.fall.map_or(0, |fall| usize::from(fall) + 1);
            ((fall * BLOCK + node) as u32, it.chooser, it.options)
        }));
    }
    warm(wanted.iter().filter_map(|&(_, key, band)| Some((&listing.band(band)?.keys, key))));
    for (at, key, band) in wanted {
        let number =
            listing.band(band).and_then(|it| Some(it.first + it.keys.find(&[key])? as usize));
        edges[at] += 2 * place(number.ok_or_else(of_other_rules)?) as Edge;
    }
    let (mut builder, mut first) = (Builder::default(), 0);
    for (head, chooser, options) in branches {
        builder.add(head, chooser, &edges[first..][..usize::from(options)]);
        first += usize::from(options);
    }
    Ok(builder.finish())
}
