//! Lays out the spaces of a board, from its shape and size or from a drawing.

use super::{Rules, Shape, board::Space, document::once};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Line, Node, Rule},
};
use rustc_hash::FxHashMap;
use std::f64::consts::TAU;

/// Each shape with its name, and a way to write it.
const SHAPES: [(&str, Shape, &str); 9] = [
    ("ring", Shape::Ring, "board ring of 40"),
    ("square", Shape::Square, "board square of 40"),
    ("line", Shape::Line, "board line of 12"),
    ("spiral", Shape::Spiral, "board spiral of 63"),
    ("winding", Shape::Winding, "board winding of 3 by 10"),
    ("tables", Shape::Tables, "board tables of 24"),
    ("grid", Shape::Grid, "board grid of 5 by 12"),
    ("lattice", Shape::Lattice, "board lattice of 5 by 12"),
    ("cross", Shape::Cross, "board cross of 3 by 8"),
];

pub fn drawn(line: &Line) -> Result<Vec<Space>, Diagnostic> {
    let mut spaces: Vec<Space> = vec![];
    let mut seen = FxHashMap::default();
    for (y, row) in line.block.iter().enumerate() {
        for (x, cell) in
            row.node.children.iter().enumerate().filter(|(_, cell)| cell.rule == Rule::space)
        {
            once(&cell.span, seen.insert(cell.word(), &cell.span))?;
            spaces.push(Space { name: cell.word(), x: x as f64, y: y as f64 });
        }
    }
    match spaces.len() {
        0 => Err(Diagnostic::error(
            Code::Missing,
            &line.body().span,
            "this board has no spaces",
            "write `board ring of 40`, or draw rows of names between braces",
        )),
        count if count > limits::SPACES || line.block.len() > limits::SPACES => {
            Err(Diagnostic::limit(&line.body().span, "spaces", limits::SPACES))
        }
        _ => Ok(spaces),
    }
}

pub fn shaped(body: &Node, name: &Node, rules: &Rules) -> Result<(Shape, Vec<Space>), Diagnostic> {
    let known = SHAPES.iter().find(|(word, ..)| name.word().eq_ignore_ascii_case(word));
    let &(word, shape, sample) = known.ok_or_else(|| {
        Diagnostic::unknown(&name.span, "shape of board", SHAPES.map(|shape| shape.0))
    })?;
    let size = |keyword| {
        body.after(keyword)
            .map(|size| rules.number_in(size, 1..=limits::SPACES, "a board's size"))
            .transpose()
    };
    let (a, b) = match (size(Rule::k_of)?, size(Rule::k_by)?, sample.contains(" by ")) {
        (Some(a), Some(b), true) => (a, b),
        (Some(a), None, false) if shape != Shape::Tables || a % 2 == 0 => (a, 1),
        _ => {
            return Err(Diagnostic::error(
                Code::BadValue,
                &body.span,
                format!("this is not the size of a {word} board"),
                format!("write it as in `{sample}`"),
            ));
        }
    };
    if (if shape == Shape::Cross { 4 * a * b } else { a * b }) > limits::SPACES {
        return Err(Diagnostic::limit(&body.span, "spaces", limits::SPACES));
    }
    let first = body
        .after(Rule::k_from)
        .map_or(usize::from(shape != Shape::Ring), |number| number.number() as usize);
    let numbered = |point: &dyn Fn(usize) -> (f64, f64)| {
        (0..a * b)
            .map(|at| (at, point(at)))
            .map(|(at, (x, y))| Space { name: (first + at).to_string(), x, y })
            .collect()
    };
    let spaces = match shape {
        Shape::Ring => numbered(&|at| polar((a as f64 / TAU).max(1.0), at as f64 / a as f64 * TAU)),
        Shape::Square => numbered(&|at| on_square(at, a)),
        Shape::Line => numbered(&|at| (at as f64, 0.0)),
        Shape::Spiral => numbered(&|at| on_spiral(a - 1 - at)),
        Shape::Winding => numbered(&|at| {
            (
                (if at / b % 2 == 0 { at % b } else { b - 1 - at % b }) as f64,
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
    };
    if spaces.len() > limits::SPACES {
        return Err(Diagnostic::limit(&body.span, "spaces", limits::SPACES));
    }
    Ok((shape, spaces))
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
