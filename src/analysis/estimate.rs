//! Figures from a sample, with margins that hold for a few games as well as for many.

use distrs::StudentsT;

/// The share of samples whose interval may miss the truth.
const MISSES: f64 = 0.05;
/// Standard errors to each side of that interval, where the spread is known.
const Z: f64 = 1.959_963_984_540_054;
/// A table holds many differences, so one counts only from about three standard errors, which noise reaches this often.
const FALSE_ALARMS: f64 = 0.003_283;
/// Fewer games than this may all agree by luck, and hide a spread that would show in the printed figures.
const FEW: u64 = 100;

/// A figure and its 95% confidence interval. That of one game takes in every possible value.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// A count that was taken in each of some games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub size: u64,
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    pub scatter: f64,
    /// The least by which two games can differ.
    pub grain: f64,
}

impl Estimate {
    /// Wilson's interval with the correction for continuity, without which it covers as little as 84% near 0 and 1.
    pub fn share(count: u64, of: u64) -> Option<Estimate> {
        let size = of as f64;
        let low = |count: u64| {
            if count == 0 || of == 1 {
                return 0.0;
            }
            let (share, pull) = ((count as f64 - 0.5) / size, Z * Z / size);
            let reach = Z * ((share * (1.0 - share) + pull / 4.0) / size).sqrt();
            (share + pull / 2.0 - reach) / (1.0 + pull)
        };
        let mean = count as f64 / size;
        (of > 0).then(|| Estimate { mean, low: low(count), high: 1.0 - low(of - count) })
    }

    /// How far the interval reaches on its longer side.
    pub fn margin(&self) -> f64 {
        (self.high - self.mean).max(self.mean - self.low)
    }
}

impl Sample {
    /// By Student's t.
    pub fn estimate(self) -> Estimate {
        let (mean, reach) = match self.error() {
            Some(error) => (self.mean, error * t(MISSES, self.freedom())),
            None => (self.mean, f64::INFINITY),
        };
        Estimate { mean, low: (mean - reach).max(0.0), high: mean + reach }
    }

    /// A t test, of whether two means differ beyond the noise.
    /// It has the smaller sample's degrees of freedom: Welch's are too many when a few games agree by luck.
    pub fn stands_out_from(self, other: Sample) -> bool {
        let Some((own, others)) = self.error().zip(other.error()) else { return false };
        let freedom = self.freedom().min(other.freedom());
        (self.mean - other.mean).abs() > own.hypot(others) * t(FALSE_ALARMS, freedom)
    }

    fn freedom(self) -> f64 {
        self.size as f64 - 1.0
    }

    /// The standard error of the mean. One game shows no spread, and has none.
    fn error(self) -> Option<f64> {
        let size = self.size as f64;
        (self.size > 1).then(|| {
            let seen = (self.scatter.max(0.0) / self.freedom() / size).sqrt();
            // Games of another kind could be this common, and still be missing from the sample.
            let unseen = if self.size < FEW { 1.0 - (MISSES / 2.0).powf(1.0 / size) } else { 0.0 };
            seen.max(unseen * self.grain / t(MISSES, self.freedom()))
        })
    }
}

/// The standard errors to each side beyond which the share `outside` of Student's distribution lies.
fn t(outside: f64, freedom: f64) -> f64 {
    StudentsT::ppf(1.0 - outside / 2.0, freedom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantiles_are_those_of_the_tables() {
        let table =
            [(1.0, 12.706), (2.0, 4.303), (3.0, 3.182), (9.0, 2.262), (30.0, 2.042), (1e15, 1.960)];
        for (freedom, quantile) in table {
            assert!((t(0.05, freedom) - quantile).abs() < 0.0005, "{freedom}");
        }
    }

    /// Worked out exactly, from the chance of each count.
    #[test]
    fn the_interval_of_a_share_covers_every_true_share() {
        for size in (1..=30).chain([50, 100]) {
            for truth in (1..1000).map(|it| f64::from(it) / 1000.0) {
                let (mut chance, mut covered) = ((1.0 - truth).powi(size as i32), 0.0);
                for count in 0..=size {
                    let Estimate { mean, low, high } = Estimate::share(count, size).unwrap();
                    assert!(0.0 <= low && low <= mean && mean <= high && high <= 1.0);
                    covered += if (low..=high).contains(&truth) { chance } else { 0.0 };
                    chance *= (size - count) as f64 / (count + 1) as f64 * truth / (1.0 - truth);
                }
                assert!(covered > 0.945, "{covered} of samples of {size}, at {truth}");
            }
        }
    }

    #[test]
    fn one_game_rules_nothing_out_and_a_few_that_agree_rule_out_little() {
        let alike = |size, mean| Sample { size, mean, scatter: 0.0, grain: 1.0 };
        assert_eq!(Estimate::share(1, 1), Some(Estimate { mean: 1.0, low: 0.0, high: 1.0 }));
        assert_eq!(alike(1, 7.0).estimate(), Estimate { mean: 7.0, low: 0.0, high: f64::INFINITY });
        assert!((alike(3, 0.0).estimate().high - 0.708).abs() < 0.001);
        let differ = |size, other| alike(size, 7.0).stands_out_from(alike(other, 8.0));
        assert_eq!(
            [differ(1, 500), differ(2, 2), differ(20, 20), differ(500, 500)],
            [false, false, true, true]
        );
    }
}
