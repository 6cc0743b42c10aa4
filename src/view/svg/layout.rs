//! Where each space lies on the page, and its outline, for each shape of board.

use super::point::{Point, at, circle, line, polar, polygon, rectangle};
use crate::rules::{Board, Rules, Shape, SpaceId};
use rustc_hash::FxHashSet;
use std::f64::consts::TAU;

/// From one space to the next.
pub const UNIT: f64 = 48.0;
/// The height of a point of a tables board, and half the room between the two rows.
pub const POINT_HEIGHT: f64 = 170.0;
pub const MIDDLE: f64 = 44.0;
pub const BAR: f64 = 28.0;
/// The radius of a network's marks.
pub const MARK: f64 = 18.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Cells,
    Spiral,
    /// The gaps in a ring of stones.
    Stones,
    Crossings,
    /// Round marks joined by lines.
    Network,
    Points,
}

pub struct Spot {
    pub centre: Point,
    pub outline: String,
    /// Where its name is written, and where the signs of its sets begin.
    pub name: Point,
    pub sign: Point,
}

pub struct Layout {
    pub look: Look,
    pub spots: Vec<Spot>,
    pub stones: Vec<Point>,
    /// The line between the turns of a spiral.
    pub wall: String,
    /// From one space to the next, along a row or column.
    pub pitch: f64,
    shape: Shape,
    /// The least and the greatest corner of the centres.
    pub bounds: [Point; 2],
}

impl Spot {
    fn cell(centre: Point) -> Spot {
        let (name, sign) = (centre + at(-21.5, -17.5), centre + at(16.0, -16.0));
        Spot { centre, outline: rectangle(centre, at(UNIT, UNIT)), name, sign }
    }

    fn round(centre: Point, radius: f64, name: Point) -> Spot {
        Spot { centre, outline: circle(centre, radius), name, sign: centre + at(0.0, -11.5) }
    }
}

impl Layout {
    pub fn of(rules: &Rules) -> Layout {
        let board = &rules.board;
        let centres = board.spaces.iter().map(|space| at(space.x, space.y) * UNIT);
        let (mut stones, mut wall, mut pitch) = (vec![], String::new(), UNIT);
        let (look, spots): (_, Vec<Spot>) = match board.shape {
            Shape::Ring => (Look::Stones, ring(rules, &mut stones)),
            Shape::Spiral if board.spaces.len() > 8 => {
                (Look::Spiral, spiral(board.spaces.len(), &mut wall))
            }
            Shape::Tables => (Look::Points, tables(board)),
            Shape::Lattice => {
                (Look::Crossings, centres.map(|centre| Spot::round(centre, 19.0, centre)).collect())
            }
            Shape::Line if board.spaces.len() > 24 => (Look::Cells, folded(board.spaces.len())),
            Shape::Square
            | Shape::Line
            | Shape::Spiral
            | Shape::Winding
            | Shape::Grid
            | Shape::Cross
            | Shape::Drawn => {
                if is_tiled(board) {
                    (Look::Cells, centres.map(Spot::cell).collect())
                } else {
                    let mark = |centre| Spot::round(centre, MARK, centre);
                    let (spread, columns) = spread(board);
                    pitch *= spread * columns;
                    (Look::Network, centres.map(|centre| centre * spread).map(mark).collect())
                }
            }
        };
        let far = at(f64::MAX, f64::MAX);
        let bounds = spots.iter().map(|spot| spot.centre).fold([far, -far], |[low, high], it| {
            [at(low.x.min(it.x), low.y.min(it.y)), at(high.x.max(it.x), high.y.max(it.y))]
        });
        Layout { look, spots, stones, wall, pitch, shape: board.shape, bounds }
    }

    fn border(&self) -> Point {
        match self.look {
            Look::Points => at(58.0, 50.0),
            Look::Cells if self.shape != Shape::Grid => at(46.0, 44.0),
            Look::Cells | Look::Spiral | Look::Stones | Look::Crossings | Look::Network => {
                at(50.0, 50.0)
            }
        }
    }

    pub fn corner(&self) -> Point {
        self.bounds[0] - self.border()
    }

    pub fn size(&self) -> Point {
        self.bounds[1] + self.border() - self.corner()
    }

    pub fn middle(&self) -> Point {
        (self.bounds[0] + self.bounds[1]) / 2.0
    }

    pub fn centre(&self, space: SpaceId) -> Point {
        self.spots[space].centre
    }

    /// Whether tracks run in the open middle of the board, and not over its spaces.
    pub fn has_infield(&self) -> bool {
        matches!(self.shape, Shape::Ring | Shape::Square) && self.spots.len() >= 20
            || self.shape == Shape::Tables
    }

    /// Where a track passes a space, in one of the infield's lanes.
    pub fn in_lane(&self, space: SpaceId, lane: usize) -> Point {
        let (centre, lane) = (self.centre(space), lane as f64);
        if self.look == Look::Points {
            let bend = if centre.x == self.bounds[0].x { lane * 14.0 - 10.0 } else { 0.0 };
            return at(centre.x + bend, (MIDDLE - 11.0 - lane * 16.0) * centre.y.signum());
        }
        let (middle, reach) = match self.look {
            Look::Stones => (Point::default(), centre.length()),
            Look::Cells | Look::Spiral | Look::Crossings | Look::Network | Look::Points => {
                (self.middle(), (self.bounds[1].x - self.bounds[0].x) / 2.0)
            }
        };
        middle + (centre - middle) * (1.0 - (38.0 + lane * 15.0) / reach)
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.spots.iter().all(|spot| (spot.centre - point).length() > 0.6 * UNIT)
    }
}

fn cells(board: &Board) -> FxHashSet<(i32, i32)> {
    board.spaces.iter().map(|space| (space.x as i32, space.y as i32)).collect()
}

/// A scale that leaves room for an arrow between the nearest marks, and how many columns part them.
fn spread(board: &Board) -> (f64, f64) {
    let cells = cells(board);
    let has_pair = |dx, dy| cells.iter().any(|(x, y)| cells.contains(&(x + dx, y + dy)));
    if board.shape != Shape::Drawn || has_pair(1, 0) || has_pair(0, 1) {
        (1.3, 1.0)
    } else if has_pair(1, 1) || has_pair(1, -1) {
        (1.0, 1.0)
    } else {
        (0.75, 2.0)
    }
}

/// Whether the spaces are squares that lie edge to edge, with few that meet the rest only at corners.
fn is_tiled(board: &Board) -> bool {
    let cells = cells(board);
    let is_alone = |&&(x, y): &&(i32, i32)| {
        [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().all(|next| !cells.contains(next))
    };
    board.spaces.iter().all(|space| space.x.fract() == 0.0 && space.y.fract() == 0.0)
        && cells.iter().filter(is_alone).count() * 8 <= cells.len()
}

fn ring(rules: &Rules, stones: &mut Vec<Point>) -> Vec<Spot> {
    let mut widths = vec![0.88 * UNIT; rules.board.spaces.len()];
    // Gates: spaces that are safe, or among a few that have a name.
    let named = rules.regions.iter().map(|(_, steps, _)| rules.spaces_of(steps));
    let few = named.filter(|spaces| spaces.len() * 5 <= rules.board.spaces.len()).flatten();
    few.chain(rules.core.safe_spaces.iter().copied()).for_each(|gate| widths[gate] = 1.9 * UNIT);
    let round: f64 = widths.iter().sum();
    let (radius, mut gone) = ((round / TAU).max(UNIT), -widths[0] / 2.0);
    let spot = |width: &f64| {
        let angle = (gone + width / 2.0) / round * TAU;
        gone += width;
        stones.push(polar(radius, gone / round * TAU));
        let size = if *width > UNIT { 20.0 } else { 15.0 };
        let spot = Spot::round(polar(radius, angle), size, polar(radius + size + 13.0, angle));
        Spot { sign: spot.centre, ..spot }
    };
    widths.iter().map(spot).collect()
}

/// A band that winds inward, around the last space.
fn spiral(count: usize, wall: &mut String) -> Vec<Spot> {
    const BAND: f64 = 1.15 * UNIT;
    let angle = |along: f64| (2.0 * (along + 4.2) * UNIT * TAU / BAND).sqrt();
    let point = |angle: f64, across: f64| polar(BAND * (angle / TAU + across), angle);
    let arc = move |from: f64, to: f64, across: f64| {
        let parts = ((to - from).abs() * 12.0).ceil();
        (0..=parts as usize)
            .map(move |part| point(from + (to - from) * part as f64 / parts, across))
    };
    let cell = |along: f64| {
        let (from, middle, to) = (angle(along - 0.5), angle(along), angle(along + 0.5));
        Spot {
            centre: point(middle, -0.06),
            outline: polygon(arc(from, to, 0.5).chain(arc(to, from, -0.5))),
            name: point(middle, 0.33),
            sign: point(angle(along + 0.1), -0.33),
        }
    };
    *wall = line(arc(angle(0.5), angle(count as f64 - 0.5), -0.5));
    let heart = point(angle(0.5) - 1.9, -0.55);
    let last = Spot {
        outline: polygon(arc(angle(0.5), angle(0.5) + TAU, -0.5)),
        ..Spot::round(heart, 0.0, heart + at(0.0, -24.0))
    };
    (1..count).rev().map(|along| cell(along as f64)).chain([last]).collect()
}

/// The centre of a point is where its first piece stands.
fn tables(board: &Board) -> Vec<Spot> {
    let columns = board.spaces.len() / 2;
    let bar = if columns.is_multiple_of(2) { BAR } else { 0.0 };
    let spot = |(column, row): (f64, f64)| {
        let x = column * UNIT + if column as usize >= columns / 2 { bar } else { 0.0 };
        let out = |distance: f64| at(x, (MIDDLE + distance) * (2.0 * row - 1.0));
        Spot {
            centre: out(POINT_HEIGHT - 17.0),
            outline: rectangle(out(POINT_HEIGHT / 2.0), at(UNIT, POINT_HEIGHT)),
            name: out(POINT_HEIGHT + 22.0),
            sign: out(POINT_HEIGHT + 5.5),
        }
    };
    board.spaces.iter().map(|space| (space.x, space.y)).map(spot).collect()
}

/// A line too long for a page runs to and fro, with one space at each bend.
fn folded(count: usize) -> Vec<Spot> {
    let row = (count as f64 * 2.0).sqrt().max(15.0) as usize;
    let cell = |index: usize| {
        let (fold, along) = (index / (row + 1), index % (row + 1));
        let column = along.min(row - 1);
        let x = if fold % 2 == 0 { column } else { row - 1 - column };
        Spot::cell(at(x as f64, (2 * fold + along - column) as f64) * UNIT)
    };
    (0..count).map(cell).collect()
}
