//! Whose marks and counters a rule means, and which players.

use super::{context::Context, referee::Referee, shortcuts::Shortcuts};
use crate::{
    engine::state::{State, bits},
    rules::{Holder, Per, Spot, VarId, Who, Whose},
};

impl<S: Shortcuts> Referee<S> {
    #[inline]
    pub(super) fn variable(
        &self,
        id: VarId,
        holder: &Holder,
        state: &State,
        context: &Context,
    ) -> i32 {
        let variable = &self.rules.variables.all[id];
        let mut sum = 0;
        match holder {
            Holder::Piece | Holder::It | Holder::Victim => {
                sum = variable.field.get(state.pieces[piece_held(holder, context)]) as i32
            }
            Holder::Player(Who::Relative(Whose::Own)) if variable.per == Per::Player => {
                sum = i32::from(state.cells[variable.cell + context.owner])
            }
            Holder::Pieces(selector) => self.select_while(selector, state, context, &mut |piece| {
                sum += variable.field.get(state.pieces[piece]) as i32;
                true
            }),
            Holder::Player(_) | Holder::SpaceAt(_) | Holder::Space(_) | Holder::Game => self
                .cells_of(id, holder, state, context)
                .for_each(|cell| sum += i32::from(state.cells[cell])),
        }
        sum
    }

    /// Where a variable is kept for a holder that is not a piece.
    pub(super) fn cells_of(
        &self,
        id: VarId,
        holder: &Holder,
        state: &State,
        context: &Context,
    ) -> impl Iterator<Item = usize> + use<S> {
        let variable = &self.rules.variables.all[id];
        let (first, mask) = match holder {
            Holder::Player(who) if variable.per == Per::Team => (
                0,
                bits(self.seats(*who, state, context))
                    .fold(0, |mask, seat| mask | 1 << self.rules.seats.side[seat]),
            ),
            Holder::Player(who) if variable.per == Per::Seat => {
                (0, self.seats(*who, state, context))
            }
            Holder::Player(who) => (
                0,
                bits(self.seats(*who, state, context))
                    .fold(0, |mask, seat| mask | 1 << self.rules.seats.owner[seat]),
            ),
            Holder::SpaceAt(spot) => self.rules.tracks.steps[context.step(*spot, state)]
                .space()
                .map_or((0, 0), |space| (space, 1)),
            Holder::Space(space) => (*space, 1),
            Holder::Game => (0, 1),
            Holder::Piece | Holder::It | Holder::Victim | Holder::Pieces(_) => {
                unreachable!("a piece keeps its own marks and counters")
            }
        };
        let first = variable.cell + first;
        bits(mask).map(move |index| first + index)
    }

    /// The seats meant, one bit each.
    pub(in crate::engine) fn seats(&self, who: Who, state: &State, context: &Context) -> u32 {
        let seats = &self.rules.seats;
        let those = |test: &dyn Fn(usize) -> bool| {
            (0..seats.count).filter(|&seat| test(seat)).map(|seat| 1 << seat).sum()
        };
        let is_friend = |seat: usize| seats.side[seat] == seats.side[context.seat];
        match who {
            Who::Relative(Whose::Own) => 1 << context.seat,
            Who::Relative(whose) if seats.count == seats.owners => {
                self.owner_masks[context.seat][whose as usize]
            }
            Who::Relative(Whose::Enemy) => those(&|seat| !is_friend(seat)),
            Who::Relative(Whose::Partner) => those(&|seat| is_friend(seat) && seat != context.seat),
            Who::Relative(Whose::Team) => those(&is_friend),
            Who::Relative(Whose::Anyone) => those(&|_| true),
            Who::Next => 1 << self.next_seat(state, context.seat),
            Who::Seat(seat) => those(&|other| other == seat),
            Who::OwnerOf(spot) => {
                let owner =
                    self.owner_of(if spot == Spot::It { context.it } else { context.victim });
                those(&|seat| seats.owner[seat] == owner)
            }
        }
    }
}

#[inline]
pub fn piece_held(holder: &Holder, context: &Context) -> usize {
    match holder {
        Holder::It => context.it,
        Holder::Victim => context.victim,
        Holder::Piece => context.piece,
        Holder::Pieces(_)
        | Holder::Player(_)
        | Holder::SpaceAt(_)
        | Holder::Space(_)
        | Holder::Game => unreachable!("it is not one piece"),
    }
}
