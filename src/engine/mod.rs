//! Compiles rules to tables, and plays by them: states, throws, moves and positions.
//!
//! A game goes on by [`Engine::throw`] and [`Engine::apply`], as [`State::phase`] asks. Each leaves
//! the next legal moves in [`Work::moves`].

mod apply;
mod compile;
mod count;
mod edges;
mod effects;
mod effort;
mod endings;
mod eval;
mod facts;
mod glance;
mod ground;
mod hand;
mod legal;
mod lookahead;
mod masks;
mod opening;
mod pace;
mod prefer;
mod random;
mod select;
mod sequel;
mod shortcut;
mod shorten;
mod sift;
mod situation;
mod slots;
mod specialise;
mod sprint;
mod stacks;
mod stall;
mod state;
mod stride;
mod table;
mod turn;
mod uses;
mod why;
mod work;

pub use edges::{Edge, Sort};
pub use effort::Meter;
pub use endings::Outcome;
pub use hand::Hand;
pub use random::{Ended, Streams};
pub use state::{Phase, Piece, State, Turn, on_step, step_of};
pub use why::Refusal;
pub use work::{Happening, Move, Unsettled, Work};

use crate::rules::{Bounds, Core, Rules, Trigger};
use std::{ops::Range, sync::OnceLock};

#[derive(Debug)]
pub struct Engine {
    pub rules: Rules,
    /// The core of `rules`, with counts turned into tallies.
    core: Core,
    /// Each owner's share of [`State::pieces`].
    pub piece_ranges: Vec<Range<usize>>,
    piece_owners: Vec<u8>,
    /// For each owner, the owners that each `Whose` takes in.
    owner_masks: Vec<[u32; 5]>,
    steps: Vec<StepInfo>,
    /// For the low byte of a piece, the tallies that its marks let it count in.
    lanes_by_marks: [u64; 256],
    /// Room for `notation` to keep what it calls each step.
    pub step_names: OnceLock<Vec<String>>,
    edges: Vec<Edge>,
    /// The steps that the edges pass, if any rule asks.
    paths: Vec<u16>,
    /// For each value, its row in `cells`, if a hand can hold it.
    value_rows: [Option<u8>; 256],
    value_count: usize,
    /// For each value and step, its share of `edges`.
    cells: Vec<Range<u32>>,
    table: table::Table,
    /// The actions of no piece that spend a value, for each value and owner; empty if they are not worked out.
    grounded: Vec<Vec<ground::Grounded>>,
    pace: pace::Pace,
    rota: pace::Rota,
    /// Bounds on an owner's tallies, one of which some owner must be within for the game to end; none if that cannot be said.
    gates: Option<Vec<(u8, Bounds)>>,
    falls: Vec<FallPlan>,
    samplers: Vec<random::Sampler>,
    uses: uses::Uses,
    start: State,
}

#[derive(Clone, Copy, Debug)]
struct StepInfo {
    /// What a piece here adds to its owner's tallies, a byte to each.
    tally: u64,
    /// The cell that counts all pieces on its space. Each owner's count follows it.
    crowd: u32,
    number: i16,
    on_board: bool,
}

/// What a fall does, as far as that is known at load.
#[derive(Debug)]
struct FallPlan {
    hand: Hand,
    /// It earns another throw: always, or if the turn has had fewer throws than this.
    again: bool,
    again_before: i32,
    rules: Vec<Trigger>,
    /// Nothing was worked out: the rules as written are to run.
    is_general: bool,
}
