//! The board itself: its lines, stones or points, and the marks on its spaces.

use super::{
    canvas::{Canvas, Pen},
    layout::{BAR, Layout, Look, MIDDLE, POINT_HEIGHT, Spot, UNIT},
    palette::{BOARD, INK, RULE, SOFT_INK, STONE, WOOD},
    point::{Point, at, circle, line, oval, polygon, rectangle, rounded},
    sets::{self, Sets},
};
use crate::rules::Rules;
use std::collections::BTreeSet;

/// What lies under the spaces.
pub fn draw_base(canvas: &mut Canvas, rules: &Rules, layout: &Layout) {
    match layout.look {
        Look::Points => tables(canvas, layout, rules.board.has_sockets),
        Look::Crossings => lattice(canvas, layout),
        Look::Network => network(canvas, rules, layout),
        Look::Stones => stones(canvas, layout),
        // Half of each stroke is covered by the cells, which leaves a heavy line round the whole.
        Look::Cells | Look::Spiral => canvas.path(&outlines(layout), Pen::line(INK, 4.0)),
    }
}

pub fn draw_spaces(canvas: &mut Canvas, layout: &Layout, sets: &Sets) {
    for (space, spot) in layout.spots.iter().enumerate() {
        let tint = sets.tint(space);
        match layout.look {
            Look::Cells | Look::Spiral => {
                canvas.path(&spot.outline, Pen::fill(tint.unwrap_or(BOARD)).edged(SOFT_INK, 0.7));
            }
            Look::Network => {
                canvas.path(&spot.outline, Pen::fill(tint.unwrap_or(BOARD)).edged(INK, 1.3));
            }
            Look::Stones | Look::Crossings => match tint {
                Some(tint) => canvas.path(&spot.outline, Pen::fill(tint).edged(RULE, 0.8)),
                None if layout.look == Look::Stones => {}
                None => canvas.path(&circle(spot.centre, 2.6), Pen::fill(SOFT_INK)),
            },
            Look::Points => {
                let strip = rectangle(spot.sign, at(UNIT, 10.0));
                tint.into_iter().for_each(|tint| canvas.path(&strip, Pen::fill(tint)));
            }
        }
        if sets.is_safe(space) {
            let reach = match layout.look {
                Look::Cells => 23.5,
                Look::Network => 12.5,
                Look::Spiral | Look::Stones | Look::Crossings | Look::Points => 12.0,
            };
            sets::safe_sign(canvas, spot.centre, reach);
        }
        sets.draw_signs(canvas, space, spot.sign);
    }
    canvas.path(&layout.wall, Pen::line(INK, 2.0));
}

fn outlines(layout: &Layout) -> String {
    layout.spots.iter().map(|spot| spot.outline.as_str()).collect()
}

/// The bare shape of the board, to be shown small.
pub fn sketch(canvas: &mut Canvas, layout: &Layout, scale: f64) {
    let outline = match layout.look {
        Look::Crossings => lattice_lines(layout),
        Look::Cells | Look::Spiral | Look::Stones | Look::Network | Look::Points => {
            outlines(layout)
        }
    };
    let fill = if layout.look == Look::Crossings { "none" } else { BOARD };
    canvas.path(&outline, Pen::fill(fill).edged(RULE, 0.7 / scale));
}

fn stones(canvas: &mut Canvas, layout: &Layout) {
    // No two neighbours are quite alike.
    let stone = |(index, &centre): (usize, &Point)| {
        let (long, lean) =
            ([13.0, 11.4, 12.4, 11.0, 13.4][index % 5], [0.2, -0.25, 0.0][index % 3]);
        let reach = (centre.unit() + centre.unit().right() * lean).unit() * long;
        oval(centre, reach, [6.8, 7.4, 6.5, 7.1][index % 4])
    };
    let stones: String = layout.stones.iter().enumerate().map(stone).collect();
    canvas.path(&stones, Pen::fill(STONE).edged(INK, 1.0));
}

fn lattice_lines(layout: &Layout) -> String {
    let [low, high] = layout.bounds;
    let centres = || layout.spots.iter().map(|spot| spot.centre);
    let rows = centres().filter(|it| it.x == low.x).map(|it| line([it, at(high.x, it.y)]));
    let columns = centres().filter(|it| it.y == low.y).map(|it| line([it, at(it.x, high.y)]));
    rows.chain(columns).collect()
}

fn lattice(canvas: &mut Canvas, layout: &Layout) {
    let size = layout.bounds[1] - layout.bounds[0] + at(52.0, 52.0);
    canvas.path(&rounded(layout.middle(), size, 6.0), Pen::fill(BOARD).edged(RULE, 1.0));
    canvas.path(&lattice_lines(layout), Pen::line(SOFT_INK, 0.9));
}

fn network(canvas: &mut Canvas, rules: &Rules, layout: &Layout) {
    let mut joined = BTreeSet::new();
    for track in &rules.tracks.tracks {
        let back = track.repeats_from.map(|index| track.spaces[index]);
        let onward = track.spaces.iter().copied().skip(1).chain(back);
        joined.extend(track.spaces.iter().zip(onward).map(|(&a, b)| (a.min(b), a.max(b))));
    }
    let lines = joined.iter().map(|&(a, b)| line([layout.centre(a), layout.centre(b)]));
    canvas.path(&lines.collect::<String>(), Pen::line(WOOD, 5.0));
}

fn tables(canvas: &mut Canvas, layout: &Layout, has_sockets: bool) {
    let (middle, columns) = (layout.middle(), layout.spots.len() / 2);
    let field = at(layout.bounds[1].x - layout.bounds[0].x + UNIT, 2.0 * (POINT_HEIGHT + MIDDLE));
    canvas.path(&rounded(middle, field + at(22.0, 22.0), 5.0), Pen::fill(WOOD).edged(INK, 1.6));
    if has_sockets {
        canvas.path(&scalloped(layout), Pen::fill(BOARD).edged(INK, 1.1));
    } else {
        canvas.path(&rectangle(middle, field), Pen::fill(BOARD).edged(SOFT_INK, 0.9));
        points(canvas, layout);
    }
    if columns.is_multiple_of(2) {
        canvas.path(&rectangle(middle, at(BAR, field.y)), Pen::fill(WOOD).edged(SOFT_INK, 0.9));
    }
}

fn points(canvas: &mut Canvas, layout: &Layout) {
    for (index, spot) in layout.spots.iter().enumerate() {
        let out = |x: f64, y: f64| at(spot.centre.x + x, (MIDDLE + y) * spot.centre.y.signum());
        let corners = [out(-22.5, POINT_HEIGHT), out(0.0, 4.0), out(22.5, POINT_HEIGHT)];
        canvas
            .path(&polygon(corners), Pen::fill([RULE, "#eee6d4"][index % 2]).edged(SOFT_INK, 0.7));
    }
}

/// The field, with a half circle cut into the frame round the first piece of each point.
fn scalloped(layout: &Layout) -> String {
    const RADIUS: f64 = 19.0;
    // The points are numbered clockwise, so one outline goes round them all.
    let socket = |(index, spot): (usize, &Spot)| {
        let side = spot.centre.y.signum();
        let along = |x: f64| spot.centre - at(x, 2.0) * side;
        let (start, radii) = (if index == 0 { 'M' } else { 'L' }, at(RADIUS, RADIUS));
        let [before, from, to, after] = [-UNIT / 2.0, -RADIUS, RADIUS, UNIT / 2.0].map(along);
        format!("{start}{before}L{from}A{radii} 0 0 1 {to}L{after}")
    };
    layout.spots.iter().enumerate().map(socket).collect::<String>() + "Z"
}
