//! The effects that change whose a piece is, or put all the pieces back.

use super::{
    context::Context,
    referee::Referee,
    shortcuts::Shortcuts,
    work::{Happening, Work},
};
use crate::{
    engine::state::{State, on_step},
    rules::Zone,
};

impl<S: Shortcuts> Referee<S> {
    /// The player's copies take the places of another's, or else come out where their kind starts.
    #[inline(never)]
    pub(super) fn take_control(
        &self,
        kind: usize,
        state: &mut State,
        context: &Context,
        work: &mut Work,
    ) {
        let (tracks, owner) = (&self.rules.tracks, context.owner);
        let all = (0..state.pieces.len())
            .filter(|&it| self.rules.variables.kind.get(state.pieces[it]) as usize == kind);
        let (dormant, out): (Vec<usize>, Vec<usize>) =
            all.partition(|&it| self.is_dormant(state, it));
        if out.iter().any(|&it| self.owner_of(it) == owner) {
            return;
        }
        for (at, own) in dormant.into_iter().filter(|&it| self.owner_of(it) == owner).enumerate() {
            let start = self.rules.kinds[kind].starts[owner][at];
            let new = match out.get(at) {
                None if out.is_empty() => self.new_piece(kind, start),
                None => break,
                Some(&other) => {
                    self.split_stack(state, other, work);
                    let (old, from, holder) =
                        (state.pieces[other], state.step(other), self.owner_of(other));
                    self.replace(
                        state,
                        other,
                        holder,
                        self.new_piece(kind, tracks.captured(holder)),
                    );
                    let to = match tracks.steps[from].zone {
                        Zone::Board(space) => {
                            tracks.step_up_to(owner, space, tracks.visit_of(from), Some(start))
                        }
                        Zone::Finished => Some(tracks.finished(owner)),
                        Zone::Reserve | Zone::Captured => None,
                    };
                    on_step(old, to.unwrap_or(start))
                }
            };
            self.replace(state, own, owner, new);
        }
        work.note(|| Happening::Controls { seat: context.seat, kind });
        (work.flags.unsorted, work.flags.changed) = (u32::MAX, true);
    }

    #[inline(never)]
    pub(super) fn take_back(&self, state: &mut State, work: &mut Work) {
        let Some(pieces) = self.before_moves(state) else { return };
        self.set_pieces(state, pieces);
        self.forget_before_moves(state);
        work.note(|| Happening::TakenBack);
        work.flags.changed = true;
    }
}
