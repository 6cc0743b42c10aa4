//! Random play on masks.

use super::{
    clock::Clock,
    masks::{AGAIN, CAPTURES, MAY_END, MaskFall, MaskMove, Masks, TOO_MUCH},
    method::Stop,
    occupancy::{Occupancy, each_step},
};
use crate::{
    engine::{
        play::{Referee, Streams, Work},
        state::{State, on_step},
        table::Tables,
    },
    limits::PLAYERS,
};
use std::cell::Cell;

thread_local! {
    /// It is too large to make afresh for each game.
    static SPARE: Cell<Option<Box<Occupancy>>> = const { Cell::new(None) };
}

impl Referee<Tables> {
    /// Plays on from a throw with an empty hand, for as long as the masks suffice.
    #[inline(never)]
    pub(super) fn play_on_masks(
        &self,
        masks: &Masks,
        state: &mut State,
        streams: &mut Streams,
        clock: &mut Clock,
        work: &mut Work,
    ) -> Stop {
        // Rules that hold up the start of a game are not worth lifting the pieces for.
        let fall = streams.clone().fall(&self.samplers[0]);
        if self.sets_off_a_rule(fall, state.seat(), state) {
            clock.throws += 1;
            return Stop::Throw(streams.fall(&self.samplers[0]));
        }
        let mut occupancy = SPARE.take().unwrap_or_else(Occupancy::empty);
        let stop = match masks.most_steps {
            ..=64 => self.run_on_masks::<1>(masks, &mut occupancy, state, streams, clock, work),
            65..=128 => self.run_on_masks::<2>(masks, &mut occupancy, state, streams, clock, work),
            _ => self.run_on_masks::<4>(masks, &mut occupancy, state, streams, clock, work),
        };
        SPARE.set(Some(occupancy));
        stop
    }

    /// Takes the pieces from the state to the masks.
    #[inline(always)]
    fn lift<const WORDS: usize>(
        &self,
        masks: &Masks,
        occupancy: &mut Occupancy,
        state: &mut State,
    ) {
        for (owner, (side, pieces)) in
            occupancy.sides.iter_mut().zip(&self.piece_ranges).enumerate()
        {
            side.tally = state.tallies[owner];
            for piece in pieces.clone() {
                let step = &masks.steps[state.step(piece)];
                side.put::<WORDS>(
                    &mut occupancy.on_space,
                    step.captured.from,
                    step.captured.from_space,
                );
                (state.cells[step.crowd as usize], state.cells[step.crowd as usize + 1 + owner]) =
                    (0, 0);
            }
        }
    }

    #[inline(always)]
    fn put_back<const WORDS: usize>(
        &self,
        masks: &Masks,
        occupancy: &mut Occupancy,
        state: &mut State,
    ) {
        let mut pieces = state.pieces.iter_mut();
        for (owner, (side, steps)) in
            occupancy.sides.iter_mut().zip(&self.rules.tracks.of_owner).enumerate()
        {
            state.tallies[owner] = side.tally;
            each_step::<WORDS>(std::mem::take(&mut side.occupied), |at| {
                let (id, count) = (steps.start + at, std::mem::take(&mut side.on_step[at]));
                let (crowd, space) = (
                    masks.steps[id].crowd as usize,
                    usize::from(masks.steps[id].captured.from_space),
                );
                (side.on_space[space], occupancy.on_space[space]) = (0, 0);
                state.cells[crowd + 1 + owner] += u16::from(count);
                state.cells[crowd] += u16::from(count);
                for piece in (0..count).zip(&mut pieces) {
                    *piece.1 = on_step(0, id);
                }
            });
        }
    }

    #[inline(never)]
    fn run_on_masks<const WORDS: usize>(
        &self,
        masks: &Masks,
        occupancy: &mut Occupancy,
        state: &mut State,
        streams: &mut Streams,
        clock: &mut Clock,
        work: &mut Work,
    ) -> Stop {
        self.lift::<WORDS>(masks, occupancy, state);
        let (mut own_streams, mut own_clock) = (streams.clone(), *clock);
        let (mut seat, mut turns, mut choices) = (state.seat() % PLAYERS, 0, 0);
        // The last fall, while its turn lasts; and for each seat, the falls known to set off no rule.
        let (mut kept, mut quiet) =
            (state.turn.fall.map_or(usize::MAX, usize::from), [0u64; PLAYERS]);
        let sampler = &self.samplers[0];
        let (stop, value, again) = 'throws: loop {
            if own_clock.is_due() {
                break (Stop::Due, 0, false);
            }
            let (owner, fall) = (self.turn_order.owner(seat), own_streams.fall(sampler));
            let MaskFall { mut value, mut again, has_rules, mut row } = masks.falls[fall % 256];
            own_clock.throws += 1;
            if has_rules && quiet[seat] >> (fall % 64) & 1 == 0 {
                Self::show_tallies(occupancy, state);
                if self.sets_off_a_rule(fall, seat, state) {
                    break (Stop::Throw(fall), 0, false);
                }
                quiet[seat] |= u64::from(masks.rules_ignore_pieces) << (fall % 64);
            }
            kept = fall;
            while value > 0 {
                if !masks.fall_decides_situation {
                    Self::show_tallies(occupancy, state);
                    row = self.mask_row(self.situation_at(fall, seat, state), value);
                }
                let Some(count) = occupancy.list::<WORDS>(masks, owner, usize::from(row) + owner)
                else {
                    break 'throws (Stop::List, value, again);
                };
                if count == 0 {
                    break;
                }
                let index = own_streams.pick(count);
                choices += u64::from(count > 1);
                let (made, side) = (
                    &masks.moves[occupancy.moves[index % 256] as usize],
                    &mut occupancy.sides[owner],
                );
                let sets_off = made.sets_off
                    [side.crowd(&occupancy.on_space, made.to_space).trailing_zeros() as usize % 16];
                own_clock.last_move = own_clock.throws;
                if sets_off & TOO_MUCH != 0 {
                    break 'throws (Stop::Apply(index), value, again);
                }
                side.make::<WORDS>(&mut occupancy.on_space, made);
                (value, row, again) = (made.left, made.row_left, again | (sets_off & AGAIN != 0));
                if sets_off & (MAY_END | CAPTURES) != 0
                    && self.follow_up::<WORDS>(masks, occupancy, state, owner, made, sets_off, work)
                {
                    break 'throws (Stop::End, value, again);
                }
            }
            kept = std::hint::select_unpredictable(again, kept, usize::MAX);
            turns += u64::from(!again);
            seat = self.turn_order.after(seat, again);
        };
        state.turn = self.plain_turn(seat, kept, value, again);
        self.put_back::<WORDS>(masks, occupancy, state);
        (*streams, *clock) = (own_streams, own_clock);
        (work.turns, work.choices) = (work.turns + turns, work.choices + choices);
        stop
    }

    /// Lets conditions be tested in the state, so long as they read tallies and not pieces.
    #[inline(never)]
    fn show_tallies(occupancy: &Occupancy, state: &mut State) {
        state
            .tallies
            .iter_mut()
            .zip(&occupancy.sides)
            .for_each(|(tally, side)| *tally = side.tally);
    }

    /// Makes the captures of a move, and returns whether the game has ended.
    #[inline(never)]
    #[expect(
        clippy::too_many_arguments,
        reason = "they stay apart so that the loop keeps them in registers"
    )]
    fn follow_up<const WORDS: usize>(
        &self,
        masks: &Masks,
        occupancy: &mut Occupancy,
        state: &mut State,
        captor: usize,
        made: &MaskMove,
        sets_off: u8,
        work: &mut Work,
    ) -> bool {
        let mut may_end = sets_off & MAY_END != 0;
        for (owner, (side, steps)) in
            occupancy.sides.iter_mut().zip(&self.rules.tracks.of_owner).enumerate()
        {
            let there = side.on_space[usize::from(made.to_space)];
            if sets_off & CAPTURES == 0 || owner == captor || there == 0 {
                continue;
            }
            work.captures += u64::from(there);
            // The victims may be on different steps, where a track crosses itself.
            let visits = masks.visits[usize::from(made.to_space) * self.piece_ranges.len() + owner];
            each_step::<WORDS>(side.among(&visits), |step| {
                let captured = &masks.steps[steps.start + step].captured;
                (0..side.on_step[step])
                    .for_each(|_| side.make::<WORDS>(&mut occupancy.on_space, captured));
                may_end |= captured.tally != 0;
            });
        }
        let tallies = occupancy.sides[..self.piece_ranges.len()].iter().map(|side| side.tally);
        may_end && self.passes_a_gate(tallies) && {
            Self::show_tallies(occupancy, state);
            (0..self.rules.seats.count).any(|seat| {
                self.core
                    .endings
                    .iter()
                    .any(|ending| self.holds_for(&ending.condition, state, seat))
            })
        }
    }
}
