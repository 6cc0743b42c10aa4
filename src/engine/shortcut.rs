//! Makes a move by what is known of its sequel, without running any rule.

use super::{
    Edge, Engine, Piece, Sort, State, Work,
    eval::bits,
    sequel::{Marks, Parting, Sequel, Shortcut},
    state::{on_step, step_of},
    table::crowd_at,
};
use crate::rules::Whose;

static ONLY_TRAVELS: Shortcut = Shortcut {
    marks: Marks::KEPT,
    sent: None,
    again: false,
    enemy_marks: Marks::KEPT,
    captured: None,
    parting: Parting::Nothing,
};

impl Engine {
    #[inline(always)]
    pub(super) fn sequel_of(&self, edge: &Edge, state: &State, owner: usize) -> Option<&Sequel> {
        let crowd = crowd_at(&state.cells, self.steps[usize::from(edge.to)].crowd, owner);
        let sequel = self.table.sequels[edge.plan as usize][crowd].as_deref()?;
        (!sequel.only_on_those_left || !self.leaves_nobody(edge, state, owner)).then_some(sequel)
    }

    #[inline(always)]
    fn leaves_nobody(&self, edge: &Edge, state: &State, owner: usize) -> bool {
        let cell = self.steps[usize::from(edge.from)].crowd as usize;
        state.cells[cell] == state.cells[cell + 1 + owner]
    }

    /// The shortcut of a sequel, if it holds for a piece's move.
    #[inline(always)]
    pub(super) fn shortcut_for<'a>(
        &self,
        sequel: Option<&'a Sequel>,
        edge: &Edge,
        piece: usize,
        state: &State,
    ) -> Option<&'a Shortcut> {
        let shortcut = sequel.map_or(Some(&ONLY_TRAVELS), |sequel| sequel.shortcut.as_ref())?;
        let holds = self.is_alone(state, piece)
            && (shortcut.parting != Parting::Unknown
                || self.leaves_nobody(edge, state, self.owner_of(piece)));
        holds.then_some(shortcut)
    }

    /// Makes a move by its shortcut. The piece is left out of order; any that it meets may be, and are noted.
    #[inline(always)]
    pub(super) fn take_shortcut(
        &self,
        shortcut: &Shortcut,
        edge: &Edge,
        piece: usize,
        state: &mut State,
        work: &mut Work,
    ) {
        let (old, owner) = (state.pieces[piece], self.owner_of(piece));
        let to = match &shortcut.sent {
            Some(place) => self.off_course(place, owner, old),
            None if edge.sort == Sort::Action => step_of(old),
            None => usize::from(edge.to),
        };
        let new = on_step(shortcut.marks.put_on(old), to);
        self.replace(state, piece, owner, new);
        state.turn.again |= shortcut.again;
        work.flags.changed |=
            shortcut.sent.is_some() | ((old ^ new) & self.uses.watched_marks != 0);
        if let Parting::Released(marks) = shortcut.parting {
            self.part(marks, edge, owner, state, work);
        }
        if shortcut.captured.is_some() || shortcut.enemy_marks != Marks::KEPT {
            self.strike(shortcut, self.steps[to].crowd as usize, owner, state, work);
        }
    }

    #[inline(never)]
    fn part(
        &self,
        enemy_marks: Marks,
        edge: &Edge,
        owner: usize,
        state: &mut State,
        work: &mut Work,
    ) {
        let cell = self.steps[usize::from(edge.from)].crowd;
        let has_returned = self.steps[usize::from(edge.to)].crowd == cell;
        if state.cells[cell as usize + 1 + owner] == u16::from(has_returned) {
            self.strike(
                &Shortcut { enemy_marks, ..Shortcut::default() },
                cell as usize,
                owner,
                state,
                work,
            );
        }
    }

    /// Does what a shortcut does to the enemies that a cell counts.
    #[inline(never)]
    fn strike(
        &self,
        shortcut: &Shortcut,
        cell: usize,
        owner: usize,
        state: &mut State,
        work: &mut Work,
    ) {
        for enemy in bits(self.owner_masks[owner][Whose::Enemy as usize]) {
            let (mut next, met) = (self.piece_ranges[enemy].start, state.cells[cell + 1 + enemy]);
            for _ in 0..met {
                next = 1 + self.strike_next(shortcut, cell, next, state, work);
            }
            match met {
                0 => {}
                1 => self.settle(state, next - 1, enemy),
                _ => work.flags.unsorted |= 1 << enemy,
            }
        }
    }

    /// Returns the piece that it struck: the first that the cell counts, from `next` on.
    #[inline(never)]
    fn strike_next(
        &self,
        shortcut: &Shortcut,
        cell: usize,
        next: usize,
        state: &mut State,
        work: &mut Work,
    ) -> usize {
        let enemy = self.owner_of(next);
        let is_met = |&it: &Piece| self.steps[step_of(it)].crowd as usize == cell;
        let piece = next + state.pieces[next..].iter().position(is_met).unwrap_or(0);
        let old = state.pieces[piece];
        let sent = shortcut.captured.as_ref().map(|place| self.off_course(place, enemy, old));
        let new = on_step(shortcut.enemy_marks.put_on(old), sent.unwrap_or(step_of(old)));
        self.replace(state, piece, enemy, new);
        work.captures += u64::from(sent.is_some());
        work.flags.changed |= sent.is_some() | ((old ^ new) & self.uses.watched_marks != 0);
        piece
    }
}
