//! Bounds the work of play by counting it, so that the result never depends on the clock.
//!
//! A unit is about one part of a condition or one piece looked at: a few nanoseconds.

use crate::budgets;
use std::cell::Cell;

thread_local! {
    /// Evaluation borrows everything else immutably, so the count is kept apart.
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

#[inline(always)]
pub fn spend(units: usize) {
    SPENT.set(SPENT.get().wrapping_add(units as u64));
}

/// Measures the work that this thread's engines do from now on.
#[derive(Clone, Copy, Debug)]
pub struct Meter(u64);

impl Meter {
    #[inline]
    pub fn start() -> Meter {
        Meter(SPENT.get())
    }

    #[inline]
    pub fn read(self) -> u64 {
        SPENT.get().wrapping_sub(self.0)
    }

    /// Does something that this meter is not to count.
    #[inline(always)]
    pub(in crate::engine) fn without<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (apart, result) = (Meter::start(), work());
        self.0 = self.0.wrapping_add(apart.read());
        result
    }

    /// Whether it has passed what one search may take.
    #[inline]
    pub(super) fn is_over_limit(self) -> bool {
        self.read() > budgets::LOOKAHEAD_EFFORT
    }
}
