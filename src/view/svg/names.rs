//! The names of the spaces. Where type may not be small, those that have no room are left out.

use super::{
    canvas::{Canvas, text_width},
    layout::{Layout, Look},
    palette::SOFT_INK,
    point::{Point, at},
};
use crate::rules::{Rules, Shape};

/// Larger type than this leaves a cell no room for pieces.
const LARGEST_IN_A_CELL: f64 = 14.0;

/// Where names have been written: the centre and the size of each.
struct Taken(Vec<(Point, Point)>);

impl Taken {
    fn has_room(&mut self, canvas: &Canvas, centre: Point, name: &str) -> bool {
        let size = at(text_width(name, canvas.least_type) * 1.05, canvas.least_type);
        let is_clear = |(other, its): &(Point, Point)| {
            2.0 * (centre.x - other.x).abs() >= size.x + its.x
                || 2.0 * (centre.y - other.y).abs() >= size.y + its.y
        };
        let has_room = canvas.least_type == 0.0 || self.0.iter().all(is_clear);
        self.0.extend(has_room.then_some((centre, size)));
        has_room
    }
}

pub fn draw(canvas: &mut Canvas, rules: &Rules, layout: &Layout) {
    let (least, shape, mut taken) = (canvas.least_type, rules.board.shape, Taken(vec![]));
    if matches!(shape, Shape::Grid | Shape::Lattice)
        || shape == Shape::Cross && least > LARGEST_IN_A_CELL
    {
        return in_margins(canvas, rules, layout);
    }
    for (space, spot) in rules.board.spaces.iter().zip(&layout.spots) {
        let name = space.name.as_str();
        let fitted = |size: f64, room: f64| size.min(room / text_width(name, 1.0));
        let is_inside = matches!(layout.look, Look::Cells | Look::Network);
        if is_inside && text_width(name, least) > 50.0 || !taken.has_room(canvas, spot.name, name) {
            continue;
        }
        match layout.look {
            Look::Cells => {
                let start = spot.name + at(0.0, (least - 9.5).max(0.0) / 2.0);
                canvas.caption(start, name, fitted(9.5, 40.0), SOFT_INK)
            }
            Look::Network => canvas.text(spot.name, name, fitted(12.0, 31.0), SOFT_INK),
            Look::Spiral => canvas.text(spot.name, name, 10.5, SOFT_INK),
            Look::Stones | Look::Crossings | Look::Points => {
                canvas.text(spot.name, name, 12.0, SOFT_INK)
            }
        }
    }
}

/// Numbers down the left side, and letters along the foot.
fn in_margins(canvas: &mut Canvas, rules: &Rules, layout: &Layout) {
    let ([low, high], mut taken) = (layout.bounds, Taken(vec![]));
    let (away, mut written) = (39.0_f64.max(28.0 + 0.6 * canvas.least_type), vec![]);
    let is_whole = rules.board.shape != Shape::Cross;
    for (space, spot) in rules.board.spaces.iter().zip(&layout.spots) {
        let letters = space.name.trim_end_matches(|c: char| c.is_ascii_digit());
        let row =
            (spot.centre.x == low.x, at(low.x - away, spot.centre.y), &space.name[letters.len()..]);
        let column = (spot.centre.y == high.y, at(spot.centre.x, high.y + away), letters);
        for (is_at_edge, centre, name) in [row, column] {
            if (is_at_edge || !is_whole) && !written.contains(&name) {
                written.push(name);
                if taken.has_room(canvas, centre, name) {
                    canvas.text(centre, name, 12.0, SOFT_INK);
                }
            }
        }
    }
}
