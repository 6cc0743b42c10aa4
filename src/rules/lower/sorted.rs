//! The statements that set a game up, sorted by kind, since each kind needs those before it.

use crate::{
    rules::{RuleId, Statement},
    syntax::{
        Span,
        ast::{self, StatementKind},
    },
};
use std::ops::Deref;

/// What one statement says.
pub struct Said<'a, T> {
    pub rule: RuleId,
    pub statement: &'a ast::Statement,
    what: &'a T,
}

#[derive(Default)]
pub struct Sorted<'a> {
    pub players: Vec<Said<'a, ast::Players>>,
    pub teams: Vec<Said<'a, ast::Teams>>,
    pub sides: Vec<Said<'a, Vec<Vec<ast::Name>>>>,
    pub definitions: Vec<Said<'a, ast::Define>>,
    pub dice: Vec<Said<'a, ast::Dice>>,
    pub rows: Vec<Said<'a, ast::ThrowRow>>,
    pub board: Vec<Said<'a, ast::Board>>,
    pub tracks: Vec<Said<'a, ast::Track>>,
    pub branches: Vec<Said<'a, ast::Track>>,
    pub symmetry: Option<Said<'a, ast::Symmetry>>,
    pub choose: Option<Said<'a, ast::Choose>>,
    pub finish: Option<Said<'a, ast::Finish>>,
    pub pieces: Vec<Said<'a, ast::Pieces>>,
    pub variables: Vec<Said<'a, ast::Variable>>,
    pub sets: Vec<Said<'a, ast::Spaces>>,
    pub shelters: Vec<(&'a ast::Region, &'a ast::Guard)>,
    pub captures: Vec<Said<'a, ast::Capture>>,
    pub actions: Vec<Said<'a, ast::Action>>,
    pub tolls: Vec<Said<'a, ast::Toll>>,
    pub has_ending: bool,
}

impl<'a> Sorted<'a> {
    pub fn of(statements: &'a [Statement]) -> Sorted<'a> {
        use StatementKind::*;
        let mut all = Sorted::default();
        for (rule, statement) in statements.iter().map(Statement::body).enumerate() {
            let at = Said { rule, statement, what: &() };
            all.has_ending |= statement.effects().iter().any(ast::Effect::is_fate);
            match &statement.kind {
                Players(it) => all.players.push(at.says(it)),
                Teams(it) => all.teams.push(at.says(it)),
                Sides(it) => all.sides.push(at.says(it)),
                Toll(it) => all.tolls.push(at.says(it)),
                Define(it) => all.definitions.push(at.says(it)),
                Dice(it) => all.dice.push(at.says(it)),
                Throw(it) => all.rows.push(at.says(it)),
                Board(it) => all.board.push(at.says(it)),
                Track(it) => all.tracks.push(at.says(it)),
                Branch(it, _) => all.branches.push(at.says(it)),
                Symmetry(it) => all.symmetry = Some(at.says(it)),
                Choose(it) => all.choose = Some(at.says(it)),
                Finish(it) => all.finish = Some(at.says(it)),
                Pieces(it) => all.pieces.push(at.says(it)),
                Variable(it) => all.variables.push(at.says(it)),
                Spaces(it) => all.sets.push(at.says(it)),
                Safe { region, guard } => all.shelters.push((region, guard)),
                Capture(it) => all.captures.push(at.says(it)),
                Action(it) => all.actions.push(at.says(it)),
                Ending(_) => all.has_ending = true,
                // These are lowered last, in the order of the file.
                ThrowAgain { .. }
                | Save { .. }
                | Leaps(_)
                | Stop { .. }
                | Naming(_)
                | EnterFirst(_)
                | Match(_)
                | BankThrows
                | AddUpThrows
                | HighestStarts
                | Begin { .. }
                | Enter { .. }
                | Link(_)
                | PlayMost
                | Forbid { .. }
                | Prefer(_)
                | Optional { .. }
                | Allow(_)
                | On(_)
                | RankBy(_) => {}
            }
        }
        all
    }
}

impl<'a, T> Said<'a, T> {
    fn says<U>(&self, what: &'a U) -> Said<'a, U> {
        Said { rule: self.rule, statement: self.statement, what }
    }

    pub fn span(&self) -> &'a Span {
        &self.statement.span
    }
}

impl<T> Deref for Said<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.what
    }
}
