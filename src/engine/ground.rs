//! Works out at load what rules say of steps that depend only on the move, as in `enemy men in step value`.

use super::{
    Edge, Engine, Move, Piece, State, Work,
    edges::FIRST_ALLOW,
    effort::spend,
    eval::{Context, bits},
    facts::is_of_edge,
    glance::Glance,
    select::regions_of,
    state::{on_step, step_of},
};
use crate::rules::{
    Bounds, Cost, Effect, Expr, Holder, Op, Pick, Place, Region, Selector, StepId, Way, Without,
};

/// The most parts of conditions that are worth copying for each move or value.
pub const MOST_PARTS: usize = 100_000;
/// Beyond this many steps, counting along the track is quicker than asking about each.
const MOST_STEPS: usize = 8;

/// An action that spends a value and is of no piece, for one owner and value.
#[derive(Debug)]
pub struct Grounded {
    edge: u32,
    /// Its guard, in two parts.
    glance: Glance,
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

impl Engine {
    /// A condition as it is for the move of a context.
    pub(super) fn grounded(&self, condition: &Expr, context: &Context) -> Expr {
        condition.reduce(&mut |part| match part {
            _ if is_of_edge(part) => Some(Expr::Const(self.number(part, &self.start, context))),
            Expr::Binary(Op::Less, sides) => {
                let [Expr::Const(0), Expr::Count(pieces)] = &**sides else { return None };
                let is_occupied = |step: StepId| {
                    let (here, owner) = (self.steps[step], self.rules.tracks.steps[step].owner);
                    let (cell, bounds) = (here.crowd + 1 + owner as u32, Bounds::new(1, i32::MAX));
                    here.on_board.then_some(Expr::CellIn { cell, per_owner: false, bounds })
                };
                let steps = self.steps_meant(pieces, context).filter(|_| pieces.is_plain())?;
                Some(Expr::or(steps.into_iter().map(is_occupied).collect::<Option<Vec<_>>>()?))
            }
            _ => None,
        })
    }

    /// The steps that a selector takes pieces from, if they are few and nothing else decides.
    fn steps_meant(&self, pieces: &Selector, context: &Context) -> Option<Vec<StepId>> {
        let is_by_steps =
            pieces.fields.is_empty() && pieces.test.is_none() && pieces.without == Without::Nothing;
        (self.uses.plain_tracks && is_by_steps).then_some(())?;
        let (fixed, others) = regions_of(pieces);
        let [least, most] = match others {
            [] => [i32::MIN, i32::MAX],
            [(Region::Steps(ends), true)] if ends.iter().all(is_of_edge) => {
                self.ends_of(ends, &self.start, context)
            }
            _ => return None,
        };
        let owners = bits(self.selected_owners(pieces, context));
        let steps: Vec<StepId> = owners
            .flat_map(|owner| self.rules.tracks.of_owner[owner].clone())
            .filter(|&step| (least..=most).contains(&i32::from(self.steps[step].number)))
            .filter(|&step| fixed.is_none_or(|steps| steps[step]))
            .take(MOST_STEPS + 1)
            .collect();
        (steps.len() <= MOST_STEPS).then_some(steps)
    }

    /// For each action, value and owner; none if that would take too much room or time.
    pub(super) fn grounded_actions(&self) -> Vec<Vec<Grounded>> {
        let loose = &self.uses.loose_actions[Cost::Value as usize];
        let size = |&(allow, _): &(usize, bool)| {
            let effects = self.action_of(&self.edges[FIRST_ALLOW as usize + allow]);
            self.core.allows[allow].guard.size() + effects.map_or(0, |it| it.effects.len())
        };
        let (rows, owners) = (self.value_count, self.rules.seats.owners);
        let work = rows * owners * loose.iter().map(size).sum::<usize>() * self.steps.len();
        if work == 0 || work > 100 * MOST_PARTS || work / self.steps.len() > MOST_PARTS {
            return vec![];
        }
        let ground = |value: u8, owner: usize, allow: usize| {
            let edge: &Edge = &self.edges[FIRST_ALLOW as usize + allow];
            let context = Context { value, owner, ..Context::of_edge(self, edge) };
            let transfers = match &self.core.allows[allow].way {
                Way::Action(it) => {
                    it.effects.iter().map(|it| self.transfer(it, &context)).collect()
                }
                _ => None,
            };
            let (glance, rest) =
                Glance::of(&self.grounded(&self.core.allows[allow].guard, &context));
            Grounded { edge: FIRST_ALLOW + allow as u32, glance, rest, transfers }
        };
        let of_action = |&(allow, _): &(usize, bool)| {
            let of_value = |value| (0..owners).map(move |owner| ground(value, owner, allow));
            self.values().flat_map(of_value).collect()
        };
        loose.iter().map(of_action).collect()
    }

    fn transfer(&self, effect: &Effect, context: &Context) -> Option<Transfer> {
        let Effect::Send(Holder::Pieces(pieces), place) = effect else { return None };
        let is_known = match place {
            Place::Step(number) => is_of_edge(number),
            Place::From | Place::Track(_) => false,
            _ => true,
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
        action: &'a [Grounded],
        value: u8,
        state: &State,
    ) -> Option<&'a Grounded> {
        action.get(self.row_of(value, 0)? * self.rules.seats.owners + self.rota.owner(state.seat()))
    }

    /// Adds those that are legal.
    #[inline(always)]
    pub(super) fn add_grounded_actions(&self, state: &State, work: &mut Work) {
        self.grounded.iter().for_each(|action| self.add_grounded(action, state, work));
    }

    #[inline(never)]
    fn add_grounded(&self, action: &[Grounded], state: &State, work: &mut Work) {
        spend(state.turn.hand.len());
        work.make_room(state.turn.hand.len());
        for value in state.turn.hand.distinct() {
            let Some(Grounded { edge, glance, rest, .. }) = self.as_it_is_now(action, value, state)
            else {
                continue;
            };
            let mut is_legal = glance.holds(state, self.rota.owner(state.seat()));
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
        let action = self.grounded.iter().find(|it| it[0].edge == made.edge);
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
