//! Special spaces: named sets, each with a tint and a sign, and safe spaces.

use super::{
    canvas::{Canvas, Pen},
    legend::Legend,
    palette::{BOARD, RULE, SOFT_INK, TINTS, WHITE},
    point::{Point, at, circle, line, rectangle, star},
};
use crate::rules::{Rules, SpaceId};
use std::collections::BTreeSet;

struct Set {
    names: Vec<String>,
    spaces: BTreeSet<SpaceId>,
}

#[derive(Default)]
pub struct Sets {
    sets: Vec<Set>,
    safe: BTreeSet<SpaceId>,
    /// More than this many spaces in a set, and a tint would be no help.
    most_tinted: usize,
    left_out: usize,
}

const MOST_SETS: usize = 12;

impl Sets {
    pub fn of(rules: &Rules) -> Sets {
        let (mut sets, mut left_out): (Vec<Set>, _) = (vec![], 0);
        for (name, steps, _) in &rules.regions {
            let spaces: BTreeSet<_> = rules.spaces_of(steps).into_iter().collect();
            let name = name.replace('_', " ");
            match sets.iter().position(|set| set.spaces == spaces) {
                _ if spaces.is_empty() || spaces.len() == rules.board.spaces.len() => {}
                Some(same) => sets[same].names.push(name),
                None if sets.len() == MOST_SETS => left_out += 1,
                None => sets.push(Set { names: vec![name], spaces }),
            }
        }
        let safe = rules.core.safe_spaces.iter().copied().collect();
        Sets { sets, safe, most_tinted: rules.board.spaces.len() * 3 / 5, left_out }
    }

    fn holding(&self, space: SpaceId) -> impl Iterator<Item = (usize, &Set)> {
        self.sets.iter().enumerate().filter(move |(_, set)| set.spaces.contains(&space))
    }

    fn tint_of(&self, index: usize) -> &'static str {
        let is_tinted = self.sets[index].spaces.len() <= self.most_tinted;
        if is_tinted { TINTS[index % TINTS.len()] } else { BOARD }
    }

    /// That of the smallest set that holds the space.
    pub fn tint(&self, space: SpaceId) -> Option<&'static str> {
        let smallest = self.holding(space).min_by_key(|(_, set)| set.spaces.len());
        smallest.map(|(index, _)| self.tint_of(index)).or(self.is_safe(space).then_some(BOARD))
    }

    pub fn is_safe(&self, space: SpaceId) -> bool {
        self.safe.contains(&space)
    }

    /// The set of all safe spaces has their cross for its sign.
    pub fn draw_signs(&self, canvas: &mut Canvas, space: SpaceId, first: Point) {
        let signed = self.holding(space).filter(|(_, set)| set.spaces != self.safe);
        for (place, (index, _)) in signed.take(4).enumerate() {
            sign(canvas, index, first + at(0.0, 10.5 * place as f64));
        }
    }

    pub fn explain(&self, legend: &mut Legend) {
        let swatch = |canvas: &mut Canvas, centre, tint| {
            canvas.path(&rectangle(centre, at(18.0, 18.0)), Pen::fill(tint).edged(SOFT_INK, 0.7));
        };
        for (index, set) in self.sets.iter().enumerate() {
            let is_safe = set.spaces == self.safe;
            let name = set.names.join(" or ") + if is_safe { " (safe)" } else { "" };
            legend.add(&name, 18.0, |canvas, centre| {
                swatch(canvas, centre, self.tint_of(index));
                if is_safe { safe_sign(canvas, centre, 9.0) } else { sign(canvas, index, centre) }
            });
        }
        if !self.safe.is_empty() && self.sets.iter().all(|set| set.spaces != self.safe) {
            legend.add("safe", 18.0, |canvas, centre| {
                swatch(canvas, centre, BOARD);
                safe_sign(canvas, centre, 9.0);
            });
        }
        if self.left_out > 0 {
            legend.note(&format!("sets not shown: {}", self.left_out));
        }
    }
}

pub fn safe_sign(canvas: &mut Canvas, centre: Point, reach: f64) {
    let arms = [at(reach, reach), at(reach, -reach)].map(|arm| line([centre - arm, centre + arm]));
    canvas.path(&arms.concat(), Pen::line(if reach > 12.2 { RULE } else { SOFT_INK }, 1.2));
}

fn sign(canvas: &mut Canvas, index: usize, centre: Point) {
    let outline = match index % 6 {
        0 => star(centre, 10, &[5.4, 2.3]),
        1 => star(centre, 4, &[4.6, 3.4]),
        2 => star(centre + at(0.0, 1.0), 3, &[4.6]),
        3 => circle(centre, 3.2),
        4 => star(centre, 8, &[5.4, 1.7]),
        _ => rectangle(centre, at(6.0, 6.0)),
    };
    // Filled and hollow take turns, and change places on the second time round.
    let is_filled = (index + index / 6).is_multiple_of(2);
    canvas.path(&outline, Pen::fill(if is_filled { SOFT_INK } else { WHITE }).edged(SOFT_INK, 0.9));
}
