//! Numbers for states. A state is a few parts that recur in many others, so it is stored as the numbers of its parts.

use super::{graph::Node, rows::Rows};
use crate::engine::{Engine, Piece, State, Turn};
use rustc_hash::FxHashMap;

/// Games that are over have the first nodes: one for each side that may have won, and one for none.
pub struct States {
    sides: Node,
    /// For each owner, the ways that its pieces stand.
    pieces: Vec<Rows<Piece>>,
    /// Marks and counters.
    variables: Rows<u16>,
    turns: Vec<Turn>,
    turn_numbers: FxHashMap<Turn, u32>,
    /// Most states have one of the two turns that were last looked up.
    latest_turns: [usize; 2],
    /// The number of each owner's pieces, then of the variables, then of the turn.
    whole: Rows<u32>,
    /// Rows that are still to be added to `whole`.
    queue: Vec<u32>,
    queued: Node,
}

impl States {
    pub fn new(engine: &Engine) -> States {
        States {
            sides: engine.rules.seats.sides() as Node,
            pieces: engine.piece_ranges.iter().map(|range| Rows::new(range.len())).collect(),
            variables: Rows::new(engine.rules.variables.cells),
            turns: vec![],
            turn_numbers: FxHashMap::default(),
            whole: Rows::new(engine.piece_ranges.len() + 2),
            latest_turns: [0; 2],
            queue: vec![],
            queued: 0,
        }
    }

    /// Not counting those where the game is over.
    pub fn len(&self) -> usize {
        self.whole.len()
    }

    /// How many nodes stand for games that are over.
    pub fn endings(&self) -> Node {
        self.sides + 1
    }

    pub fn bytes(&self) -> usize {
        self.whole.bytes()
            + self.pieces.iter().map(Rows::bytes).sum::<usize>()
            + self.variables.bytes()
            + 4 * size_of_val(&self.turns[..])
    }

    fn ending(&self, engine: &Engine, state: &State) -> Node {
        let seats = &engine.rules.seats;
        let winner = (0..seats.count).find(|&seat| engine.has_won(state, seat));
        winner.map_or(self.sides, |seat| seats.side[seat] as Node)
    }

    /// Returns a ticket, which [`States::add_queued`] redeems. States are added much faster a few at a time.
    #[inline]
    pub fn queue(&mut self, engine: &Engine, state: &State) -> u32 {
        if state.is_over() {
            return self.ending(engine, state);
        }
        for (rows, range) in self.pieces.iter_mut().zip(&engine.piece_ranges) {
            self.queue.push(rows.add(&state.pieces[range.clone()]));
        }
        let variables = self.variables.add(&state.cells[..engine.rules.variables.cells]);
        let turn = self.add_turn(&state.turn);
        self.queue.extend([variables, turn]);
        self.queued += 1;
        self.endings() + self.queued - 1
    }

    /// Fills `nodes` with the node of each ticket.
    pub fn add_queued(&mut self, nodes: &mut Vec<Node>) {
        let endings = self.endings();
        nodes.clear();
        nodes.extend(0..endings);
        self.whole.add_all(&self.queue, nodes);
        nodes[endings as usize..].iter_mut().for_each(|number| *number += endings);
        self.queue.clear();
        self.queued = 0;
    }

    #[inline]
    fn add_turn(&mut self, turn: &Turn) -> u32 {
        if let Some(&at) = self.latest_turns.iter().find(|&&at| self.turns.get(at) == Some(turn)) {
            return at as u32;
        }
        let number = *self.turn_numbers.entry(*turn).or_insert_with(|| {
            self.turns.push(*turn);
            self.turns.len() as u32 - 1
        });
        self.latest_turns = [number as usize, self.latest_turns[0]];
        number
    }

    pub fn find(&self, engine: &Engine, state: &State) -> Option<Node> {
        if state.is_over() {
            return Some(self.ending(engine, state));
        }
        let pieces = self.pieces.iter().zip(&engine.piece_ranges);
        let pieces = pieces.map(|(rows, range)| rows.find(&state.pieces[range.clone()]));
        let variables = self.variables.find(&state.cells[..engine.rules.variables.cells]);
        let parts: Option<Vec<u32>> =
            pieces.chain([variables, self.turn_numbers.get(&state.turn).copied()]).collect();
        Some(self.endings() + self.whole.find(&parts?)?)
    }

    pub fn unpack(&self, engine: &Engine, node: Node, state: &mut State) {
        let (parts, owners) = (self.whole.get(node - self.endings()), self.pieces.len());
        state.pieces.clear();
        for (rows, &part) in self.pieces.iter().zip(parts) {
            state.pieces.extend(rows.get(part));
        }
        self.variables.get(parts[owners]).clone_into(&mut state.cells);
        state.turn = self.turns[parts[owners + 1] as usize];
        engine.recount(state);
    }
}
