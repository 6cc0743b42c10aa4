//! Random play on masks: each side is the set of steps that it occupies.

use super::{
    Engine, State, Streams, Work,
    masks::{AGAIN, CAPTURES, Hop, Look, MAY_END, Masks, Roll, STEPS, TOO_MUCH},
    pace::Stop,
    random::Clock,
    state::on_step,
    table::crowd_bit,
};
use crate::limits::PLAYERS;

/// Where the pieces are during a sprint; empty between sprints. Its sizes let a byte index it unchecked.
#[derive(Clone, Debug)]
pub(super) struct Field {
    sides: [Side; PLAYERS],
    on_space: [u8; 256],
    /// The hops that are legal.
    moves: [u32; 256],
}

#[derive(Clone, Copy, Debug)]
struct Side {
    occupied: [u64; 4],
    tally: u64,
    on_step: [u8; STEPS],
    on_space: [u8; 256],
}

/// `WORDS` is how many words a side's mask needs: 1, 2 or 4.
impl Side {
    /// The crowd on a space, as its one bit.
    #[inline(always)]
    fn crowd(&self, all: &[u8; 256], space: u8) -> u16 {
        crowd_bit(self.on_space[usize::from(space)].into(), all[usize::from(space)].into())
    }

    #[inline(always)]
    fn put<const WORDS: usize>(&mut self, all: &mut [u8; 256], step: u8, space: u8) {
        self.on_step[usize::from(step)] += 1;
        self.occupied[usize::from(step / 64) % WORDS] |= 1 << (step % 64);
        self.on_space[usize::from(space)] += 1;
        all[usize::from(space)] += 1;
    }

    #[inline(always)]
    fn make<const WORDS: usize>(&mut self, all: &mut [u8; 256], hop: &Hop) {
        self.on_step[usize::from(hop.from)] -= 1;
        self.occupied[usize::from(hop.from / 64) % WORDS] ^=
            u64::from(self.on_step[usize::from(hop.from)] == 0) << (hop.from % 64);
        self.on_space[usize::from(hop.from_space)] -= 1;
        all[usize::from(hop.from_space)] -= 1;
        self.put::<WORDS>(all, hop.to, hop.to_space);
        self.tally = self.tally.wrapping_add(hop.tally);
    }

    /// The occupied steps that are also in a mask.
    #[inline(always)]
    fn among(&self, mask: &[u64; 4]) -> [u64; 4] {
        std::array::from_fn(|word| self.occupied[word] & mask[word])
    }
}

/// Visits the steps of a mask in rising order.
#[inline(always)]
fn each_step<const WORDS: usize>(steps: [u64; 4], mut visit: impl FnMut(usize)) {
    for (word, mut mask) in steps.into_iter().enumerate().take(WORDS) {
        while mask != 0 {
            visit(64 * word + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    }
}

impl Field {
    #[cold]
    fn empty() -> Box<Field> {
        let side = Side { occupied: [0; 4], tally: 0, on_step: [0; STEPS], on_space: [0; 256] };
        Box::new(Field { sides: [side; PLAYERS], on_space: [0; 256], moves: [0; 256] })
    }

    /// Lists the legal hops of a row, and counts them; none if a rule must be asked.
    #[inline(always)]
    fn list<const WORDS: usize>(
        &mut self,
        masks: &Masks,
        owner: usize,
        row: usize,
    ) -> Option<usize> {
        let (looks, mut count) = (&masks.looks[row], 0);
        each_step::<WORDS>(self.sides[owner].among(&masks.movable[owner]), |step| {
            let look = &looks[step];
            if look.to_ask == 0 {
                self.moves[count % 256] = look.first_hop;
                count += usize::from(
                    self.sides[owner].crowd(&self.on_space, look.space) & look.legal != 0,
                );
            } else {
                std::hint::cold_path();
                count = self.list_several(&masks.hops, look, owner, count);
            }
        });
        (count < self.moves.len()).then_some(count)
    }

    /// Adds to `count` legal hops, and returns the new count: too large a one if a rule must be asked.
    #[inline(never)]
    fn list_several(&mut self, hops: &[Hop], look: &Look, owner: usize, mut count: usize) -> usize {
        let (side, mut unsure) = (&self.sides[owner % PLAYERS], 0);
        let hops = &hops[look.first_hop as usize..][..usize::from(look.to_ask)];
        for (hop, index) in hops.iter().zip(look.first_hop..) {
            let crowd = side.crowd(&self.on_space, hop.to_space);
            self.moves[count % 256] = index;
            count += usize::from(crowd & hop.legal != 0);
            unsure |= crowd & hop.unsure;
        }
        if unsure == 0 { count } else { self.moves.len() }
    }
}

impl Engine {
    /// Plays on from a throw with an empty hand, for as long as the masks suffice.
    #[inline(never)]
    pub(super) fn sprint(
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
        let mut field = work.field.take().unwrap_or_else(Field::empty);
        let stop = match masks.most_steps {
            ..=64 => self.run_on_masks::<1>(masks, &mut field, state, streams, clock, work),
            65..=128 => self.run_on_masks::<2>(masks, &mut field, state, streams, clock, work),
            _ => self.run_on_masks::<4>(masks, &mut field, state, streams, clock, work),
        };
        work.field = Some(field);
        stop
    }

    /// Takes the pieces from the state to the field.
    #[inline(always)]
    fn lift<const WORDS: usize>(&self, masks: &Masks, field: &mut Field, state: &mut State) {
        for (owner, (side, pieces)) in field.sides.iter_mut().zip(&self.piece_ranges).enumerate() {
            side.tally = state.tallies[owner];
            for piece in pieces.clone() {
                let step = &masks.steps[state.step(piece)];
                side.put::<WORDS>(
                    &mut field.on_space,
                    step.captured.from,
                    step.captured.from_space,
                );
                (state.cells[step.crowd as usize], state.cells[step.crowd as usize + 1 + owner]) =
                    (0, 0);
            }
        }
    }

    #[inline(always)]
    fn put_back<const WORDS: usize>(&self, masks: &Masks, field: &mut Field, state: &mut State) {
        let mut pieces = state.pieces.iter_mut();
        for (owner, (side, steps)) in
            field.sides.iter_mut().zip(&self.rules.tracks.of_owner).enumerate()
        {
            state.tallies[owner] = side.tally;
            each_step::<WORDS>(std::mem::take(&mut side.occupied), |at| {
                let (id, count) = (steps.start + at, std::mem::take(&mut side.on_step[at]));
                let (crowd, space) = (
                    masks.steps[id].crowd as usize,
                    usize::from(masks.steps[id].captured.from_space),
                );
                (side.on_space[space], field.on_space[space]) = (0, 0);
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
        field: &mut Field,
        state: &mut State,
        streams: &mut Streams,
        clock: &mut Clock,
        work: &mut Work,
    ) -> Stop {
        self.lift::<WORDS>(masks, field, state);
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
            let (owner, fall) = (self.rota.owner(seat), own_streams.fall(sampler));
            let Roll { mut value, mut again, has_rules, mut row } = masks.falls[fall % 256];
            own_clock.throws += 1;
            if has_rules && quiet[seat] >> (fall % 64) & 1 == 0 {
                Engine::show_tallies(field, state);
                if self.sets_off_a_rule(fall, seat, state) {
                    break (Stop::Throw(fall), 0, false);
                }
                quiet[seat] |= u64::from(masks.rules_ignore_pieces) << (fall % 64);
            }
            kept = fall;
            while value > 0 {
                if !masks.fall_decides_situation {
                    Engine::show_tallies(field, state);
                    row = self.mask_row(self.situation_at(fall, seat, state), value);
                }
                let Some(count) = field.list::<WORDS>(masks, owner, usize::from(row) + owner)
                else {
                    break 'throws (Stop::List, value, again);
                };
                if count == 0 {
                    break;
                }
                let index = own_streams.pick(count);
                choices += u64::from(count > 1);
                let (hop, side) =
                    (&masks.hops[field.moves[index % 256] as usize], &mut field.sides[owner]);
                let sets_off = hop.sets_off
                    [side.crowd(&field.on_space, hop.to_space).trailing_zeros() as usize % 16];
                own_clock.last_move = own_clock.throws;
                if sets_off & TOO_MUCH != 0 {
                    break 'throws (Stop::Apply(index), value, again);
                }
                side.make::<WORDS>(&mut field.on_space, hop);
                (value, row, again) = (hop.left, hop.row_left, again | (sets_off & AGAIN != 0));
                if sets_off & (MAY_END | CAPTURES) != 0
                    && self.follow_up::<WORDS>(masks, field, state, owner, hop, sets_off, work)
                {
                    break 'throws (Stop::End, value, again);
                }
            }
            kept = std::hint::select_unpredictable(again, kept, usize::MAX);
            turns += u64::from(!again);
            seat = self.rota.after(seat, again);
        };
        state.turn = self.plain_turn(seat, kept, value, again);
        self.put_back::<WORDS>(masks, field, state);
        (*streams, *clock) = (own_streams, own_clock);
        (work.turns, work.choices) = (work.turns + turns, work.choices + choices);
        stop
    }

    /// Lets conditions be tested in the state, so long as they read tallies and not pieces.
    #[inline(never)]
    fn show_tallies(field: &Field, state: &mut State) {
        state.tallies.iter_mut().zip(&field.sides).for_each(|(tally, side)| *tally = side.tally);
    }

    /// Makes the captures of a hop, and returns whether the game has ended.
    #[inline(never)]
    #[expect(
        clippy::too_many_arguments,
        reason = "they stay apart so that the loop keeps them in registers"
    )]
    fn follow_up<const WORDS: usize>(
        &self,
        masks: &Masks,
        field: &mut Field,
        state: &mut State,
        captor: usize,
        hop: &Hop,
        sets_off: u8,
        work: &mut Work,
    ) -> bool {
        let mut may_end = sets_off & MAY_END != 0;
        for (owner, (side, steps)) in
            field.sides.iter_mut().zip(&self.rules.tracks.of_owner).enumerate()
        {
            let there = side.on_space[usize::from(hop.to_space)];
            if sets_off & CAPTURES == 0 || owner == captor || there == 0 {
                continue;
            }
            work.captures += u64::from(there);
            // The victims may be on different steps, where a track crosses itself.
            let visits = masks.visits[usize::from(hop.to_space) * self.piece_ranges.len() + owner];
            each_step::<WORDS>(side.among(&visits), |step| {
                let captured = &masks.steps[steps.start + step].captured;
                (0..side.on_step[step])
                    .for_each(|_| side.make::<WORDS>(&mut field.on_space, captured));
                may_end |= captured.tally != 0;
            });
        }
        let tallies = field.sides[..self.piece_ranges.len()].iter().map(|side| side.tally);
        may_end && self.might_end(tallies) && {
            Engine::show_tallies(field, state);
            (0..self.rules.seats.count).any(|seat| {
                self.core
                    .endings
                    .iter()
                    .any(|ending| self.holds_for(&ending.condition, state, seat))
            })
        }
    }
}
