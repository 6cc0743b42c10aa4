//! The rules of one game in the form that is played by.

use super::{chance::Sampler, edges::Edge, shortcuts::Shortcuts, uses::Uses, values::Codes};
use crate::{
    engine::state::{Hand, Layout, State},
    rules::Core,
};
use std::{
    ops::{Deref, Range},
    sync::OnceLock,
};

/// Says what can be done in a state, and does it.
#[derive(Debug)]
pub struct Referee<S> {
    pub(in crate::engine) layout: Layout,
    /// The core of the rules, simplified or not.
    pub(in crate::engine) core: Core,
    pub(in crate::engine) uses: Uses,
    pub(in crate::engine) edges: Vec<Edge>,
    /// The steps that the edges pass, if any rule asks.
    pub(in crate::engine) paths: Vec<u16>,
    pub codes: Codes,
    /// For each value, its row in `cells`, if a hand can hold it.
    pub(in crate::engine) value_rows: [Option<u8>; 256],
    pub(in crate::engine) value_count: usize,
    /// For each value and step, its share of `edges`.
    pub(in crate::engine) cells: Vec<Range<u32>>,
    /// For each fall, the values that it gives.
    pub(in crate::engine) hands: Vec<Hand>,
    /// One fall of each throw, where no row counts a fall differently at times.
    pub(in crate::engine) plain_falls: OnceLock<Vec<usize>>,
    /// One for each set of dice.
    pub(in crate::engine) samplers: Vec<Sampler>,
    pub(in crate::engine) start: State,
    pub(in crate::engine) shortcuts: S,
}

impl<S> Deref for Referee<S> {
    type Target = Layout;

    #[inline(always)]
    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl<S: Shortcuts> Referee<S> {
    pub fn start(&self) -> &State {
        &self.start
    }
}
