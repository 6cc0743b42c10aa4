//! Random play where each player has one piece, and so needs no mask: a fall and a step give the legal moves.

use super::{
    clock::Clock,
    fill_masks::reads_tally,
    masks::{AGAIN, CAPTURES, MAY_END, MaskMove, Masks, TOO_MUCH},
    method::Stop,
};
use crate::{
    engine::{
        play::{Referee, Streams, Work},
        state::{State, step_of},
        table::Tables,
    },
    limits::PLAYERS,
};

#[derive(Debug)]
pub struct OnePiece {
    /// For each situation, step and fall. Each step has `1 << shift`.
    entries: Vec<Entry>,
    shift: u32,
    plain_moves: Vec<PlainMove>,
}

/// What a fall lets a piece do.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
struct Entry {
    /// Its share of the plain moves, which are its legal moves unless there is doubt.
    first: u16,
    count: u8,
    doubt: Doubt,
    is_choice: bool,
    ends_turn: bool,
    /// Who throws next, unless the move earns another throw.
    next: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    #[default]
    Never,
    /// If the fall sets off a rule.
    IfRuled,
    /// That, or if a piece is where one of the plain moves ends.
    IfOccupied,
    Always,
}

/// What is needed of a move that sets nothing off. There is one for each move.
#[derive(Clone, Copy, Debug)]
struct PlainMove {
    /// The first entry of the step that it reaches.
    to: u32,
    from_space: u8,
    to_space: u8,
    /// For each number of pieces met, one bit: it sets nothing off.
    quiet: u16,
}

/// Where the pieces are while the state is out of date.
struct Places {
    /// For each owner, the first entry of the piece's step.
    places: [u32; PLAYERS],
    on_space: [u8; 256],
}

impl Places {
    #[inline(always)]
    fn make(&mut self, owner: usize, plain: PlainMove) {
        self.on_space[usize::from(plain.from_space)] -= 1;
        self.on_space[usize::from(plain.to_space)] += 1;
        self.places[owner % PLAYERS] = plain.to;
    }
}

impl PlainMove {
    /// `first_step` is that of the owner.
    #[inline(always)]
    fn of(made: &MaskMove, first_step: usize, shift: u32) -> PlainMove {
        let to = ((first_step + usize::from(made.to)) as u32) << shift;
        PlainMove { to, from_space: made.from_space, to_space: made.to_space, quiet: 0 }
    }
}

impl Doubt {
    fn about(made: &MaskMove) -> Doubt {
        // The piece can meet no other of its own, but may count itself.
        let crowds = if made.from_space == made.to_space { u16::MAX } else { 0xf };
        match made.legal & !made.unsure {
            legal if legal & crowds == crowds => Doubt::Never,
            legal if legal & 1 == 1 => Doubt::IfOccupied,
            _ => Doubt::Always,
        }
    }
}

impl Referee<Tables> {
    /// None if the game needs more than one piece a player.
    pub(super) fn one_piece(&self, masks: &Masks) -> Option<OnePiece> {
        let (shift, tracks) = (self.hands.len().next_power_of_two().ilog2(), &self.rules.tracks);
        let size = self.steps.len() << shift << self.shortcuts.moves.facts.all.len();
        let fits = self.piece_ranges.iter().all(|pieces| pieces.len() == 1)
            && self.rules.seats.owner.iter().copied().eq(0..self.rules.seats.count)
            && !self.asked_of_throws().any(reads_tally)
            && size <= 1 << 18
            && masks.moves.len() < 1 << 16;
        fits.then_some(())?;
        let mut plain_moves: Vec<PlainMove> =
            masks.moves.iter().map(|made| PlainMove::of(made, 0, shift)).collect();
        let entry = |index: usize| {
            let (place, fall) = (index >> shift, index % (1 << shift));
            let (situation, step) = (place / self.steps.len(), place % self.steps.len());
            let (mask_fall, owner) = (masks.falls[fall], tracks.steps[step].owner);
            let doubt = if mask_fall.has_rules { Doubt::IfRuled } else { Doubt::Never };
            let mut entry = Entry {
                doubt,
                ends_turn: !mask_fall.again,
                next: self.turn_order.after(owner, mask_fall.again) as u8,
                ..Entry::default()
            };
            if mask_fall.value > 0 {
                let row = usize::from(self.mask_row(situation, mask_fall.value)) + owner;
                let of_step = masks.by_step[row][step - tracks.reserve(owner)];
                (entry.first, entry.count) =
                    (of_step.first_move as u16, of_step.to_ask.max(u8::from(of_step.legal != 0)));
            }
            for at in (usize::from(entry.first)..).take(usize::from(entry.count)) {
                let made = &masks.moves[at];
                let is_quiet = |&met: &usize| made.left == 0 && made.sets_off[met.min(3)] == 0;
                let quiet = (0..PLAYERS).filter(is_quiet).map(|met| 1 << met).sum();
                plain_moves[at] =
                    PlainMove { quiet, ..PlainMove::of(made, tracks.reserve(owner), shift) };
                entry.doubt = entry.doubt.max(Doubt::about(made));
            }
            Entry { is_choice: entry.count > 1, ..entry }
        };
        Some(OnePiece { entries: (0..size).map(entry).collect(), shift, plain_moves })
    }

    /// Plays on from a throw with an empty hand, for as long as the entries suffice.
    #[inline(never)]
    pub(super) fn play_one_piece<const HAS_SITUATIONS: bool>(
        &self,
        (masks, all): (&Masks, &OnePiece),
        state: &mut State,
        streams: &mut Streams,
        clock: &mut Clock,
        work: &mut Work,
    ) -> Stop {
        let OnePiece { entries, shift, plain_moves } = all;
        let mut places = Places { places: [0; PLAYERS], on_space: [0; 256] };
        for (place, &piece) in places.places.iter_mut().zip(&state.pieces) {
            *place = (step_of(piece) as u32) << shift;
            places.on_space[usize::from(masks.steps[step_of(piece)].captured.from_space)] += 1;
        }
        let (sampler, mut own_streams) = (&self.samplers[0], streams.clone());
        let (mut throws, mut last_move, until) =
            (clock.throws, clock.last_move, clock.not_due_before());
        let (mut seat, mut turns, mut choices) = (state.seat() % PLAYERS, 0, 0);
        let (stop, fall, value, again) = loop {
            let fall = own_streams.fall(sampler);
            throws += 1;
            let situation = if HAS_SITUATIONS { self.situation_at(fall, seat, state) } else { 0 };
            let place = ((situation * self.steps.len()) << shift) + places.places[seat] as usize;
            let mut entry = &entries[place + fall];
            let (first, count) = (usize::from(entry.first), usize::from(entry.count));
            if entry.doubt != Doubt::Never {
                std::hint::cold_path();
                let is_met = |plain: &PlainMove| places.on_space[usize::from(plain.to_space)] > 0;
                if entry.doubt == Doubt::Always
                    || entry.doubt == Doubt::IfOccupied
                        && plain_moves[first..][..count].iter().any(is_met)
                    || self.sets_off_a_rule(fall, seat, state)
                {
                    break (Stop::Throw(fall), fall, 0, false);
                }
            }
            let stays;
            if count > 0 {
                let index = own_streams.pick(count);
                let plain = &plain_moves[first + index];
                (last_move, choices) = (throws, choices + u64::from(entry.is_choice));
                let met = places.on_space[usize::from(plain.to_space)];
                if plain.quiet >> (met % 16) & 1 == 0 {
                    std::hint::cold_path();
                    let made = &masks.moves[first + index];
                    let mut sets_off = made.sets_off[usize::from(met.min(3))];
                    if sets_off & TOO_MUCH != 0 || made.left > 0 {
                        break (
                            Stop::Apply(index),
                            fall,
                            masks.falls[fall % 256].value,
                            !entry.ends_turn,
                        );
                    } else if sets_off & CAPTURES != 0 {
                        sets_off |=
                            self.send_back(masks, *shift, &mut places, plain.to_space, work);
                    }
                    if sets_off & AGAIN != 0 {
                        stays = Entry { ends_turn: false, next: seat as u8, ..*entry };
                        entry = &stays;
                    }
                    if sets_off & MAY_END != 0 {
                        places.make(seat, *plain);
                        break (Stop::End, fall, 0, !entry.ends_turn);
                    }
                }
                places.make(seat, *plain);
            }
            turns += u64::from(entry.ends_turn);
            seat = usize::from(entry.next) % PLAYERS;
            if throws == until {
                break (Stop::Due, if entry.ends_turn { usize::MAX } else { fall }, 0, false);
            }
        };
        for owner in 0..state.pieces.len() {
            self.relocate(state, owner, owner, (places.places[owner % PLAYERS] >> shift) as usize);
        }
        state.turn = self.plain_turn(seat, fall, value, again);
        (*streams, clock.throws, clock.last_move) = (own_streams, throws, last_move);
        (work.turns, work.choices) = (work.turns + turns, work.choices + choices);
        stop
    }

    /// Captures the pieces on a space, and returns [`MAY_END`] if that changes a tally.
    #[inline(never)]
    fn send_back(
        &self,
        masks: &Masks,
        shift: u32,
        places: &mut Places,
        space: u8,
        work: &mut Work,
    ) -> u8 {
        let mut sets_off = 0;
        for (owner, steps) in self.rules.tracks.of_owner.iter().enumerate() {
            let captured =
                &masks.steps[(places.places[owner % PLAYERS] >> shift) as usize].captured;
            if captured.from_space == space {
                places.make(owner, PlainMove::of(captured, steps.start, shift));
                work.captures += 1;
                sets_off |= if captured.tally == 0 { 0 } else { MAY_END };
            }
        }
        sets_off
    }
}
