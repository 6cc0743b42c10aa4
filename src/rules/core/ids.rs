//! How the core points at what the rest of the rules hold.

/// An index into the statements in force.
pub type RuleId = usize;
/// An index into the spaces of the board.
pub type SpaceId = usize;
/// An index into the marks and counters.
pub type VarId = usize;

/// Some of the bits that a piece carries with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    pub shift: u32,
    pub mask: u32,
}

impl Field {
    /// The bits below a piece's step.
    pub const BITS: u32 = 18;

    #[inline]
    pub fn get(self, piece: u32) -> u32 {
        (piece & self.mask) >> self.shift
    }

    #[inline]
    pub fn set(self, piece: u32, value: u32) -> u32 {
        piece & !self.mask | value << self.shift & self.mask
    }
}
