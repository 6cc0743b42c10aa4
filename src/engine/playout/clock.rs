//! When a playout is to stop and look at the game.

/// Looking for a stall is costly, so it waits for a long run of throws with no move, and then ever longer.
#[derive(Clone, Copy)]
pub struct Clock {
    pub throws: u64,
    pub last_move: u64,
    patience: u64,
    max_throws: u64,
}

impl Clock {
    #[inline(always)]
    pub fn new(max_throws: u64) -> Clock {
        Clock { throws: 0, last_move: 0, patience: 64, max_throws }
    }

    #[inline(always)]
    pub fn wait_longer(&mut self) {
        self.patience *= 2;
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.throws == self.max_throws || self.throws - self.last_move >= self.patience
    }

    /// A number of throws that must be reached before it is due.
    #[inline(always)]
    pub fn not_due_before(&self) -> u64 {
        self.max_throws.min(self.last_move.saturating_add(self.patience))
    }
}
