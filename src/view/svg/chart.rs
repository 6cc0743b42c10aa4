//! Small charts, made to stand in the cells of a table.

use super::{
    canvas::{Canvas, Pen},
    palette::{RULE, SOFT_INK, WHITE, livery},
    point::{at, circle, line, rectangle},
};
use crate::analysis::Estimate;
use maud::Markup;

const WIDTH: f64 = 150.0;
const INSET: f64 = 14.0;

/// A bar whose length is a share of the whole, from 0 to 1.
pub fn bar(share: f64, whole: f64, title: &str) -> Markup {
    let (mut canvas, length) = (Canvas::new(at(whole, 10.0)), (whole * share).max(0.6));
    canvas.path(&rectangle(at(length / 2.0, 5.0), at(length, 10.0)), Pen::fill(RULE));
    canvas.finish(title)
}

/// The scale that some estimates share, from one round number to another.
#[derive(Clone, Copy)]
pub struct Axis {
    least: f64,
    most: f64,
    places: usize,
}

impl Axis {
    pub fn spanning(estimates: impl Iterator<Item = Estimate>) -> Axis {
        let ends =
            estimates.flat_map(|it| [it.low, it.mean, it.high]).filter(|end| end.is_finite());
        let (low, high) =
            ends.fold((f64::MAX, 0.0_f64), |(low, high), end| (low.min(end), high.max(end)));
        let low = low.min(high);
        let power = ((high - low).max(high / 10.0).max(0.01) / 2.0).log10().floor();
        let tick = 10f64.powf(power);
        let least = (low / tick).floor() * tick;
        Axis {
            least,
            most: ((high / tick).ceil() * tick).max(least + tick),
            places: -power as usize,
        }
    }

    fn x(self, value: f64) -> f64 {
        INSET
            + ((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0)
                * (WIDTH - 2.0 * INSET)
    }

    /// Its two ends, with their values.
    pub fn scale(self, unit: &str) -> Markup {
        let mut canvas = Canvas::new(at(WIDTH, 19.0));
        let (left, right) = (self.x(self.least), self.x(self.most));
        let bracket = [at(left, 14.0), at(left, 18.0), at(right, 18.0), at(right, 14.0)];
        canvas.path(&line(bracket), Pen::line(SOFT_INK, 0.8));
        let [least, most] =
            [self.least, self.most].map(|end| format!("{end:.0$}{unit}", self.places));
        canvas.text(at(left, 6.0), &least, 10.0, SOFT_INK);
        canvas.text(at(right, 6.0), &most, 10.0, SOFT_INK);
        canvas.finish(&format!("from {least} to {most}"))
    }

    /// A dot with its interval, and a line at the value that it is compared with.
    pub fn dot(
        self,
        estimate: Estimate,
        reference: Option<f64>,
        is_filled: bool,
        title: &str,
    ) -> Markup {
        let (mut canvas, colour) = (Canvas::new(at(WIDTH, 18.0)), livery(0).line);
        let across = |low, high| line([at(self.x(low), 9.0), at(self.x(high), 9.0)]);
        canvas.path(&across(self.least, self.most), Pen::line("#e4ded2", 1.0));
        if let Some(x) = reference.map(|value| self.x(value)) {
            canvas.path(&line([at(x, 0.0), at(x, 18.0)]), Pen::line(SOFT_INK, 0.8));
        }
        canvas.path(&across(estimate.low, estimate.high), Pen::line(colour, 1.8));
        let fill = if is_filled { colour } else { WHITE };
        canvas
            .path(&circle(at(self.x(estimate.mean), 9.0), 3.4), Pen::fill(fill).edged(colour, 1.4));
        canvas.finish(title)
    }
}
