//! Puts each space of a board in a row and a column of text.

use crate::rules::{Board, Shape};

/// Cells of the usual width that fit a terminal.
const MOST_COLUMNS: usize = 15;

/// The row and column of each space.
pub fn cells(board: &Board) -> Vec<(usize, usize)> {
    let count = board.spaces.len();
    match board.shape {
        Shape::Line => {
            let width = count.div_ceil(count.div_ceil(MOST_COLUMNS));
            (0..count).map(|at| (at / width, at % width)).collect()
        }
        Shape::Spiral => spiral(count),
        Shape::Ring => ring(count),
        Shape::Square if !count.is_multiple_of(4) || count / 4 >= MOST_COLUMNS => ring(count),
        Shape::Square
        | Shape::Winding
        | Shape::Tables
        | Shape::Grid
        | Shape::Lattice
        | Shape::Cross
        | Shape::Drawn => {
            let [left, _, top, _] = board.extent();
            let cell = |x: f64, y: f64| ((y - top).round() as usize, (x - left).round() as usize);
            board.spaces.iter().map(|space| cell(space.x, space.y)).collect()
        }
    }
}

/// A rectangle without its corners, clockwise from the middle of the top.
fn ring(count: usize) -> Vec<(usize, usize)> {
    let half = count.div_ceil(2);
    let width = (half * 2 / 3).clamp(1, MOST_COLUMNS - 2);
    let height = half - width;
    let top = (1..=width).map(|column| (0, column));
    let right = (1..=height).map(|row| (row, width + 1));
    let bottom = (1..=width).rev().map(|column| (height + 1, column));
    let left = (1..=height).rev().map(|row| (row, 0));
    let mut cells: Vec<_> = top.chain(right).chain(bottom).chain(left).take(count).collect();
    cells.rotate_left(width / 2);
    cells
}

/// Inward from the bottom left corner of a rectangle.
fn spiral(count: usize) -> Vec<(usize, usize)> {
    let mut across = (count * 4 / 3).isqrt().clamp(1, MOST_COLUMNS);
    let mut up = count.div_ceil(across) - 1;
    let (mut row, mut column, mut cells) = (up as isize, -1, vec![]);
    for (down, right) in [(0, 1), (-1, 0), (0, -1), (1, 0)].into_iter().cycle() {
        let length = if down == 0 { &mut across } else { &mut up };
        for _ in 0..*length {
            (row, column) = (row + down, column + right);
            cells.push((row as usize, column as usize));
        }
        if cells.len() >= count {
            break;
        }
        *length -= 1;
    }
    cells.truncate(count);
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn no_two_spaces_share_a_cell_and_every_row_fits() {
        for count in 1..300 {
            for cells in [ring(count), spiral(count)] {
                assert_eq!(cells.iter().collect::<BTreeSet<_>>().len(), count);
                assert!(cells.iter().all(|&(_, column)| column < MOST_COLUMNS));
            }
        }
    }
}
