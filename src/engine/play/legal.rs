//! Which moves are legal.

use super::{
    context::Context,
    edges::{FIRST_ALLOW, Sort, THROW},
    eval::holds_without_context,
    meter::spend,
    referee::Referee,
    shortcuts::Shortcuts,
    unsettled::Unsettled,
    work::{Move, Work},
};
use crate::{
    engine::state::{Phase, State},
    rules::{Cost, Expr, RuleId},
};

impl<S: Shortcuts> Referee<S> {
    /// Puts the legal moves of a state in [`Work::moves`]. Throwing and applying do this already.
    pub fn list_moves(&self, state: &State, work: &mut Work) -> Result<(), Unsettled> {
        work.legal = 0;
        match state.phase() {
            Phase::Decide => return self.list_plays(state, work),
            Phase::Ready => self.list_before_throwing(state, work),
            Phase::Throw | Phase::Over | Phase::Drawn => {}
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn list_plays(&self, state: &State, work: &mut Work) -> Result<(), Unsettled> {
        self.list_unforbidden(state, work);
        if self.uses.narrowing {
            self.narrow(state, work, &mut |_, _| {})?;
        }
        if self.has_stacks() {
            self.drop_moves_of_twins(state, work);
        }
        Ok(())
    }

    /// The moves that spend a value on a piece, and that nothing forbids.
    #[inline(always)]
    pub(super) fn list_unforbidden(&self, state: &State, work: &mut Work) {
        work.legal = 0;
        S::add_unforbidden(self, state, work);
    }

    pub fn can_act_before_throwing(&self) -> bool {
        self.uses.has_loose(Cost::BeforeThrowing)
    }

    pub(super) fn list_before_throwing(&self, state: &State, work: &mut Work) {
        work.legal = 0;
        self.add_loose_actions(Cost::BeforeThrowing, state, work);
        if self.has_stacks() {
            self.drop_moves_of_twins(state, work);
        }
        if work.legal > 0 {
            work.push(Move { edge: THROW, ..Move::default() });
        }
    }

    /// A move, or for pieces that may go together, one for each number of them.
    #[inline(always)]
    pub(in crate::engine) fn in_each_number(
        &self,
        candidate: Move,
        state: &State,
    ) -> impl Iterator<Item = Move> + use<S> {
        let counts = match self.edge(candidate).sort {
            Sort::Together => 2..2 + self.companions(state, usize::from(candidate.piece)).count(),
            Sort::Travel | Sort::Action | Sort::Pass | Sort::Throw => 1..2,
        };
        counts.map(move |count| Move { count: count as u8, ..candidate })
    }

    /// Moves of one piece and value that do the same thing count once. They begin at `first`.
    #[inline(always)]
    pub(in crate::engine) fn add_once(&self, new: Move, first: usize, work: &mut Work) {
        let effect = |of: Move| {
            let edge = self.edge(of);
            (
                edge.to,
                self.codes.number(edge.left),
                of.count,
                self.uses.routes.then_some(edge.branches),
                edge.allow.filter(|_| edge.sort == Sort::Action),
            )
        };
        spend(work.legal - first);
        if !work.moves()[first..].iter().any(|&old| effect(old) == effect(new)) {
            work.push(new);
        }
    }

    /// One of each set of alike pieces that a seat can move.
    #[inline(always)]
    pub(in crate::engine) fn movers(&self, state: &State) -> impl Iterator<Item = usize> {
        let range = self.piece_ranges[self.turn_order.owner(state.seat())].clone();
        let (carried, mut previous) = (self.rules.variables.carried.mask, u32::MAX);
        range.clone().zip(&state.pieces[range]).filter_map(move |(index, &piece)| {
            (std::mem::replace(&mut previous, piece) != piece && piece & carried == 0)
                .then_some(index)
        })
    }

    /// Every conceivable move of the hand, with the rule that refuses it if one does.
    pub(super) fn candidates<'a>(
        &'a self,
        state: &'a State,
        is_trying: bool,
    ) -> impl Iterator<Item = (Move, Option<RuleId>)> + 'a {
        let of_piece = move |value: u8, piece: usize| {
            let edges = self.cell_of(value, state.step(piece));
            edges.flat_map(move |edge| {
                self.in_each_number(Move { edge, piece: piece as u16, value, count: 1 }, state)
            })
        };
        let moves = state.turn.hand.distinct().flat_map(move |value| {
            self.movers(state).flat_map(move |piece| of_piece(value, piece))
        });
        moves.map(move |candidate| {
            let context = Context { is_trying, ..Context::of_move(self, state, candidate) };
            let allow = context.edge.allow.map(|allow| &self.core.allows[usize::from(allow)]);
            let mut forbids =
                self.core.forbids.iter().filter(|_| context.edge.sort != Sort::Action);
            let unmet = allow
                .filter(|allow| !self.holds(&allow.guard, state, &context))
                .map(|allow| allow.rule);
            (
                candidate,
                unmet.or_else(|| {
                    forbids
                        .find(|forbid| self.holds(&forbid.condition, state, &context))
                        .map(|forbid| forbid.rule)
                }),
            )
        })
    }

    #[inline(never)]
    pub(in crate::engine) fn add_unforbidden_by_rules(&self, state: &State, work: &mut Work) {
        let candidates = self.candidates(state, work.is_trying);
        for (candidate, _) in candidates.filter(|(_, refusal)| refusal.is_none()) {
            let alike = work
                .moves()
                .iter()
                .rev()
                .take_while(|old| (old.piece, old.value) == (candidate.piece, candidate.value));
            self.add_once(candidate, work.legal - alike.count(), work);
        }
    }

    /// Adds the actions that have no edge in a cell.
    #[inline(always)]
    pub(super) fn add_loose_actions(&self, cost: Cost, state: &State, work: &mut Work) {
        match cost {
            Cost::Value => S::add_value_actions(self, state, work),
            Cost::Free | Cost::BeforeThrowing => self.add_actions_by_rules(cost, state, work),
        }
    }

    #[inline(never)]
    pub(in crate::engine) fn add_actions_by_rules(
        &self,
        cost: Cost,
        state: &State,
        work: &mut Work,
    ) {
        let is_in_play = |&piece: &usize| self.rules.tracks.steps[state.step(piece)].is_in_play();
        for &(allow, of_piece) in &self.uses.loose_actions[cost as usize] {
            let guard = &self.core.allows[allow].guard;
            let action = Move { edge: FIRST_ALLOW + allow as u32, count: 1, ..Move::default() };
            match cost {
                Cost::Value => state
                    .turn
                    .hand
                    .distinct()
                    .for_each(|value| self.offer(guard, Move { value, ..action }, state, work)),
                Cost::Free | Cost::BeforeThrowing if of_piece => {
                    self.movers(state).filter(is_in_play).for_each(|piece| {
                        self.offer(guard, Move { piece: piece as u16, ..action }, state, work)
                    })
                }
                Cost::Free | Cost::BeforeThrowing => self.offer(guard, action, state, work),
            }
        }
    }

    #[inline(always)]
    fn offer(&self, guard: &Expr, action: Move, state: &State, work: &mut Work) {
        // Most actions wait for a counter, which takes no context to see.
        let owner = self.turn_order.owner(state.seat());
        let may_hold = guard
            .conjuncts()
            .last()
            .is_none_or(|last| holds_without_context(last, state, owner) != Some(false));
        if may_hold && self.holds_of_move(guard, action, state, work.is_trying) {
            work.push(action);
        }
    }
}
