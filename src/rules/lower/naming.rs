//! Lowers piles, and dice that name the point on which a piece is unpiled, piled or borne off.

use super::{scope::Moment, statements::Lowering};
use crate::{
    rules::{
        Effect, Event, Expr, Fact, Holder, Op, Place, Region, Selector, Spot, Whose, Zone,
        resolve::Implied,
    },
    syntax::{
        Code, Diagnostic, Span,
        ast::{self, Handling, Point, StatementKind as Kind},
    },
};

impl Lowering<'_, '_> {
    pub fn piles(&mut self, pieces: &ast::Pieces) {
        let rules = self.scope.rules;
        let Some(piled) = rules.implied(Implied::Piled).filter(|_| pieces.is_piled) else { return };
        let mut those = Selector::new(Whose::Own);
        those.fields.push((rules.variables.kind, self.scope.kind(pieces.kind()) as u32, true));
        let owners = |it: &ast::Pieces| rules.owners_for(it.player.as_ref()).unwrap_or_default();
        // What is said of one player's pieces takes the place of what is said of all.
        let is_overruled = |owner: &usize| {
            let is_for = |it: &ast::Pieces| {
                it.player.is_some() && it.kind() == pieces.kind() && owners(it).contains(owner)
            };
            pieces.player.is_none()
                && rules.said().any(|it| matches!(it, Kind::Pieces(it) if is_for(it)))
        };
        let pile = |owner| {
            let those = Selector { only: Some(owner), ..those.clone() };
            Effect::Set(piled, Holder::Pieces(Box::new(those)), Expr::TRUE)
        };
        let effects = owners(pieces).filter(|it| !is_overruled(it)).map(pile).collect();
        self.on_first(Event::Start, Expr::TRUE, effects);
        self.forbid(Expr::Var(piled, Holder::Piece).at_least(1));
    }

    /// There are no piles in reserve, where no die could take a piece down.
    pub fn unpile_in_reserve(&mut self) {
        let rules = self.scope.rules;
        let Some(piled) = rules.implied(Implied::Piled) else { return };
        let waiting = Selector::new(Whose::Anyone).within(rules.zone(Zone::Reserve), true);
        let unpile = Effect::Set(piled, Holder::Pieces(Box::new(waiting)), Expr::FALSE);
        let may_send_back = |it: &Effect| {
            it.moves_pieces() && !matches!(it, Effect::Send(_, Place::Finished | Place::Captured))
        };
        let add_to = |effects: &mut Vec<Effect>| {
            effects.extend(effects.iter().any(may_send_back).then(|| unpile.clone()))
        };
        self.core.triggers.all_mut().for_each(|it| add_to(&mut it.effects));
        self.actions().for_each(|(action, _)| add_to(&mut action.effects));
    }

    /// `forbid` does not touch bearing off, but a toll and `must enter before moving` keep a piece where it is.
    pub fn hold_back_bearing(&mut self) {
        let kind = |rule: usize| &self.scope.rules.statements[rule].body().kind;
        let holds = self
            .core
            .forbids
            .iter()
            .filter(|it| matches!(kind(it.rule), Kind::Toll(_) | Kind::EnterFirst(_)));
        let is_free = Expr::and(holds.map(|it| it.condition.clone().negated()));
        for allow in &mut self.core.allows {
            if matches!(kind(allow.rule), Kind::Naming(it) if it.handling == Handling::BearOff) {
                allow.guard = Expr::and([allow.guard.clone(), is_free.clone()]);
            }
        }
    }

    pub fn naming(&mut self, span: &Span, naming: &ast::Naming) -> Result<(), Diagnostic> {
        let (rules, scope) = (self.scope.rules, self.scope.at(Moment::BeforeMove));
        let piled = rules.implied(Implied::Piled);
        let is_piled =
            piled.map_or(Expr::FALSE, |piled| Expr::Var(piled, Holder::Piece).at_least(1));
        let (name, is_ready, effect) = match (naming.handling, piled) {
            (Handling::BearOff, _) => {
                ("bear", is_piled.negated(), Effect::Send(Holder::Piece, Place::Finished))
            }
            (Handling::Unpile, Some(piled)) => {
                ("unpile", is_piled, Effect::Set(piled, Holder::Piece, Expr::FALSE))
            }
            (Handling::Pile, Some(piled)) => {
                ("pile", is_piled.negated(), Effect::Set(piled, Holder::Piece, Expr::TRUE))
            }
            (Handling::Unpile | Handling::Pile, None) => {
                let hint = "name the kind of piece, and write `piled` after it, as in `pieces 6 men piled at 1 to 6`";
                return Err(Diagnostic::error(
                    Code::Missing,
                    span,
                    "no pieces start in piles",
                    hint,
                ));
            }
        };
        let (step, value) = (Expr::StepOf(Spot::From), Expr::Fact(Fact::Value));
        let is_named = match naming.point {
            Point::Its => Expr::binary(Op::Equal, step, value),
            Point::Lower => Expr::binary(Op::Less, step, value),
            Point::Any => Expr::TRUE,
        };
        let is_on_board =
            Expr::In(Spot::From, Region::Fixed(rules.steps_where(|it| it.space().is_some())));
        self.add_deed(
            name,
            Expr::and([is_on_board, is_named, is_ready, scope.guard(&naming.guard)?]),
            vec![effect],
        )
    }
}
