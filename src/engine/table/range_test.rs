//! The commonest conditions, in a form that is tested without a branch.

use crate::{
    engine::state::State,
    rules::{Bounds, Expr, Whose},
};

/// One of the owner's tallies and one cell are each within bounds.
#[derive(Clone, Copy, Debug)]
pub struct RangeTest {
    shift: u32,
    of_tally: Bounds,
    cell: u32,
    of_cell: Bounds,
}

const ANY: Bounds = Bounds::new(i32::MIN, i32::MAX);

impl RangeTest {
    /// As much of a condition as it can test, and the rest, which must hold too.
    pub fn of(condition: &Expr) -> (RangeTest, Expr) {
        let mut range_test = RangeTest { shift: 0, of_tally: ANY, cell: 0, of_cell: ANY };
        let parts = condition.conjuncts().iter().filter(|part| !range_test.takes(part));
        let rest = Expr::and(parts.cloned());
        (range_test, rest)
    }

    fn takes(&mut self, part: &Expr) -> bool {
        match *part {
            Expr::TallyIn { whose: Whose::Own, lane, bounds } if self.of_tally == ANY => {
                (self.shift, self.of_tally) = (8 * u32::from(lane), bounds)
            }
            Expr::CellIn { cell, per_owner: false, bounds } if self.of_cell == ANY => {
                (self.cell, self.of_cell) = (cell, bounds)
            }
            _ => return false,
        }
        true
    }

    #[inline(always)]
    pub fn holds(&self, state: &State, owner: usize) -> bool {
        self.of_tally.hold(u32::from((state.tallies[owner] >> self.shift) as u8))
            & self.of_cell.hold(u32::from(state.cells[self.cell as usize]))
    }
}
