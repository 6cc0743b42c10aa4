//! A figure from a sample.

use crate::analysis;

/// A figure from a sample of games, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate(pub(super) analysis::Estimate);

impl Estimate {
    /// The figure in the sample.
    pub fn mean(&self) -> f64 {
        self.0.mean
    }

    /// The lower end of the interval.
    pub fn low(&self) -> f64 {
        self.0.low
    }

    /// The upper end, which is infinite for the mean of one game.
    pub fn high(&self) -> f64 {
        self.0.high
    }
}
