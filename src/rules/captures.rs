//! Lowers `capture`, with the `safe` statements that hold it back.

use super::{
    Event, Expr, Holder, Pick, Region, Selector, Spot, Trigger, Who, Whose,
    scope::{Moment, Scope},
    statements::Lowering,
};
use crate::syntax::{Diagnostic, Node, Rule};

impl Lowering<'_, '_> {
    /// A `safe` statement: its spaces, and when they shelter.
    pub fn shelter(&mut self, body: &Node) -> Result<(Region, Expr), Diagnostic> {
        let scope = Scope { has_victim: true, ..self.scope.at(Moment::Landed) };
        let region = scope.region(&body.children[1])?;
        if let Region::Fixed(steps) = &region {
            self.core.safe_spaces.extend(scope.rules.spaces_of(steps));
        }
        Ok((region, scope.guard(body)?))
    }

    pub fn capture(&mut self, body: &Node, shelters: &[(Region, Expr)]) -> Result<(), Diagnostic> {
        let (rules, scope) =
            (self.scope.rules, Scope { has_victim: true, ..self.scope.at(Moment::Landed) });
        let by_landing = body.has(Rule::k_landing);
        let mut victims = match body.child(Rule::selector) {
            Some(selector) => self.scope.at(Moment::Landed).victims(selector)?,
            None => Selector::new(Whose::Enemy)
                .within(if by_landing { Region::At(Spot::To) } else { Region::Passed }, true),
        };
        if body.has(Rule::k_one) {
            victims.pick = Pick::Best(Expr::Const(0));
        }
        let mut conditions = vec![scope.guard(body)?];
        for (region, when) in shelters {
            scope.spend(body, when.size())?;
            // Where a space shelters whoever is on it, the mover's place tells, and that is known at load.
            let is_whole_spaces = matches!(region, Region::Fixed(steps) if *region == rules.on_spaces(&rules.spaces_of(steps)));
            let spot = if by_landing && is_whole_spaces { Spot::To } else { Spot::Victim };
            conditions.push(Expr::and([Expr::In(spot, region.clone()), when.clone()]).negated());
        }
        let (of_victim, of_move): (Vec<Expr>, Vec<Expr>) =
            conditions.into_iter().partition(|it| it.contains(speaks_of_victim));
        if !of_victim.is_empty() {
            victims.test = Some((
                Spot::Victim,
                Expr::and(victims.test.take().map(|(_, test)| test).into_iter().chain(of_victim)),
            ));
        }
        let trigger = Trigger {
            rule: self.rule,
            guard: Expr::and(of_move),
            victims: Some(victims),
            effects: scope.effects(body, self.rule)?,
        };
        self.core.triggers[Event::Taking].push(trigger);
        Ok(())
    }
}

fn speaks_of_victim(part: &Expr) -> bool {
    matches!(
        part,
        Expr::In(Spot::Victim, _)
            | Expr::StepOf(Spot::Victim)
            | Expr::KindOf(Holder::Victim)
            | Expr::Var(_, Holder::Victim | Holder::Player(Who::OwnerOf(Spot::Victim)))
    )
}
