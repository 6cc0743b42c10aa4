//! Boards: named spaces with coordinates, so that any game can be pictured.

use crate::{
    rules::SpaceId,
    syntax::{Code, Diagnostic, Span},
};
use rustc_hash::FxHashMap;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    Ring,
    Square,
    Line,
    Spiral,
    Winding,
    Tables,
    Grid,
    Lattice,
    Cross,
    #[default]
    Drawn,
}

/// Each shape with its name, and a way to write it.
pub const SHAPES: [(&str, Shape, &str); 9] = [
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

impl Shape {
    pub fn named(word: &str) -> Option<Shape> {
        SHAPES.iter().find(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1)
    }
}

/// Neighbouring spaces are about 1 apart; `y` grows down the page.
#[derive(Clone, Debug)]
pub struct Space {
    pub name: String,
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Default)]
pub struct Board {
    pub shape: Shape,
    pub spaces: Vec<Space>,
    /// A tables board is pictured with sockets in place of points.
    pub has_sockets: bool,
    by_name: FxHashMap<String, SpaceId>,
}

impl Board {
    pub fn new(shape: Shape, spaces: Vec<Space>) -> Board {
        let by_name =
            spaces.iter().enumerate().map(|(id, space)| (space.name.clone(), id)).collect();
        Board { shape, spaces, has_sockets: false, by_name }
    }

    pub fn find(&self, name: &str) -> Option<SpaceId> {
        self.by_name.get(name).copied()
    }

    /// The space that `left2` or `right2` means. Rows are counted from the bottom.
    pub fn end_of_row(&self, word: &str) -> Option<SpaceId> {
        let row: usize = word.strip_prefix("left").or(word.strip_prefix("right"))?.parse().ok()?;
        (!matches!(self.shape, Shape::Ring | Shape::Square | Shape::Spiral)).then_some(())?;
        let mut heights = Vec::from_iter(self.spaces.iter().map(|space| space.y));
        heights.sort_by(|a, b| b.total_cmp(a));
        heights.dedup();
        let height = *heights.get(row.checked_sub(1)?)?;
        let spaces = (0..self.spaces.len()).filter(|&it| self.spaces[it].y == height);
        let by_x = |a: &SpaceId, b: &SpaceId| self.spaces[*a].x.total_cmp(&self.spaces[*b].x);
        if word.starts_with("left") { spaces.min_by(by_x) } else { spaces.max_by(by_x) }
    }

    pub fn name(&self, space: SpaceId) -> &str {
        &self.spaces[space].name
    }

    pub fn no_such_space(&self, span: &Span) -> Diagnostic {
        let first_and_last =
            format!("`{}` to `{}`", self.name(0), self.name(self.spaces.len() - 1));
        let other_case =
            self.spaces.iter().find(|space| space.name.eq_ignore_ascii_case(span.text()));
        let hint = match other_case {
            Some(space) => {
                format!("did you mean `{}`? Capitals matter in the names of spaces", space.name)
            }
            None if self.shape == Shape::Drawn => "use a name from the drawing of the board".into(),
            None => format!("the spaces of this board run from {first_and_last}"),
        };
        Diagnostic::error(
            Code::UnknownName,
            span,
            format!("there is no space `{}` on the board", span.text()),
            hint,
        )
        .respelt(other_case.map(|it| it.name.as_str()))
    }

    /// The spaces from one to another, both included.
    pub fn run(
        &self,
        from: SpaceId,
        to: SpaceId,
        clockwise: Option<bool>,
    ) -> Result<Vec<SpaceId>, (&str, &str)> {
        let count = self.spaces.len();
        match clockwise {
            Some(clockwise) if matches!(self.shape, Shape::Ring | Shape::Square) => {
                let stride = if clockwise { 1 } else { count - 1 };
                let length = (1..=count)
                    .find(|steps| (from + steps * stride) % count == to)
                    .unwrap_or(count);
                Ok((0..=length).map(|steps| (from + steps * stride) % count).collect())
            }
            Some(_) => Err((
                "only a ring or a square has a clockwise way round",
                "name the corners instead: `a1 to e1 to e5`",
            )),
            None => self.counted_run(from, to).or_else(|| self.straight_run(from, to)).ok_or((
                "these two spaces are not in a straight line",
                "name the corner between them too, as in `a1 to e1 to e5`",
            )),
        }
    }

    pub fn counted_run(&self, from: SpaceId, to: SpaceId) -> Option<Vec<SpaceId>> {
        let split = |space| {
            let name = self.name(space);
            let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
            Some((prefix, name[prefix.len()..].parse::<i64>().ok()?))
        };
        let ((prefix, first), (other, last)) = (split(from)?, split(to)?);
        let number =
            |steps: i64| self.find(&format!("{prefix}{}", first + steps * (last - first).signum()));
        (prefix == other).then(|| (0..=(last - first).abs()).map(number).collect())?
    }

    fn straight_run(&self, from: SpaceId, to: SpaceId) -> Option<Vec<SpaceId>> {
        let (a, b) = (&self.spaces[from], &self.spaces[to]);
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let length = dx.abs().max(dy.abs()).max(1.0);
        let point = |steps: usize| {
            self.at(a.x + dx / length * steps as f64, a.y + dy / length * steps as f64)
        };
        (dx == 0.0 || dy == 0.0 || dx.abs() == dy.abs())
            .then(|| (0..=length as usize).filter_map(point).collect())
    }

    /// Whether a track can go from one to the other without leaving a gap.
    pub fn adjoins(&self, a: SpaceId, b: SpaceId) -> bool {
        let apart = a.abs_diff(b);
        let (p, q) = (&self.spaces[a], &self.spaces[b]);
        let lies_between =
            |r: &Space| (r.x - p.x) * (r.x - q.x) + (r.y - p.y) * (r.y - q.y) < -0.01;
        match self.shape {
            Shape::Ring | Shape::Square | Shape::Tables => {
                apart == 1 || apart == self.spaces.len() - 1
            }
            Shape::Spiral => apart == 1,
            Shape::Line
            | Shape::Winding
            | Shape::Grid
            | Shape::Lattice
            | Shape::Cross
            | Shape::Drawn => !self.spaces.iter().any(lies_between),
        }
    }

    fn at(&self, x: f64, y: f64) -> Option<SpaceId> {
        self.spaces.iter().position(|space| (space.x - x).abs() + (space.y - y).abs() < 0.01)
    }

    /// The least and greatest `x`, then the least and greatest `y`.
    pub fn extent(&self) -> [f64; 4] {
        let bounds = [f64::MAX, f64::MIN, f64::MAX, f64::MIN];
        self.spaces.iter().fold(bounds, |[a, b, c, d], space| {
            [a.min(space.x), b.max(space.x), c.min(space.y), d.max(space.y)]
        })
    }

    /// Where each space goes when the board is turned clockwise by a share of a full turn, or else flipped top to bottom.
    pub fn mapping(&self, turn: Option<f64>) -> Vec<Option<SpaceId>> {
        let [left, right, top, bottom] = self.extent();
        let (cx, cy) = if self.shape == Shape::Ring {
            (0.0, 0.0)
        } else {
            ((left + right) / 2.0, (top + bottom) / 2.0)
        };
        let key =
            |x: f64, y: f64| ((x * 64.0 + 0.25).round() as i64, (y * 64.0 + 0.25).round() as i64);
        let by_point: FxHashMap<_, _> =
            self.spaces.iter().enumerate().map(|(id, space)| (key(space.x, space.y), id)).collect();
        let image = |space: &Space| {
            let (x, y) = (space.x - cx, space.y - cy);
            let (x, y) = turn
                .map(|turn| (turn * TAU).sin_cos())
                .map_or((x, -y), |(sin, cos)| (x * cos - y * sin, x * sin + y * cos));
            by_point.get(&key(x + cx, y + cy)).copied().or_else(|| self.at(x + cx, y + cy))
        };
        self.spaces.iter().map(image).collect()
    }
}
