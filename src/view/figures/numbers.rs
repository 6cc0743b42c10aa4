//! Numbers as a reader wants them: no more places than the sample bears out.

use crate::analysis::Estimate;

/// Enough decimal places to show the first figure of a margin, and at least one.
pub fn places(margin: f64) -> usize {
    (1..6).find(|&places| margin == 0.0 || margin * 10f64.powi(places) >= 0.95).unwrap_or(6)
        as usize
}

/// `53.6% ±0.3`
pub fn percent(share: Option<Estimate>) -> String {
    share.map_or("-".into(), |share| {
        let rules_nothing_out = (share.low, share.high) == (0.0, 1.0);
        let margin = if rules_nothing_out { f64::INFINITY } else { 100.0 * share.margin() };
        with_margin(100.0 * share.mean, "%", margin)
    })
}

/// `219.1 ±0.9`
pub fn amount(mean: Option<Estimate>) -> String {
    mean.map_or("-".into(), |mean| with_margin(mean.mean, "", mean.margin()))
}

fn with_margin(value: f64, unit: &str, margin: f64) -> String {
    let places = places(margin);
    match margin.is_finite() {
        true => format!("{value:.places$}{unit} ±{margin:.places$}"),
        false => format!("{value:.places$}{unit}"),
    }
}
