//! A game in progress: every fall and move so far, and what each set off.

use super::follow::FallIndex;
use crate::{
    budgets,
    engine::{Ended, Engine, Happening, Meter, Mode, Move, Phase, State, Streams, Unsettled, Work},
    limits,
};
use std::cell::OnceCell;

/// A history that takes more memory than this is cut off.
const MOST_BYTES: usize = 1 << 28;
/// The work of keeping, telling and recording an entry: in itself, for each legal move, and for each piece.
const EFFORT_AN_ENTRY: usize = 600;
const EFFORT_A_MOVE: usize = 100;
const EFFORT_A_PIECE: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// An index into the falls of the rules.
    Fall(usize),
    Move(Move),
}

/// One fall or move.
#[derive(Clone, Debug)]
pub struct Entry {
    pub seat: usize,
    pub act: Act,
    /// The fall or the move, as a record writes it.
    pub text: String,
    pub happenings: Vec<Happening>,
    after: Moment,
}

/// All that undoing must bring back.
#[derive(Clone, Debug)]
struct Moment {
    state: State,
    legal: Vec<Move>,
    streams: Streams,
    throws: u64,
    /// Throws since the last move, and moves since the last throw.
    idle_throws: u64,
    decisions: usize,
    is_stalled: bool,
    /// Of the history so far.
    bytes: usize,
    effort: u64,
}

/// Plays by the rules as written, so that it can say which rule did what.
#[derive(Clone, Debug)]
pub struct Session<'a> {
    pub engine: &'a Engine,
    start: Moment,
    history: Vec<Entry>,
    pub(super) falls: OnceCell<FallIndex>,
}

impl<'a> Session<'a> {
    pub fn new(
        engine: &'a Engine,
        state: State,
        streams: Streams,
    ) -> Result<Session<'a>, Unsettled> {
        let mut work = Work::new(Mode::RuleByRule).with_trace();
        engine.list_moves(&state, &mut work)?;
        let start = Moment {
            state,
            legal: work.moves().to_vec(),
            streams,
            throws: 0,
            idle_throws: 0,
            decisions: 0,
            is_stalled: false,
            bytes: 0,
            effort: 0,
        };
        Ok(Session { engine, start, history: vec![], falls: OnceCell::new() })
    }

    fn moment(&self, entries: usize) -> &Moment {
        entries.checked_sub(1).map_or(&self.start, |last| &self.history[last].after)
    }

    fn now(&self) -> &Moment {
        self.moment(self.history.len())
    }

    pub fn state(&self) -> &State {
        &self.now().state
    }

    /// The state after this many entries, which is the state before the entry of this index.
    pub fn state_at(&self, entries: usize) -> &State {
        &self.moment(entries).state
    }

    /// The legal moves; none if the dice are to fall, or the game is over.
    pub fn moves(&self) -> &[Move] {
        &self.now().legal
    }

    pub fn move_text(&self, of: Move) -> String {
        self.engine.move_text(self.state(), of, self.moves())
    }

    /// The legal moves that a text could mean.
    pub fn moves_meant(&self, text: &str) -> Vec<Move> {
        self.engine.moves_meant(self.state(), text, self.moves())
    }

    pub fn history(&self) -> &[Entry] {
        &self.history
    }

    pub fn throws(&self) -> u64 {
        self.now().throws
    }

    /// The work that its history took, in the units of a [`Meter`].
    pub fn effort(&self) -> u64 {
        self.now().effort
    }

    /// Why play should stop, if it should.
    pub fn ended(&self) -> Option<Ended> {
        match self.now() {
            now if now.state.is_over() => Some(Ended::Over),
            now if now.is_stalled => Some(Ended::Stalled),
            now if now.bytes > MOST_BYTES || now.effort > budgets::RECORD_EFFORT => {
                Some(Ended::CutOff)
            }
            _ => None,
        }
    }

    /// Throws the dice. After an undo they fall as they did before.
    pub fn roll(&mut self) -> Result<(), Unsettled> {
        self.throw(self.engine.random_fall(self.state(), &mut self.now().streams.clone()))
    }

    /// Lets the dice fall in one of the ways of [`Engine::falls`]. It uses up a roll all the same.
    pub fn throw(&mut self, fall: usize) -> Result<(), Unsettled> {
        debug_assert_eq!(self.state().phase(), Phase::Throw);
        let (mut next, mut work, meter) =
            (self.now().clone(), Work::new(Mode::RuleByRule).with_trace(), Meter::start());
        self.engine.random_fall(&next.state, &mut next.streams);
        self.engine.throw(&mut next.state, fall, &mut work)?;
        (next.throws, next.idle_throws, next.decisions) =
            (next.throws + 1, next.idle_throws + 1, 0);
        // Looking for a stall is costly, so it waits for a round with no move, and then ever longer.
        let (idle, seats) = (next.idle_throws, self.engine.rules.seats.count as u64);
        if idle.is_multiple_of(seats) && (idle / seats).is_power_of_two() && !next.is_stalled {
            next.is_stalled = self.engine.is_stalled(&next.state);
        }
        next.effort += meter.read();
        self.push(Act::Fall(fall), self.engine.rules.fall_text(fall), next, work);
        Ok(())
    }

    /// Makes one of the legal moves.
    pub fn play(&mut self, chosen: Move) -> Result<(), Unsettled> {
        self.make(chosen, self.now().streams.clone())
    }

    /// Throws the dice, or else makes the move that `choose` picks, just as [`Engine::play_out`] would.
    pub fn advance(
        &mut self,
        choose: impl FnOnce(&State, &[Move], &mut Streams) -> usize,
    ) -> Result<(), Unsettled> {
        if self.moves().is_empty() {
            return self.roll();
        }
        let mut streams = self.now().streams.clone();
        let chosen = self.moves()[choose(self.state(), self.moves(), &mut streams)];
        self.make(chosen, streams)
    }

    /// Plays on with the random player in every seat.
    pub fn play_out(&mut self, max_throws: u64) -> Result<Ended, Unsettled> {
        let meter = Meter::start();
        loop {
            match self.ended() {
                Some(ended) => return Ok(ended),
                None if self.moves().is_empty() && self.throws() >= max_throws => {
                    return Ok(Ended::CutOff);
                }
                None if meter.read()
                    > budgets::LOOKAHEAD_EFFORT + budgets::MEAN_THROW_EFFORT * self.throws() =>
                {
                    return Err(self.engine.too_slow());
                }
                None => self.advance(|_, moves, streams| streams.pick(moves.len()))?,
            }
        }
    }

    /// Undoes all but this many entries.
    pub fn rewind(&mut self, entries: usize) {
        self.history.truncate(entries);
    }

    fn make(&mut self, chosen: Move, streams: Streams) -> Result<(), Unsettled> {
        debug_assert!(self.moves().contains(&chosen));
        let (mut next, mut work) =
            (Moment { streams, ..self.now().clone() }, Work::new(Mode::RuleByRule).with_trace());
        (next.idle_throws, next.decisions) = (0, next.decisions + 1);
        if next.decisions > limits::CHAIN {
            return Err(self.engine.endless_turn());
        }
        let meter = Meter::start();
        self.engine.apply(&mut next.state, chosen, &mut work)?;
        next.effort += meter.read();
        self.push(Act::Move(chosen), self.move_text(chosen), next, work);
        Ok(())
    }

    fn push(&mut self, act: Act, text: String, mut after: Moment, work: Work) {
        after.legal = work.moves().to_vec();
        let happenings = work.trace.unwrap_or_default();
        after.bytes += size_of::<Entry>()
            + size_of_val(&happenings[..])
            + size_of_val(&after.legal[..])
            + size_of_val(&after.state.pieces[..])
            + size_of_val(&after.state.cells[..]);
        after.effort += (EFFORT_AN_ENTRY
            + EFFORT_A_MOVE * after.legal.len()
            + EFFORT_A_PIECE * after.state.pieces.len()
            + after.state.cells.len()) as u64;
        self.history.push(Entry { seat: self.state().seat(), act, text, happenings, after });
    }
}
