//! Answers at load all that the rules ask about an edge, and so fills the [`Table`].

use super::{
    Edge, Engine, Sort, State,
    eval::Context,
    facts::{MOST_FACTS, MOST_MARKS, facts_asked, is_of_edge, is_of_marks, is_of_situation},
    sequel::Sequel,
    situation::Facts,
    table::{CROWDS, Table},
};
use crate::{
    limits,
    rules::{
        Effect, Event, Expr, Holder, Op, Region, Selector, Spot, Trigger, Triggers, Whose, Without,
    },
    syntax::Diagnostic,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The events whose rules are worked out for each edge.
const SEQUEL: [Event; 5] =
    [Event::Leaving, Event::Passing, Event::Landing, Event::Taking, Event::Finishing];

/// What is left of the rules for all the edges that they treat alike.
pub struct Plan {
    pub legal: Expr,
    sequels: [Option<Arc<Sequel>>; CROWDS],
    pub among: Among,
    pub sort: Sort,
}

impl Engine {
    pub(super) fn specialise(&mut self) -> Result<(), Diagnostic> {
        self.value_count = self.values().count();
        let (plans, plan_size) = self.plans().ok_or_else(|| {
            self.too_large("possible moves for this many rules", limits::MOVE_TABLE)
        })?;
        let size = self.cells.len().max(self.edges.len()).max(plans.len() * plan_size);
        let room =
            (0..=MOST_FACTS).rfind(|facts| size << facts <= limits::MOVE_TABLE / 2).unwrap_or(0);
        let asked: Vec<&Expr> = plans.iter().map(|plan| &plan.legal).collect();
        let marks = facts_asked(&asked, is_of_marks, room.min(MOST_MARKS));
        let situation = facts_asked(&asked, is_of_situation, room - marks.len());
        let of_marks = |byte: usize| {
            let state = State { pieces: vec![byte as u32], ..State::default() };
            let holds = |fact: &Expr| usize::from(self.holds_for(fact, &state, 0));
            let facts = marks.iter().rev().fold(0, |facts, fact| facts << 1 | holds(fact));
            ((facts << situation.len()) * self.cells.len()) as u32
        };
        let mut table = Table { by_marks: std::array::from_fn(of_marks), ..Table::default() };
        self.add_slots(&mut table, &plans, &[&situation[..], &marks].concat());
        self.ground_rests(&mut table);
        table.facts = Facts::new(situation);
        self.add_keyed_rows(&mut table);
        table.sequels = plans.into_iter().map(|plan| plan.sequels).collect();
        self.table = table;
        Ok(())
    }

    /// Gives each edge its plan. Returns the plans and the most parts that one can have; none if that is too many.
    fn plans(&mut self) -> Option<(Vec<Plan>, usize)> {
        let guards: Vec<&Expr> = SEQUEL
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
        // Edges that give the same answers share a plan.
        let (mut known, mut answers, mut plans) =
            (FxHashMap::<Vec<i32>, u32>::default(), vec![], vec![]);
        for index in 0..self.edges.len() {
            let edge = &self.edges[index];
            let context = Context::of_edge(self, edge);
            answers.clear();
            answers.extend([
                edge.allow.map_or(-1, i32::from),
                edge.sort as i32,
                self.ends_among(edge) as i32,
            ]);
            answers.extend(SEQUEL.map(|event| i32::from(self.raises(edge, event))));
            answers.extend(asked.iter().map(|part| self.number(part, &self.start, &context)));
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

    fn ends_among(&self, edge: &Edge) -> Among {
        let (from, to) = (self.steps[usize::from(edge.from)], self.steps[usize::from(edge.to)]);
        match to.on_board {
            false => Among::Nobody,
            true if from.crowd == to.crowd => Among::Unknown,
            true => Among::Crowd,
        }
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
        for event in SEQUEL.into_iter().filter(|&event| self.raises(edge, event)) {
            let reduced =
                self.core.triggers[event].iter().map(|trigger| (reduce(&trigger.guard), trigger));
            triggers[event] = reduced
                .filter(|(guard, _)| *guard != Expr::FALSE)
                .map(|(guard, it)| Trigger { guard, ..it.clone() })
                .collect();
        }
        let (among, mut distinct) = (self.ends_among(edge), Vec::<Arc<Sequel>>::new());
        let sequels = std::array::from_fn(|crowd| {
            let crowd = among.known(crowd);
            let sequel = self.sequel(edge, self.rules_with_crowd(&triggers, crowd), crowd)?;
            let at = distinct.iter().position(|known| **known == sequel).unwrap_or(distinct.len());
            distinct.extend((at == distinct.len()).then(|| Arc::new(sequel)));
            Some(distinct[at].clone())
        });
        Plan {
            legal: Expr::and(allowed.into_iter().chain(forbids)),
            sequels,
            among,
            sort: edge.sort,
        }
    }

    fn rules_with_crowd(&self, triggers: &Triggers, mut crowd: Option<usize>) -> Triggers {
        let mut sequel = Triggers::default();
        for event in SEQUEL {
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
                    sequel[event].push(Trigger { guard, ..trigger.clone() });
                }
            }
        }
        sequel
    }

    pub(super) fn with_crowd(&self, expr: &Expr, crowd: Option<usize>) -> Expr {
        let bounds = |side: &Expr| match side {
            Expr::Const(number) => Some((*number, *number)),
            Expr::Count(selector) => self.bounds(selector, crowd?),
            _ => None,
        };
        expr.reduce(&mut |part| {
            let Expr::Binary(op @ (Op::Less | Op::Equal), sides) = part else {
                return bounds(part)
                    .filter(|(least, most)| least == most)
                    .map(|(count, _)| Expr::Const(count));
            };
            let ((a, b), (c, d)) = (bounds(&sides[0])?, bounds(&sides[1])?);
            match op {
                Op::Less if b < c => Some(Expr::TRUE),
                Op::Less if a >= d => Some(Expr::FALSE),
                Op::Equal if b < c || d < a => Some(Expr::FALSE),
                _ => None,
            }
        })
    }

    /// The least and the most pieces that a selector of the space reached can take, with a crowd there.
    fn bounds(&self, selector: &Selector, crowd: usize) -> Option<(i32, i32)> {
        const MANY: i32 = limits::PIECES as i32;
        let here = (Region::At(Spot::To), true);
        selector.regions.contains(&here).then_some(())?;
        let [own, others] = [crowd / 4, crowd % 4]
            .map(|count| (count as i32, if count == 3 { MANY } else { count as i32 }));
        let has_partners = self.owner_masks[0][Whose::Partner as usize] != 0;
        let (least, most) = match selector.whose {
            Whose::Own => own,
            Whose::Anyone => (own.0 + others.0, own.1 + others.1),
            Whose::Enemy if !has_partners => others,
            Whose::Enemy | Whose::Partner => (0, others.1),
            Whose::Team => (own.0, own.1 + others.1),
        };
        let is_exact = selector.is_plain()
            && selector.without == Without::Stack
            && selector.regions.len() == 1;
        Some((if is_exact { least } else { 0 }, most))
    }
}

/// What the count of pieces on the space that an edge reaches says about those that the mover meets.
#[derive(Clone, Copy, Debug)]
pub enum Among {
    Crowd,
    /// It ends off the board.
    Nobody,
    /// It ends where it began, so the count includes the mover.
    Unknown,
}

impl Among {
    pub fn known(self, crowd: usize) -> Option<usize> {
        match self {
            Among::Crowd => Some(crowd),
            Among::Nobody => Some(0),
            Among::Unknown => None,
        }
    }
}
