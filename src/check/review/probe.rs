//! What a question sets before a reader, and what comes of it under some rules.

use super::{
    position::Position,
    scene::{Next, Offer, Scene, offer},
};
use crate::engine::{Engine, Happening, Mode, Move, Phase, State, Work};

/// With more throws than this, a question does not go through them all.
const MOST_THROWS: usize = 12;
/// Nor does it play out a hand that takes more moves than this.
const LONGEST_HAND: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    /// How does the game begin?
    Setup,
    /// What is this fall worth?
    Worth(usize),
    /// Which throws can be played here, and which earn another?
    Throws(Position),
    /// What happens after these throws and moves?
    Play(Position, Vec<Deed>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Throw {
        seat: usize,
        fall: usize,
    },
    /// With its text in full, which tells it from any other.
    Move {
        seat: usize,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Setup { scene: Box<Scene>, has_opening: bool },
    Worth(Vec<u8>),
    Throws(Vec<Thrown>),
    Play(Box<Played>),
}

#[derive(Clone, Debug)]
pub struct Thrown {
    pub fall: usize,
    /// The first way to play it, if there is one.
    pub moves: Vec<String>,
    /// Who throws next.
    pub next: usize,
}

#[derive(Clone, Debug)]
pub struct Played {
    /// The last deed, if it is a move.
    pub made: Option<Offer>,
    /// Before the last deed, but with the piece moved if that is a move.
    pub before: Scene,
    pub scene: Scene,
    /// If a throw leaves no choice: the move, the scene with the piece moved, and what came of it.
    pub forced: Option<(Offer, Scene, Scene)>,
}

impl PartialEq for Thrown {
    fn eq(&self, other: &Thrown) -> bool {
        (self.fall, self.moves.is_empty(), self.next)
            == (other.fall, other.moves.is_empty(), other.next)
    }
}

impl PartialEq for Played {
    fn eq(&self, other: &Played) -> bool {
        self.scene == other.scene
            && self.forced.as_ref().map(|it| &it.2) == other.forced.as_ref().map(|it| &it.2)
    }
}

impl Deed {
    pub fn seat(&self) -> usize {
        let (Deed::Throw { seat, .. } | Deed::Move { seat, .. }) = self;
        *seat
    }
}

impl Outcome {
    /// Whether it is another answer to the same question. It is not, if the pieces stood otherwise before the last deed.
    pub fn parts_from(&self, other: &Outcome) -> bool {
        let is_astray = matches!((self, other), (Outcome::Play(a), Outcome::Play(b)) if a.before.pieces != b.before.pieces);
        self != other && !is_astray
    }
}

impl Probe {
    /// None if it cannot be played out under these rules.
    pub fn outcome(&self, engine: &Engine) -> Option<Outcome> {
        self.outcome_in(engine, &mut Work::default())
    }

    /// How much goes on in it that a reader must follow. A rule that sets itself off again counts most.
    pub fn bustle(&self, engine: &Engine) -> usize {
        let mut work = Work::new(Mode::RuleByRule).with_trace();
        self.outcome_in(engine, &mut work);
        let trace = work.trace.unwrap_or_default();
        let fired: Vec<&Happening> =
            trace.iter().filter(|it| matches!(it, Happening::Fired(_))).collect();
        fired.len() + 3 * fired.windows(2).filter(|it| it[0] == it[1]).count()
    }

    fn outcome_in(&self, engine: &Engine, work: &mut Work) -> Option<Outcome> {
        match self {
            Probe::Setup => {
                let mut start = engine.start().clone();
                engine.skip_opening(&mut start);
                let next = Next::Play { seat: 0, throws: true, hand: vec![], offers: vec![] };
                let scene = Box::new(Scene { next, ..Scene::of(engine, &start, &[]) });
                Some(Outcome::Setup { scene, has_opening: engine.is_opening(engine.start()) })
            }
            Probe::Worth(fall) => {
                engine.rules.falls.get(*fall)?;
                let mut values = engine.rules.throw_of(*fall)?.values.clone();
                values.sort_unstable();
                Some(Outcome::Worth(values))
            }
            Probe::Throws(position) => {
                let state = position.read(engine, work).filter(|it| it.phase() == Phase::Throw)?;
                let falls = one_of_each_throw(engine, &state);
                (falls.len() <= MOST_THROWS).then_some(())?;
                let each = falls.into_iter().map(|fall| thrown(engine, state.clone(), fall));
                each.collect::<Option<_>>().map(Outcome::Throws)
            }
            Probe::Play(position, deeds) => {
                let state = position.read(engine, work)?;
                played(engine, state, deeds, work).map(|it| Outcome::Play(Box::new(it)))
            }
        }
    }

    pub fn position(&self) -> Option<&Position> {
        match self {
            Probe::Setup | Probe::Worth(_) => None,
            Probe::Throws(position) | Probe::Play(position, _) => Some(position),
        }
    }

    /// The same, from another position.
    pub fn at(&self, position: Position) -> Probe {
        match self {
            Probe::Setup | Probe::Worth(_) => self.clone(),
            Probe::Throws(_) => Probe::Throws(position),
            Probe::Play(_, deeds) => Probe::Play(position, deeds.clone()),
        }
    }

    /// How much a reader has to follow: the deeds, and then the pieces.
    pub fn weight(&self) -> (usize, usize) {
        let deeds = match self {
            Probe::Setup | Probe::Worth(_) => 0,
            Probe::Play(_, deeds) => deeds.len().max(2),
            Probe::Throws(_) => 3,
        };
        (deeds, self.position().map_or(0, Position::size))
    }
}

/// By rising worth.
fn one_of_each_throw(engine: &Engine, state: &State) -> Vec<usize> {
    let key = |&fall: &usize| {
        engine
            .rules
            .throw_of(engine.counted(state, fall))
            .map(|it| (&it.values, &it.name, &it.others))
    };
    let mut falls: Vec<usize> = engine.falls(state).collect();
    falls.sort_by_key(key);
    falls.dedup_by_key(|fall| key(fall));
    falls
}

fn thrown(engine: &Engine, mut state: State, fall: usize) -> Option<Thrown> {
    let (seat, mut moves, mut work) = (state.seat(), vec![], Work::default());
    engine.throw(&mut state, fall, &mut work).ok()?;
    while state.phase() == Phase::Decide {
        let made =
            *work.moves().first().filter(|_| state.seat() == seat && moves.len() < LONGEST_HAND)?;
        moves.push(engine.move_text(&state, made, work.moves()));
        engine.apply(&mut state, made, &mut work).ok()?;
    }
    (!state.is_over()).then(|| Thrown { fall, moves, next: state.seat() })
}

fn played(engine: &Engine, mut state: State, deeds: &[Deed], work: &mut Work) -> Option<Played> {
    let (mut before, mut last) = (None, None);
    for (at, deed) in deeds.iter().enumerate() {
        before = (at + 1 == deeds.len()).then(|| Scene::of(engine, &state, &[]));
        match deed {
            Deed::Throw { seat, fall } => {
                let is_due = state.phase() == Phase::Throw && state.seat() == *seat;
                (is_due && engine.falls(&state).contains(fall)).then_some(())?;
                engine.throw(&mut state, *fall, work).ok()?;
            }
            Deed::Move { seat, text } => {
                (!state.is_over() && state.phase() != Phase::Throw && state.seat() == *seat)
                    .then_some(())?;
                let [made] = engine.moves_meant(&state, text, work.moves())[..] else {
                    return None;
                };
                before = before.map(|it| it.with_moved(engine, &state, made));
                last = before.as_ref().map(|_| offer(engine, &state, made, work.moves()));
                engine.apply(&mut state, made, work).ok()?;
            }
        }
    }
    let scene = Scene::of(engine, &state, legal(&state, work));
    let mut forced = None;
    if let (Some(Deed::Throw { .. }), Phase::Decide, &[only]) =
        (deeds.last(), state.phase(), work.moves())
    {
        let (made, moved) =
            (offer(engine, &state, only, &[only]), scene.with_moved(engine, &state, only));
        engine.apply(&mut state, only, work).ok()?;
        forced = Some((made, moved, Scene::of(engine, &state, legal(&state, work))));
    }
    Some(Played { made: last, before: before.unwrap_or_else(|| scene.clone()), scene, forced })
}

fn legal<'w>(state: &State, work: &'w Work) -> &'w [Move] {
    if matches!(state.phase(), Phase::Decide | Phase::Ready) { work.moves() } else { &[] }
}
