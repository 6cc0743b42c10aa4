//! What `own`, `piece`, `from` and the like mean while a rule is read.

use super::{
    edges::{Edge, Sort},
    referee::Referee,
    shortcuts::Shortcuts,
    work::Move,
};
use crate::{
    engine::state::{Layout, State},
    rules::{Spot, StepId},
};

/// Whose point of view a rule is read from, and the move that it is about.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub edge: &'a Edge,
    pub seat: usize,
    pub owner: usize,
    pub from: StepId,
    pub to: StepId,
    pub passed: StepId,
    /// Indices into the pieces.
    pub piece: usize,
    pub it: usize,
    pub victim: usize,
    pub value: u8,
    pub count: u8,
    pub playable: u8,
    pub backward: bool,
    /// A rule has just moved the piece on, and that took it round its track.
    pub laps_onward: bool,
    pub has_captured: bool,
    pub is_trying: bool,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn of_seat<S>(referee: &'a Referee<S>, seat: usize) -> Context<'a> {
        Context::new(&referee.edges[0], seat, referee.turn_order.owner(seat))
    }

    /// For what can be known of an edge at load.
    pub fn of_edge(layout: &Layout, edge: &'a Edge) -> Context<'a> {
        Context::new(edge, 0, layout.rules.tracks.steps[usize::from(edge.from)].owner)
    }

    #[inline(always)]
    pub fn of_move<S: Shortcuts>(
        referee: &'a Referee<S>,
        state: &State,
        made: Move,
    ) -> Context<'a> {
        let (edge, seat, piece) = (referee.edge(made), state.seat(), usize::from(made.piece));
        let mut context = Context {
            piece,
            value: made.value,
            count: made.count,
            ..Context::new(edge, seat, referee.turn_order.owner(seat))
        };
        if edge.sort == Sort::Action {
            (context.from, context.to) = (state.step(piece), state.step(piece));
        }
        context
    }

    #[inline]
    pub(in crate::engine) fn new(edge: &'a Edge, seat: usize, owner: usize) -> Context<'a> {
        let (from, to) = (usize::from(edge.from), usize::from(edge.to));
        let (value, backward) = (edge.value, edge.backward);
        Context {
            edge,
            seat,
            owner,
            from,
            to,
            passed: to,
            piece: 0,
            it: 0,
            victim: 0,
            value,
            count: 1,
            playable: 0,
            backward,
            laps_onward: false,
            has_captured: false,
            is_trying: false,
        }
    }

    #[inline]
    pub fn step(&self, spot: Spot, state: &State) -> StepId {
        match spot {
            Spot::From => self.from,
            Spot::To => self.to,
            Spot::Passed => self.passed,
            Spot::It => state.step(self.it),
            Spot::Victim => state.step(self.victim),
        }
    }
}
