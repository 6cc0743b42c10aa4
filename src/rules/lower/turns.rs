//! Lowers the statements about the course of a turn: when throws begin to count, which earn another, and what is forgotten at its end.

use super::{
    scope::{Moment, Scope},
    statements::Lowering,
};
use crate::{
    rules::{
        Effect, Event, Expr, Holder, Per, Selector, Spot, Statement, VarId, Variables, Who, Whose,
        Zone, resolve::Implied,
    },
    syntax::{
        Diagnostic,
        ast::{self, ExprKind, Lasting, StatementKind, Walk},
        built_in::FeatWord,
    },
};

impl Lowering<'_, '_> {
    /// What changes between turns, once the author's rules for that moment have run.
    pub fn after_each_turn(&mut self) {
        let (rules, player) = (self.scope.rules, |whose| Holder::Player(Who::Relative(whose)));
        let mut started = rules.implied(Implied::Started);
        for (rule, statement) in rules.statements.iter().map(Statement::body).enumerate() {
            self.rule = rule;
            let asks = |_: &mut VarId| {
                statement.exprs().any(|it| matches!(it.kind, ExprKind::First { .. }))
            };
            if let Some(started) = started.take_if(asks) {
                let is_first = Expr::Var(started, player(Whose::Own)).equal_to(0);
                self.on(
                    Event::EndOfTurn,
                    is_first,
                    vec![Effect::Set(started, player(Whose::Own), Expr::TRUE)],
                );
            } else if let StatementKind::Variable(said) = &statement.kind
                && let Some((Lasting::Turn, _)) = said.lasts
                && let Some(id) = rules.variables.find(&said.name.word)
            {
                let variable = &rules.variables.all[id];
                let all = match variable.per == Per::Piece {
                    true => Holder::Pieces(Box::new(Selector::new(Whose::Anyone))),
                    false => player(Whose::Anyone),
                };
                self.on(
                    Event::EndOfTurn,
                    Expr::TRUE,
                    vec![Effect::Set(id, all, Expr::Const(variable.initial.into()))],
                );
            }
        }
    }

    pub fn throw_again(
        &mut self,
        list: Option<&[ast::ThrowName]>,
        guard: &ast::Guard,
    ) -> Result<(), Diagnostic> {
        let scope = self.scope.at(Moment::Throw);
        let mut among = vec![];
        for item in list.unwrap_or_default() {
            let (event, detail) = match scope.names.feat(&item.name()) {
                None => {
                    among.push(scope.throw_named(&item.name())?);
                    continue;
                }
                Some(FeatWord::Capture | FeatWord::Capturing) => (Event::Capture, Expr::TRUE),
                Some(FeatWord::Finishing) => (Event::Finishing, Expr::TRUE),
                Some(FeatWord::Entering) => {
                    (Event::Move, Expr::In(Spot::From, scope.rules.zone(Zone::Reserve)))
                }
            };
            let landed = Scope { has_victim: event == Event::Capture, ..scope.at(Moment::Landed) };
            self.on(event, Expr::and([detail, landed.guard(guard)?]), vec![Effect::ThrowAgain]);
        }
        if list.is_none() || !among.is_empty() {
            let among = if list.is_none() { Expr::TRUE } else { Expr::or(among) };
            self.on(
                Event::Throw,
                Expr::and([among, scope.guard(guard)?]),
                vec![Effect::ThrowAgain],
            );
        }
        Ok(())
    }

    pub fn begin(&mut self, together: bool, throws: &[ast::ThrowName]) -> Result<(), Diagnostic> {
        let set = |whose, mark| {
            vec![Effect::Set(
                Variables::WAITING,
                Holder::Player(Who::Relative(whose)),
                Expr::Const(mark),
            )]
        };
        let waiting =
            Expr::Var(Variables::WAITING, Holder::Player(Who::Relative(Whose::Own))).at_least(1);
        let begins = self.scope.throw_among(throws)?;
        self.on(Event::Start, Expr::TRUE, set(Whose::Own, 1));
        self.on(
            Event::Throw,
            Expr::and([begins.clone().negated(), waiting.clone()]),
            vec![Effect::Cancel(1)],
        );
        self.on(
            Event::Throw,
            Expr::and([begins, waiting]),
            set(if together { Whose::Anyone } else { Whose::Own }, 0),
        );
        Ok(())
    }
}
