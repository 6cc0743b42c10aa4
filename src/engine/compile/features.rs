//! Finds which mechanics a game has.

use super::edges::is_in_table;
use crate::{
    engine::play::Uses,
    rules::{
        Core, Cost, Effect, Event, Expr, Fact, Holder, Per, Region, Rules, Selector, Spends,
        Trigger, Variables, Way, Without,
    },
};
use std::sync::Arc;

impl Uses {
    pub(super) fn of(rules: &Rules, core: &mut Core) -> Uses {
        let (tracks, variables) = (&rules.tracks, &rules.variables.all);

        let is_plain = |owner: usize| {
            let steps = &tracks.steps[tracks.reserve(owner)..tracks.captured(owner)];
            let mut seen = vec![false; rules.board.spaces.len()];
            steps.iter().zip(0..).all(|(step, number)| {
                step.number == number
                    && step.space().is_none_or(|space| !std::mem::replace(&mut seen[space], true))
            })
        };
        let mut uses = Uses {
            plain_tracks: rules.variables.stack.mask == 0 && (0..rules.seats.owners).all(is_plain),
            turn_variables: (0..variables.len())
                .filter(|&id| variables[id].per == Per::Turn)
                .collect(),
            fall: looks_back_at_fall(rules, core),
            spends_more: core.allows.iter().any(|it| it.spends != Spends::Alike(1)),
            ..Uses::default()
        };
        for (index, allow) in core.allows.iter().enumerate() {
            if let Way::Action(action) = &allow.way
                && !is_in_table(action)
            {
                uses.loose_actions[action.cost as usize].push((index, action.of_piece));
            }
        }
        uses.narrowing = !core.prefers.is_empty()
            || !core.optionals.is_empty()
            || uses.has_loose(Cost::Value)
            || uses.has_loose(Cost::Free);
        uses.turn_rules = !uses.turn_variables.is_empty() || has_turn_rules(core);
        uses.note_conditions(rules, core);
        uses.note_endings(rules, core);
        uses.restless_endings = watched_by_endings(core).is_none();
        uses.no_move_rules = !core.triggers[Event::NoMove].is_empty() || uses.restless_endings;
        uses.only_turn_variables = !has_turn_rules(core)
            && !uses.restless_endings
            && uses.turn_variables.iter().all(|id| uses.watched_variables >> id & 1 == 0);
        uses
    }

    fn note_conditions(&mut self, rules: &Rules, core: &mut Core) {
        let passes =
            |selector: &Selector| selector.regions.iter().any(|(region, _)| has_path(region));
        let mut conditions: Vec<Expr> = rules.dice.iter().map(|set| set.when.clone()).collect();
        conditions
            .extend(core.triggers.all().filter_map(|it| it.victims.clone().map(Selector::count)));
        conditions.extend(
            core.effects().filter_map(Effect::holder).map(|holder| Expr::Var(0, holder.clone())),
        );
        self.paths = !core.triggers[Event::Passing].is_empty();
        for expr in core.exprs_mut().into_iter().chain(&mut conditions) {
            expr.visit_mut(&mut |part| match part {
                Expr::Fact(Fact::Throws) => self.throw_count = true,
                Expr::Fact(Fact::Repeats) => (self.repeats, self.fall) = (true, true),
                Expr::Fact(Fact::Playable) => self.playable = true,
                Expr::Passing(_) => self.paths = true,
                Expr::In(_, region) => self.paths |= has_path(region),
                Expr::Holding(region, _, selector) | Expr::InARow(region, _, selector) => {
                    self.paths |= has_path(region) || passes(selector)
                }
                Expr::Count(selector) | Expr::Var(_, Holder::Pieces(selector)) => {
                    self.paths |= passes(selector)
                }
                Expr::Fact(
                    Fact::Value
                    | Fact::Distance
                    | Fact::Overshooting
                    | Fact::Backward
                    | Fact::Lapping
                    | Fact::Way(_)
                    | Fact::Taking(_)
                    | Fact::Stack
                    | Fact::Stopped(_)
                    | Fact::Divided
                    | Fact::Unchosen
                    | Fact::OutOfOrder
                    | Fact::Equals
                    | Fact::IsHighest
                    | Fact::ThrowInHand
                    | Fact::Thrower
                    | Fact::Hand
                    | Fact::Player
                    | Fact::HasCaptured
                    | Fact::Trying,
                )
                | Expr::Const(_)
                | Expr::Not(_)
                | Expr::And(_)
                | Expr::Or(_)
                | Expr::Binary(..)
                | Expr::OfFall(_)
                | Expr::OfValue(_)
                | Expr::StepOf(_)
                | Expr::Var(..)
                | Expr::KindOf(_)
                | Expr::CanMove(..)
                | Expr::Afterwards(_)
                | Expr::Tally(..)
                | Expr::TallyIn { .. }
                | Expr::FieldIn { .. }
                | Expr::CellIn { .. } => {}
            });
        }
        let reads_route = |part: &Expr| {
            matches!(part, Expr::Fact(Fact::Taking(_) | Fact::Lapping | Fact::Distance))
        };
        self.routes = !rules.tracks.branches.is_empty()
            && (self.paths && core.triggers.all().next().is_some()
                || core
                    .triggers
                    .all_mut()
                    .flat_map(Trigger::exprs_mut)
                    .any(|it| it.contains(reads_route)));
    }

    fn note_endings(&mut self, rules: &Rules, core: &Core) {
        for (id, variable) in rules.variables.all.iter().enumerate() {
            let asks =
                |selector: &Selector| selector.fields.iter().any(|it| it.0 == variable.field);
            let reads = |part: &Expr| match part {
                Expr::Var(other, Holder::Pieces(selector)) => *other == id || asks(selector),
                Expr::Var(other, _) => *other == id,
                Expr::Count(selector)
                | Expr::Holding(_, _, selector)
                | Expr::InARow(_, _, selector) => asks(selector),
                Expr::Const(_)
                | Expr::Not(_)
                | Expr::And(_)
                | Expr::Or(_)
                | Expr::Binary(..)
                | Expr::Fact(_)
                | Expr::OfFall(_)
                | Expr::OfValue(_)
                | Expr::In(..)
                | Expr::StepOf(_)
                | Expr::KindOf(_)
                | Expr::Passing(_)
                | Expr::CanMove(..)
                | Expr::Afterwards(_)
                | Expr::Tally(..)
                | Expr::TallyIn { .. }
                | Expr::FieldIn { .. }
                | Expr::CellIn { .. } => false,
            };
            if core.endings.iter().any(|ending| ending.condition.contains(reads)) {
                self.watched_variables |= 1 << id;
                self.watched_marks |= variable.field.mask;
            }
        }
    }
}

fn looks_back_at_fall(rules: &Rules, core: &mut Core) -> bool {
    let on_throw = std::mem::take(&mut core.triggers[Event::Throw]);
    let is_fall = |part: &Expr| matches!(part, Expr::OfFall(_));
    let looks_back = core.exprs_mut().iter().any(|expr| expr.contains(is_fall))
        || rules.dice.iter().any(|set| set.when.contains(is_fall))
        || core.effects().any(|effect| matches!(effect, Effect::Cancel(_)));
    core.triggers[Event::Throw] = on_throw;
    looks_back
}

fn has_turn_rules(core: &Core) -> bool {
    let alters_order = |effect: &Effect| {
        matches!(
            effect,
            Effect::GiveTurn(_)
                | Effect::TakeBack
                | Effect::Add(Variables::MISSING, ..)
                | Effect::Set(Variables::MISSING, ..)
        )
    };
    !core.triggers[Event::Turn].is_empty()
        || !core.triggers[Event::EndOfTurn].is_empty()
        || core.endings.iter().any(|ending| ending.play_on)
        || core.effects().any(alters_order)
}

fn has_path(region: &Region) -> bool {
    *region == Region::Passed
        || matches!(region, Region::Union(parts) if parts.iter().any(has_path))
}

/// The steps that a selector takes in, if nothing about the move or other pieces bears on it.
pub fn fixed_steps(selector: &Selector) -> Option<&Arc<[bool]>> {
    match &selector.regions[..] {
        [(Region::Fixed(steps), true)]
            if selector.test.is_none() && selector.without == Without::Nothing =>
        {
            Some(steps)
        }
        _ => None,
    }
}

/// The regions that a move must enter or leave to change an end condition; none if any move might.
#[expect(clippy::wildcard_enum_match_arm, reason = "anything else might change with any move")]
pub fn watched_by_endings(core: &Core) -> Option<Vec<Arc<[bool]>>> {
    let mut watched = vec![];
    let mut is_restless = |part: &Expr| match part {
        Expr::Count(selector) | Expr::Var(_, Holder::Pieces(selector)) => {
            fixed_steps(selector).map(|steps| watched.push(steps.clone())).is_none()
        }
        Expr::Const(_)
        | Expr::Not(_)
        | Expr::And(_)
        | Expr::Or(_)
        | Expr::Binary(..)
        | Expr::Var(..)
        | Expr::Fact(Fact::Player) => false,
        _ => true,
    };
    // One that is the thrower's alone can come to hold just because the dice pass on.
    let is_restless = core
        .endings
        .iter()
        .any(|ending| ending.is_throwers || ending.condition.contains(&mut is_restless));
    (!is_restless).then_some(watched)
}
