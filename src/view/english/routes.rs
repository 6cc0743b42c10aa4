//! The way that each track runs, and a plan of the board to follow it on.

use super::wording::{Wording, quoted};
use crate::{
    rules::{Board, Rules, Shape, Track},
    syntax::ast::{Route, RoutePart},
    view::text::{padded, widest},
};

const WIDEST_PLAN: usize = 100;

impl Wording<'_> {
    pub fn route(&self, route: &Route) -> String {
        let part = |(at, part): (usize, &RoutePart)| match part {
            RoutePart::Repeat { from: Some(from), .. } => {
                format!("round again from {}, without end", self.space(from))
            }
            RoutePart::Repeat { from: None, .. } => "round again, without end".into(),
            RoutePart::Skip { to, .. } => {
                format!(
                    "across a gap {}",
                    self.leg(to).replacen(" to ", " and on to ", 1).replacen("from", "to", 1)
                )
            }
            RoutePart::Leg(it) if at > 0 && self.names.is_off(it) => {
                "one step more off the board, to the finish".into()
            }
            RoutePart::Leg(it) if at > 0 && it.onward.is_empty() => {
                format!("to {}", self.space(&it.first))
            }
            RoutePart::Leg(it) => self.leg(it),
        };
        route.parts.iter().enumerate().map(part).collect::<Vec<_>>().join(", then ")
    }
}

/// The tracks that a symmetry gives the other players, space by space.
pub fn of_others(rules: &Rules) -> String {
    let is_given =
        |track: &&Track| track.owner > 0 && rules.statements[track.rule].body().player().is_none();
    let route = |track: &Track| {
        let (seat, runs) = (track.owner + 1, rules.board.track_text(track));
        format!(" For P{seat}, {} runs {runs}.", quoted(&track.name))
    };
    rules.tracks.tracks.iter().filter(is_given).map(route).collect()
}

/// The names of the spaces in their rows, unless words say enough or the rows are too long.
pub fn plan(board: &Board) -> Vec<String> {
    let [left, right, top, _] = board.extent();
    let width = 1 + widest(board.spaces.iter().map(|space| &space.name));
    let has_rows =
        !matches!(board.shape, Shape::Ring | Shape::Square | Shape::Line | Shape::Spiral);
    if !has_rows || (right - left + 1.0) as usize * width > WIDEST_PLAN {
        return vec![];
    }
    let mut cells: Vec<_> = board
        .spaces
        .iter()
        .map(|it| ((it.y - top).round() as usize, (it.x - left).round() as usize, &it.name))
        .collect();
    cells.sort();
    let row = |cells: &[(usize, usize, &String)]| {
        cells
            .iter()
            .fold(String::new(), |row, (_, column, name)| padded(&row, column * width) + name)
    };
    cells.chunk_by(|a, b| a.0 == b.0).map(row).collect()
}
