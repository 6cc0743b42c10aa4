//! Lays out the spaces of a board from its shape and size.

use super::board::{Shape, Space};
use crate::limits;
use std::f64::consts::TAU;

/// A shape of `a` spaces, or of `a` by `b`. Where spaces are numbered, they count from `first`.
pub fn lay_out(shape: Shape, a: usize, b: usize, first: usize) -> Vec<Space> {
    let numbered = |point: &dyn Fn(usize) -> (f64, f64)| {
        (0..a * b)
            .map(|at| (at, point(at)))
            .map(|(at, (x, y))| Space { name: (first + at).to_string(), x, y })
            .collect()
    };
    match shape {
        Shape::Ring => numbered(&|at| polar((a as f64 / TAU).max(1.0), at as f64 / a as f64 * TAU)),
        Shape::Square => numbered(&|at| on_square(at, a)),
        Shape::Line => numbered(&|at| (at as f64, 0.0)),
        Shape::Spiral => numbered(&|at| on_spiral(a - 1 - at)),
        Shape::Winding => numbered(&|at| {
            (
                (if (at / b).is_multiple_of(2) { at % b } else { b - 1 - at % b }) as f64,
                (a - 1 - at / b) as f64,
            )
        }),
        Shape::Tables => numbered(&|at| {
            if at < a / 2 { ((a / 2 - 1 - at) as f64, 1.0) } else { ((at - a / 2) as f64, 0.0) }
        }),
        Shape::Cross => {
            let in_arm = |at: f64| (b..a + b).contains(&(at as usize));
            lettered(a + 2 * b, a + 2 * b)
                .filter(|space| in_arm(space.x) || in_arm(space.y))
                .take(limits::SPACES + 1)
                .collect()
        }
        Shape::Grid | Shape::Lattice | Shape::Drawn => lettered(a, b).collect::<Vec<_>>(),
    }
}

/// Spaces named as on a chessboard, `a1` at the bottom left.
fn lettered(rows: usize, columns: usize) -> impl Iterator<Item = Space> {
    fn letters(column: usize) -> String {
        (column / 26).checked_sub(1).map_or(String::new(), letters)
            + &char::from(b'a' + (column % 26) as u8).to_string()
    }
    (0..rows * columns).map(move |at| {
        let (row, column) = (at / columns, at % columns);
        Space {
            name: format!("{}{}", letters(column), row + 1),
            x: column as f64,
            y: (rows - 1 - row) as f64,
        }
    })
}

/// Clockwise from the top.
fn polar(radius: f64, angle: f64) -> (f64, f64) {
    (radius * angle.sin(), -radius * angle.cos())
}

/// Clockwise from the top left corner.
fn on_square(at: usize, count: usize) -> (f64, f64) {
    let side = count as f64 / 4.0;
    let along = at as f64 % side;
    [(along, 0.0), (side, along), (side - along, side), (0.0, side - along)][at * 4 / count]
}

/// Evenly spaced along a spiral, with the last space alone in the middle.
fn on_spiral(from_centre: usize) -> (f64, f64) {
    const PITCH: f64 = 1.15 / TAU;
    let angle = (2.0 * (from_centre as f64 + 2.4) / PITCH).sqrt();
    if from_centre == 0 { (0.0, 0.0) } else { polar(PITCH * angle, angle) }
}
