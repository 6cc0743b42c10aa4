//! Gives each mark and counter its place in a state, those that statements imply included.

use super::{
    first_release::splits_once,
    scope::misplaced,
    sorted::{Said, Sorted},
};
use crate::{
    limits,
    rules::{Field, Per, Rules, VarId, Variables, resolve::Implied},
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, EffectKind, Lasting, StatementKind, Way},
    },
};

impl Rules {
    pub(super) fn add_built_in_variables(&mut self, sorted: &Sorted) -> Result<(), Diagnostic> {
        let (seats, pieces) = (
            self.seats.count,
            (0..self.seats.owners).map(|owner| self.piece_count(owner)).sum::<usize>(),
        );
        let bodies = || self.statements.iter().map(|it| it.body());
        let effects = || bodies().flat_map(ast::Statement::effects);
        let has_stacks = bodies().any(
            |it| matches!(&it.kind, StatementKind::Allow(it) if matches!(it.way, Way::Together(_))),
        ) || effects().any(|it| matches!(it.kind, EffectKind::Carry(_)));
        let variables = &mut self.variables;
        for name in ["ranked", "scored", "missing"] {
            variables.add(name, Per::Seat, false, limits::COUNTER, seats);
        }
        variables.add(Variables::WAITING_NAME, Per::Player, true, 1, seats);
        variables.add("opener", Per::Seat, false, limits::COUNTER, seats);
        if self.is_first_release && bodies().any(splits_once) {
            variables.divided = Some(variables.all.len());
            variables.add("divided", Per::Turn, true, 1, 1);
        }
        if effects().any(ast::Effect::is_fate) {
            variables.fated = Some(variables.all.len());
            variables.add("fated", Per::Seat, false, limits::STATEMENTS, seats);
        }
        if effects()
            .any(|it| matches!(it.kind, EffectKind::Win(Some(_)) | EffectKind::Lose(Some(_))))
        {
            variables.staked = Some(variables.all.len());
            variables.add("staked", Per::Seat, false, limits::COUNTER, seats);
        }
        if effects().any(|it| matches!(it.kind, EffectKind::TakeBack)) {
            variables.before_moves = Some(variables.cells);
            variables.cells += 2 * pieces;
        }
        variables.built_in = variables.all.len();
        variables.kind = variables.field(self.kinds.len().saturating_sub(1));
        if has_stacks {
            (variables.stack, variables.carried) =
                (variables.field(pieces / 2 + 1), variables.field(1));
        }
        self.add_implied_variables(sorted);
        self.add_savings()
    }

    fn add_implied_variables(&mut self, sorted: &Sorted) {
        let implied = Vec::from_iter(Implied::by(&self.statements).into_iter().map(|it| it.0));
        for implied in implied {
            let (per, is_mark) = implied.kind();
            let most = match implied {
                Implied::Piled
                | Implied::Played
                | Implied::Touched
                | Implied::Started
                | Implied::Decided => 1,
                Implied::Began => self.seats.count,
                Implied::Points | Implied::Games => limits::COUNTER,
                Implied::Paid => {
                    sorted.tolls.iter().filter_map(|it| self.toll(it).ok()).max().unwrap_or(1)
                }
            };
            let (per, holders) = self.keepers(per);
            self.variables.add(implied.name(), per, is_mark, most, holders).lasts =
                matches!(implied, Implied::Points | Implied::Games | Implied::Decided);
        }
    }

    /// The mark or counter that some statement in force implies.
    pub fn implied(&self, implied: Implied) -> Option<VarId> {
        self.variables
            .all
            .iter()
            .position(|it| it.name == implied.name())
            .filter(|_| Implied::by(&self.statements).iter().any(|it| it.0 == implied))
    }

    /// How a state keeps a variable, and for how many.
    pub(super) fn keepers(&self, per: ast::Per) -> (Per, usize) {
        let seats = &self.seats;
        match per {
            ast::Per::Piece => (Per::Piece, 0),
            ast::Per::Team if seats.sides() < seats.owners => (Per::Team, seats.sides()),
            ast::Per::Player if seats.owners < seats.count => (Per::Seat, seats.count),
            ast::Per::Player | ast::Per::Team => (Per::Player, seats.owners),
            ast::Per::Space => (Per::Space, self.board.spaces.len()),
            ast::Per::Turn => (Per::Turn, 1),
            ast::Per::Game => (Per::Game, 1),
        }
    }

    pub(super) fn add_variable(&mut self, said: &Said<ast::Variable>) -> Result<(), Diagnostic> {
        let (per, holders) = self.keepers(said.per);
        self.refuse_implied_name(&said.name)?;
        match (&said.lasts, per) {
            (Some((Lasting::Match, words)), Per::Piece | Per::Turn) => {
                let hint = "each game has new pieces and new turns; keep it for a player, a team, a space or the game";
                return Err(misplaced(words, hint));
            }
            (Some((Lasting::Turn, words)), Per::Space | Per::Turn | Per::Game) => {
                return Err(misplaced(
                    words,
                    "keep it for a piece, a player or a team; or write `per turn` alone",
                ));
            }
            _ => {}
        }
        let is_mark = said.is_mark;
        let most = match &said.up_to {
            Some(most) => {
                let range = 1..=if is_mark { 1 } else { limits::COUNTER };
                self.number_in(most, range, "the most that it counts to")?
            }
            None if is_mark => 1,
            None => per.usual_most(),
        };
        let starting = said.starting.as_ref();
        let initial =
            starting.map_or(Ok(0), |it| self.number_in(it, 0..=most, "what it starts at"))?;
        if self.variables.authors().len() >= limits::VARIABLES {
            return Err(Diagnostic::limit(said.span(), "marks and counters", limits::VARIABLES));
        }
        let had_room = self.variables.piece_bits() <= Field::BITS;
        let variable = self.variables.add(&said.name.word, per, is_mark, most, holders);
        (variable.initial, variable.lasts) =
            (initial as u16, matches!(said.lasts, Some((Lasting::Match, _))));
        if had_room { self.check_piece_bits(said.span()) } else { Ok(()) }
    }

    fn refuse_implied_name(&self, name: &ast::Name) -> Result<(), Diagnostic> {
        if self.variables.authors().iter().all(|it| it.name != name.word) {
            return Ok(());
        }
        let message = format!("`{}` is kept already, for another statement", name.word);
        let error = Diagnostic::error(
            Code::Duplicate,
            &name.span,
            message,
            "remove this line, or use another name",
        );
        let mut implied =
            Implied::by(&self.statements).into_iter().filter(|it| it.0.name() == name.word);
        Err(implied
            .next()
            .into_iter()
            .fold(error, |error, it| error.with_related(&it.1.span, "this keeps it")))
    }

    pub(super) fn check_piece_bits(&self, span: &Span) -> Result<(), Diagnostic> {
        let hint = format!(
            "a piece has {} bits for its kind, stack, marks and counters; give counters a smaller `up to`",
            Field::BITS
        );
        match self.variables.piece_bits() > Field::BITS {
            true => {
                Err(Diagnostic::error(Code::Limit, span, "a piece cannot remember this much", hint))
            }
            false => Ok(()),
        }
    }
}
