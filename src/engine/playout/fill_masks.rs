//! Decides whether a game fits masks, and fills them from the move table.

use super::masks::{
    AGAIN, CAPTURES, MAY_END, MaskFall, MaskMove, MaskStep, Masks, STEPS, StepMoves, TOO_MUCH,
};
use crate::{
    engine::{
        play::{Context, Referee, Sort},
        table::{CROWDS, Consequences, Parting, Slot, Tables},
    },
    rules::{Effect, Event, Expr, Holder, Place, Spending, StepId, Zone},
};
use std::sync::Arc;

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

fn flags_of(consequences: &Consequences, place: Option<&Place>) -> u8 {
    let Some(changes) = consequences.changes.as_ref().filter(|it| it.parting == Parting::Nothing)
    else {
        return TOO_MUCH;
    };
    let again = if changes.again { AGAIN } else { 0 };
    match &changes.captured {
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

impl Referee<Tables> {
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
            && core.recounts.is_empty()
            && core.series.is_none()
            && self.hands.iter().all(|hand| hand.len() <= 1)
            && self.shortcuts.falls.iter().all(|fall| !fall.is_general)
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
            && rules.board.spaces.len().max(self.piece_owners.len()).max(self.hands.len()) < STEPS
            && self.shortcuts.moves.slots.len() <= 1 << 18
            && (self.value_count * rules.seats.owners) << self.shortcuts.moves.facts.all.len()
                <= 1 << 12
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
        let (by_step, moves) = self.mask_moves(place);
        let is_hard = |made: &&MaskMove| made.unsure & 1 != 0 || made.sets_off[0] & TOO_MUCH != 0;
        (moves.iter().filter(is_hard).count() * 3 <= moves.len()).then_some(())?;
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
                captured: self.bare_move(step, to.unwrap_or(step)),
                crowd: self.steps[step].crowd,
            }
        };
        let mut state = self.start.clone();
        let mask_fall = |index: usize| {
            let Some(fall) = self.shortcuts.falls.get(index) else { return MaskFall::default() };
            state.turn.fall = Some(index as u16);
            let value = self.hands[index].values().first().copied().unwrap_or(0);
            MaskFall {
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
            falls: std::array::from_fn(mask_fall),
            steps: (0..tracks.steps.len()).map(mask_step).collect(),
            movable: std::array::from_fn(|owner| {
                steps_where(owner % seats.owners, &|zone| {
                    matches!(zone, Zone::Reserve | Zone::Board(_))
                })
            }),
            visits: (0..(self.rules.board.spaces.len() + 1) * seats.owners).map(visits).collect(),
            most_steps: tracks.of_owner.iter().map(|steps| steps.len()).max()?,
            fall_decides_situation: !self
                .shortcuts
                .moves
                .facts
                .all
                .iter()
                .any(reads_more_than_fall),
            rules_ignore_pieces: self.hands.len() <= 64
                && !self.core.triggers[Event::Throw].iter().any(|it| reads_tally(&it.guard)),
            by_step,
            moves,
        })
    }

    /// `place` is where the captures that masks can make send their victims.
    fn mask_moves(&self, place: Option<&Place>) -> (Vec<[StepMoves; STEPS]>, Vec<MaskMove>) {
        let flags = |consequences: &Option<Arc<Consequences>>| {
            consequences.as_ref().map_or(0, |it| flags_of(it, place))
        };
        let sets_off: Vec<[u8; CROWDS]> =
            self.shortcuts.moves.consequences.iter().map(|it| it.each_ref().map(flags)).collect();
        let (mut rows, mut moves) = (vec![], Vec::<MaskMove>::new());
        let (slots, firsts) =
            (&self.shortcuts.moves.slots, self.cells.len() << self.shortcuts.moves.facts.all.len());
        for (index, row) in slots[..firsts].chunks(self.steps.len()).enumerate() {
            let situation = index * self.steps.len() / self.cells.len();
            for steps in &self.rules.tracks.of_owner {
                rows.push(std::array::from_fn(|at| {
                    let (start, first) = (
                        moves.len(),
                        row[steps.clone()].get(at).filter(|slot| slot.legal | slot.unsure != 0),
                    );
                    for slot in first.into_iter().flat_map(|first| self.shortcuts.moves.cell(first))
                    {
                        let mut made = self.mask_move(slot, situation, &sets_off);
                        let is_double = moves[start..]
                            .iter()
                            .any(|other| (other.to, other.left) == (made.to, made.left));
                        made.unsure |= if is_double { made.legal } else { 0 };
                        moves.push(made);
                    }
                    StepMoves::at(&moves, start)
                }));
            }
        }
        (rows, moves)
    }

    fn bare_move(&self, from: StepId, to: StepId) -> MaskMove {
        let tracks = &self.rules.tracks;
        let local = |step: StepId| (step - tracks.reserve(tracks.steps[step].owner)) as u8;
        let space = |step: StepId| {
            tracks.steps[step].space().unwrap_or(self.rules.board.spaces.len()) as u8
        };
        let tally = self
            .tally_of(self.new_piece(0, to))
            .wrapping_sub(self.tally_of(self.new_piece(0, from)));
        MaskMove {
            tally,
            from: local(from),
            to: local(to),
            from_space: space(from),
            to_space: space(to),
            ..MaskMove::default()
        }
    }

    fn mask_move(&self, slot: &Slot, situation: usize, sets_off: &[[u8; CROWDS]]) -> MaskMove {
        let edge = &self.edges[slot.edge as usize];
        let made = self.bare_move(usize::from(edge.from), usize::from(edge.to));
        let stays = made.from_space == made.to_space && self.steps[usize::from(edge.to)].on_board;
        let always = if edge.may_end { MAY_END } else { 0 }
            | if edge.sort != Sort::Travel || stays { TOO_MUCH } else { 0 };
        let sets_off = sets_off[edge.plan as usize].map(|flags| flags | always);
        MaskMove {
            legal: slot.legal,
            unsure: slot.unsure,
            left: edge.left,
            row_left: self.mask_row(situation, edge.left),
            sets_off,
            ..made
        }
    }
}
