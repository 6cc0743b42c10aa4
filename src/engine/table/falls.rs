//! Answers at load what the rules of a throw ask about the fall.

use crate::rules::{Core, Effect, Event, Expr, Fact, Op, Rules, Trigger};

/// What a fall does, as far as that is known at load.
#[derive(Debug)]
pub struct FallPlan {
    /// It earns another throw: always, or if the turn has had fewer throws than this.
    pub again: bool,
    pub again_before: i32,
    pub rules: Vec<Trigger>,
    /// Nothing was worked out: all the rules are to run.
    pub is_general: bool,
}

pub fn fall_plan(rules: &Rules, core: &Core, fall: usize) -> FallPlan {
    let mut plan = FallPlan { again: false, again_before: 0, rules: vec![], is_general: false };
    // With very many falls, a copy of the rules for each would cost more than it saves.
    let is_worth_it = rules.falls.len() * core.triggers[Event::Throw].len() <= 20_000;
    for trigger in core.triggers[Event::Throw].iter().filter(|_| is_worth_it) {
        match trigger.guard.for_fall(fall) {
            Expr::Const(0) => {}
            Expr::Const(_) if trigger.effects == [Effect::ThrowAgain] => plan.again = true,
            Expr::Binary(Op::Less, ref sides)
                if let [Expr::Fact(Fact::Throws), Expr::Const(throws)] = **sides
                    && trigger.effects == [Effect::ThrowAgain] =>
            {
                plan.again_before = plan.again_before.max(throws)
            }
            guard => plan.rules.push(Trigger { guard, ..trigger.clone() }),
        }
    }
    if is_worth_it { plan } else { FallPlan { is_general: true, ..plan } }
}
