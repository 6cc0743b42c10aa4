//! What can be seen in a state of any game: where the pieces stand, what they bear, the counters, and whose turn it is.

use crate::{
    engine::{Engine, State},
    rules::{Field, Per, Variables, Zone},
};

/// The first piece on a step, the second, and any more: a lone piece is often worth less than one of a pair.
const HEIGHTS: usize = 3;

/// The features that begin each side's list. Those of steps, of pieces' bits and of counters follow.
const BIAS: usize = 0;
const TO_PLAY: usize = 1;
const THROWS_AGAIN: usize = 2;
const HAND: usize = 3;
pub const ADVANCE: usize = 4;
const ZONES: usize = 5;
const BITS: usize = ZONES + 4;
const VARIABLES: usize = BITS + 2 * Field::BITS as usize;

pub struct Features {
    /// How many each side has.
    pub count: usize,
    pub sides: usize,
    /// Whether all sides have the same steps and pieces, so that what one learns holds for the others.
    pub are_alike: bool,
    steps: Vec<Step>,
    /// The length of the longest track.
    length: f32,
}

#[derive(Clone, Copy)]
struct Step {
    side: usize,
    feature: usize,
    zone: usize,
    advance: f32,
}

impl Features {
    pub fn new(engine: &Engine) -> Features {
        let (seats, tracks) = (&engine.rules.seats, &engine.rules.tracks);
        let length = tracks
            .steps
            .iter()
            .filter(|it| it.space().is_some())
            .map(|it| it.number)
            .max()
            .unwrap_or(1)
            .max(1) as f32;
        let first = VARIABLES + engine.rules.variables.all.len();
        let step = |(id, step): (usize, &crate::rules::Step)| {
            let (zone, advance) = match step.zone {
                Zone::Reserve => (0, 0.0),
                Zone::Board(_) => (1, step.number as f32 / length),
                Zone::Finished => (2, 1.0),
                Zone::Captured => (3, 0.0),
            };
            let seat = seats.owner.iter().position(|&owner| owner == step.owner).unwrap_or(0);
            let feature = first + HEIGHTS * (id - tracks.of_owner[step.owner].start);
            Step { side: seats.side[seat], feature, zone: ZONES + zone, advance }
        };
        let shape = |owner: usize| (tracks.of_owner[owner].len(), engine.piece_ranges[owner].len());
        Features {
            count: first + HEIGHTS * tracks.of_owner.iter().map(|it| it.len()).max().unwrap_or(0),
            sides: seats.sides(),
            are_alike: (0..seats.owners).all(|owner| shape(owner) == shape(0)),
            steps: tracks.steps.iter().enumerate().map(step).collect(),
            length,
        }
    }

    /// Gives `see` the side, the feature and the amount of each thing in a state.
    #[inline]
    pub fn each(&self, engine: &Engine, state: &State, mut see: impl FnMut(usize, usize, f32)) {
        let (seats, turn) = (&engine.rules.seats, &state.turn);
        (0..self.sides).for_each(|side| see(side, BIAS, 1.0));
        let playing = seats.side[state.seat()];
        see(playing, TO_PLAY, 1.0);
        see(playing, THROWS_AGAIN, f32::from(turn.again));
        see(
            playing,
            HAND,
            turn.hand.values().iter().map(|&it| f32::from(engine.codes.number(it))).sum::<f32>()
                / self.length,
        );
        let (mut below, mut height) = (usize::MAX, 0);
        for (index, &piece) in state.pieces.iter().enumerate() {
            let (id, step) = (state.step(index), self.steps[state.step(index)]);
            height = if id == below { (height + 1).min(HEIGHTS - 1) } else { 0 };
            below = id;
            see(step.side, step.feature + height, 1.0);
            see(step.side, step.zone, 0.5);
            see(step.side, ADVANCE, step.advance);
            // Which stack a piece is in means nothing, but its kind, its marks and being carried do.
            let mut bits = piece & ((1 << Field::BITS) - 1) & !engine.rules.variables.stack.mask;
            while bits != 0 {
                let feature = BITS + 2 * bits.trailing_zeros() as usize;
                see(step.side, feature, 1.0);
                see(step.side, feature + 1, step.advance);
                bits &= bits - 1;
            }
        }
        for (id, variable) in engine.rules.variables.all.iter().enumerate() {
            for seat in (0..seats.count).filter(|_| id != Variables::OPENING) {
                let value = match variable.per {
                    Per::Seat => engine.read(state, id, seat),
                    Per::Player => engine.read(state, id, seats.owner[seat]),
                    Per::Turn | Per::Game if seat == state.seat() => engine.read(state, id, 0),
                    Per::Turn | Per::Game | Per::Piece | Per::Team | Per::Space => 0,
                };
                if value > 0 {
                    see(seats.side[seat], VARIABLES + id, f32::from(value).sqrt());
                }
            }
        }
    }
}
