//! Lists every state that can follow from one.

use super::{
    Limits,
    graph::{Graph, MOST_OPTIONS, Node},
    size,
    states::States,
    values,
};
use crate::{
    analysis::{Effort, Job, Stopped},
    engine::{Engine, Move, Phase, State, Unsettled, Work},
    remedy::Remedy,
};

/// The job, the memory and the work are looked at after this much work.
const STRIDE: u64 = 500_000;
/// The queue of states is emptied after each node, and after this many words of a large one.
const BATCH: usize = 64;
/// A game that has grown to this many states, or taken this much work, is sampled to see whether going on is hopeless.
const SAMPLE_AT: usize = 100_000;
const SAMPLE_AFTER: u64 = 50_000_000;
/// What finding the components needs for a node, at worst; and what it keeps while the graph is copied in their order.
const COMPONENT_BYTES: usize = 48;
const ORDER_BYTES: usize = 16;

pub struct Explored {
    pub graph: Graph,
    pub states: States,
    pub root: Node,
    pub capped: bool,
}

/// Unless the caller `keeps_states`, their memory is counted as free for solving.
pub fn explore(
    engine: &Engine,
    from: &State,
    limits: Limits,
    keeps_states: bool,
    job: &Job,
) -> Result<Explored, Stopped> {
    let mut explorer = Explorer {
        engine,
        from,
        limits,
        keeps_states,
        job,
        graph: Graph::new((0..engine.rules.falls.len()).map(|fall| engine.chance_of(fall))),
        states: States::new(engine),
        work: Work::default(),
        after: State::default(),
        moves: vec![],
        options: vec![],
        first_ticket: 0,
        redeemed: vec![],
        effort: Effort::start(),
        effort_a_step: Effort::to_step(engine) + engine.rules.variables.cells as u64 / 2,
        next_look: 0,
        is_sampled: false,
    };
    (0..explorer.states.endings()).for_each(|_| explorer.graph.end_node(0));
    let ticket = explorer.states.queue(engine, from);
    explorer.add_queued();
    let root = explorer.redeemed[ticket as usize];
    let (mut state, mut thrown) = (from.clone(), from.clone());
    job.begin(None);
    while explorer.graph.len() < explorer.nodes() {
        explorer.states.unpack(engine, explorer.graph.len() as Node, &mut state);
        explorer.expand(&state, &mut thrown)?;
    }
    explorer.require_room()?;
    let Explorer { mut graph, states, work, .. } = explorer;
    graph.shrink_to_fit();
    Ok(Explored { graph, states, root, capped: work.capped })
}

fn too_large(room: &str, states: u64) -> Stopped {
    let unit = 10u64.pow(states.max(10).ilog10() - 1);
    let states = match states / unit * unit {
        millions @ 1_000_000.. => format!("{} million", millions as f64 / 1e6),
        states => states.to_string(),
    };
    Stopped::refused(
        format!("this game is too large to solve in {room}: it has at least {states} states"),
        Remedy::SimulateOrShrink,
    )
}

struct Explorer<'a> {
    engine: &'a Engine,
    from: &'a State,
    limits: Limits,
    keeps_states: bool,
    job: &'a Job,
    graph: Graph,
    states: States,
    work: Work,
    /// These three are room for one branch.
    after: State,
    moves: Vec<Move>,
    options: Vec<Node>,
    /// From this word of the graph on, its options are tickets for states in the queue.
    first_ticket: usize,
    redeemed: Vec<Node>,
    effort: Effort,
    effort_a_step: u64,
    next_look: u64,
    is_sampled: bool,
}

impl Explorer<'_> {
    fn nodes(&self) -> usize {
        self.states.endings() as usize + self.states.len()
    }

    fn expand(&mut self, state: &State, thrown: &mut State) -> Result<(), Stopped> {
        let engine = self.engine;
        let unsettled = |error: Unsettled| Stopped::unsettled(&error, engine);
        if state.phase() == Phase::Throw {
            for fall in engine.falls(state).filter(|&fall| engine.rules.falls[fall].ways > 0) {
                self.count_step()?;
                thrown.clone_from(state);
                engine.throw(thrown, fall, &mut self.work).map_err(unsettled)?;
                self.add_branch(Some(fall), thrown)?;
            }
        } else {
            engine.list_moves(state, &mut self.work).map_err(unsettled)?;
            self.add_branch(None, state)?;
        }
        self.add_queued();
        let steps = &engine.rules.tracks.steps;
        self.graph
            .end_node((0..state.pieces.len()).map(|piece| steps[state.step(piece)].number).sum());
        Ok(())
    }

    /// The state is no node if there is a choice in it: what its moves lead to are the options.
    fn add_branch(&mut self, fall: Option<usize>, state: &State) -> Result<(), Stopped> {
        let engine = self.engine;
        if self.work.moves().len() > MOST_OPTIONS {
            let message = format!("a state has more than {MOST_OPTIONS} legal moves");
            return Err(Stopped::refused(message, Remedy::Simulate));
        }
        self.work.moves().clone_into(&mut self.moves);
        self.options.clear();
        for at in 0..self.moves.len() {
            self.count_step()?;
            self.after.clone_from(state);
            engine
                .apply(&mut self.after, self.moves[at], &mut self.work)
                .map_err(|error| Stopped::unsettled(&error, engine))?;
            self.options.push(self.states.queue(engine, &self.after));
        }
        if self.moves.is_empty() {
            self.options.push(self.states.queue(engine, state));
        }
        self.graph.add_branch(fall, engine.rules.seats.side[state.seat()], &self.options);
        if self.graph.words() - self.first_ticket > BATCH {
            self.add_queued();
        }
        Ok(())
    }

    fn add_queued(&mut self) {
        self.states.add_queued(&mut self.redeemed);
        self.graph.renumber(self.first_ticket, &self.redeemed);
        self.first_ticket = self.graph.words();
    }

    #[inline]
    fn count_step(&mut self) -> Result<(), Stopped> {
        self.effort.add(self.effort_a_step);
        if self.effort.read() < self.next_look { Ok(()) } else { self.look_up() }
    }

    #[cold]
    fn look_up(&mut self) -> Result<(), Stopped> {
        let (found, limit) = (self.states.len(), self.limits.memory);
        self.job.reach(found as u64);
        self.job.go_on()?;
        let bytes = self.require_room()?;
        if !self.is_sampled && (found >= SAMPLE_AT || self.effort.read() > SAMPLE_AFTER) {
            self.is_sampled = true;
            let room = limit / (bytes / found as u64);
            if size::is_far_above(room, self.engine, self.from, &mut self.effort, self.job) {
                return Err(too_large(&format!("{} MB", limit >> 20), room));
            }
        }
        self.next_look = self.effort.read() + STRIDE;
        self.limits.allow_effort(self.effort.read(), bytes)
    }

    /// Returns the most bytes that solving will take, if no further state is found.
    fn require_room(&self) -> Result<u64, Stopped> {
        let (nodes, states) = (self.nodes() as u64, self.states.bytes() as u64);
        let graph = nodes * self.graph.bytes() as u64 / self.graph.len() as u64;
        let each = COMPONENT_BYTES.max(values::bytes_a_node(self.engine.rules.seats.sides()));
        let solving = (graph + nodes * ORDER_BYTES as u64).max(nodes * each as u64);
        let bytes = graph + if self.keeps_states { solving + states } else { solving.max(states) };
        let (found, limit) = (self.states.len() as u64, self.limits.memory);
        // Nodes and words are numbered in 31 bits.
        if bytes > limit || self.graph.words() > 1 << 30 {
            Err(too_large(&format!("{} MB", limit >> 20), found))
        } else if !is_granted(solving.max(states)) {
            Err(too_large("the memory that the system allows", found))
        } else {
            Ok(bytes)
        }
    }
}

/// Whether this much more memory can be had. To be refused it later, as a vector grows, would end the program.
fn is_granted(bytes: u64) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|it| room.try_reserve_exact(it).is_ok());
    std::hint::black_box(room);
    is_granted
}
