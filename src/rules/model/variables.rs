//! Marks and counters, and where a state keeps each.

use crate::rules::{Field, VarId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Per {
    Piece,
    /// For each set of pieces, and so shared by team-mates who share theirs.
    Player,
    /// For team-mates who have pieces of their own.
    Team,
    /// For each player, even those who share pieces.
    Seat,
    Space,
    Turn,
    Game,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub per: Per,
    pub is_mark: bool,
    pub most: u16,
    pub initial: u16,
    /// It is kept from one game of a match to the next.
    pub lasts: bool,
    /// The bits of a piece's variable.
    pub field: Field,
    /// The first cell of any other.
    pub cell: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub all: Vec<Variable>,
    /// How many of them, from the first, the file does not declare.
    pub built_in: usize,
    pub cells: usize,
    bits: u32,
    pub kind: Field,
    /// Pieces on one step with the same number here, other than 0, are a stack.
    pub stack: Field,
    /// Set on all of a stack but the piece that leads it.
    pub carried: Field,
    /// How the first release split a value only once: by a mark on a turn whose last move did.
    pub divided: Option<VarId>,
    /// In games with the effects `win` or `lose`: for each player, 1 more than the rule that has sealed their fate.
    /// It is cleared once the endings have read it, and so is in no position.
    pub fated: Option<VarId>,
    /// Where those effects score: what the winner is to get. It is cleared with `fated`.
    pub staked: Option<VarId>,
    /// In games that take moves back: the first of two cells for each piece, as it was before them. All are 0 until one is made.
    pub before_moves: Option<usize>,
}

impl Per {
    /// What a counter with no `up to` counts to.
    pub fn usual_most(self) -> usize {
        if self == Per::Piece { 15 } else { 255 }
    }
}

/// The variables that every game has, whether it uses them or not.
impl Variables {
    pub const RANK: VarId = 0;
    pub const SCORE: VarId = 1;
    /// Turns still to be missed.
    pub const MISSING: VarId = 2;
    /// Has not yet made the throw to begin.
    pub const WAITING: VarId = 3;
    /// In the throw for first move: 1 while still to throw, then the throw plus `THROWN`.
    pub const OPENING: VarId = 4;
    pub const THROWN: u16 = 2;
    /// The one that rules can speak of.
    pub const WAITING_NAME: &str = "waiting";

    /// Those that the file declares, or that its statements imply.
    pub fn authors(&self) -> &[Variable] {
        &self.all[self.built_in..]
    }

    /// One that a rule can name: of those built in, only `waiting`.
    pub fn find(&self, name: &str) -> Option<VarId> {
        let id = self.all.iter().rposition(|variable| variable.name == name);
        id.filter(|&id| id >= self.built_in || id == Variables::WAITING)
    }

    pub fn piece_bits(&self) -> u32 {
        self.bits
    }

    pub fn field(&mut self, most: usize) -> Field {
        let width = usize::BITS - most.leading_zeros();
        let field = Field {
            shift: self.bits.min(31),
            mask: ((1u32 << width) - 1).checked_shl(self.bits).unwrap_or(0),
        };
        self.bits += width;
        field
    }

    pub fn add(
        &mut self,
        name: &str,
        per: Per,
        is_mark: bool,
        most: usize,
        holders: usize,
    ) -> &mut Variable {
        let field = if per == Per::Piece { self.field(most) } else { Field::default() };
        self.all.push(Variable {
            name: name.into(),
            per,
            is_mark,
            most: most as u16,
            initial: 0,
            lasts: false,
            field,
            cell: self.cells,
        });
        self.cells += holders;
        self.all.last_mut().expect("just added")
    }
}
