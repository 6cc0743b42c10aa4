//! Every state that can follow from one, in the order in which they are solved.
//!
//! A *layer* is the states of one level, and leads only to itself and to layers before it. A *band* is those
//! of a layer whose pieces are equally far on.

use super::{
    expand::ending,
    levels::{Levels, Place},
    packing::{Packer, Packing},
    rows::Rows,
};
use crate::{
    analysis::Stopped,
    engine::{Engine, State},
    remedy::Remedy,
};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Twice the place of a node among the values, and 1 more if it stands for the mirror image of the option.
pub type Edge = u32;

pub struct Listing {
    pub packing: Packing,
    pub levels: Levels,
    /// The highest level first, and within it the furthest on.
    pub bands: Vec<Band>,
    band_numbers: FxHashMap<Place, usize>,
    pub layers: Vec<Layer>,
    pub counts: Counts,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// A state and its mirror image count as two, if both can be reached.
    pub states: u64,
    /// Of the whole graph, which is never in memory at once.
    pub words: u64,
    /// What solving it is reckoned to need.
    pub bytes: u64,
    /// A hand, a value or a counter reaches its cap in some state.
    pub capped: bool,
}

pub struct Band {
    pub place: Place,
    /// The highest level that its layer leads to.
    pub reach: i32,
    /// In rising order.
    pub keys: Rows<u64>,
    /// The number of its first node.
    pub first: usize,
}

#[derive(Clone)]
pub struct Layer {
    pub bands: Range<usize>,
    pub nodes: Range<usize>,
    /// No band before this one is needed again, from this layer on.
    pub first_needed: usize,
}

#[derive(Clone, Copy)]
pub enum Node {
    Ending(usize),
    /// If it is turned, the node is of the state's mirror image.
    State {
        number: usize,
        is_turned: bool,
    },
}

impl Node {
    /// `place` says where the values of a state's node lie.
    pub fn edge(self, place: impl Fn(usize) -> usize) -> Edge {
        match self {
            Node::Ending(ending) => 2 * ending as Edge,
            Node::State { number, is_turned } => 2 * place(number) as Edge + Edge::from(is_turned),
        }
    }
}

impl Listing {
    pub fn new(packing: Packing, levels: Levels, mut bands: Vec<Band>, counts: Counts) -> Listing {
        bands.sort_unstable_by_key(|it| std::cmp::Reverse(it.place));
        let (mut layers, mut band, mut node) = (vec![], 0, 0);
        for members in bands.chunk_by_mut(|one, other| one.place.level == other.place.level) {
            let first = node;
            for member in members.iter_mut() {
                member.first = node;
                node += member.keys.len();
            }
            layers.push(Layer {
                bands: band..band + members.len(),
                nodes: first..node,
                first_needed: 0,
            });
            band += members.len();
        }
        let mut reach = i32::MIN;
        for layer in layers.iter_mut().rev() {
            reach = reach.max(bands[layer.bands.start].reach);
            layer.first_needed = bands.partition_point(|it| it.place.level > reach);
        }
        let band_numbers = bands.iter().enumerate().map(|(at, it)| (it.place, at)).collect();
        Listing { packing, levels, bands, band_numbers, layers, counts }
    }

    pub fn nodes(&self) -> usize {
        self.layers.last().map_or(0, |it| it.nodes.end)
    }

    /// The first node that a layer or a later one leads to.
    pub fn first_needed(&self, layer: &Layer) -> usize {
        self.bands[layer.first_needed].first
    }

    #[inline]
    pub fn band(&self, place: Place) -> Option<&Band> {
        Some(&self.bands[*self.band_numbers.get(&place)?])
    }

    /// None for a state that cannot follow from the first.
    pub fn find(&self, engine: &Engine, state: &State) -> Option<Node> {
        if state.is_over() {
            return Some(Node::Ending(ending(engine, state)));
        }
        let packed =
            Some(Packer::new(engine, &self.packing).pack(state)).filter(|it| !it.has_new_rest)?;
        let band = self.band(self.levels.place(engine, state))?;
        let number = band.first + band.keys.words().binary_search(&packed.key).ok()?;
        Some(Node::State { number, is_turned: packed.is_turned })
    }
}

pub fn unreached() -> Stopped {
    let message = "the saved solution does not have this position: play cannot reach it from where that began";
    Stopped::refused(message, Remedy::SolveAfresh)
}
