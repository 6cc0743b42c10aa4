//! Answers at load all that the rules ask about an edge.

use super::{
    consequences::Consequences,
    crowds::{Among, CROWDS},
    dependence::is_of_edge,
    tables::Tables,
};
use crate::{
    engine::play::{Context, Edge, Referee, Sort},
    limits,
    rules::{Allow, Effect, Event, Expr, Holder, Trigger, Triggers},
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The events whose rules are worked out for each edge.
const MOVE_EVENTS: [Event; 5] =
    [Event::Leaving, Event::Passing, Event::Landing, Event::Taking, Event::Finishing];

/// What is left of the rules for all the edges that they treat alike.
pub struct Plan {
    pub legal: Expr,
    pub by_crowd: [Option<Arc<Consequences>>; CROWDS],
    pub among: Among,
    pub sort: Sort,
}

impl Referee<Tables> {
    /// Gives each edge its plan. Returns the plans and the most parts that one can have; none if that is too many.
    pub(super) fn plans(&mut self) -> Option<(Vec<Plan>, usize)> {
        let guards: Vec<&Expr> = MOVE_EVENTS
            .iter()
            .flat_map(|&event| self.core.triggers[event].iter().map(|it| &it.guard))
            .chain(self.core.forbids.iter().map(|it| &it.condition))
            .chain(self.core.allows.iter().map(|it| &it.guard))
            .collect();
        let mut asked: Vec<Expr> = vec![];
        for guard in &guards {
            guard.reduce(&mut |part| {
                is_of_edge(part).then(|| asked.push(part.clone())).map(|()| part.clone())
            });
        }
        let work = self.edges.len().saturating_mul(asked.iter().map(Expr::size).sum());
        (work <= 100 * limits::MOVE_TABLE).then_some(())?;
        let plan_size: usize = guards.iter().map(|guard| guard.size()).sum();
        let of_edge = |allow: &Allow| {
            Vec::from_iter(allow.guard.conjuncts().iter().filter(|it| is_of_edge(it)).cloned())
        };
        let needs: Vec<Vec<Expr>> = self.core.allows.iter().map(of_edge).collect();
        // Edges that give the same answers share a plan.
        let (mut known, mut answers, mut plans) =
            (FxHashMap::<Vec<i32>, u32>::default(), vec![], vec![]);
        for index in 0..self.edges.len() {
            let edge = &self.edges[index];
            let context = Context::of_edge(self, edge);
            answers.clear();
            // All that their own `allow` never offers share the plan of no answers.
            let needs =
                edge.allow.filter(|_| edge.value > 0).map_or(&[][..], |it| &needs[usize::from(it)]);
            if needs.iter().all(|part| self.holds(part, &self.start, &context)) {
                answers.extend([
                    edge.allow.map_or(-1, i32::from),
                    edge.sort as i32,
                    self.ends_among(edge) as i32,
                ]);
                answers.extend(MOVE_EVENTS.map(|event| i32::from(self.raises(edge, event))));
                answers.extend(asked.iter().map(|part| self.number(part, &self.start, &context)));
            }
            self.edges[index].plan = known.get(&answers).copied().unwrap_or_else(|| {
                known.insert(answers.clone(), plans.len() as u32);
                plans.push(self.plan(edge));
                plans.len() as u32 - 1
            });
            (plans.len() * plan_size <= limits::MOVE_TABLE).then_some(())?;
        }
        Some((plans, plan_size))
    }

    fn raises(&self, edge: &Edge, event: Event) -> bool {
        let step = if event == Event::Leaving { edge.from } else { edge.to };
        edge.sort != Sort::Action && self.can_raise(event, usize::from(step))
    }

    fn plan(&self, edge: &Edge) -> Plan {
        let context = Context::of_edge(self, edge);
        let reduce = |expr: &Expr| {
            expr.reduce(&mut |part| {
                is_of_edge(part).then(|| Expr::Const(self.number(part, &self.start, &context)))
            })
        };
        let allowed = edge.allow.map(|allow| reduce(&self.core.allows[usize::from(allow)].guard));
        let forbids = self
            .core
            .forbids
            .iter()
            .filter(|_| edge.sort != Sort::Action)
            .map(|forbid| reduce(&forbid.condition).negated());
        let mut triggers = Triggers::default();
        for event in MOVE_EVENTS.into_iter().filter(|&event| self.raises(edge, event)) {
            let reduced =
                self.core.triggers[event].iter().map(|trigger| (reduce(&trigger.guard), trigger));
            triggers[event] = reduced
                .filter(|(guard, _)| *guard != Expr::FALSE)
                .map(|(guard, it)| Trigger { guard, ..it.clone() })
                .collect();
        }
        let (among, mut distinct) = (self.ends_among(edge), Vec::<Arc<Consequences>>::new());
        let by_crowd = std::array::from_fn(|crowd| {
            let crowd = among.known(crowd);
            let consequences =
                self.consequences(edge, self.rules_with_crowd(&triggers, crowd), crowd)?;
            let at =
                distinct.iter().position(|known| **known == consequences).unwrap_or(distinct.len());
            distinct.extend((at == distinct.len()).then(|| Arc::new(consequences)));
            Some(distinct[at].clone())
        });
        Plan {
            legal: Expr::and(allowed.into_iter().chain(forbids)),
            by_crowd,
            among,
            sort: edge.sort,
        }
    }

    fn rules_with_crowd(&self, triggers: &Triggers, mut crowd: Option<usize>) -> Triggers {
        let mut consequences = Triggers::default();
        for event in MOVE_EVENTS {
            for trigger in &triggers[event] {
                let guard = self.with_crowd(&trigger.guard, crowd);
                let victims =
                    trigger.victims.as_ref().and_then(|victims| self.bounds(victims, crowd?));
                let is_idle = |effect: &Effect| match (effect.holder(), crowd) {
                    (Some(Holder::Pieces(pieces)), Some(crowd)) => {
                        self.bounds(pieces, crowd) == Some((0, 0))
                    }
                    _ => false,
                };
                let does_nothing = victims == Some((0, 0))
                    || trigger.victims.is_none() && trigger.effects.iter().all(is_idle);
                if guard != Expr::FALSE && !does_nothing {
                    // Once pieces may have moved, the crowd is no longer known.
                    crowd = crowd.filter(|_| !trigger.effects.iter().any(Effect::moves_pieces));
                    consequences[event].push(Trigger { guard, ..trigger.clone() });
                }
            }
        }
        consequences
    }
}
