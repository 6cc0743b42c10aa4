//! What is seen by following a game move by move: where the pieces go, who leads, and who has a choice.
//!
//! The fastest play keeps no position to look at, so a run watches only its first games unless it is asked for more.

use super::{Estimate, Sum, estimate::Sample};
use crate::{
    engine::{Engine, Move, Phase, Piece, Sort, State, Work, step_of},
    rules::{SpaceId, Variables, Zone},
};

/// The pace that a playing time assumes, in seconds.
pub const PACE: Pace = Pace { throw: 4, a_move: 2, choice: 4 };
/// The ways to play a hand that are tried in search of two that differ. With more, two are taken to.
const MOST_WAYS: usize = 200;
/// The lead means little unless the winner has it at the end of at least this share of games.
const LEADERS_WIN: f64 = 2.0 / 3.0;

pub struct Pace {
    pub throw: u64,
    pub a_move: u64,
    pub choice: u64,
}

/// What is counted on each space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wear {
    #[default]
    Landings,
    Stays,
    Captures,
}

impl Wear {
    pub const ALL: [Wear; 3] = [Wear::Landings, Wear::Stays, Wear::Captures];

    pub fn name(self) -> &'static str {
        ["landings", "stays", "captures"][self as usize]
    }
}

/// What the watched games add up to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watched {
    pub games: u64,
    /// For each space and each kind of wear, over all of them.
    pub spaces: Vec<[Sum; 3]>,
    /// All that follows is of those that ended.
    pub ended: u64,
    pub lead_changes: Sum,
    /// The games that one of several sides won; of those, the ones in which it led at the end.
    won: u64,
    won_by_leader: u64,
    /// The games that were won and had a leader at half-way; of those, the ones that another side won.
    led_at_half_way: u64,
    pub comebacks: u64,
    turns: Sum,
    pub choosing_turns: Sum,
    choosing_by_turns: u128,
    /// None if games are not scored.
    pub points: Option<Sum>,
    pub seconds: Sum,
}

impl Watched {
    pub(super) fn add(&mut self, other: &Watched) {
        self.spaces.resize(self.spaces.len().max(other.spaces.len()), Default::default());
        let sums = self.spaces.iter_mut().flatten().zip(other.spaces.iter().flatten());
        sums.for_each(|(own, &other)| own.add(other));
        self.games += other.games;
        self.ended += other.ended;
        self.lead_changes.add(other.lead_changes);
        self.won += other.won;
        self.won_by_leader += other.won_by_leader;
        self.led_at_half_way += other.led_at_half_way;
        self.comebacks += other.comebacks;
        self.turns.add(other.turns);
        self.choosing_turns.add(other.choosing_turns);
        self.choosing_by_turns += other.choosing_by_turns;
        other.points.into_iter().for_each(|sum| self.points.get_or_insert_default().add(sum));
        self.seconds.add(other.seconds);
    }

    /// Whether games are won, but not by getting further than the others.
    pub fn is_no_race(&self) -> bool {
        (self.won_by_leader as f64) < LEADERS_WIN * self.won as f64
    }

    fn has_a_lead(&self) -> bool {
        self.won > 0 && !self.is_no_race()
    }

    pub(super) fn changes_of_lead(&self) -> Option<Sample> {
        self.lead_changes.sample(self.ended).filter(|_| self.has_a_lead())
    }

    pub(super) fn comeback_share(&self) -> Option<Estimate> {
        Estimate::share(self.comebacks, self.led_at_half_way).filter(|_| self.has_a_lead())
    }

    pub(super) fn choosing_share(&self) -> Option<Sample> {
        self.choosing_turns.per(self.turns, self.choosing_by_turns, self.ended)
    }

    pub(super) fn minutes(&self) -> Option<Sample> {
        let Sample { size, mean, scatter, grain } = self.seconds.sample(self.ended)?;
        Some(Sample { size, mean: mean / 60.0, scatter: scatter / 3600.0, grain: grain / 60.0 })
    }

    /// In a game, on average.
    pub fn wear(&self, space: SpaceId, wear: Wear) -> f64 {
        self.spaces.get(space).map_or(0.0, |it| it[wear as usize].total as f64 / self.games as f64)
    }

    /// Whether a space's wear differs from that in other games beyond the noise.
    pub fn wears_unlike(&self, other: &Watched, space: SpaceId, wear: Wear) -> bool {
        let sample = |of: &Watched| of.spaces.get(space)?[wear as usize].sample(of.games);
        sample(self).zip(sample(other)).is_some_and(|(own, other)| own.stands_out_from(other))
    }
}

/// Follows one game.
pub(super) struct Watcher<'a> {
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
            let change = |piece, by| Some((space_of(engine, piece)?, engine.owner_of(at), by));
            changes.extend(change(old, -1).into_iter().chain(change(new, 1)));
        }
        changes.sort_unstable();
        let travel =
            made.filter(|&it| matches!(engine.edge(it).sort, Sort::Travel | Sort::Together));
        let goal = travel
            .and_then(|it| engine.rules.tracks.steps[usize::from(engine.edge(it).to)].space());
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
        let (engine, mut gone) = (self.engine, [0; crate::limits::PLAYERS]);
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
