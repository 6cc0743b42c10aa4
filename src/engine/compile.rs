//! Builds an engine from rules.

use super::{
    Engine, FallPlan, State, StepInfo, Work,
    endings::gates,
    pace::{Pace, Rota},
    random::Sampler,
    shorten::shorten_all,
    uses::{Uses, watched_by_endings},
};
use crate::{
    budgets,
    rules::{Core, Effect, Event, Expr, Fact, Op, Rules, Step, Trigger, Whose},
    syntax::{Code, Diagnostic},
};

impl Engine {
    /// Fails if the rules are unplayable, or too large.
    pub fn compile(rules: Rules) -> Result<Engine, Vec<Diagnostic>> {
        if !rules.faults.is_empty() {
            return Err(rules.faults);
        }
        let mut core = rules.core.clone();
        let uses = Uses::of(&rules, &mut core);
        let watched = watched_by_endings(&core);
        let tallied = shorten_all(&mut core, &rules);
        let owners = rules.seats.owners;
        let piece_owners: Vec<u8> =
            (0..owners).flat_map(|owner| vec![owner as u8; rules.piece_count(owner)]).collect();
        let first_piece = |owner| piece_owners.partition_point(|&other| usize::from(other) < owner);
        let step_info = |(id, step): (usize, &Step)| StepInfo {
            tally: tallied
                .iter()
                .enumerate()
                .map(|(at, lane)| u64::from(lane.steps[id]) << (8 * at))
                .sum(),
            crowd: (rules.variables.cells
                + step.space().unwrap_or(rules.board.spaces.len()) * (owners + 1))
                as u32,
            number: step.number as i16,
            on_board: step.space().is_some(),
        };
        let whose = [Whose::Own, Whose::Enemy, Whose::Partner, Whose::Team, Whose::Anyone];
        let mut engine = Engine {
            piece_ranges: (0..owners)
                .map(|owner| first_piece(owner)..first_piece(owner + 1))
                .collect(),
            owner_masks: (0..owners)
                .map(|owner| whose.map(|whose| rules.owners(whose, owner)))
                .collect(),
            steps: rules.tracks.steps.iter().enumerate().map(step_info).collect(),
            gates: gates(&core.endings),
            step_names: Default::default(),
            falls: (0..rules.falls.len()).map(|fall| fall_plan(&rules, &core, fall)).collect(),
            samplers: rules.dice.iter().map(|set| Sampler::new(set, &rules.falls)).collect(),
            uses,
            edges: vec![],
            paths: vec![],
            grounded: vec![],
            pace: Pace::Walk,
            rota: Rota::new(&rules.seats),
            lanes_by_marks: std::array::from_fn(|byte| {
                (0..tallied.len())
                    .map(|at| u64::from(tallied[at].takes(byte as u32)) << (8 * at))
                    .sum()
            }),
            value_rows: [None; 256],
            value_count: 0,
            cells: vec![],
            table: Default::default(),
            start: State::default(),
            piece_owners,
            core,
            rules,
        };
        engine.start = engine.set_out();
        engine
            .add_edges(&watched.unwrap_or_default())
            .and_then(|()| engine.specialise())
            .map_err(|error| vec![error])?;
        engine.grounded = engine.grounded_actions();
        if engine.worst_effort() > budgets::WORST_DECISION_EFFORT {
            let mut error = engine.too_slow().diagnostic(&engine);
            error.code = Code::Limit;
            return Err(vec![error]);
        }
        let mut start = engine.start.clone();
        engine
            .begin_game(&mut start, &mut Work::default())
            .map_err(|error| vec![error.diagnostic(&engine)])?;
        Ok(Engine { start, pace: engine.fastest_pace(), ..engine })
    }

    pub(super) fn too_large(&self, what: &str, most: usize) -> Diagnostic {
        let span = &self.rules.statements[self.rules.tracks.tracks[0].rule].body().span;
        Diagnostic::limit(span, what, most)
            .with_note("shorter tracks, smaller throws, fewer branches or fewer rules would help")
    }
}

fn fall_plan(rules: &Rules, core: &Core, fall: usize) -> FallPlan {
    let hand = rules.throw_of(fall).iter().flat_map(|throw| throw.values.iter().copied()).collect();
    let mut plan =
        FallPlan { hand, again: false, again_before: 0, rules: vec![], is_general: false };
    // With very many falls, a copy of the rules for each would cost more than it saves.
    let is_worth_it = rules.falls.len() * core.triggers[Event::Throw].len() <= 20_000;
    let mut known = |expr: &Expr| {
        if let Expr::OfFall(table) = expr { Some(Expr::Const(table[fall])) } else { None }
    };
    for trigger in core.triggers[Event::Throw].iter().filter(|_| is_worth_it) {
        match trigger.guard.reduce(&mut known) {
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
