//! Lowers what a rule does.

use super::scope::{Moment, Scope, misplaced};
use crate::{
    limits,
    rules::{
        Effect, Expr, Fact, Holder, Op, Per, Place, RuleId, Spot, VarId, Variables, Who, Whose,
        resolve::Store,
    },
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, EffectKind, Shift},
        built_in, list_of,
    },
};

impl Scope<'_> {
    /// The effects that end a statement.
    pub fn effects(
        &self,
        effects: &[ast::Effect],
        guard: &ast::Guard,
        rule: RuleId,
    ) -> Result<Vec<Effect>, Diagnostic> {
        if let Some(second) = effects.iter().filter(|it| it.is_fate()).nth(1) {
            let message = "this rule ends the game twice";
            let hint = "keep one `win` or `lose`; each is said of the player whose turn it is";
            return Err(Diagnostic::error(Code::BadValue, &second.span, message, hint));
        }
        for effect in effects {
            if let EffectKind::Cancel(throws) = &effect.kind {
                self.refuse_unequal_throws(&effect.span, cancelled(throws), guard)?;
            }
        }
        let mut all = effects
            .iter()
            .map(|effect| self.effect(effect, rule))
            .collect::<Result<Vec<_>, _>>()?;
        for effect in effects {
            if let EffectKind::Win(Some(scoring)) | EffectKind::Lose(Some(scoring)) = &effect.kind {
                let (staked, player) =
                    (self.rules.variables.staked.unwrap_or_default(), Who::Relative(Whose::Own));
                all.push(Effect::Set(staked, Holder::Player(player), self.number(&scoring.score)?));
            }
        }
        Ok(all)
    }

    /// A position remembers only the last throw, and how often it has come running.
    fn refuse_unequal_throws(
        &self,
        span: &Span,
        times: i32,
        guard: &ast::Guard,
    ) -> Result<(), Diagnostic> {
        let guard = if times > 1 { self.guard(guard)? } else { return Ok(()) };
        let repeats = Expr::Fact(Fact::Repeats);
        let after = |run| guard.reduce(&mut |it| (*it == repeats).then_some(Expr::Const(run)));
        if (1..times).all(|run| after(run) == Expr::FALSE) {
            return Ok(());
        }
        let message = "only equal throws in a row can be cancelled together";
        let hint = format!("add `when repeats = {times}`; to lose every value, write `clear hand`");
        Err(Diagnostic::error(Code::Misplaced, span, message, hint))
    }

    fn effect(&self, effect: &ast::Effect, rule: RuleId) -> Result<Effect, Diagnostic> {
        let span = &effect.span;
        self.spend(span, 1)?;
        let counter = |it: &ast::Property| self.variable(&it.name, it.of.as_ref());
        let own = Who::Relative(Whose::Own);
        Ok(match &effect.kind {
            EffectKind::Send { pieces, to } => self.send(span, pieces.as_ref(), to)?,
            EffectKind::Move { piece, shift } => {
                self.needs_move(piece)?;
                self.shift(span, shift)?
            }
            EffectKind::Carry(pieces) => {
                Effect::Carry(self.needs_move(span).and_then(|()| self.pieces(pieces))?)
            }
            EffectKind::Split(pieces) => Effect::Split(self.pieces(pieces)?),
            EffectKind::TakeControl(kind) => Effect::TakeControl(self.neutral(kind)?),
            EffectKind::TakeBack if self.moment > Moment::Spending => {
                let hint = "no move can be taken back while it is being made; use it in `on throw`, `on no move` or `on end of turn`";
                return Err(misplaced(span, hint));
            }
            EffectKind::TakeBack => Effect::TakeBack,
            EffectKind::Pay { amount, from, to } => {
                let all = Expr::Const(limits::COUNTER as i32);
                let amount = amount.as_ref().map_or(Ok(all), |it| self.number(it))?;
                Effect::Pay(Box::new([self.purse(from)?, self.purse(to)?]), amount)
            }
            EffectKind::Mark { holder, negated, mark } => {
                let (id, holder) = self.variable(mark, Some(holder))?;
                Effect::Set(id, holder, Expr::Const(i32::from(!negated)))
            }
            EffectKind::Set { counter: which, value } => {
                let (id, holder) = counter(which)?;
                Effect::Set(id, holder, self.number(value)?)
            }
            EffectKind::Add { times, amount, to } => {
                let times = || times.as_ref().map_or(Ok(Expr::Const(1)), |it| self.number(it));
                match self.names.store(to) {
                    Store::Hand => {
                        Effect::AddToHand { times: times()?, value: self.number(amount)? }
                    }
                    Store::Variable => {
                        let (id, holder) = counter(to)?;
                        Effect::Add(
                            id,
                            holder,
                            Expr::binary(Op::Multiply, times()?, self.number(amount)?),
                        )
                    }
                }
            }
            EffectKind::Subtract { amount, from } => match self.names.store(from) {
                Store::Hand => Effect::TakeFromHand(self.number(amount)?),
                Store::Variable => {
                    let (id, holder) = counter(from)?;
                    Effect::Add(
                        id,
                        holder,
                        Expr::binary(Op::Multiply, Expr::Const(-1), self.number(amount)?),
                    )
                }
            },
            EffectKind::ThrowAgain => Effect::ThrowAgain,
            EffectKind::ThrowNow => Effect::ThrowNow,
            EffectKind::Cancel(throws) => Effect::Cancel(cancelled(throws) as u8),
            EffectKind::ClearHand => Effect::ClearHand,
            EffectKind::EndTurn => Effect::EndTurn,
            EffectKind::GiveHand(taker) => Effect::GiveHand(self.player(taker)?),
            EffectKind::GiveTurn(taker) => Effect::GiveTurn(self.player(taker)?),
            EffectKind::Miss { who, turns } => {
                let turns = self.number(turns)?;
                let who = who.as_ref().map_or(Ok(own), |it| self.player(it))?;
                Effect::Add(Variables::MISSING, Holder::Player(who), turns)
            }
            EffectKind::Win(_) | EffectKind::Lose(_) => {
                let fated = self.rules.variables.fated.unwrap_or_default();
                Effect::Set(fated, Holder::Player(own), Expr::Const(rule as i32 + 1))
            }
        })
    }

    fn neutral(&self, name: &ast::Name) -> Result<usize, Diagnostic> {
        let kind = self.names.kind(name).map(|kind| self.kind(kind));
        kind.filter(|&kind| self.rules.kinds.get(kind).is_some_and(|it| it.is_neutral)).ok_or_else(
            || {
                let message = format!("`{}` is not a piece that belongs to nobody", name.word);
                let hint = "declare such a piece with `for nobody` after its name";
                Diagnostic::error(Code::WrongType, &name.span, message, hint)
            },
        )
    }

    /// A counter that can be paid from or into.
    fn purse(&self, counter: &ast::Property) -> Result<(VarId, Holder), Diagnostic> {
        let (id, holder) = self.variable(&counter.name, counter.of.as_ref())?;
        let variable = &self.rules.variables.all[id];
        if variable.is_mark || variable.per == Per::Piece {
            let message = format!("nothing can be paid from or into `{}`", counter.name.word);
            let hint = "name a counter of a player, a team, a space or the game";
            return Err(Diagnostic::error(Code::WrongType, &counter.name.span, message, hint));
        }
        Ok((id, holder))
    }

    fn send(
        &self,
        span: &Span,
        pieces: Option<&ast::Holder>,
        to: &ast::Place,
    ) -> Result<Effect, Diagnostic> {
        let pieces = match pieces {
            Some(ast::Holder::Pieces(written)) => {
                Holder::Pieces(Box::new(self.to_be_moved(self.selector(written)?, written)))
            }
            Some(single) => self.pieces(single)?,
            None if self.has_victim => Holder::Victim,
            None => self.needs_move(span).map(|()| Holder::Piece)?,
        };
        let mut place = self.place(to)?;
        // No piece is sent further back than step 0.
        if let Place::Step(step) = place {
            place = Place::Step(Expr::binary(Op::Multiply, step.clone().at_least(0), step));
        }
        Ok(Effect::Send(pieces, place))
    }

    fn shift(&self, span: &Span, shift: &Shift) -> Result<Effect, Diagnostic> {
        if matches!(self.moment, Moment::Leaving | Moment::Passing | Moment::Moved) {
            let hint = "a piece can be moved on only when it has landed; `send` puts it somewhere at any time";
            return Err(misplaced(span, hint));
        }
        Ok(match shift {
            Shift::To(place) => Effect::MoveTo(self.place(place)?),
            Shift::By(heading, steps) => Effect::MoveBy(self.number(steps)?, *heading),
        })
    }

    fn pieces(&self, written: &ast::Holder) -> Result<Holder, Diagnostic> {
        match self.holder(written)? {
            holder @ (Holder::Piece | Holder::Victim | Holder::Pieces(_)) => Ok(holder),
            Holder::It
            | Holder::Player(_)
            | Holder::SpaceAt(_)
            | Holder::Space(_)
            | Holder::Game => {
                let message = format!("`{}` is not a piece", written.span().one_line());
                let hint = "write `piece`, `victim`, or a phrase such as `enemy pieces here`";
                Err(Diagnostic::error(Code::WrongType, written.span(), message, hint))
            }
        }
    }

    fn player(&self, written: &ast::Holder) -> Result<Who, Diagnostic> {
        match self.holder(written)? {
            Holder::Player(who) => Ok(who),
            Holder::Victim => Ok(Who::OwnerOf(Spot::Victim)),
            Holder::Piece
            | Holder::It
            | Holder::Pieces(_)
            | Holder::SpaceAt(_)
            | Holder::Space(_)
            | Holder::Game => {
                let message = format!("`{}` is not a player", written.span().one_line());
                let hint = format!("write {}", list_of(&built_in::PLAYERS, "or"));
                Err(Diagnostic::error(Code::WrongType, written.span(), message, hint))
            }
        }
    }
}

/// How many throws a `cancel` takes back.
fn cancelled(throws: &Option<ast::Number>) -> i32 {
    throws.as_ref().map_or(1, |it| it.value).min(limits::HAND as i32)
}
