//! Makes a move by what is known of its consequences, running as few rules as it can.

use super::{
    consequences::{Changes, Consequences, Marks, Parting},
    crowds::crowd_at,
    tables::Tables,
};
use crate::{
    engine::{
        play::{Context, Edge, Mode, Move, Referee, Sort, Unsettled, Work},
        state::{Piece, State, bits, on_step, step_of},
    },
    rules::{Triggers, Whose},
};

static ONLY_TRAVELS: Changes = Changes {
    marks: Marks::KEPT,
    sent: None,
    again: false,
    enemy_marks: Marks::KEPT,
    captured: None,
    parting: Parting::Nothing,
};

static NO_RULES: Triggers = Triggers::NONE;

impl Referee<Tables> {
    #[inline(always)]
    pub(super) fn make_by_table(
        &self,
        state: &mut State,
        made: Move,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        let (edge, piece) = (self.edge(made), usize::from(made.piece));
        let owner = self.owner_of(piece);
        let consequences = self.consequences_of(edge, state, owner);
        if work.mode == Mode::RuleByRule {
            return self.make_by_some_rules(state, made, consequences, work);
        } else if consequences.is_none() && self.is_alone(state, piece) {
            self.relocate(state, piece, owner, usize::from(edge.to));
        } else if let Some(changes) = self.changes_for(consequences, edge, piece, state) {
            self.make_changes(changes, edge, piece, state, work);
        } else {
            return self.make_by_some_rules(state, made, consequences, work);
        }
        self.settle(state, piece, owner);
        self.restore_order(state, work);
        Ok(())
    }

    #[inline(never)]
    fn make_by_some_rules(
        &self,
        state: &mut State,
        made: Move,
        consequences: Option<&Consequences>,
        work: &mut Work,
    ) -> Result<(), Unsettled> {
        let rules = match work.mode {
            Mode::RuleByRule => &self.core.triggers,
            Mode::Fastest => consequences.map_or(&NO_RULES, |consequences| &consequences.rules),
        };
        if work.mode == Mode::Fastest && self.make_transfers(made, state, work) {
            self.restore_order(state, work);
            return Ok(());
        }
        self.make_by_rules(state, made, rules, work)
    }

    #[inline(always)]
    pub(super) fn try_by_table(
        &self,
        state: &mut State,
        context: &mut Context,
        work: &mut Work,
    ) -> bool {
        let (edge, piece) = (context.edge, context.piece);
        let consequences = self.consequences_of(edge, state, context.owner);
        let Some(changes) = self.changes_for(consequences, edge, piece, state) else {
            return self.try_by_rules(state, context, work);
        };
        self.make_changes(changes, edge, piece, state, work);
        (context.to, context.has_captured) = (state.step(piece), changes.captured.is_some());
        true
    }

    #[inline(always)]
    fn consequences_of(&self, edge: &Edge, state: &State, owner: usize) -> Option<&Consequences> {
        let crowd = crowd_at(&state.cells, self.steps[usize::from(edge.to)].crowd, owner);
        let consequences =
            self.shortcuts.moves.consequences[edge.plan as usize][crowd].as_deref()?;
        (!consequences.only_on_those_left || !self.leaves_nobody(edge, state, owner))
            .then_some(consequences)
    }

    #[inline(always)]
    fn leaves_nobody(&self, edge: &Edge, state: &State, owner: usize) -> bool {
        let cell = self.steps[usize::from(edge.from)].crowd as usize;
        state.cells[cell] == state.cells[cell + 1 + owner]
    }

    /// The known changes, if they hold for a piece's move.
    #[inline(always)]
    fn changes_for<'a>(
        &self,
        consequences: Option<&'a Consequences>,
        edge: &Edge,
        piece: usize,
        state: &State,
    ) -> Option<&'a Changes> {
        let changes = consequences
            .map_or(Some(&ONLY_TRAVELS), |consequences| consequences.changes.as_ref())?;
        let holds = self.is_alone(state, piece)
            && (changes.parting != Parting::Unknown
                || self.leaves_nobody(edge, state, self.owner_of(piece)));
        holds.then_some(changes)
    }

    /// Makes a move by its known changes. The piece is left out of order; any that it meets may be, and are noted.
    #[inline(always)]
    fn make_changes(
        &self,
        changes: &Changes,
        edge: &Edge,
        piece: usize,
        state: &mut State,
        work: &mut Work,
    ) {
        let (old, owner) = (state.pieces[piece], self.owner_of(piece));
        let to = match &changes.sent {
            Some(place) => self.off_course(place, owner, old),
            None if edge.sort == Sort::Action => step_of(old),
            None => usize::from(edge.to),
        };
        let new = on_step(changes.marks.put_on(old), to);
        self.replace(state, piece, owner, new);
        state.turn.again |= changes.again;
        work.flags.changed |= changes.sent.is_some() | ((old ^ new) & self.uses.watched_marks != 0);
        if let Parting::Released(marks) = changes.parting {
            self.release_enemies(marks, edge, owner, state, work);
        }
        if changes.captured.is_some() || changes.enemy_marks != Marks::KEPT {
            self.change_enemies(changes, self.steps[to].crowd as usize, owner, state, work);
        }
    }

    #[inline(never)]
    fn release_enemies(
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
            self.change_enemies(
                &Changes { enemy_marks, ..Changes::default() },
                cell as usize,
                owner,
                state,
                work,
            );
        }
    }

    /// Makes the changes to the enemies that a cell counts.
    #[inline(never)]
    fn change_enemies(
        &self,
        changes: &Changes,
        cell: usize,
        owner: usize,
        state: &mut State,
        work: &mut Work,
    ) {
        for enemy in bits(self.owner_masks[owner][Whose::Enemy as usize]) {
            let (mut next, met) = (self.piece_ranges[enemy].start, state.cells[cell + 1 + enemy]);
            for _ in 0..met {
                next = 1 + self.change_next_enemy(changes, cell, next, state, work);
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
    fn change_next_enemy(
        &self,
        changes: &Changes,
        cell: usize,
        next: usize,
        state: &mut State,
        work: &mut Work,
    ) -> usize {
        let enemy = self.owner_of(next);
        let is_met = |&it: &Piece| self.steps[step_of(it)].crowd as usize == cell;
        let piece = next + state.pieces[next..].iter().position(is_met).unwrap_or(0);
        let old = state.pieces[piece];
        let sent = changes.captured.as_ref().map(|place| self.off_course(place, enemy, old));
        let new = on_step(changes.enemy_marks.put_on(old), sent.unwrap_or(step_of(old)));
        self.replace(state, piece, enemy, new);
        work.captures += u64::from(sent.is_some());
        work.flags.changed |= sent.is_some() | ((old ^ new) & self.uses.watched_marks != 0);
        piece
    }
}
