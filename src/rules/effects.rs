//! Lowers what a rule does.

use super::{
    Effect, Expr, Fact, Heading, Holder, Op, Place, RuleId, Spot, Variables, Who, Whose,
    scope::{Moment, Scope, misplaced},
};
use crate::{
    limits,
    syntax::{Code, Diagnostic, Node, Rule, built_in, list_of},
};

impl Scope<'_> {
    /// The effects that end a statement.
    pub fn effects(&self, body: &Node, rule: RuleId) -> Result<Vec<Effect>, Diagnostic> {
        if let Some(second) = body.last().all(Rule::fate).nth(1) {
            let message = "this rule ends the game twice";
            let hint = "keep one `win` or `lose`; each is said of the player whose turn it is";
            return Err(Diagnostic::error(Code::BadValue, &second.span, message, hint));
        }
        for cancel in body.last().all(Rule::cancel) {
            self.refuse_unequal_throws(cancel, body)?;
        }
        body.last().children.iter().map(|effect| self.effect(effect, rule)).collect()
    }

    /// A position remembers only the last throw, and how often it has come running.
    fn refuse_unequal_throws(&self, cancel: &Node, body: &Node) -> Result<(), Diagnostic> {
        let times = cancel.child(Rule::number).map_or(1, Node::number).min(limits::HAND as i32);
        let guard = if times > 1 { self.guard(body)? } else { return Ok(()) };
        let repeats = Expr::Fact(Fact::Repeats);
        let after = |run| guard.reduce(&mut |it| (*it == repeats).then_some(Expr::Const(run)));
        if (1..times).all(|run| after(run) == Expr::FALSE) {
            return Ok(());
        }
        let message = "only equal throws in a row can be cancelled together";
        let hint = format!("add `when repeats = {times}`; to lose every value, write `clear hand`");
        Err(Diagnostic::error(Code::Misplaced, &cancel.span, message, hint))
    }

    fn effect(&self, node: &Node, rule: RuleId) -> Result<Effect, Diagnostic> {
        self.spend(node, 1)?;
        let (first, last) = (node.children.get(1).unwrap_or(node), node.last());
        let is_hand = || last.word().eq_ignore_ascii_case("hand") && !self.is_authors(&last.word());
        let variable =
            |property: &Node| self.variable(&property.children[0], property.child(Rule::holder));
        Ok(match node.rule {
            Rule::send => self.send(node)?,
            Rule::shift => self.shift(node)?,
            Rule::carry => Effect::Carry(self.needs_move(node).and_then(|()| self.pieces(node))?),
            Rule::split => Effect::Split(self.pieces(node)?),
            Rule::mark => {
                let (id, holder) = self.variable(last, Some(first))?;
                Effect::Set(id, holder, Expr::Const(i32::from(!node.has(Rule::k_not))))
            }
            Rule::set => {
                let (id, holder) = variable(first)?;
                Effect::Set(id, holder, self.number(last)?)
            }
            Rule::add if is_hand() => match node.after(Rule::k_times) {
                Some(value) => {
                    Effect::AddToHand { times: self.number(first)?, value: self.number(value)? }
                }
                None => Effect::AddToHand { times: Expr::Const(1), value: self.number(first)? },
            },
            Rule::subtract if is_hand() => Effect::TakeFromHand(self.number(first)?),
            Rule::add | Rule::subtract => {
                let sign = Expr::Const(if node.rule == Rule::add { 1 } else { -1 });
                let ((id, holder), factor) = (
                    variable(last)?,
                    node.after(Rule::k_times).map_or(Ok(sign), |it| self.number(it))?,
                );
                Effect::Add(id, holder, Expr::binary(Op::Multiply, factor, self.number(first)?))
            }
            Rule::another_throw if node.has(Rule::k_now) => Effect::ThrowNow,
            Rule::another_throw => Effect::ThrowAgain,
            Rule::cancel => Effect::Cancel(
                node.child(Rule::number).map_or(1, Node::number).min(limits::HAND as i32) as u8,
            ),
            Rule::clear_hand => Effect::ClearHand,
            Rule::fate => {
                let fated = self.rules.variables.fated.unwrap_or_default();
                Effect::Set(
                    fated,
                    Holder::Player(Who::Relative(Whose::Own)),
                    Expr::Const(rule as i32 + 1),
                )
            }
            Rule::end_turn => Effect::EndTurn,
            Rule::give if node.has(Rule::k_hand) => Effect::GiveHand(self.player(node)?),
            Rule::give => Effect::GiveTurn(self.player(node)?),
            _ => {
                let turns = self.number(&node.children[node.children.len() - 2])?;
                Effect::Add(Variables::MISSING, Holder::Player(self.player(node)?), turns)
            }
        })
    }

    fn send(&self, node: &Node) -> Result<Effect, Diagnostic> {
        let pieces = match (self.pieces(node)?, node.child(Rule::holder)) {
            (Holder::Pieces(pieces), Some(holder)) => {
                Holder::Pieces(Box::new(self.to_be_moved(*pieces, holder.last())))
            }
            (single, _) => single,
        };
        let place = match self.place(node.last())? {
            // No piece is sent further back than step 0.
            Place::Step(step) => {
                Place::Step(Expr::binary(Op::Multiply, step.clone().at_least(0), step))
            }
            place => place,
        };
        Ok(Effect::Send(pieces, place))
    }

    fn shift(&self, node: &Node) -> Result<Effect, Diagnostic> {
        self.needs_move(&node.children[1])?;
        if matches!(self.moment, Moment::Leaving | Moment::Passing | Moment::Moved) {
            return Err(misplaced(
                node,
                "a piece can be moved on only when it has landed; `send` puts it somewhere at any time",
            ));
        }
        let heading = match node.children[2].rule {
            Rule::k_to => return Ok(Effect::MoveTo(self.place(node.last())?)),
            Rule::k_forward => Heading::Forward,
            Rule::k_back => Heading::Back,
            _ => Heading::Onward,
        };
        Ok(Effect::MoveBy(self.number(node.last())?, heading))
    }

    /// The pieces that an effect names; if it names none, the victim, or else the moving piece.
    fn pieces(&self, effect: &Node) -> Result<Holder, Diagnostic> {
        let Some(node) = effect.child(Rule::holder) else {
            return if self.has_victim {
                Ok(Holder::Victim)
            } else {
                self.needs_move(effect).map(|()| Holder::Piece)
            };
        };
        match self.holder(node)? {
            holder @ (Holder::Piece | Holder::Victim | Holder::Pieces(_)) => Ok(holder),
            _ => {
                let message = format!("`{}` is not a piece", node.plain_text());
                Err(Diagnostic::error(
                    Code::WrongType,
                    &node.span,
                    message,
                    "write `piece`, `victim`, or a phrase such as `enemy pieces here`",
                ))
            }
        }
    }

    fn player(&self, effect: &Node) -> Result<Who, Diagnostic> {
        let Some(node) = effect.child(Rule::holder) else { return Ok(Who::Relative(Whose::Own)) };
        match self.holder(node)? {
            Holder::Player(who) => Ok(who),
            Holder::Victim => Ok(Who::OwnerOf(Spot::Victim)),
            _ => {
                let message = format!("`{}` is not a player", node.plain_text());
                Err(Diagnostic::error(
                    Code::WrongType,
                    &node.span,
                    message,
                    format!("write {}", list_of(&built_in::PLAYERS, "or")),
                ))
            }
        }
    }
}
