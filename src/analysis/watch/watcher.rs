//! Follows one game.

use super::{PACE, Watched, Wear};
use crate::{
    engine::{Engine, Move, Phase, Piece, Sort, State, Work, on_step, step_of},
    limits::PLAYERS,
    rules::{SpaceId, Variables, Zone},
};

/// The ways to play a hand that are tried in search of two that differ. With more, two are taken to.
const MOST_WAYS: usize = 200;

pub struct Watcher<'a> {
    engine: &'a Engine,
    /// For each side, how far all its pieces have to go.
    ways: Vec<f64>,
    /// As they were before the last throw or move.
    pieces: Vec<Piece>,
    turns: u64,
    captures: u64,
    games: u16,
    wear: Vec<[u64; 3]>,
    /// The side that led alone after each round.
    leaders: Vec<Option<u8>>,
    has_chosen: bool,
    choosing_turns: u64,
    moves: u64,
    /// Room to try moves in.
    work: Work,
    changes: Vec<(SpaceId, usize, i64)>,
}

impl<'a> Watcher<'a> {
    pub fn new(engine: &'a Engine, state: &State) -> Watcher<'a> {
        let (rules, mut ways) = (&engine.rules, vec![0.0; engine.rules.seats.sides()]);
        for (owner, steps) in rules.tracks.of_owner.iter().enumerate() {
            let length =
                rules.tracks.steps[steps.clone()].iter().map(|it| it.number).max().unwrap_or(1);
            ways[rules.seats.side_of_owner(owner)] +=
                f64::from(length) * rules.piece_count(owner) as f64;
        }
        Watcher {
            engine,
            ways,
            pieces: state.pieces.clone(),
            turns: 0,
            captures: 0,
            games: 0,
            wear: vec![[0; 3]; rules.board.spaces.len()],
            leaders: vec![],
            has_chosen: false,
            choosing_turns: 0,
            moves: 0,
            work: Work::default(),
            changes: vec![],
        }
    }

    /// Is shown each state after a throw, or after the move that was `made`.
    pub fn see(&mut self, state: &State, made: Option<Move>, work: &Work) {
        let engine = self.engine;
        let games =
            engine.rules.core.series.as_ref().map_or(0, |it| engine.read(state, it.games, 0));
        let is_set_out_afresh =
            std::mem::replace(&mut self.games, games) != games && !state.is_over();
        self.count_wear(
            if is_set_out_afresh { None } else { Some(state) },
            made,
            work.captures - self.captures,
        );
        self.moves += u64::from(made.is_some_and(|it| engine.has_piece(it)));
        self.pieces.clone_from(&state.pieces);
        self.captures = work.captures;
        if work.turns > self.turns {
            self.choosing_turns += u64::from(std::mem::take(&mut self.has_chosen));
            for space in state.pieces.iter().filter_map(|&it| space_of(engine, it)) {
                self.wear[space][Wear::Stays as usize] += work.turns - self.turns;
            }
            let seats = engine.rules.seats.count as u64;
            if state.is_over() || work.turns / seats > self.turns / seats {
                self.leaders.push(self.leader(state));
            }
            self.turns = work.turns;
        }
        if !self.has_chosen && work.moves().len() > 1 {
            self.has_chosen = self.has_real_choice(state);
        }
    }

    /// With no state, only the move itself is counted.
    fn count_wear(&mut self, state: Option<&State>, made: Option<Move>, mut captures: u64) {
        let (engine, changes) = (self.engine, &mut self.changes);
        changes.clear();
        let pairs = self.pieces.iter().zip(state.map_or(&[][..], |it| &it.pieces)).enumerate();
        for (at, (&old, &new)) in pairs.filter(|(_, (old, new))| old != new) {
            let change = |piece, by| Some((resting_place(engine, piece)?, engine.owner_of(at), by));
            changes.extend(change(old, -1).into_iter().chain(change(new, 1)));
        }
        changes.sort_unstable();
        let travel =
            made.filter(|&it| matches!(engine.edge(it).sort, Sort::Travel | Sort::Together));
        let goal =
            travel.and_then(|it| resting_place(engine, on_step(0, engine.edge(it).to.into())));
        let (mover, mut has_landed) = (made.map(|it| engine.owner_of(it.piece.into())), false);
        for same in changes.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
            let ((space, owner, _), change) = (same[0], same.iter().map(|it| it.2).sum::<i64>());
            if change > 0 {
                self.wear[space][Wear::Landings as usize] += change.unsigned_abs();
                has_landed |= (Some(space), Some(owner)) == (goal, mover);
            } else if Some(owner) != mover {
                let taken = captures.min(change.unsigned_abs());
                self.wear[space][Wear::Captures as usize] += taken;
                captures -= taken;
            }
        }
        if let Some(goal) = goal {
            self.wear[goal][Wear::Landings as usize] += u64::from(!has_landed);
            self.wear[goal][Wear::Captures as usize] += captures;
        }
    }

    /// The side that has gone the greatest share of its way; in a match, of those with most points.
    fn leader(&self, state: &State) -> Option<u8> {
        let (engine, mut gone) = (self.engine, [0; PLAYERS]);
        for at in 0..state.pieces.len() {
            let step = &engine.rules.tracks.steps[state.step(at)];
            let side = engine.rules.seats.side_of_owner(engine.owner_of(at));
            gone[side] += if step.zone == Zone::Captured { 0 } else { step.number.max(0) };
        }
        let standing = |side: usize| {
            let points =
                engine.rules.core.series.as_ref().map(|it| engine.read(state, it.points, side));
            (points, (f64::from(gone[side]) / self.ways[side].max(1.0)).to_bits())
        };
        let best = (0..self.ways.len()).map(standing).max();
        let mut leaders = (0..self.ways.len()).filter(|&side| Some(standing(side)) == best);
        leaders.next().filter(|_| leaders.next().is_none()).map(|side| side as u8)
    }

    /// Whether the hand can be played to two different ends, and not only in two orders.
    fn has_real_choice(&mut self, state: &State) -> bool {
        let (engine, mut pending, mut first) = (self.engine, vec![state.clone()], None);
        for _ in 0..MOST_WAYS {
            let Some(before) = pending.pop() else { return false };
            // Rules that never settle are reported when the move is made.
            _ = engine.list_moves(&before, &mut self.work);
            for tried in self.work.moves().to_vec() {
                let mut after = before.clone();
                if engine.apply(&mut after, tried, &mut self.work).is_err() {
                    return true;
                } else if after.phase() == Phase::Decide && after.seat() == state.seat() {
                    pending.push(after);
                } else if first.as_ref().is_some_and(|first| *first != after) {
                    return true;
                } else {
                    first = Some(after);
                }
            }
        }
        true
    }

    pub fn finish(self, state: &State, throws: u64, all: &mut Watched) {
        let (engine, rules) = (self.engine, &self.engine.rules);
        all.games += 1;
        all.spaces.resize(self.wear.len(), Default::default());
        all.spaces
            .iter_mut()
            .flatten()
            .zip(self.wear.iter().flatten())
            .for_each(|(sum, &it)| sum.record(it));
        if !state.is_over() {
            return;
        }
        all.ended += 1;
        all.turns.record(self.turns);
        all.choosing_turns.record(self.choosing_turns);
        all.choosing_by_turns += u128::from(self.turns) * u128::from(self.choosing_turns);
        all.seconds.record(
            PACE.throw * throws + PACE.a_move * self.moves + PACE.choice * self.choosing_turns,
        );
        let led = || self.leaders.iter().flatten();
        all.lead_changes
            .record(led().zip(led().skip(1)).filter(|(one, next)| one != next).count() as u64);
        let winner = (0..rules.seats.count).find(|&seat| engine.has_won(state, seat));
        if rules.core.series.is_some() || rules.core.endings.iter().any(|it| it.score.is_some()) {
            let points = |seat: usize| match &rules.core.series {
                Some(series) => engine.read(state, series.points, rules.seats.side[seat]),
                None => engine.read(state, Variables::SCORE, seat),
            };
            all.points.get_or_insert_default().record(winner.map_or(0, points).into());
        }
        let Some(side) =
            winner.filter(|_| self.ways.len() > 1).map(|it| rules.seats.side[it] as u8)
        else {
            return;
        };
        all.won += 1;
        all.won_by_leader += u64::from(self.leaders.last() == Some(&Some(side)));
        if let Some(leader) =
            (self.leaders.len() / 2).checked_sub(1).and_then(|half| self.leaders[half])
        {
            all.led_at_half_way += 1;
            all.comebacks += u64::from(leader != side);
        }
    }
}

fn space_of(engine: &Engine, piece: Piece) -> Option<SpaceId> {
    engine.rules.tracks.steps[step_of(piece)].space()
}

/// As `space_of`; and for a piece that has finished, the space on which its owner's tracks all end.
fn resting_place(engine: &Engine, piece: Piece) -> Option<SpaceId> {
    let (tracks, step) = (&engine.rules.tracks, &engine.rules.tracks.steps[step_of(piece)]);
    if step.zone != Zone::Finished {
        return step.space();
    }
    let mut goals = tracks.of(step.owner).filter(|it| it.branch.is_none()).map(|it| it.goal);
    goals.next()?.filter(|&first| goals.all(|it| it == Some(first)))
}
