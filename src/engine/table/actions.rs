//! Works out at load, for each value, the actions that spend one and are of no piece.

use super::{
    dependence::is_of_edge, known_steps::MOST_PARTS, range_test::RangeTest, tables::Tables,
};
use crate::{
    engine::{
        play::{Context, Edge, FIRST_ALLOW, Move, Referee, Work, spend},
        state::{Piece, State, on_step, step_of},
    },
    rules::{Cost, Effect, Expr, Holder, Pick, Place, StepId, Way},
};

/// An action that spends a value and is of no piece, for one owner and value.
#[derive(Debug)]
pub struct KnownAction {
    edge: u32,
    /// Its guard, in two parts.
    range_test: RangeTest,
    rest: Expr,
    /// What it does, if it only sends single pieces from one known step to another.
    transfers: Option<Vec<Transfer>>,
}

#[derive(Debug)]
struct Transfer {
    owner: usize,
    piece: Piece,
    to: StepId,
}

impl Referee<Tables> {
    /// For each action, value and owner; none if that would take too much room or time.
    pub(super) fn known_actions(&self) -> Vec<Vec<KnownAction>> {
        let loose = &self.uses.loose_actions[Cost::Value as usize];
        let size = |&(allow, _): &(usize, bool)| {
            let effects = self.action_of(&self.edges[FIRST_ALLOW as usize + allow]);
            self.core.allows[allow].guard.size() + effects.map_or(0, |it| it.effects.len())
        };
        let (rows, owners) = (self.value_count, self.rules.seats.owners);
        let parts = (rows * owners).saturating_mul(loose.iter().map(size).sum());
        let work = parts.saturating_mul(self.steps.len());
        if work == 0 || work > 100 * MOST_PARTS || parts > MOST_PARTS {
            return vec![];
        }
        let work_out = |value: u8, owner: usize, allow: usize| {
            let edge: &Edge = &self.edges[FIRST_ALLOW as usize + allow];
            let context = Context { value, owner, ..Context::of_edge(self, edge) };
            let transfers = match &self.core.allows[allow].way {
                Way::Action(it) => {
                    it.effects.iter().map(|it| self.transfer(it, &context)).collect()
                }
                _ => None,
            };
            let (range_test, rest) =
                RangeTest::of(&self.for_move(&self.core.allows[allow].guard, &context));
            KnownAction { edge: FIRST_ALLOW + allow as u32, range_test, rest, transfers }
        };
        let of_action = |&(allow, _): &(usize, bool)| {
            let of_value = |value| (0..owners).map(move |owner| work_out(value, owner, allow));
            self.held_values().flat_map(of_value).collect()
        };
        loose.iter().map(of_action).collect()
    }

    fn transfer(&self, effect: &Effect, context: &Context) -> Option<Transfer> {
        let Effect::Send(Holder::Pieces(pieces), place) = effect else { return None };
        let is_known = match place {
            Place::Step(number) => is_of_edge(number),
            Place::From | Place::Free(..) | Place::Track(_) => false,
            Place::Start
            | Place::Reserve
            | Place::Finished
            | Place::Captured
            | Place::Space { .. } => true,
        };
        let is_any_one = matches!(pieces.pick, Pick::Best(Expr::Const(_)));
        (is_known && is_any_one && self.rules.variables.piece_bits() == 0).then_some(())?;
        let [from] = self.steps_meant(pieces, context)?[..] else { return None };
        let (owner, piece) = (self.rules.tracks.steps[from].owner, on_step(0, from));
        Some(Transfer {
            owner,
            piece,
            to: self.step_at(place, owner, piece, &self.start, context)?,
        })
    }

    #[inline(always)]
    fn as_it_is_now<'a>(
        &self,
        action: &'a [KnownAction],
        value: u8,
        state: &State,
    ) -> Option<&'a KnownAction> {
        action.get(
            self.row_of(value, 0)? * self.rules.seats.owners + self.turn_order.owner(state.seat()),
        )
    }

    /// Adds those that are legal.
    #[inline(always)]
    pub(super) fn add_known_actions(&self, state: &State, work: &mut Work) {
        self.shortcuts.actions.iter().for_each(|action| self.add_known_action(action, state, work));
    }

    #[inline(never)]
    fn add_known_action(&self, action: &[KnownAction], state: &State, work: &mut Work) {
        spend(state.turn.hand.len());
        work.make_room(state.turn.hand.len());
        for value in state.turn.hand.distinct() {
            let Some(KnownAction { edge, range_test, rest, .. }) =
                self.as_it_is_now(action, value, state)
            else {
                continue;
            };
            let mut is_legal = range_test.holds(state, self.turn_order.owner(state.seat()));
            work.buffer[work.legal] = Move { edge: *edge, piece: 0, value, count: 1 };
            if !matches!(rest, Expr::Const(1)) {
                is_legal = is_legal
                    && self.holds_of_move(rest, work.buffer[work.legal], state, work.is_trying);
            }
            work.legal += usize::from(is_legal);
        }
    }

    /// Carries out an action by its transfers, and returns whether it has any.
    #[inline(always)]
    pub(super) fn make_transfers(&self, made: Move, state: &mut State, work: &mut Work) -> bool {
        let action = self.shortcuts.actions.iter().find(|it| it[0].edge == made.edge);
        let action = action.and_then(|it| self.as_it_is_now(it, made.value, state));
        let Some(transfers) = action.and_then(|it| it.transfers.as_ref()) else { return false };
        transfers.iter().for_each(|transfer| work.flags.changed |= self.send_one(transfer, state));
        true
    }

    /// Returns whether there was a piece to send.
    #[inline(always)]
    fn send_one(&self, &Transfer { owner, piece, to }: &Transfer, state: &mut State) -> bool {
        let (new, pieces) = (on_step(0, to), &mut state.pieces[self.piece_ranges[owner].clone()]);
        let here = self.steps[step_of(piece)];
        let is_there = match here.on_board {
            true => state.cells[here.crowd as usize + 1 + owner] > 0,
            false => pieces.first() == Some(&piece) || pieces.contains(&piece),
        };
        if !is_there {
            return false;
        } else if new < piece {
            exchange(pieces.iter_mut(), piece, new, |a, b| (a.min(b), a.max(b)));
        } else {
            exchange(pieces.iter_mut().rev(), piece, new, |a, b| (a.max(b), a.min(b)));
        }
        self.count_change(state, owner, piece, new);
        true
    }
}

/// Puts a new piece in and takes an old one out, which comes later in the `order` that the pieces are in.
#[inline(always)]
fn exchange<'a>(
    pieces: impl Iterator<Item = &'a mut Piece>,
    old: Piece,
    mut new: Piece,
    order: impl Fn(Piece, Piece) -> (Piece, Piece),
) {
    for piece in pieces {
        if *piece == old {
            return *piece = new;
        }
        (*piece, new) = order(*piece, new);
    }
}
