//! Gives each mark and counter its place in a state, those that statements imply included.

use super::sorted::Said;
use crate::{
    limits,
    rules::{Field, Per, Rules, Variables},
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, EffectKind, Splitting, StatementKind, Way},
    },
};

impl Rules {
    pub(super) fn add_built_in_variables(&mut self) {
        let (seats, pieces) = (
            self.seats.count,
            (0..self.seats.owners).map(|owner| self.piece_count(owner)).sum::<usize>(),
        );
        let bodies = || self.statements.iter().map(|it| it.body());
        let effects = || bodies().flat_map(ast::Statement::effects);
        let allows = |wanted: fn(&Way) -> bool| {
            bodies().any(|it| matches!(&it.kind, StatementKind::Allow(it) if wanted(&it.way)))
        };
        let has_stacks = allows(|way| matches!(way, Way::Together))
            || effects().any(|it| matches!(it.kind, EffectKind::Carry(_)));
        let splits_once =
            allows(|way| matches!(way, Way::Split(Splitting::Once | Splitting::InHalf)));
        let has_fates = effects().any(ast::Effect::is_fate);
        let variables = &mut self.variables;
        for name in ["ranked", "scored", "missing"] {
            variables.add(name, Per::Seat, false, limits::COUNTER, seats);
        }
        variables.add(Variables::WAITING_NAME, Per::Player, true, 1, seats);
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

    pub(super) fn add_variable(&mut self, said: &Said<ast::Variable>) -> Result<(), Diagnostic> {
        let seats = &self.seats;
        let (per, holders) = match said.per {
            ast::Per::Piece => (Per::Piece, 0),
            ast::Per::Team if seats.sides() < seats.owners => (Per::Team, seats.sides()),
            ast::Per::Player if seats.owners < seats.count => (Per::Seat, seats.count),
            ast::Per::Player | ast::Per::Team => (Per::Player, seats.owners),
            ast::Per::Space => (Per::Space, self.board.spaces.len()),
            ast::Per::Turn => (Per::Turn, 1),
            ast::Per::Game => (Per::Game, 1),
        };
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
        self.variables.add(&said.name.word, per, is_mark, most, holders).initial = initial as u16;
        if had_room { self.check_piece_bits(said.span()) } else { Ok(()) }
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
