//! Lowers the statements that add ways to spend a value: `enter`, `allow` and `action`.

use super::{
    Action, Allow, Cost, Effect, Event, Expr, Fact, Holder, Op, Place, Spot, Way, Zone,
    scope::{Moment, misplaced},
    statements::Lowering,
};
use crate::syntax::{Diagnostic, Node, Rule};

impl Lowering<'_, '_> {
    pub fn enter(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let (rules, scope) = (self.scope.rules, self.scope.at(Moment::BeforeMove));
        let entering = Expr::In(Spot::From, rules.zone(Zone::Reserve));
        if let Some(list) = body.child(Rule::throws) {
            // A number is the value being played, which with banked throws need not be the last one thrown.
            let is = |item: &Node| match (item.rule, scope.throw_named(item)) {
                (Rule::number, known)
                    if known.is_ok() || rules.bodies(Rule::on).next().is_some() =>
                {
                    Ok(Expr::binary(Op::Equal, Expr::Fact(Fact::Value), Expr::Const(item.number())))
                }
                (_, named) => named,
            };
            let allowed = Expr::or(list.children.iter().map(is).collect::<Result<Vec<_>, _>>()?);
            self.forbid(Expr::and([entering.clone(), allowed.negated()]));
        }
        if let Some(place) = body.child(Rule::place) {
            let way = Way::To(self.fixed_place(place)?);
            self.replace_ordinary(&way, entering.clone());
            self.add_way(way, entering);
        }
        Ok(())
    }

    pub fn allow(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let backward = body.has(Rule::k_back);
        let way = match body.child(Rule::range) {
            Some(range) => Way::By {
                least: self.distance(&range.children[0])?,
                most: self.distance(range.last())?,
                backward,
            },
            None if backward => {
                Way::By { least: Expr::Fact(Fact::Value), most: Expr::Fact(Fact::Value), backward }
            }
            None => match body.child(Rule::place) {
                Some(place) => Way::To(self.fixed_place(place)?),
                None if body.has(Rule::k_split) => Way::Split,
                None => Way::Together,
            },
        };
        let mut guard = vec![self.scope.at(Moment::BeforeMove).guard(body)?];
        if let Some(instead) = body.child(Rule::k_instead).filter(|_| guard[0].asks_where_to()) {
            let hint = "the two moves end in different places, so its condition cannot ask where the move goes; ask about the piece or the throw, as in `step + value > 20`, or leave out `instead` and add a `prefer`";
            return Err(misplaced(instead, hint));
        }
        // The move after such a split is no split.
        if let Some(divided) = self
            .scope
            .rules
            .variables
            .divided
            .filter(|_| body.has(Rule::k_half) || body.has(Rule::k_once))
        {
            let (is_this, was) = (
                Expr::Fact(Fact::Way(Some(self.rule))),
                Expr::Var(divided, Holder::Game).at_least(1),
            );
            guard.push(was.clone().negated());
            if !self.core.triggers[Event::Move].iter().any(|it| it.guard == was) {
                self.on(Event::Move, was, vec![Effect::Set(divided, Holder::Game, Expr::FALSE)]);
            }
            self.on(Event::Move, is_this, vec![Effect::Set(divided, Holder::Game, Expr::TRUE)]);
        }
        if body.has(Rule::k_instead) {
            self.replace_ordinary(&way, Expr::and(guard.clone()));
        }
        if body.has(Rule::k_half) {
            let twice = Expr::binary(Op::Multiply, Expr::Const(2), Expr::Fact(Fact::Distance));
            guard.push(Expr::binary(Op::Equal, twice, Expr::Fact(Fact::Value)));
        }
        self.add_way(way, Expr::and(guard));
        Ok(())
    }

    fn add_way(&mut self, way: Way, guard: Expr) {
        self.core.allows.push(Allow { rule: self.rule, way, guard: guard.unless_nested() });
    }

    /// Entering, splitting and going together are forms of the ordinary move, and are replaced with it.
    fn replace_ordinary(&mut self, by: &Way, guard: Expr) {
        let rules = self.scope.rules;
        let is_form = |body: &Node| body.has(Rule::k_split) || body.has(Rule::k_together);
        let entries = rules.bodies(Rule::enter).filter(|(_, body)| body.has(Rule::place));
        let forms = rules.bodies(Rule::allow).filter(|(_, body)| is_form(body)).chain(entries);
        let forms =
            forms.filter(|it| it.0 != self.rule && !matches!(by, Way::Split | Way::Together));
        let replaced = [None].into_iter().chain(forms.map(|(rule, _)| Some(rule)));
        let is_replaced = Expr::or(replaced.map(|rule| Expr::Fact(Fact::Way(rule))));
        self.forbid(Expr::and([is_replaced, guard]));
    }

    /// Moves are worked out at load, so how far they go can depend only on what is known then.
    fn distance(&self, node: &Node) -> Result<Expr, Diagnostic> {
        let distance = self.scope.at(Moment::BeforeMove).number(node)?;
        let is_known = |part: &Expr| {
            matches!(
                part,
                Expr::Const(_)
                    | Expr::Binary(..)
                    | Expr::Fact(Fact::Value)
                    | Expr::StepOf(Spot::From)
            )
        };
        match distance.contains(|part| !is_known(part)) {
            true => Err(misplaced(
                node,
                "only `value` and `step` can say how far; give a range, and test `distance` after `when`",
            )),
            false => Ok(distance),
        }
    }

    fn fixed_place(&self, node: &Node) -> Result<Place, Diagnostic> {
        match self.scope.at(Moment::BeforeMove).place(node)? {
            Place::Step(_) => self.distance(node.last()).map(Place::Step),
            place => Ok(place),
        }
    }

    pub fn action(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let cost = match (body.has(Rule::k_using), body.has(Rule::k_before)) {
            (true, _) => Cost::Value,
            (_, true) => Cost::BeforeThrowing,
            _ => Cost::Free,
        };
        let of_piece = body.has(Rule::k_piece);
        let scope = self.scope.at(if of_piece {
            Moment::Landed
        } else if cost == Cost::Value {
            Moment::Spending
        } else {
            Moment::Anytime
        });
        let action = Action {
            name: body.children[1].word(),
            of_piece,
            cost,
            effects: scope.effects(body, self.rule)?,
        };
        let asking = scope.at(scope.moment.min(Moment::BeforeMove));
        self.add_way(Way::Action(action), asking.guard(body)?);
        Ok(())
    }
}
