//! Lowers `capture`, with the `safe` statements that hold it back.

use super::{
    scope::{Moment, Scope},
    sorted::Said,
};
use crate::{
    rules::{Expr, Holder, Pick, Region, Selector, Spot, Trigger, Who, Whose},
    syntax::{
        Diagnostic,
        ast::{self, Victims},
    },
};

impl Scope<'_> {
    /// A `safe` statement: its spaces, and when they shelter.
    pub fn shelter(
        &self,
        region: &ast::Region,
        guard: &ast::Guard,
    ) -> Result<(Region, Expr), Diagnostic> {
        let scope = Scope { has_victim: true, ..self.at(Moment::Landed) };
        Ok((scope.region(region)?, scope.guard(guard)?))
    }

    pub fn capture(
        &self,
        said: &Said<ast::Capture>,
        shelters: &[(Region, Expr)],
    ) -> Result<Trigger, Diagnostic> {
        let (rules, scope) = (self.rules, Scope { has_victim: true, ..self.at(Moment::Landed) });
        let enemies = |region, one: bool| Selector {
            pick: if one { Pick::Best(Expr::Const(0)) } else { Pick::All },
            ..self.owned(Selector::new(Whose::Enemy).within(region, true))
        };
        let mut victims = match &said.victims {
            Victims::ByLanding { one } => enemies(Region::At(Spot::To), *one),
            Victims::ByPassing { one } => enemies(Region::Passed, *one),
            Victims::ByEither { one } => {
                enemies(Region::Union(vec![Region::Passed, Region::At(Spot::To)]), *one)
                    .without_mover()
            }
            Victims::Chosen(pieces) => self.at(Moment::Landed).victims(pieces)?,
        };
        let by_landing = matches!(said.victims, Victims::ByLanding { .. });
        let mut conditions = vec![scope.guard(&said.guard)?];
        if let Some(place) = &said.place {
            conditions.push(Expr::In(
                if by_landing { Spot::To } else { Spot::Victim },
                scope.region(place)?,
            ));
        }
        for (region, when) in shelters {
            scope.spend(said.span(), when.size())?;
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
        let effects = scope.effects(&said.effects, &said.guard, said.rule)?;
        Ok(Trigger { rule: said.rule, guard: Expr::and(of_move), victims: Some(victims), effects })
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
