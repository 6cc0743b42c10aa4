//! A game played by the rules as written, one deed at a time, with notes of what each deed did.

use crate::{
    engine::{Engine, Happening, Mode, Move, Phase, State, Unsettled, Work},
    notation::Unlisted,
    rules::RuleId,
    syntax::{Diagnostic, Span},
};

/// Is shown a game after each thing that is done in it.
pub type Watcher<'a> = &'a mut dyn FnMut(&Sitting);

pub struct Sitting<'a> {
    pub engine: &'a Engine,
    pub state: State,
    /// The last deed's hand as it stood before it was lost, handed on or put by for another throw.
    pub unplayed: Option<State>,
    work: Work,
}

impl<'a> Sitting<'a> {
    pub fn new(engine: &'a Engine, state: State) -> Result<Sitting<'a>, Unsettled> {
        let mut work = Work::new(Mode::RuleByRule).with_trace();
        engine.list_moves(&state, &mut work)?;
        Ok(Sitting { engine, state, unplayed: None, work })
    }

    pub fn at(engine: &'a Engine, position: &Span) -> Result<Sitting<'a>, Diagnostic> {
        let mut work = Work::new(Mode::RuleByRule).with_trace();
        let state = engine.read_position(position, Unlisted::Captured, &mut work)?;
        let mut sitting = Sitting { engine, state: state.clone(), unplayed: None, work };
        sitting.unplayed = sitting.lost_hand(&state);
        Ok(sitting)
    }

    pub fn moves(&self) -> &[Move] {
        self.work.moves()
    }

    pub fn throw(&mut self, fall: usize) -> Result<(), Unsettled> {
        let before = self.state.clone();
        self.work.trace = Some(vec![]);
        self.engine.throw(&mut self.state, fall, &mut self.work)?;
        self.unplayed = None;
        let is_to_play = self.state.phase() == Phase::Decide && self.state.seat() == before.seat();
        if !is_to_play && !self.engine.is_opening(&before) {
            let mut held = before;
            self.engine.hold(&mut held, fall, &mut Work::default())?;
            self.unplayed = Some(held);
        }
        Ok(())
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), Unsettled> {
        let before = self.state.clone();
        self.work.trace = Some(vec![]);
        self.engine.apply(&mut self.state, chosen, &mut self.work)?;
        self.unplayed = self.lost_hand(&before);
        Ok(())
    }

    fn happenings(&self) -> &[Happening] {
        self.work.trace.as_deref().unwrap_or_default()
    }

    fn lost_hand(&self, before: &State) -> Option<State> {
        self.happenings().iter().find_map(|happening| {
            let Happening::Lost { seat, hand } = happening else { return None };
            let mut state = self.state.clone();
            state.turn = before.turn;
            (state.turn.hand, state.turn.decider) = (*hand, *seat as u8);
            state.turn.phase = Phase::Decide;
            Some(state)
        })
    }

    /// The rules that the last deed set off, and those that allow a move now.
    pub fn at_work(&self) -> impl Iterator<Item = RuleId> {
        let edges = self.moves().iter().map(|&it| self.engine.edge(it));
        let allowing =
            edges.flat_map(|it| [self.engine.allowed_by(it), self.engine.stopped_by(it)]);
        self.fired().into_iter().chain(allowing.flatten())
    }

    /// The rules that take a move away now, or from the hand that was just lost.
    pub fn refusing(&self) -> Result<Vec<RuleId>, Unsettled> {
        let (states, mut rules) = ([&self.state].into_iter().chain(&self.unplayed), vec![]);
        for state in states.filter(|state| state.phase() == Phase::Decide) {
            let refusals = self.engine.refusals(state)?;
            rules.extend(refusals.iter().filter(|it| !it.is_unmet).map(|it| it.rule));
        }
        Ok(rules)
    }

    /// The rules that the last deed set off, each once.
    pub fn fired(&self) -> Vec<RuleId> {
        let mut rules = vec![];
        for happening in self.happenings() {
            if let Happening::Fired(rule) = happening
                && !rules.contains(rule)
            {
                rules.push(*rule);
            }
        }
        rules
    }
}

/// A rough measure of the work in listing a state's legal moves by the rules as written.
pub fn effort(engine: &Engine, state: &State, moves: usize) -> usize {
    let rules = &engine.rules;
    let plain = (rules.statements.len() + 10) * (state.pieces.len() + moves + 10) / 50;
    let ahead = if rules.core.prefers.is_empty() { 0 } else { state.turn.hand.len().min(4) };
    plain.saturating_mul(1 + moves * ahead.saturating_sub(1).pow(2) / 4)
}
