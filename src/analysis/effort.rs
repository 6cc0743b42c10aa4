//! The work of a task: what the engine's meter counts, and what it leaves out. A unit is a few nanoseconds.

use crate::{
    engine::{Engine, Meter},
    rules::Document,
};

pub struct Effort {
    meter: Meter,
    added: u64,
}

impl Effort {
    /// From now on, and on this thread only.
    pub fn start() -> Effort {
        Effort { meter: Meter::start(), added: 0 }
    }

    #[inline]
    pub fn add(&mut self, units: u64) {
        self.added = self.added.wrapping_add(units);
    }

    /// Takes off some that the meter has counted.
    pub fn forgive(&mut self, units: u64) {
        self.added = self.added.wrapping_sub(units);
    }

    #[inline]
    pub fn read(&self) -> u64 {
        self.meter.read().wrapping_add(self.added)
    }

    /// Of a throw and its moves in a playout.
    pub fn to_play(engine: &Engine) -> u64 {
        (30 + engine.start().pieces.len() / 2) as u64
    }

    /// Of copying a state and making a throw or a move in it.
    pub fn to_step(engine: &Engine) -> u64 {
        Effort::to_play(engine) + engine.start().cells.len() as u64 / 32
    }

    /// What it took to make an engine of a document.
    pub fn to_load(document: &Document, engine: &Engine) -> u64 {
        let rules = &engine.rules;
        let documents = std::iter::successors(Some(document), |it| it.base.as_deref());
        let bytes: usize = documents.map(|it| it.tree.file.text.len()).sum();
        let each = (1 + rules.core.allows.len()) * (100 + 5 * rules.statements.len());
        let moves = rules.tracks.steps.len() * engine.values().count();
        (30 * bytes + rules.effort()) as u64 + moves as u64 * each as u64
    }
}
