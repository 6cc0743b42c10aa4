//! Random players take any action that is offered, even one that loses the game.

use super::counted;
use crate::{
    budgets,
    engine::{Engine, Meter, Move, State, Streams, Work},
    rules::RuleId,
    syntax::ast::{EffectKind, StatementKind},
};

const GAMES: u64 = 100;
const MOST_THROWS: u64 = 1000;

#[derive(Clone, Debug)]
pub struct GivingUp {
    pub rule: RuleId,
    pub action: String,
    /// The games in which it was chosen, of those that were tried.
    pub games: u64,
    pub tried: u64,
}

/// None unless it happens in some trial game.
pub fn giving_up(engine: &Engine) -> Option<GivingUp> {
    let loses = |kind: &StatementKind| {
        let StatementKind::Action(action) = kind else { return false };
        action.effects.iter().any(|it| matches!(it.kind, EffectKind::Lose(_)))
    };
    let rules: Vec<RuleId> = engine.rules.rules_where(loses).collect();
    let (meter, mut first, mut games, mut tried) = (Meter::start(), None, 0, 0);
    while !rules.is_empty() && tried < GAMES && meter.read() < budgets::CHECK_EFFORT {
        let mut taken = None;
        let choose = |_: &State, moves: &[Move], streams: &mut Streams| {
            let at = streams.pick(moves.len());
            let edge = engine.edge(moves[at]);
            let rule = engine.allowed_by(edge).filter(|it| rules.contains(it));
            taken = taken.or(rule.zip(engine.action_of(edge)));
            at
        };
        let (state, streams) = (&mut engine.start().clone(), &mut Streams::new(0, tried));
        engine
            .play_out(state, streams, MOST_THROWS, &mut Work::default(), choose, |_, _, _| {})
            .ok()?;
        (first, games, tried) = (first.or(taken), games + u64::from(taken.is_some()), tried + 1);
    }
    first.map(|(rule, action)| GivingUp { rule, action: action.name.clone(), games, tried })
}

impl GivingUp {
    pub const CURE: &str =
        "to measure the game, put that action in a `variant` that is not the default";

    pub fn message(&self) -> String {
        let (GivingUp { action, games, .. }, tried) = (self, counted(self.tried, "trial game"));
        format!("random players give the game up: one chose `{action}` in {games} of {tried}")
    }
}
