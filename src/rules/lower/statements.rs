//! Lowers each statement about play to the core.

use super::scope::{Moment, Scope};
use crate::{
    rules::{
        Core, Effect, Event, Expr, Fact, Op, Prefer, RuleId, Selector, Spending, Spot, Test,
        Trigger, Whose, Zone,
    },
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, Extreme, Preference, StatementKind},
    },
};

/// One statement being added to the core.
pub struct Lowering<'a, 'b> {
    pub core: &'a mut Core,
    pub scope: &'a Scope<'b>,
    pub rule: RuleId,
}

impl Lowering<'_, '_> {
    pub fn statement(&mut self, statement: &ast::Statement) -> Result<(), Diagnostic> {
        use StatementKind as Kind;
        let (rule, before) = (self.rule, self.scope.at(Moment::BeforeMove));
        match &statement.kind {
            Kind::BankThrows => self.core.spending = Spending::Banked,
            Kind::AddUpThrows => self.core.spending = Spending::AddedUp,
            Kind::HighestStarts => self.core.highest_starts = true,
            Kind::Throw(row) => self.row(&statement.span, row)?,
            Kind::ThrowAgain { throws, guard } => self.throw_again(throws.as_deref(), guard)?,
            Kind::Save { throws, guard } => self.save(throws.as_deref(), guard)?,
            Kind::Pieces(pieces) => self.piles(pieces),
            Kind::Leaps(leaps) => self.leaps(leaps)?,
            Kind::Stop { region, guard } => self.stop(region, guard)?,
            Kind::Toll(toll) => self.toll(toll)?,
            Kind::Naming(naming) => self.naming(&statement.span, naming)?,
            Kind::Match(series) => self.series(series)?,
            Kind::EnterFirst(guard) => {
                let reserve = before.rules.zone(Zone::Reserve);
                let waiting = before.owned(Selector::new(Whose::Own).within(reserve.clone(), true));
                let is_entering = Expr::In(Spot::From, reserve);
                self.forbid(Expr::and([
                    waiting.count().at_least(1),
                    is_entering.negated(),
                    before.guard(guard)?,
                ]));
            }
            Kind::Begin { together, throws } => self.begin(*together, throws)?,
            Kind::Enter { throws, at } => self.enter(throws.as_deref(), at.as_ref())?,
            Kind::Branch(_, guard) if guard.is_empty() => {}
            Kind::Branch(track, guard) => {
                let branch =
                    before.rules.tracks.branches.iter().position(|it| *it == track.name.word);
                let taking = branch.map_or(Expr::FALSE, |branch| Expr::Fact(Fact::Taking(branch)));
                self.forbid(Expr::and([taking, before.guard(guard)?.negated()]));
            }
            Kind::Link(jumps) => self.link(jumps)?,
            Kind::PlayMost => self.prefer(Expr::TRUE, Expr::Fact(Fact::Playable), false),
            Kind::Forbid { moves, guard } => {
                self.forbid(refuse_actions(&statement.span, before.guarded(moves, guard)?)?)
            }
            Kind::Optional { moves, guard } => {
                self.core.optionals.push(Test { rule, condition: before.guarded(moves, guard)? })
            }
            Kind::Prefer(prefer) => self.preference(prefer)?,
            Kind::Allow(allow) => self.allow(allow)?,
            Kind::Action(action) => self.action(action)?,
            Kind::On(on) => self.trigger(on)?,
            Kind::Ending(ending) => self.ending(ending)?,
            Kind::RankBy(score) => {
                self.core.rank_by = Some(Test { rule, condition: self.scope.number(score)? })
            }
            Kind::Define(define) => {
                // Its names are checked even if no rule uses it; what it may speak of is checked where it is used.
                let anywhere = Scope { has_victim: true, ..self.scope.at(Moment::Choosing) };
                let error = anywhere.typed(&define.meaning).err();
                error.filter(|it| it.code != Code::Misplaced).map_or(Ok(()), Err)?;
            }
            // These were lowered before any rule of play, which may depend on them.
            Kind::Players(_)
            | Kind::Teams(_)
            | Kind::Sides(_)
            | Kind::Board(_)
            | Kind::Track(_)
            | Kind::Symmetry(_)
            | Kind::Choose(_)
            | Kind::Finish(_)
            | Kind::Spaces(_)
            | Kind::Dice(_)
            | Kind::Variable(_)
            | Kind::Safe { .. }
            | Kind::Capture(_) => {}
        }
        self.fate(statement.effects());
        Ok(())
    }

    pub fn on(&mut self, event: Event, guard: Expr, effects: Vec<Effect>) {
        self.core.triggers[event].push(Trigger { rule: self.rule, guard, victims: None, effects });
    }

    /// Ahead of the author's rules, which might take the piece away or change the hand.
    pub fn on_first(&mut self, event: Event, guard: Expr, effects: Vec<Effect>) {
        self.on(event, guard, effects);
        self.core.triggers[event].rotate_right(1);
    }

    pub fn forbid(&mut self, condition: Expr) {
        self.core.forbids.push(Test { rule: self.rule, condition: condition.unless_nested() });
    }

    fn prefer(&mut self, guard: Expr, score: Expr, for_each_value: bool) {
        self.core.prefers.push(Prefer { rule: self.rule, guard, score, for_each_value });
    }

    fn preference(&mut self, prefer: &ast::Prefer) -> Result<(), Diagnostic> {
        let (scope, guard) = (self.scope.at(Moment::Choosing), &prefer.guard);
        let (guard, score) = match &prefer.preference {
            Preference::Moves(moves) => (Expr::TRUE, scope.guarded(moves, guard)?),
            Preference::Over { better, worse } => {
                let (better, worse) = (scope.truth(better)?, scope.truth(worse)?);
                (Expr::and([Expr::or([better.clone(), worse]), scope.guard(guard)?]), better)
            }
            Preference::Extreme(Extreme::Highest, score) => {
                (scope.guard(guard)?, scope.number(score)?)
            }
            Preference::Extreme(Extreme::Lowest, score) => (
                scope.guard(guard)?,
                Expr::binary(Op::Subtract, Expr::Const(0), scope.number(score)?),
            ),
        };
        self.prefer(guard, score, prefer.for_each_value);
        Ok(())
    }
}

fn refuse_actions(span: &Span, forbidden: Expr) -> Result<Expr, Diagnostic> {
    if forbidden.asks(|part| matches!(part, Expr::Fact(Fact::Way(_)))) {
        let message = "`forbid` does not touch an action";
        let hint = "give the action a `when` or an `unless` of its own";
        return Err(Diagnostic::error(Code::Misplaced, span, message, hint));
    }
    Ok(forbidden)
}
