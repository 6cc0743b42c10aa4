//! What can never be undone: how many pieces have got past some step, and counters that go only one way.
//!
//! These add up to a state's *level*, which never falls. Random games suggest them. The listing then
//! tests every move of every state, and begins again without any that it refutes.

use super::sample::Sample;
use crate::{
    budgets,
    engine::{Engine, State, step_of},
    rules::{StepId, Zone},
};

const GAMES: usize = 400;
/// How many times more the leader's steps count. More would save sweeps, but leave bands too small to share out.
const LEAD: i32 = 4;

/// The level of a state, and how far on its pieces are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub level: i32,
    pub progress: i32,
}

/// Whether a count has been seen to rise, and to fall.
#[derive(Clone, Copy, Default)]
struct Course([bool; 2]);

impl Course {
    fn see(&mut self, change: i32) {
        self.0 = [self.0[0] | (change > 0), self.0[1] | (change < 0)];
    }

    fn sign(self) -> i32 {
        i32::from(self.0[0]) - i32::from(self.0[1])
    }
}

/// All that has been seen of the counts.
pub struct Evidence {
    /// For each step, its number; the captured come after all others.
    heights: Vec<usize>,
    /// For each height, of the pieces that are at it or above.
    pieces: Vec<Course>,
    /// For each mark or counter, of its sum over all who have it.
    variables: Vec<Course>,
}

impl Evidence {
    pub fn sample(engine: &Engine, from: &State) -> Evidence {
        let steps = &engine.rules.tracks.steps;
        let top = steps.iter().map(|it| it.number.max(0)).max().unwrap_or(0) as usize + 1;
        let heights = steps.iter().map(|it| match it.zone {
            Zone::Captured => top,
            Zone::Reserve | Zone::Board(_) | Zone::Finished => it.number.max(0) as usize,
        });
        let mut evidence = Evidence {
            heights: heights.collect(),
            pieces: vec![Course::default(); top + 1],
            variables: vec![Course::default(); engine.rules.variables.all.len()],
        };
        let mut sample = Sample::new(engine, from, budgets::LEVEL_SAMPLE_EFFORT);
        (0..GAMES)
            .try_for_each(|_| sample.play(|before, after| evidence.see(engine, before, after)));
        evidence
    }

    pub fn see(&mut self, engine: &Engine, before: &State, after: &State) {
        let mut changes = vec![];
        for (&old, &new) in before.pieces.iter().zip(&after.pieces).filter(|it| it.0 != it.1) {
            changes.extend([(self.heights[step_of(old)], -1), (self.heights[step_of(new)], 1)]);
        }
        changes.sort_unstable();
        let mut change = 0;
        for pair in changes.windows(2).rev() {
            change += pair[1].1;
            self.pieces[pair[0].0 + 1..pair[1].0 + 1].iter_mut().for_each(|it| it.see(change));
        }
        for (id, course) in self.variables.iter_mut().enumerate() {
            let read = |state, holder| i32::from(engine.read(state, id, holder));
            course.see((0..engine.holders(id)).map(|it| read(after, it) - read(before, it)).sum());
        }
    }

    pub fn levels(&self, engine: &Engine) -> Levels {
        let level = |height: usize| self.pieces[..=height].iter().map(|it| it.sign()).sum();
        let by_height = Vec::from_iter((0..self.pieces.len()).map(level));
        let cells = self.variables.iter().enumerate().flat_map(|(id, course)| {
            let first = engine.rules.variables.all[id].cell;
            (first..first + engine.holders(id)).map(|cell| (cell, course.sign()))
        });
        let steps =
            self.heights.iter().map(|&it| Place { level: by_height[it], progress: it as i32 });
        Levels { steps: steps.collect(), cells: cells.filter(|it| it.1 != 0).collect() }
    }
}

/// What each piece and counter adds to the place of a state. It is the same for either seat.
pub struct Levels {
    pub steps: Vec<Place>,
    pub cells: Vec<(usize, i32)>,
}

impl Levels {
    /// For a game in which anything may be undone.
    pub fn flattened(self) -> Levels {
        Levels {
            steps: self.steps.iter().map(|&it| Place { level: 0, ..it }).collect(),
            cells: vec![],
        }
    }

    #[inline]
    pub fn of_steps(&self, steps: impl Iterator<Item = StepId>) -> Place {
        steps.map(|it| self.steps[it]).fold(Place::default(), |sum, it| Place {
            level: sum.level + it.level,
            progress: sum.progress + it.progress,
        })
    }

    /// A sweep reads fresh values wherever progress rises, so it is defined to rise as often as it can. The
    /// leader's pieces count for more, so that it mostly does when they capture; and it tells whether the
    /// leader is to play, so that it does for every other throw that is lost.
    #[inline]
    pub fn place(&self, engine: &Engine, state: &State) -> Place {
        let (mut place, mut most, mut own) = (Place::default(), 0, 0);
        let mover = engine.rules.seats.owner[state.seat()];
        for (owner, pieces) in engine.piece_ranges.iter().enumerate() {
            let sum = self.of_steps(state.pieces[pieces.clone()].iter().map(|&it| step_of(it)));
            (place.level, place.progress) =
                (place.level + sum.level, place.progress + sum.progress);
            (most, own) = (most.max(sum.progress), if owner == mover { sum.progress } else { own });
        }
        place.progress = 2 * (place.progress + LEAD * most) + i32::from(own < most);
        let add = |level: i32, &(cell, sign): &(usize, i32)| {
            level.saturating_add(sign * i32::from(state.cells[cell]))
        };
        Place { level: self.cells.iter().fold(place.level, add), ..place }
    }
}
