//! Random play where each player has one piece, and so needs no mask: a fall and a step give the legal moves.

use super::{
    Engine, State, Streams, Work,
    masks::{AGAIN, CAPTURES, Hop, MAY_END, Masks, TOO_MUCH, reads_tally},
    pace::Stop,
    random::Clock,
    state::step_of,
};
use crate::limits::PLAYERS;

#[derive(Debug)]
pub struct Strides {
    /// For each situation, step and fall. Each step has `1 << shift`.
    strides: Vec<Stride>,
    shift: u32,
    leaps: Vec<Leap>,
}

/// What a fall lets a piece do.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
struct Stride {
    /// Its share of the leaps, which are its legal moves unless there is doubt.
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
    /// That, or if a piece is where one of the leaps ends.
    IfOccupied,
    Always,
}

/// What is needed of a hop that sets nothing off. There is one for each hop.
#[derive(Clone, Copy, Debug)]
struct Leap {
    /// The first stride of the step that it reaches.
    to: u32,
    from_space: u8,
    to_space: u8,
    /// For each number of pieces met, one bit: it sets nothing off.
    quiet: u16,
}

/// Where the pieces are while the state is out of date.
struct Runners {
    /// For each owner, the first stride of the piece's step.
    places: [u32; PLAYERS],
    on_space: [u8; 256],
}

impl Runners {
    #[inline(always)]
    fn make(&mut self, owner: usize, leap: Leap) {
        self.on_space[usize::from(leap.from_space)] -= 1;
        self.on_space[usize::from(leap.to_space)] += 1;
        self.places[owner % PLAYERS] = leap.to;
    }
}

impl Leap {
    /// `first_step` is that of the owner.
    #[inline(always)]
    fn of(hop: &Hop, first_step: usize, shift: u32) -> Leap {
        let to = ((first_step + usize::from(hop.to)) as u32) << shift;
        Leap { to, from_space: hop.from_space, to_space: hop.to_space, quiet: 0 }
    }
}

impl Doubt {
    fn about(hop: &Hop) -> Doubt {
        // The piece can meet no other of its own, but may count itself.
        let crowds = if hop.from_space == hop.to_space { u16::MAX } else { 0xf };
        match hop.legal & !hop.unsure {
            legal if legal & crowds == crowds => Doubt::Never,
            legal if legal & 1 == 1 => Doubt::IfOccupied,
            _ => Doubt::Always,
        }
    }
}

impl Engine {
    /// None if the game needs more than strides.
    pub(super) fn strides(&self, masks: &Masks) -> Option<Strides> {
        let (shift, tracks) = (self.falls.len().next_power_of_two().ilog2(), &self.rules.tracks);
        let size = self.steps.len() << shift << self.table.facts.all.len();
        let fits = self.piece_ranges.iter().all(|pieces| pieces.len() == 1)
            && self.rules.seats.owner.iter().copied().eq(0..self.rules.seats.count)
            && !self.asked_of_throws().any(reads_tally)
            && size <= 1 << 18
            && masks.hops.len() < 1 << 16;
        fits.then_some(())?;
        let mut leaps: Vec<Leap> = masks.hops.iter().map(|hop| Leap::of(hop, 0, shift)).collect();
        let stride = |index: usize| {
            let (place, fall) = (index >> shift, index % (1 << shift));
            let (situation, step) = (place / self.steps.len(), place % self.steps.len());
            let (roll, owner) = (masks.falls[fall], tracks.steps[step].owner);
            let doubt = if roll.has_rules { Doubt::IfRuled } else { Doubt::Never };
            let mut stride = Stride {
                doubt,
                ends_turn: !roll.again,
                next: self.rota.after(owner, roll.again) as u8,
                ..Stride::default()
            };
            if roll.value > 0 {
                let row = usize::from(self.mask_row(situation, roll.value)) + owner;
                let look = masks.looks[row][step - tracks.reserve(owner)];
                (stride.first, stride.count) =
                    (look.first_hop as u16, look.to_ask.max(u8::from(look.legal != 0)));
            }
            for at in (usize::from(stride.first)..).take(usize::from(stride.count)) {
                let hop = &masks.hops[at];
                let is_quiet = |&met: &usize| hop.left == 0 && hop.sets_off[met.min(3)] == 0;
                let quiet = (0..PLAYERS).filter(is_quiet).map(|met| 1 << met).sum();
                leaps[at] = Leap { quiet, ..Leap::of(hop, tracks.reserve(owner), shift) };
                stride.doubt = stride.doubt.max(Doubt::about(hop));
            }
            Stride { is_choice: stride.count > 1, ..stride }
        };
        Some(Strides { strides: (0..size).map(stride).collect(), shift, leaps })
    }

    /// Plays on from a throw with an empty hand, for as long as strides suffice.
    #[inline(never)]
    pub(super) fn run_by_strides<const HAS_SITUATIONS: bool>(
        &self,
        (masks, all): (&Masks, &Strides),
        state: &mut State,
        streams: &mut Streams,
        clock: &mut Clock,
        work: &mut Work,
    ) -> Stop {
        let Strides { strides, shift, leaps } = all;
        let mut runners = Runners { places: [0; PLAYERS], on_space: [0; 256] };
        for (place, &piece) in runners.places.iter_mut().zip(&state.pieces) {
            *place = (step_of(piece) as u32) << shift;
            runners.on_space[usize::from(masks.steps[step_of(piece)].captured.from_space)] += 1;
        }
        let (sampler, mut own_streams) = (&self.samplers[0], streams.clone());
        let (mut throws, mut last_move, until) =
            (clock.throws, clock.last_move, clock.not_due_before());
        let (mut seat, mut turns, mut choices) = (state.seat() % PLAYERS, 0, 0);
        let (stop, fall, value, again) = loop {
            let fall = own_streams.fall(sampler);
            throws += 1;
            let situation = if HAS_SITUATIONS { self.situation_at(fall, seat, state) } else { 0 };
            let place = ((situation * self.steps.len()) << shift) + runners.places[seat] as usize;
            let mut stride = &strides[place + fall];
            let (first, count) = (usize::from(stride.first), usize::from(stride.count));
            if stride.doubt != Doubt::Never {
                std::hint::cold_path();
                let is_met = |leap: &Leap| runners.on_space[usize::from(leap.to_space)] > 0;
                if stride.doubt == Doubt::Always
                    || stride.doubt == Doubt::IfOccupied
                        && leaps[first..][..count].iter().any(is_met)
                    || self.sets_off_a_rule(fall, seat, state)
                {
                    break (Stop::Throw(fall), fall, 0, false);
                }
            }
            let stays;
            if count > 0 {
                let index = own_streams.pick(count);
                let leap = &leaps[first + index];
                (last_move, choices) = (throws, choices + u64::from(stride.is_choice));
                let met = runners.on_space[usize::from(leap.to_space)];
                if leap.quiet >> (met % 16) & 1 == 0 {
                    std::hint::cold_path();
                    let hop = &masks.hops[first + index];
                    let mut sets_off = hop.sets_off[usize::from(met.min(3))];
                    if sets_off & TOO_MUCH != 0 || hop.left > 0 {
                        break (
                            Stop::Apply(index),
                            fall,
                            masks.falls[fall % 256].value,
                            !stride.ends_turn,
                        );
                    } else if sets_off & CAPTURES != 0 {
                        sets_off |=
                            self.send_back(masks, *shift, &mut runners, leap.to_space, work);
                    }
                    if sets_off & AGAIN != 0 {
                        stays = Stride { ends_turn: false, next: seat as u8, ..*stride };
                        stride = &stays;
                    }
                    if sets_off & MAY_END != 0 {
                        runners.make(seat, *leap);
                        break (Stop::End, fall, 0, !stride.ends_turn);
                    }
                }
                runners.make(seat, *leap);
            }
            turns += u64::from(stride.ends_turn);
            seat = usize::from(stride.next) % PLAYERS;
            if throws == until {
                break (Stop::Due, if stride.ends_turn { usize::MAX } else { fall }, 0, false);
            }
        };
        for owner in 0..state.pieces.len() {
            self.relocate(state, owner, owner, (runners.places[owner % PLAYERS] >> shift) as usize);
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
        runners: &mut Runners,
        space: u8,
        work: &mut Work,
    ) -> u8 {
        let mut sets_off = 0;
        for (owner, steps) in self.rules.tracks.of_owner.iter().enumerate() {
            let captured =
                &masks.steps[(runners.places[owner % PLAYERS] >> shift) as usize].captured;
            if captured.from_space == space {
                runners.make(owner, Leap::of(captured, steps.start, shift));
                work.captures += 1;
                sets_off |= if captured.tally == 0 { 0 } else { MAY_END };
            }
        }
        sets_off
    }
}
