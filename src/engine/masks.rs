//! The move table once more, for games whose pieces are all alike: a position is then a mask of steps.
//!
//! `sprint` plays random games by it. What a mask cannot express is marked, and left to the general engine.

use super::{
    Engine, Sort,
    eval::Context,
    sequel::{Parting, Sequel},
    table::{CROWDS, Slot},
};
use crate::{
    limits::PLAYERS,
    rules::{Effect, Event, Expr, Holder, Place, Spending, StepId, Zone},
};
use std::sync::Arc;

/// The steps of one owner that a position's masks have room for. Spaces, pieces and falls must fit a byte too.
pub const STEPS: usize = 256;

/// What a move sets off, as flags.
pub const AGAIN: u8 = 1;
pub const CAPTURES: u8 = 2;
pub const MAY_END: u8 = 4;
pub const TOO_MUCH: u8 = 8;

/// There is a *row* for each situation, value and owner.
#[derive(Debug)]
pub struct Masks {
    pub looks: Vec<[Look; STEPS]>,
    pub hops: Vec<Hop>,
    pub falls: [Roll; 256],
    pub steps: Vec<MaskStep>,
    /// For each owner, the steps that pieces can move from.
    pub movable: [[u64; 4]; PLAYERS],
    /// For each space and owner, the steps on it.
    pub visits: Vec<[u64; 4]>,
    pub most_steps: usize,
    pub fall_decides_situation: bool,
    /// What the rules of a throw ask cannot change during a sprint.
    pub rules_ignore_pieces: bool,
}

/// What listing moves needs to know of a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub first_hop: u32,
    /// Those of its first hop.
    pub legal: u16,
    pub space: u8,
    /// 0 if it has at most one hop, which the crowd decides; otherwise how many it has.
    pub to_ask: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Hop {
    /// What the move adds to its owner's tallies, wrapping.
    pub tally: u64,
    pub legal: u16,
    pub unsure: u16,
    /// Counted from the owner's first step.
    pub from: u8,
    pub to: u8,
    pub from_space: u8,
    pub to_space: u8,
    /// What is left of the value, and the first owner's row for it.
    pub left: u8,
    pub row_left: u16,
    /// For each crowd.
    pub sets_off: [u8; CROWDS],
}

#[derive(Clone, Copy, Debug)]
pub struct MaskStep {
    /// The hop that a piece makes when it is captured here.
    pub captured: Hop,
    pub crowd: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Roll {
    pub value: u8,
    pub again: bool,
    pub has_rules: bool,
    /// The first owner's row.
    pub row: u16,
}

impl Look {
    /// For a step whose hops are those from `first` on.
    fn at(hops: &[Hop], first: usize) -> Look {
        let look = Look { first_hop: first as u32, ..Look::default() };
        match &hops[first..] {
            [hop] if hop.unsure == 0 => Look { legal: hop.legal, space: hop.to_space, ..look },
            hops => Look { to_ask: hops.len() as u8, ..look },
        }
    }
}

/// Whether a condition can be tested while the list of pieces is out of date.
fn reads_no_piece(expr: &Expr) -> bool {
    !expr.contains(|part| match part {
        Expr::Const(_)
        | Expr::Not(_)
        | Expr::And(_)
        | Expr::Or(_)
        | Expr::Binary(..)
        | Expr::OfFall(_)
        | Expr::Tally(..)
        | Expr::TallyIn { .. }
        | Expr::CellIn { .. } => false,
        Expr::Var(_, holder) => {
            !matches!(holder, Holder::Player(_) | Holder::Game | Holder::Space(_))
        }
        _ => true,
    })
}

pub fn reads_tally(expr: &Expr) -> bool {
    expr.contains(|part| matches!(part, Expr::Tally(..) | Expr::TallyIn { .. }))
}

fn flags_of(sequel: &Sequel, place: Option<&Place>) -> u8 {
    let Some(shortcut) = sequel.shortcut.as_ref().filter(|it| it.parting == Parting::Nothing)
    else {
        return TOO_MUCH;
    };
    let again = if shortcut.again { AGAIN } else { 0 };
    match &shortcut.captured {
        None => again,
        captured if captured.as_ref() == place => again | CAPTURES,
        _ => TOO_MUCH,
    }
}

fn mask_of(steps: impl Iterator<Item = usize>) -> [u64; 4] {
    let mut words = [0; 4];
    steps.for_each(|step| words[step / 64] |= 1 << (step % 64));
    words
}

impl Engine {
    /// A throw gives at most one value, the table says how it can be played, and the dice pass on.
    fn has_plain_turns(&self) -> bool {
        let (uses, core) = (&self.uses, &self.core);
        self.rules.variables.piece_bits() == 0
            && !(uses.narrowing
                || uses.turn_rules
                || uses.restless_endings
                || uses.throw_count
                || uses.repeats)
            && core.spending == Spending::AsThrown
            && self.rules.dice.len() == 1
            && self.falls.iter().all(|fall| fall.hand.len() <= 1 && !fall.is_general)
            && core.triggers[Event::Move].is_empty()
            && core.triggers[Event::NoMove].is_empty()
    }

    fn fits_masks(&self) -> bool {
        let (core, rules) = (&self.core, &self.rules);
        let endings = core.endings.iter().map(|ending| &ending.condition);
        self.has_plain_turns()
            && endings.chain(self.asked_of_throws()).all(reads_no_piece)
            && rules.tracks.of_owner.iter().all(|steps| steps.len() <= STEPS)
            && self.cells.iter().all(|cell| cell.len() < STEPS)
            && rules.board.spaces.len().max(self.piece_owners.len()).max(self.falls.len()) < STEPS
            && self.table.slots.len() <= 1 << 18
            && (self.value_count * rules.seats.owners) << self.table.facts.all.len() <= 1 << 12
    }

    pub(super) fn mask_row(&self, situation: usize, value: u8) -> u16 {
        (self.row_of(value, situation).unwrap_or(0) * self.rules.seats.owners) as u16
    }

    /// None if the game needs more than masks, or would too often leave them.
    pub(super) fn masks(&self) -> Option<Masks> {
        self.fits_masks().then_some(())?;
        let (tracks, seats) = (&self.rules.tracks, &self.rules.seats);
        let place = self.core.triggers[Event::Taking].iter().flat_map(|it| &it.effects).find_map(
            |effect| match effect {
                Effect::Send(
                    Holder::Victim,
                    place @ (Place::Start | Place::Reserve | Place::Captured),
                ) => Some(place),
                _ => None,
            },
        );
        let (looks, hops) = self.hops(place);
        let is_hard = |hop: &&Hop| hop.unsure & 1 != 0 || hop.sets_off[0] & TOO_MUCH != 0;
        (hops.iter().filter(is_hard).count() * 3 <= hops.len()).then_some(())?;
        let steps_where = |owner: usize, test: &dyn Fn(Zone) -> bool| {
            mask_of(
                tracks.steps[tracks.of_owner[owner].clone()]
                    .iter()
                    .enumerate()
                    .filter(|(_, step)| test(step.zone))
                    .map(|(at, _)| at),
            )
        };
        let visits = |at: usize| {
            steps_where(at % seats.owners, &|zone| zone == Zone::Board(at / seats.owners))
        };
        let mask_step = |step: StepId| {
            let (owner, piece) = (tracks.steps[step].owner, self.new_piece(0, step));
            let to = place.and_then(|place| {
                self.step_at(place, owner, piece, &self.start, &Context::of_seat(self, 0))
            });
            MaskStep {
                captured: self.bare_hop(step, to.unwrap_or(step)),
                crowd: self.steps[step].crowd,
            }
        };
        let mut state = self.start.clone();
        let roll = |index: usize| {
            let Some(fall) = self.falls.get(index) else { return Roll::default() };
            state.turn.fall = Some(index as u16);
            let value = fall.hand.values().first().copied().unwrap_or(0);
            Roll {
                value,
                again: fall.again,
                has_rules: !fall.rules.is_empty(),
                row: self.mask_row(self.situation(&state), value),
            }
        };
        let reads_more_than_fall = |fact: &Expr| {
            reads_tally(fact)
                || fact.contains(|part| matches!(part, Expr::Var(..) | Expr::CellIn { .. }))
        };
        Some(Masks {
            falls: std::array::from_fn(roll),
            steps: (0..tracks.steps.len()).map(mask_step).collect(),
            movable: std::array::from_fn(|owner| {
                steps_where(owner % seats.owners, &|zone| {
                    matches!(zone, Zone::Reserve | Zone::Board(_))
                })
            }),
            visits: (0..(self.rules.board.spaces.len() + 1) * seats.owners).map(visits).collect(),
            most_steps: tracks.of_owner.iter().map(|steps| steps.len()).max()?,
            fall_decides_situation: !self.table.facts.all.iter().any(reads_more_than_fall),
            rules_ignore_pieces: self.falls.len() <= 64
                && !self.core.triggers[Event::Throw].iter().any(|it| reads_tally(&it.guard)),
            looks,
            hops,
        })
    }

    /// `place` is where the captures that masks can make send their victims.
    fn hops(&self, place: Option<&Place>) -> (Vec<[Look; STEPS]>, Vec<Hop>) {
        let flags =
            |sequel: &Option<Arc<Sequel>>| sequel.as_ref().map_or(0, |it| flags_of(it, place));
        let sets_off: Vec<[u8; CROWDS]> =
            self.table.sequels.iter().map(|it| it.each_ref().map(flags)).collect();
        let (mut rows, mut hops) = (vec![], Vec::<Hop>::new());
        let (slots, firsts) = (&self.table.slots, self.cells.len() << self.table.facts.all.len());
        for (index, row) in slots[..firsts].chunks(self.steps.len()).enumerate() {
            let situation = index * self.steps.len() / self.cells.len();
            for steps in &self.rules.tracks.of_owner {
                rows.push(std::array::from_fn(|at| {
                    let (start, first) = (
                        hops.len(),
                        row[steps.clone()].get(at).filter(|slot| slot.legal | slot.unsure != 0),
                    );
                    for slot in first.into_iter().flat_map(|first| self.table.cell(first)) {
                        let mut hop = self.hop(slot, situation, &sets_off);
                        let is_double = hops[start..]
                            .iter()
                            .any(|other| (other.to, other.left) == (hop.to, hop.left));
                        hop.unsure |= if is_double { hop.legal } else { 0 };
                        hops.push(hop);
                    }
                    Look::at(&hops, start)
                }));
            }
        }
        (rows, hops)
    }

    fn bare_hop(&self, from: StepId, to: StepId) -> Hop {
        let tracks = &self.rules.tracks;
        let local = |step: StepId| (step - tracks.reserve(tracks.steps[step].owner)) as u8;
        let space = |step: StepId| {
            tracks.steps[step].space().unwrap_or(self.rules.board.spaces.len()) as u8
        };
        let tally = self
            .tally_of(self.new_piece(0, to))
            .wrapping_sub(self.tally_of(self.new_piece(0, from)));
        Hop {
            tally,
            from: local(from),
            to: local(to),
            from_space: space(from),
            to_space: space(to),
            ..Hop::default()
        }
    }

    fn hop(&self, slot: &Slot, situation: usize, sets_off: &[[u8; CROWDS]]) -> Hop {
        let edge = &self.edges[slot.edge as usize];
        let hop = self.bare_hop(usize::from(edge.from), usize::from(edge.to));
        let stays = hop.from_space == hop.to_space && self.steps[usize::from(edge.to)].on_board;
        let always = if edge.may_end { MAY_END } else { 0 }
            | if edge.sort != Sort::Travel || stays { TOO_MUCH } else { 0 };
        let sets_off = sets_off[edge.plan as usize].map(|flags| flags | always);
        Hop {
            legal: slot.legal,
            unsure: slot.unsure,
            left: edge.left,
            row_left: self.mask_row(situation, edge.left),
            sets_off,
            ..hop
        }
    }
}
