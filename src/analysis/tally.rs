//! What many games add up to. All sums are whole numbers, so their order makes no difference.

use super::{Estimate, Watched, counted, estimate::Sample, grouped};
use crate::{
    engine::{Ended, Engine, Phase, State, Work},
    rules::Variables,
};

/// Longer games are counted at this length in [`Tally::lengths`], to keep memory flat.
const LONGEST: u64 = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    /// By seat. A side's win counts for each of its seats.
    pub wins: Vec<u64>,
    /// In the order that the agents were given.
    pub agent_wins: Vec<u64>,
    /// By seat: what its wins were worth; in a match, those of its games.
    pub points: Vec<u64>,
    pub draws: u64,
    pub stalled: u64,
    pub cut_off: u64,
    /// Games in which a hand, a value or a counter reached its cap.
    pub capped: u64,
    /// Those of unfinished games too.
    pub all_throws: u64,
    /// This and all that follow are of the games that ended.
    pub throws: Sum,
    pub turns: Sum,
    pub captures: Sum,
    /// Decisions with more than one legal move.
    pub choices: Sum,
    choices_by_turns: u128,
    /// Where each "game" here is a whole match: the games in it.
    pub match_games: Option<Sum>,
    /// How many games had each number of throws.
    pub lengths: Vec<u64>,
    pub watched: Watched,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sum {
    pub total: u64,
    pub squares: u128,
}

/// A bar of a histogram. The last may have no upper end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub least: u64,
    pub most: Option<u64>,
    pub games: u64,
}

/// One game, as it was left.
pub(super) struct Played<'a> {
    pub state: &'a State,
    pub work: &'a Work,
    pub ended: Ended,
    pub throws: u64,
    /// The seat of the first agent.
    pub shift: usize,
}

impl Sum {
    #[inline]
    pub(super) fn record(&mut self, value: u64) {
        self.total += value;
        self.squares += u128::from(value) * u128::from(value);
    }

    pub(super) fn add(&mut self, other: Sum) {
        self.total += other.total;
        self.squares += other.squares;
    }

    fn scatter(self, size: u64) -> f64 {
        self.squares as f64 - (self.total as f64).powi(2) / size as f64
    }

    pub(super) fn sample(self, size: u64) -> Option<Sample> {
        let mean = self.total as f64 / size as f64;
        (size > 0).then(|| Sample { size, mean, scatter: self.scatter(size), grain: 1.0 })
    }

    /// Its ratio to another sum, with the spread by the delta method. `products` is the sum of theirs.
    pub(super) fn per(self, other: Sum, products: u128, size: u64) -> Option<Sample> {
        let ratio = self.total as f64 / other.total as f64;
        let scatter = self.squares as f64 - 2.0 * ratio * products as f64
            + ratio * ratio * other.squares as f64;
        let mean = other.sample(size).filter(|_| other.total > 0)?.mean;
        Some(Sample { size, mean: ratio, scatter: scatter / (mean * mean), grain: 1.0 / mean })
    }
}

impl Tally {
    pub(super) fn new(engine: &Engine) -> Tally {
        let (none, match_games) = (
            vec![0; engine.rules.seats.count],
            engine.rules.core.series.as_ref().map(|_| Sum::default()),
        );
        Tally {
            wins: none.clone(),
            agent_wins: none.clone(),
            points: none,
            match_games,
            ..Tally::default()
        }
    }

    /// `3 games`, or `3 matches`.
    pub fn counted(&self, games: u64) -> String {
        match self.match_games {
            Some(_) if games != 1 => format!("{} matches", grouped(games)),
            _ => counted(games, self.noun()),
        }
    }

    pub fn noun(&self) -> &'static str {
        if self.match_games.is_some() { "match" } else { "game" }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, engine: &Engine, game: Played) {
        self.games += 1;
        self.all_throws += game.throws;
        self.capped += u64::from(game.work.capped);
        match game.ended {
            Ended::Stalled => return self.stalled += 1,
            Ended::CutOff => return self.cut_off += 1,
            Ended::Over => self.draws += u64::from(game.state.phase() == Phase::Drawn),
        }
        let seats = self.wins.len();
        let ranks = engine.of_each_seat(game.state, Variables::RANK);
        let scores = engine.of_each_seat(game.state, Variables::SCORE);
        for (seat, (&rank, &score)) in ranks.iter().zip(scores).enumerate() {
            let won = u64::from((rank == 1) & (game.state.phase() == Phase::Over));
            self.wins[seat] += won;
            self.agent_wins[agent_at(seat, game.shift, seats)] += won;
            self.points[seat] += u64::from(match &engine.rules.core.series {
                Some(series) => {
                    engine.read(game.state, series.points, engine.rules.seats.side[seat])
                }
                None => score,
            });
        }
        if let Some(series) = &engine.rules.core.series {
            self.match_games
                .get_or_insert_default()
                .record(engine.read(game.state, series.games, 0).into());
        }
        self.throws.record(game.throws);
        self.turns.record(game.work.turns);
        self.captures.record(game.work.captures);
        self.choices.record(game.work.choices);
        self.choices_by_turns += u128::from(game.work.choices) * u128::from(game.work.turns);
        let length = game.throws.min(LONGEST) as usize;
        if length >= self.lengths.len() {
            self.lengths.resize(length + 1, 0);
        }
        self.lengths[length] += 1;
    }

    pub(super) fn add(&mut self, other: &Tally) {
        let add_each = |own: &mut Vec<u64>, other: &[u64]| {
            own.resize(own.len().max(other.len()), 0);
            own.iter_mut().zip(other).for_each(|(own, other)| *own += other);
        };
        add_each(&mut self.wins, &other.wins);
        add_each(&mut self.agent_wins, &other.agent_wins);
        add_each(&mut self.points, &other.points);
        add_each(&mut self.lengths, &other.lengths);
        self.watched.add(&other.watched);
        self.games += other.games;
        self.all_throws += other.all_throws;
        self.draws += other.draws;
        self.stalled += other.stalled;
        self.cut_off += other.cut_off;
        self.capped += other.capped;
        self.throws.add(other.throws);
        self.turns.add(other.turns);
        self.captures.add(other.captures);
        self.choices.add(other.choices);
        self.choices_by_turns += other.choices_by_turns;
        other
            .match_games
            .into_iter()
            .for_each(|sum| self.match_games.get_or_insert_default().add(sum));
    }

    /// Games that were won or drawn.
    pub fn ended(&self) -> u64 {
        self.games - self.stalled - self.cut_off
    }

    /// Games that somebody won.
    pub fn decided(&self) -> u64 {
        self.ended() - self.draws
    }

    /// A count of games, as a share of them all.
    pub fn share(&self, count: u64) -> Option<Estimate> {
        Estimate::share(count, self.games)
    }

    /// The mean of one of its sums, if any game ended.
    pub fn mean(&self, sum: Sum) -> Option<Estimate> {
        sum.sample(self.ended()).map(Sample::estimate)
    }

    /// The standard deviation of one of its sums, from game to game.
    pub fn deviation(&self, sum: Sum) -> Option<f64> {
        let size = self.ended();
        (size > 1).then(|| (sum.scatter(size).max(0.0) / (size - 1) as f64).sqrt())
    }

    pub fn choices_a_turn(&self) -> Option<Estimate> {
        self.choices.per(self.turns, self.choices_by_turns, self.ended()).map(Sample::estimate)
    }

    /// The lengths of games in throws, in at most `most_bars` bars of a round width. One bar takes a long tail.
    pub fn histogram(&self, most_bars: u64) -> Vec<Bar> {
        let Some(shortest) = self.lengths.iter().position(|&games| games > 0) else {
            return vec![];
        };
        let (shortest, longest, mut tail) = (shortest as u64, self.lengths.len() as u64 - 1, 0);
        let usual = self.lengths.iter().rposition(|games| {
            tail += games;
            tail > self.ended() / 200
        });
        let usual = usual.unwrap_or(0) as u64;
        let width = (0..7)
            .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
            .find(|width| usual / width - shortest / width + 1 < most_bars)
            .unwrap_or(LONGEST);
        let bar = |index: u64| {
            let (least, most) = (index * width, index * width + width - 1);
            let most = (index <= usual / width && most < LONGEST).then_some(most);
            let within = least as usize..=most.unwrap_or(longest).min(longest) as usize;
            Bar { least, most, games: self.lengths[within].iter().sum() }
        };
        (shortest / width..=(usual / width + 1).min(longest / width)).map(bar).collect()
    }
}

/// Which agent has a seat, when the first agent has seat `shift`.
#[inline]
pub(super) fn agent_at(seat: usize, shift: usize, seats: usize) -> usize {
    if seat >= shift { seat - shift } else { seat + seats - shift }
}
