//! What a state of play holds, and where.
//!
//! A state is a few short lists of numbers, so that it is cheap to copy, compare and hash. It does not
//! know its game: a [`Layout`] says which pieces are whose and where each counter lies. Each owner's
//! pieces are kept sorted and stacks are numbered by place, so equal positions are equal states. No
//! rule is read here.

mod before_moves;
mod bits;
mod counts;
mod hand;
mod layout;
mod outcome;
mod piece;
mod pieces;
mod position;
mod stacks;
mod turn_order;

pub use bits::bits;
pub use counts::Lane;
pub use hand::Hand;
pub use layout::Layout;
pub use outcome::Outcome;
pub use piece::{Piece, has_fields, on_step, step_of};
pub use position::{Phase, State, Turn};
