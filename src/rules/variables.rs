//! Marks and counters, and where a state keeps each.

use super::Rules;
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule},
};

pub type VarId = usize;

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

/// Some of the bits that a piece carries with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    pub shift: u32,
    pub mask: u32,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub per: Per,
    pub is_mark: bool,
    pub most: u16,
    pub initial: u16,
    /// The bits of a piece's variable.
    pub field: Field,
    /// The first cell of any other.
    pub cell: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub all: Vec<Variable>,
    /// How many of them, from the first, the file does not declare.
    built_in: usize,
    pub cells: usize,
    bits: u32,
    pub kind: Field,
    /// Pieces on one step with the same number here, other than 0, are a stack.
    pub stack: Field,
    /// Set on all of a stack but the piece that leads it.
    pub carried: Field,
    /// In games that split a value only once: the mark on a turn whose last move did.
    pub divided: Option<VarId>,
    /// In games with the effects `win` or `lose`: for each player, 1 more than the rule that has sealed their fate.
    /// It is cleared once the endings have read it, and so is in no position.
    pub fated: Option<VarId>,
}

impl Per {
    /// What a counter with no `up to` counts to.
    pub fn usual_most(self) -> usize {
        if self == Per::Piece { 15 } else { 255 }
    }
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

    /// Those that the file declares.
    pub fn authors(&self) -> &[Variable] {
        &self.all[self.built_in..]
    }

    pub fn is_authors(&self, name: &str) -> bool {
        self.authors().iter().any(|variable| variable.name == name)
    }

    /// One that a rule can name: of those built in, only `waiting`.
    pub fn find(&self, name: &str) -> Option<VarId> {
        let id = self.all.iter().rposition(|variable| variable.name == name);
        id.filter(|&id| id >= self.built_in || id == Variables::WAITING)
    }

    pub fn piece_bits(&self) -> u32 {
        self.bits
    }

    fn field(&mut self, most: usize) -> Field {
        let width = usize::BITS - most.leading_zeros();
        let field = Field {
            shift: self.bits.min(31),
            mask: ((1u32 << width) - 1).checked_shl(self.bits).unwrap_or(0),
        };
        self.bits += width;
        field
    }

    fn add(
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
            field,
            cell: self.cells,
        });
        self.cells += holders;
        self.all.last_mut().expect("just added")
    }
}

impl Rules {
    pub(super) fn add_built_in_variables(&mut self) {
        let (seats, pieces) = (
            self.seats.count,
            (0..self.seats.owners).map(|owner| self.piece_count(owner)).sum::<usize>(),
        );
        let has_stacks = self.statements.iter().any(|it| {
            it.body().descendants().iter().any(|node| {
                node.rule == Rule::carry || node.rule == Rule::allow && node.has(Rule::k_together)
            })
        });
        let splits_once = self
            .bodies(Rule::allow)
            .any(|(_, body)| body.has(Rule::k_once) || body.has(Rule::k_half));
        let has_fates = self
            .statements
            .iter()
            .any(|it| it.body().descendants().iter().any(|node| node.rule == Rule::fate));
        let variables = &mut self.variables;
        for name in ["ranked", "scored", "missing"] {
            variables.add(name, Per::Seat, false, limits::COUNTER, seats);
        }
        variables.add("waiting", Per::Player, true, 1, seats);
        variables.add("opener", Per::Seat, false, limits::COUNTER, seats);
        if splits_once {
            variables.divided = Some(variables.all.len());
            variables.add("divided", Per::Turn, true, 1, 1);
        }
        if has_fates {
            variables.fated = Some(variables.all.len());
            variables.add("fated", Per::Seat, false, limits::STATEMENTS, seats);
        }
        variables.built_in = variables.all.len();
        variables.kind = variables.field(self.kinds.len().saturating_sub(1));
        if has_stacks {
            (variables.stack, variables.carried) =
                (variables.field(pieces / 2 + 1), variables.field(1));
        }
    }

    pub(super) fn add_variable(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let (per, holders) = match body.child(Rule::scope).map(|scope| scope.last().rule) {
            Some(Rule::k_piece) => (Per::Piece, 0),
            Some(Rule::k_team) if self.seats.sides() < self.seats.owners => {
                (Per::Team, self.seats.sides())
            }
            Some(Rule::k_player) if self.seats.owners < self.seats.count => {
                (Per::Seat, self.seats.count)
            }
            Some(Rule::k_player | Rule::k_team) => (Per::Player, self.seats.owners),
            Some(Rule::k_space) => (Per::Space, self.board.spaces.len()),
            Some(Rule::k_turn) => (Per::Turn, 1),
            _ => (Per::Game, 1),
        };
        let is_mark = body.has(Rule::k_mark);
        let most = match body.child(Rule::up_to) {
            Some(most) => self.number_in(
                most.last(),
                1..=if is_mark { 1 } else { limits::COUNTER },
                "the most that it counts to",
            )?,
            None if is_mark => 1,
            None => per.usual_most(),
        };
        let initial = body
            .child(Rule::starting)
            .map_or(Ok(0), |it| self.number_in(it.last(), 0..=most, "what it starts at"))?;
        if self.variables.authors().len() >= limits::VARIABLES {
            return Err(Diagnostic::limit(&body.span, "marks and counters", limits::VARIABLES));
        }
        let had_room = self.variables.bits <= Field::BITS;
        self.variables.add(&body.children[1].word(), per, is_mark, most, holders).initial =
            initial as u16;
        if had_room { self.check_piece_bits(body) } else { Ok(()) }
    }

    pub(super) fn check_piece_bits(&self, body: &Node) -> Result<(), Diagnostic> {
        let hint = format!(
            "a piece has {} bits for its kind, stack, marks and counters; give counters a smaller `up to`",
            Field::BITS
        );
        match self.variables.bits > Field::BITS {
            true => Err(Diagnostic::error(
                Code::Limit,
                &body.span,
                "a piece cannot remember this much",
                hint,
            )),
            false => Ok(()),
        }
    }
}
